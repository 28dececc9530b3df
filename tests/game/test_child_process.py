"""Nothing that a bot starts outlives it, on any system."""

import os
import subprocess
import sys

import psutil
import pytest

from game.bots.child_process import ChildProcess
from game.core.files import CODE
from tests.support import SOBREMESA, outside_bot
from tools.phones.table import until

# It starts a process that would run for a long time, and prints that one's id.
PARENT = """
import subprocess, sys
print(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"]).pid, flush=True)
"""
# It never reads its input, so the end of that input doesn't stop it.
DEAF_BOT = """
open(os.path.join(os.path.dirname(sys.argv[0]), f"{os.getpid()}.pid"), "w").close()
time.sleep(300)
"""


def has_ended(pid):
    try:
        return not psutil.pid_exists(pid) or (os.name != "nt" and psutil.Process(pid).status() == psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("then", ["sys.stdin.read()", "import time; time.sleep(300)"], ids=["leaves", "stays"])
def test_closing_ends_what_the_program_started_whether_or_not_it_leaves_by_itself(then):
    program = ChildProcess([sys.executable, "-c", PARENT + then])
    grandchild = int(program.receive(60))
    assert not has_ended(grandchild)
    program.close(grace=1)
    until(lambda: has_ended(grandchild))


@pytest.mark.parametrize("jobs", [1, 2] if os.name == "nt" else [2])  # Elsewhere only the jobs see a kill happen.
def test_a_killed_arena_leaves_no_outside_bot_running(tmp_path, jobs):
    seats = f"{outside_bot(tmp_path, DEAF_BOT)},easy"
    command = [*SOBREMESA, "arena", "spite", "--seats", seats, "--games", "9", "--think-ms", "300000"]
    with subprocess.Popen([*command, "--jobs", str(jobs)], cwd=CODE, stderr=subprocess.DEVNULL) as arena:
        try:
            until(lambda: len(list(tmp_path.glob("*.pid"))) == jobs)
            bots = [int(note.stem) for note in tmp_path.glob("*.pid")]
            assert not any(map(has_ended, bots))
        finally:
            arena.kill()
    until(lambda: all(map(has_ended, bots)))


if sys.platform == "win32":

    def test_a_program_is_given_no_console_window():
        asks = "import ctypes; print(ctypes.windll.kernel32.GetConsoleWindow())"
        program = ChildProcess([sys.executable, "-c", asks])
        assert int(program.receive(60)) == 0
        program.close()
