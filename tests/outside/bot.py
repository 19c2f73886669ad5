"""A bot for any game that plays at random, and misbehaves as its parameter `fault` says.

It notes its process id in `pids`, and with `log` every message in `log-PID`.
"""

import json
import os
import random
import signal
import sys
import time

FAULTS = [
    "none", "crash", "segfault", "terminate", "hang", "half-line", "close", "flood",
    "flood-lines", "flood-errors", "chatty", "garbage", "illegal", "no-action", "twice", "error",
    "crash-at-end", "orphan", "edit", "unseeded", "remember", "by-id", "first", "slow",
]  # fmt: skip
PARAMS = {
    "fault": {"type": "choice", "default": "none", "choices": FAULTS},
    "one_in": {"type": "int", "default": 1, "min": 1, "max": 99, "about": "games with a fault"},
    "child": {"type": "flag", "default": False},
    "log": {"type": "flag", "default": False},
}


def note(name, text):
    with open(name, "a") as file:
        file.write(f"{text}\n")


def say(answer):
    print(json.dumps(answer), flush=True)


def leave_child():
    if child := os.fork():
        note("pids", child)
    else:
        hang()


def hang():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    time.sleep(100)
    os._exit(0)


def misbehave(fault):
    print("thinking hard", file=sys.stderr, flush=True)
    if fault == "orphan":
        leave_child()
    if fault == "edit":
        note(__file__, "# edited")
    if fault in ("crash", "orphan", "edit"):
        raise ValueError("no idea")
    if fault in ("segfault", "terminate"):
        os.kill(os.getpid(), signal.SIGSEGV if fault == "segfault" else signal.SIGTERM)
    if fault == "half-line":
        os.write(1, b'{"action": ')
    if fault == "close":
        os.close(1)
    if fault in ("hang", "half-line", "close"):
        note("hanging", os.getpid())
        hang()
    while fault == "flood":
        os.write(1, b"x" * 4096)
    while fault == "flood-lines":
        os.write(1, b"{}\n" * 4096)
    while fault == "flood-errors":
        os.write(2, b"more\n" * 4096)
    if fault == "chatty":
        os.write(2, b"more\n" * 50_000)
    if fault == "slow" and not os.path.exists("hurry"):
        time.sleep(100)
    if fault == "garbage":
        os.write(1, b"\xff\x1b[2Jhello\n")
    wrong = {"illegal": {"action": "cheat"}, "no-action": {"move": 1}, "error": {"error": "lost"}}
    if fault in wrong:
        say(wrong[fault])


note("pids", os.getpid())
early, games = [], 0
for line in sys.stdin:
    message, answer = json.loads(line), {}
    early.append(line.strip())
    if message["type"] == "hello":
        answer = {"protocol": 1, "version": os.environ.get("BOT_VERSION", "1"), "params": PARAMS}
    elif message["type"] == "rules":
        actions = message["actions"]
    elif message["type"] == "start":
        params, games, is_first = message["params"], games + 1, True
        fault = params["fault"] if message["seed"] % params["one_in"] == 0 else "none"
        seed = message["seed"] + (games if fault == "remember" else 0)
        rng = random.Random(None if fault == "unseeded" else seed)
        if params["child"] and games == 1:
            leave_child()
    elif message["type"] == "act":
        legal = message["legal"]
        wins = [action for action in legal if action.startswith("solve")]
        action = legal[0] if fault == "first" else rng.choice(wins or legal)
        answer = {"action": actions.index(action) if fault == "by-id" else action}
        if is_first:
            misbehave(fault)
            if fault == "twice":
                say(answer)
        is_first = False
    elif fault == "crash-at-end":
        sys.exit(3)
    if games:
        if params["log"]:
            note(f"log-{os.getpid()}", "\n".join(early))
        early.clear()
    say(answer)
note("farewells", os.getpid())
