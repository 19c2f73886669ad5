"""A bot is the same bot in every cell of a sweep, and another one is never taken for it."""

import copy
import os
import subprocess
import sys
from dataclasses import dataclass, field

import numpy as np
import pytest
import sleuthsim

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


@pytest.mark.parametrize(
    "wrap", [lambda x: [x], lambda x: {"a": (x,)}, lambda x: {x}, lambda x: np.full(3, x), Model]
)
def test_other_weights_are_another_edition(wrap):
    assert spec(Holder(wrap(1))) == spec(Holder(wrap(1))) != spec(Holder(wrap(2)))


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
