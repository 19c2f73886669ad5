"""A bot is the same bot in every cell of a sweep, and another one is never taken for it."""

import copy
import functools
import importlib
import os
import pickle
import random
import subprocess
import sys
import threading
import types
from collections import OrderedDict
from dataclasses import dataclass, field
from pathlib import Path

import cloudpickle
import numpy as np
import pandas as pd
import pytest
import sleuthsim
from sleuthsim._bots import Guest

GAME = {"games": 20, "set": {"max_turns": 200}}


@dataclass
class Tuned:
    unused: float = 0.5
    weights: list = field(default_factory=lambda: [0])

    def __post_init__(self):
        self.derived = 2 * self.unused

    def act(self, view, rng):
        assert self.derived == 2 * self.unused
        return view.legal[self.weights[0]]


class Holder:
    def __init__(self, held):
        self.held = held

    def act(self, view, rng):
        return view.legal[-1]


class Model:
    def __init__(self, weight):
        self.weight = weight

    def state_dict(self):
        return {"layer": np.array([self.weight])}


def spec(bot):
    return sleuthsim.run("dick-tracy", [bot, "greedy"], games=2).bots.spec[0]


def sweep(bot):
    return sleuthsim.sweep("dick-tracy", [bot, "random"], vary={"Tuned.unused": [0.4, 0.5]}, **GAME)


def test_every_cell_keeps_the_other_fields_and_derives_anew():
    wins = sweep(Tuned(weights=[-1])).bots.query("bot == 'Tuned'").wins
    assert wins.nunique() == 1 and wins.min() > 0


@pytest.mark.parametrize("attribute", ["derived", "trained"])
def test_a_sweep_that_would_lose_state_is_refused(attribute):
    bot = Tuned()
    setattr(bot, attribute, 7)
    with pytest.raises(sleuthsim.InputError, match=f"would not give the `{attribute}`"):
        sweep(bot)


class Plain:
    def __init__(self, weight):
        self.weight = weight

    def score(self):
        return self.weight


class Slotted:
    __slots__ = ("weight",)

    def __init__(self, weight):
        self.weight = weight


class Forgetful(Plain):
    def __getstate__(self):
        return {}


class Table(dict):
    pass


def ring(weight):
    model = Plain(weight)
    model.owner = [model]
    return model


def edition(bot):
    return Guest("bot", bot, []).identity.edition


HOLDINGS = {
    "list": lambda x: [x],
    "dict": lambda x: {"a": (x,)},
    "set": lambda x: {Plain(x), Plain(0)},
    "array": lambda x: np.full(3, x),
    "array of objects": lambda x: np.array([Plain(x)]),
    "array of records": lambda x: Plain(np.array([(1, x)], dtype=np.dtype("i1,f8", align=True))),
    "data frame": lambda x: pd.DataFrame({"weight": [x]}),
    "state_dict": Model,
    "object": Plain,
    "slots": Slotted,
    "ring": ring,
    "pickle that leaves it out": Forgetful,
    "subclass of dict": lambda x: Table(a=x),
    "library's object": lambda x: types.SimpleNamespace(layers=OrderedDict(a=Plain(x))),
    "generator's state": np.random.default_rng,
    "closure": lambda x: lambda: x,
    "default": lambda x: lambda weight=x: weight,
    "partial": lambda x: functools.update_wrapper(functools.partial(max, x), max),
    "bound method": lambda x: Plain(x).score,
    "cached function": lambda x: functools.cache(lambda: x),
    "order": lambda x: [Plain(x), Plain(3 - x)],
    "tracker": lambda x: sleuthsim.Tracker(f"{x}Cr"),
    "state": lambda x: sleuthsim.Game("dick-tracy").start(x),
}


@pytest.mark.parametrize("wrap", HOLDINGS.values(), ids=HOLDINGS)
def test_other_weights_are_another_edition_however_they_are_held(wrap):
    assert spec(Holder(wrap(1))) == spec(Holder(wrap(1))) != spec(Holder(wrap(2)))


# Each has the weight `%d` somewhere outside the object, in `mine.py` or in `helper.py`.
SOURCES = {
    "method": ("class Mine:\n def act(self, view, rng): return %d", ""),
    "class attribute": ("class Mine:\n def act(self, view, rng): return self.w\nMine.w = [%d]", ""),
    "global": ("W = {0: %d}\nclass Mine:\n def act(s, view, rng): return [W for _ in view]", ""),
    "function": ("def f(): return %d\nclass Mine:\n def act(self, view, rng): return f()", ""),
    "base": ("import helper\nclass Mine(helper.Base): pass", "class Base:\n act = lambda *_: %d"),
    "property": (
        "from helper import p\nclass Mine:\n act = p",
        "p = property(lambda _: lambda: %d)",
    ),
    "module": ("import helper\nclass Mine:\n def act(s, view, rng): return helper.W", "W = %d"),
    "late import": ("class Mine:\n def act(self, view, rng):\n  from helper import W", "W = %d"),
    "submodule": ("import kit.part\nclass Mine:\n def act(s, v, r): return kit.part.W", "W = %d"),
    "file": ("class Mine:\n def act(s, view, rng): return open('helper.py').read()", "%d"),
}


@pytest.mark.parametrize(("mine", "helper"), SOURCES.values(), ids=SOURCES)
def test_other_code_or_shared_data_is_another_edition(mine, helper, monkeypatch):
    def loaded(weight):
        Path("kit").mkdir(exist_ok=True)
        for name, source in [("mine", mine), ("helper", helper), ("kit/part", helper)]:
            Path(f"{name}.py").write_text(source.replace("%d", str(weight)))
        importlib.invalidate_caches()
        try:
            # Only the second half, which is all that a worker checks.
            return edition(importlib.import_module("mine").Mine()).split("-")[1]
        finally:
            for name in ("mine", "helper", "kit", "kit.part"):
                sys.modules.pop(name, None)

    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    assert loaded(1) == loaded(1) != loaded(2)


@dataclass
class Loader:
    path: str = "a.txt"
    edition: int = 1

    def act(self, view, rng):
        return view.legal[-1]


def test_a_file_that_a_parameter_or_a_sweep_names_is_part_of_the_edition():
    def specs():
        vary = {"Loader.path": "a.txt,b.txt"}
        swept = sleuthsim.sweep("dick-tracy", [Loader(), "greedy"], vary=vary, games=2)
        return spec(Loader("b.txt")), swept.bots.spec[2]

    Path("b.txt").write_text("1")
    first = specs()
    assert specs() == first
    Path("b.txt").write_text("2")
    assert set(specs()).isdisjoint(first)


def test_a_field_called_edition_is_not_lost():
    assert spec(Loader(edition=1)) != spec(Loader(edition=2))


def test_a_version_stands_for_what_cannot_be_read_and_for_shared_collections_only():
    class Vouched(Holder):
        lock, log, model = threading.Lock(), [], Plain(1)

    assert edition(Vouched(1)).endswith("-unknown")
    Vouched.version = 1
    first = edition(Vouched(Plain(1)))
    Vouched.log.append("played")
    assert edition(Vouched(Plain(1))) == first != edition(Vouched(Plain(2)))
    Vouched.model = Plain(2)
    assert edition(Vouched(Plain(1))) != first


def test_code_that_may_reach_anything_is_unknown():
    assert edition(Holder(lambda name: globals()[name])).endswith("-unknown")


def test_a_bot_with_the_usual_idioms_is_the_same_when_sent_to_another_process():
    def make():
        import abc
        import enum
        import logging
        import re
        import typing

        class Mood(enum.Enum):
            CALM, BOLD = 1, 2

            def is_bold(self):
                return self is Mood.BOLD

        class Pair(typing.NamedTuple):
            one: int = 1

        class Base(abc.ABC):
            depth = 1

            @abc.abstractmethod
            def act(self, view, rng): ...

        @dataclass(slots=True, frozen=True)
        class Part:
            moods: frozenset = frozenset(Mood)

        @dataclass
        class Mine(Base, sleuthsim.Bot):
            depth = 1
            nerve: float = 0.5
            parts: list = field(default_factory=lambda: [Part(), Pair(), np.float32(1), Plain(1)])
            log, word = logging.getLogger("mine"), re.compile("solve")

            @staticmethod
            def best(values):
                return np.argmax(values)

            def act(self, view, rng):
                return "draw" if view.legal[0] in {"take", "draw", "solve"} else self.best([1])

        return Mine()

    guest = Guest("mine", make(), [])
    assert not guest.identity.unread and edition(make()) == guest.identity.edition
    code = "import pickle, sys; pickle.load(sys.stdin.buffer).check_arrival()"
    env = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": str(Path(__file__).parent)}
    sent = cloudpickle.dumps(guest)
    subprocess.run([sys.executable, "-c", code], input=sent, env=env, timeout=60, check=True)


def test_a_bot_that_loses_its_model_in_a_pickle_is_refused_on_arrival():
    arrived = pickle.loads(pickle.dumps(Guest("mine", Holder(Forgetful(1)), [])))
    with pytest.raises(sleuthsim.InputError, match="a worker has another bot `mine`"):
        arrived.check_arrival()


def test_an_edition_depends_on_no_hash_order_or_address():
    code = """
import sleuthsim
class B:
    def __init__(self): self.held = [{"a", "b", "c", "d"}, object(), len]; self.held.append(self.held)
    def act(self, view, rng): return view.legal[-1]
print(sleuthsim.run("dick-tracy", [B(), "greedy"], games=2).bots.spec[0])
"""
    specs = {
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed}, timeout=60
        )
        for seed in "12"
    }
    assert len(specs) == 1


def test_a_bot_may_hold_a_tracker():
    tracker = sleuthsim.Tracker("1Cr")
    twin = copy.deepcopy(tracker)
    twin.enter("1dr")
    assert tracker.belief == sleuthsim.Tracker("1Cr").belief != twin.belief
    assert spec(Holder(tracker)).startswith("Holder")


def play(bot, **options):
    return sleuthsim.run("dick-tracy", [bot, "greedy"], games=4, **options)


def test_another_model_is_neither_resumed_nor_merged(attempt):
    for part, weight in [(1, 1), (2, 1), (2, 2)]:
        play(Holder(Plain(weight)), shard=f"{part}/2", out=f"{part}-{weight}")
    with pytest.raises(sleuthsim.InputError, match="bot `Holder` has another `edition`"):
        play(Holder(Plain(2)), shard="1/2", out="1-1", resume=True)
    assert "bot `Holder` has another `edition`" in attempt("merge 1-1 2-2 --out mixed").stderr
    done = attempt("merge 1-1 2-1 --out merged")
    assert done.returncode == 0 and "warning" not in done.stderr


def test_a_bot_that_cannot_be_hashed_is_resumed_and_merged_only_with_a_version(attempt):
    class Guarded(Holder):
        lock = threading.Lock()

    assert play(Guarded(1)).is_complete
    for part in (1, 2):
        with pytest.warns(UserWarning, match="cannot be resumed or merged.*_thread.lock"):
            play(Guarded(1), shard=f"{part}/2", out=f"unknown{part}")
    with pytest.warns(UserWarning), pytest.raises(sleuthsim.InputError, match="`version`"):
        play(Guarded(1), shard="1/2", out="unknown1", resume=True)
    done = attempt("merge unknown1 unknown2 --out merged")
    assert done.returncode == 2 and "`version`" in done.stderr and not Path("merged").exists()

    Guarded.version = 1
    for part in (1, 2, 1):
        play(Guarded(1), shard=f"{part}/2", out=f"known{part}", resume=True)
    assert attempt("merge known1 known2 --out merged").returncode == 0


def edition_of(bot):
    return spec(bot).rpartition("=")[2]


@pytest.mark.parametrize("name", ["ckpt", "model.0100", "model.7z", Path("weights"), b"m.zip"])
def test_a_file_counts_whatever_its_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editions = []
    for contents in ["1", "1", "0"]:
        Path(os.fsdecode(name)).write_text(contents)
        editions.append(edition_of(Holder(name)))
    assert editions[0] == editions[1] != editions[2]
    assert "unknown" not in editions[0]


def test_what_a_bot_reads_during_play_makes_its_edition_unknown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("models").mkdir()
    for held in [
        Path("models"),
        "models",
        lambda name: f"models/{name}.txt",
        lambda name: Path(name).read_text(),
        lambda: os.environ["MODEL"],
        lambda: importlib.import_module("helper"),
        lambda: sys.modules["helper"],
    ]:
        assert edition_of(Holder(held)).endswith("-unknown"), held


def test_the_state_of_a_global_generator_is_no_part_of_a_bot():
    bot = Holder([random.choice, np.random.choice])
    before = edition_of(bot)
    random.random(), np.random.random()
    assert edition_of(bot) == before and "unknown" not in before


def test_a_dataclass_that_is_a_list_and_a_model_that_is_its_call_count():
    @dataclass
    class Listed(list):
        unused: int = 0

        def act(self, view, rng):
            return view.legal[-1]

    bots = [Listed(), Listed()]
    bots[1].append(1)
    bots += [Holder(type("Called", (), {"__call__": Model(weight)})()) for weight in (0, 1)]
    assert len(set(map(edition_of, bots))) == 4
