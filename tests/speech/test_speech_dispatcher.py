"""One run through a real Speech Dispatcher, with the espeak-ng voice."""

import os
import signal
import subprocess
import threading

import pygame
import pytest

from game.core.phrases import phrase
from game.records.setup import GameSetup
from tests.support import require
from tools.phones.table import until

pytestmark = pytest.mark.slow

CONFIGURATION = """
LogLevel 5
AudioOutputMethod "alsa"
AddModule "espeak-ng" "sd_espeak-ng" "/etc/speech-dispatcher/modules/espeak-ng.conf"
DefaultModule espeak-ng
"""


@pytest.fixture
def dispatcher(tmp_path_factory, monkeypatch):
    """Runs a private server that records its sound in a file. Returns its folder."""
    require("speech-dispatcher")
    folder = tmp_path_factory.mktemp("sd")
    (folder / "speechd.conf").write_text(CONFIGURATION, encoding="utf-8")
    recorder = f'pcm.!default {{ type file; slave.pcm {{ type null }}; file "{folder}/sound.raw"; format "raw" }}'
    (folder / "alsa.conf").write_text(recorder, encoding="utf-8")
    command = ["speech-dispatcher", "-s", "-t", "0", "-C", folder, "-L", folder, "-P", folder / "pid"]
    command += ["-c", "unix_socket", "-S", folder / "socket"]
    environment = os.environ | {"ALSA_CONFIG_PATH": str(folder / "alsa.conf")}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            until((folder / "socket").exists)
            monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{folder / 'socket'}")
            monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={folder / 'none'}")  # Or Orca might answer.
            yield folder
        finally:
            server.send_signal(signal.SIGCONT)
            server.terminate()


def test_the_game_speaks_in_both_languages(dispatcher, driver):
    def log():
        return (dispatcher / "speech-dispatcher.log").read_text(encoding="utf-8", errors="replace")

    driver.key(pygame.K_F2)
    until(lambda: "Queueing message |Sobremesa. Play the family. A game, a timed one, or the career. 3 of 9.|" in log())
    until(lambda: (dispatcher / "sound.raw").exists() and any((dispatcher / "sound.raw").read_bytes()))
    driver.context.change(language="es", speed="instant")
    driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), {"deals": 1}, seed=3), ("Toña",))
    driver.await_turn()
    driver.key(pygame.K_k)
    driver.play_out(by="keys")
    driver.wait(1)
    until(lambda: "Revancha" in log())
    assert "SYNTHESIS_VOICE Spanish (Latin America)" in log()
    assert "Queueing message |El triunfo es oros. Toña volteó la malilla de oros.|" in log()
    assert not driver.context.notices


def test_with_no_server_the_game_says_that_there_is_no_voice(dispatcher, driver, monkeypatch):
    monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{dispatcher / 'missing' / 'socket'}")
    monkeypatch.setenv("SPEECHD_CMD", "/bin/false")  # The client would start a server of its own.
    driver.key(pygame.K_F2)
    assert driver.context.notices == [phrase("speech.no_voice")]


def test_a_server_that_hangs_is_given_up_openly_and_play_goes_on(dispatcher, driver):
    driver.key(pygame.K_F2)
    driver.frames()
    assert not driver.context.notices
    server = int((dispatcher / "pid").read_text(encoding="utf-8"))
    os.kill(server, signal.SIGSTOP)
    driver.key(pygame.K_LCTRL)
    driver.key(pygame.K_TAB)
    assert driver.context.notices == [phrase("speech.lost"), phrase("speech.no_voice")]
    table = driver.sit(GameSetup.of("malilla", ("human", "easy", "easy", "easy"), seed=3))
    driver.play_out(moves=2)
    assert len(table.client.view.hand) == 8

    os.kill(server, signal.SIGCONT)
    until(lambda: "voice" not in [thread.name for thread in threading.enumerate()])
    driver.context.notices.clear()
    for _ in range(2):
        driver.key(pygame.K_F2)
    assert driver.context.settings.speech and not driver.context.notices
