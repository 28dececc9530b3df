"""Speech through a real Speech Dispatcher: with the espeak-ng voice, and with one that ends a line when it is told."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress

import pygame
import pytest

from game.core.phrases import phrase
from game.records.setup import GameSetup
from scenes.speech.voices import speech_dispatcher
from tests.support import require
from tools.phones.table import until

pytestmark = pytest.mark.slow

MALILLA = GameSetup.of("malilla", ("human", "easy", "easy", "easy"), {"deals": 1}, seed=3)
ESPEAK = '"sd_espeak-ng" "/etc/speech-dispatcher/modules/espeak-ng.conf"'
HELD_VOICE = r"""
GenericExecuteSynth "printf '%s\\n' \'$DATA\' >> FOLDER/begun; until rm FOLDER/finish 2>&-; do sleep 0.01; done"
GenericDelimiters "|"
GenericMaxChunkLength 2000
GenericLanguage "en-us" "en" "utf-8"
AddVoice "en-us" "MALE1" "held"
DefaultVoice "held"
"""


@pytest.fixture
def folder(tmp_path_factory, monkeypatch):
    """Gives the folder of a private server, which records its sound in a file there."""
    require("speech-dispatcher")
    folder = tmp_path_factory.mktemp("sd")
    recorder = f'pcm.!default {{ type file; slave.pcm {{ type null }}; file "{folder}/sound.raw"; format "raw" }}'
    (folder / "alsa.conf").write_text(recorder, encoding="utf-8")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(folder / "alsa.conf"))
    monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{folder / 'socket'}")
    monkeypatch.setenv("SPEECHD_CMD", "/bin/false")  # Or the game would start a server of its own.
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={folder / 'none'}")  # Or Orca might answer.
    return folder


def configure(folder, module):
    """Write the server's settings, and return the options that make it use them."""
    lines = ["LogLevel 5", 'AudioOutputMethod "alsa"', f'AddModule "voice" {module}', "DefaultModule voice"]
    lines += [f'SocketPath "{folder}/socket"', ""]
    (folder / "speechd.conf").write_text("\n".join(lines), encoding="utf-8")
    return ["-t", "0", "-C", str(folder), "-L", str(folder), "-P", str(folder / "pid")]


@contextmanager
def serving(folder, module):
    command = ["speech-dispatcher", "-s", *configure(folder, module), "-c", "unix_socket", "-S", folder / "socket"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            until((folder / "socket").exists)
            yield server
        finally:
            (folder / "finish").touch()
            server.send_signal(signal.SIGCONT)
            server.terminate()
            with suppress(subprocess.TimeoutExpired):  # Now and then it deadlocks on its way out.
                server.wait(3)
            server.kill()


def read(path):
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""


def has_queued(folder, words):
    return any(words in line for line in read(folder / "speech-dispatcher.log").splitlines() if "Queueing" in line)


@pytest.fixture
def listen(driver):
    """Gives a way to wait for the server. The game's time passes no faster than the server's."""
    driver.dt = 0.001
    return lambda is_so: until(is_so, lambda: (driver.frames(), pygame.time.wait(10)))


def test_the_game_speaks_in_both_languages(folder, driver, listen):
    with serving(folder, ESPEAK):
        driver.key(pygame.K_F2)
        listen(lambda: has_queued(folder, "Sobremesa. Play the family. A game, a timed one, or the career."))
        listen(lambda: (folder / "sound.raw").exists() and any((folder / "sound.raw").read_bytes()))
        driver.context.change(language="es")
        driver.sit(MALILLA, ("Toña",))
        driver.frames(2)
        driver.key(pygame.K_k)
        listen(lambda: has_queued(folder, "|El triunfo es oros. Toña volteó la malilla de oros.|"))
        assert "LANGUAGE es-419" in read(folder / "speech-dispatcher.log")
        assert not driver.context.notices


def test_a_line_waits_for_the_end_of_the_last_and_the_voice_never_falls_behind_the_keys(folder, driver, listen):
    def begun():
        return read(folder / "begun").splitlines() or [""]

    def is_naming_the_focus():
        return begun()[-1].startswith(table.renderer.say.card(table.controls.focus.card.face))

    (folder / "held.conf").write_text(HELD_VOICE.replace("FOLDER", str(folder)), encoding="utf-8")
    with serving(folder, f'"sd_generic" "{folder}/held.conf"'):
        driver.context.change(speed="instant")
        table = driver.sit(MALILLA)
        driver.await_turn()
        driver.key(pygame.K_F2)
        listen(lambda: "Speech is on" in begun()[-1])
        driver.context.tell(phrase("speech.seconds", count=77))
        driver.frames(50)
        assert not has_queued(folder, "77 seconds")
        (folder / "finish").touch()
        listen(lambda: "77 seconds" in begun()[-1])

        # No line ends by itself from here on, so a voice that kept an old one would never reach the focus.
        for count, presses in enumerate((1, 1, 3, 1, 7, 2)):
            for number in (count, 10 + count):
                driver.context.tell(phrase("speech.seconds", count=number))
                driver.frames()
            for _ in range(presses):
                driver.key(pygame.K_RIGHT if count % 2 else pygame.K_LEFT)
            listen(is_naming_the_focus)


def test_a_server_that_is_not_running_is_started(folder, driver, listen, monkeypatch):
    starter = folder / "start"
    starter.write_text(f'#!/bin/sh\nexec speech-dispatcher {" ".join(configure(folder, ESPEAK))} "$@"\n', "utf-8")
    starter.chmod(0o755)
    monkeypatch.setenv("SPEECHD_CMD", str(starter))
    try:
        driver.key(pygame.K_F2)
        listen(lambda: has_queued(folder, "Speech is on"))
    finally:
        os.kill(int(read(folder / "pid")), signal.SIGTERM)


def test_with_a_server_that_wont_start_the_game_says_that_there_is_no_voice(folder, driver, listen):
    driver.key(pygame.K_F2)
    listen(lambda: driver.context.notices)
    assert driver.context.notices == [phrase("speech.no_voice")]


def test_a_server_that_hangs_is_given_up_openly_and_is_used_again_once_it_is_back(folder, driver, listen, monkeypatch):
    with serving(folder, ESPEAK) as server:
        driver.key(pygame.K_F2)
        listen(lambda: has_queued(folder, "Speech is on"))
        server.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as patch:
            patch.setattr(speech_dispatcher, "ANSWER_SECONDS", 0.1)
            driver.dt = 0
            driver.key(pygame.K_TAB)
            listen(lambda: len(driver.context.notices) == 2)
        assert driver.context.notices == [phrase("speech.lost"), phrase("speech.no_voice")]

        server.send_signal(signal.SIGCONT)
        driver.context.notices.clear()
        driver.context.change(language="es")
        for _ in range(2):
            driver.key(pygame.K_F2)
        listen(lambda: has_queued(folder, driver.context.say("speech.on")))
        assert not driver.context.notices
