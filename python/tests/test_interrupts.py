"""Ctrl-C, the GIL and exit codes."""

import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import sleuthsim

COMMAND = [sys.executable, "-m", "sleuthsim"]
ENDLESS = "run dick-tracy --bots greedy,random --games 1e12 --threads 1 --out out"


@pytest.fixture(autouse=True)
def signal_not_ignored():
    """A shell starts a background job with the signal ignored, and children would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def interrupt(command, once_there_is):
    """Sends Ctrl-C's signal once a file exists, and gives the exit code and standard error."""
    with subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            deadline = time.monotonic() + 60
            while not Path(once_there_is).exists():
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    return process.returncode, errors


def test_ctrl_c_raises_and_keeps_the_deals_so_far():
    code = "import sleuthsim as s; s.run('dick-tracy', 'greedy,random', games=1e12, out='out')"
    status, errors = interrupt([sys.executable, "-c", code], "out/tallies.json")
    assert status == -signal.SIGINT and errors.endswith("KeyboardInterrupt\n")
    with pytest.warns(UserWarning, match="partial"):
        result = sleuthsim.load("out")
    assert not result.is_complete and result.bots.games[0] > 0


def test_ctrl_c_ends_a_long_play_out():
    code = """
import pathlib, threading, sleuthsim
state = sleuthsim.Game("dick-tracy", set={"cases_to_win": 40, "discard_after_solve": True}).start(1)
threading.Timer(0.2, pathlib.Path("started").touch).start()
try:
    state.play_out("ismcts:iterations=20000", 1)
finally:
    assert not state.is_over
"""
    status, errors = interrupt([sys.executable, "-c", code], "started")
    assert status == -signal.SIGINT and errors.endswith("KeyboardInterrupt\n")


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_python_bot_that_never_answers(threads):
    code = f"""
import pathlib, sleuthsim
class Stuck:
    def act(self, view, rng):
        try:
            pathlib.Path("started").touch()
            while True: pass
        finally:
            pathlib.Path("ended").touch()
sleuthsim.run("dick-tracy", [Stuck(), "greedy"], on_bot_error="forfeit", out="out", threads={threads})
"""
    status, errors = interrupt([sys.executable, "-c", code], "started")
    assert status == -signal.SIGINT and errors.endswith("KeyboardInterrupt\n")
    assert Path("ended").exists()
    with pytest.warns(UserWarning, match="partial"):
        assert sleuthsim.load("out").matchups.forfeits[0] == 0


def test_other_threads_run_meanwhile():
    """The run ends only if a thread gets the GIL while it is under way."""
    seen = threading.Event()

    def watch():
        while not Path("out/manifest.json").exists():
            time.sleep(0.01)
        seen.set()

    def stop(games, of):
        if seen.is_set():
            raise TimeoutError

    threading.Thread(target=watch, daemon=True).start()
    with pytest.raises(TimeoutError):
        sleuthsim.run("dick-tracy", "greedy,random", games=1e12, out="out", progress=stop)


def test_the_command_exits_with_130_after_ctrl_c():
    status, errors = interrupt([*COMMAND, *ENDLESS.split()], "out/manifest.json")
    assert status == 130 and "add --resume" in errors
    assert Path("out/PARTIAL.txt").exists()


def test_ctrl_c_ends_a_command_that_waits_for_input():
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*COMMAND, "track"],
        stdin=pipe,
        stdout=pipe,
        bufsize=0,
    ) as process:
        process.stdin.write(b"1Cr\n")
        assert process.stdout.readline().startswith(b"After 1Cr")
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT


@pytest.mark.parametrize(
    ("words", "code"),
    [("list", 0), ("run chess", 2), ("--nonsense", 2), ("check-bot dick-tracy exec:false", 1)],
)
def test_the_command_has_the_usual_exit_codes(words, code):
    done = subprocess.run(
        [*COMMAND, *words.split()], capture_output=True, text=True, timeout=60, check=False
    )
    assert done.returncode == code and "Traceback" not in done.stderr
