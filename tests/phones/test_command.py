"""`sobremesa play --phones-host`, as a program."""

import os
import subprocess
import sys

import pytest

from game.core.files import CODE
from scenes.phones import channel
from tests.support import SOBREMESA, run
from tools.phones.table import LOOPBACK, until

PLAY = ["play", "malilla", "--seats", "phone,medium,phone,medium", "--speed", "instant", "--size", "960x540"]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to catch")
def test_each_address_is_printed_at_once_and_a_signal_stops_the_server(connect):
    command = [*SOBREMESA, *PLAY, "--phones-host", LOOPBACK]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=CODE, stdout=pipe, stderr=pipe, text=True) as game:
        try:
            printed = [game.stdout.readline().strip() for _ in range(2)]
            assert all(address.startswith(f"http://{LOOPBACK}:") for address in printed)
            phones = [connect(address) for address in printed]
            until(lambda: all(phone.views and phone.view["hand"]["cards"] for phone in phones))
            until(lambda: any(phone.view["has_turn"] for phone in phones))
            assert [phone.view["hand"]["pile"] for phone in phones] == ["hand:0:0", "hand:2:0"]
            game.terminate()
            assert (game.communicate(timeout=60), game.returncode) == (("", ""), 0)
        finally:
            game.kill()
    until(lambda: all(phone.close_code for phone in phones))
    assert {phone.close_code for phone in phones} == {channel.LEFT}


@pytest.mark.slow
@pytest.mark.parametrize("host", ["kitchen", "{busy}"])
def test_a_host_that_will_not_do_is_one_line_and_status_2(host, busy_address):
    host = host.format(busy=busy_address)
    done = run(*PLAY, "--phones-host", host)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert host in done.stderr


def test_a_game_without_phones_loads_none_of_their_libraries():
    program = (
        "import sys, scenes.app.launch; sys.exit(len({'aiohttp', 'segno', 'ifaddr', 'psutil'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=CODE).returncode == 0
