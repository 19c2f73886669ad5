"""What `write.py` played with a release, and `test_stored.py` plays with today's package.

A stored `edition` holds a hash of the source of these classes, so their text must never change.
"""

import random
import threading
from dataclasses import dataclass

import numpy as np
import sleuthsim

RUN = {"games": 12, "seed": 3, "per_game": True, "set": {"max_turns": 60, "cases_to_win": 1}}
TABLES = [
    ("dick-tracy", 2, {}),
    ("dick-tracy", 5, {"set": {"hand_size": 9}}),
    ("stop-thief", 2, {}),
    ("stop-thief", 4, {"rules": "1979"}),
]
BASELINES = {"dick-tracy": "greedy", "stop-thief": "bayes"}


class Model:
    def __init__(self, seed):
        self.weights = [(seed * 7 + action * 5) % 16 for action in range(16)]


@dataclass
class Weighted:
    model: Model
    whim: float = 0.25

    def act(self, view, rng):
        if rng.random() < self.whim:
            return rng.choice(view.legal)
        return max(view.legal_ids, key=self.model.weights.__getitem__)


class Guarded:
    lock = threading.Lock()

    def act(self, view, rng):
        with self.lock:
            return view.legal[-1]


def line_up():
    return [Weighted(Model(1)), Guarded(), "random"]


def under_way(game, decisions):
    state, rng = game.start(5), random.Random(5)
    for _ in range(decisions):
        state.apply(state.legal_ids[int(rng.random() * len(state.legal_ids))])
    return state


def arrays():
    """By name: the bounds and observations of some games, and what vector environments gave."""
    found = {}
    for name, players, options in TABLES:
        game = sleuthsim.Game(name, players, **options)
        views = [under_way(game, step * 9).view(step % players + 1) for step in range(12)]
        found[f"{name}-{players}-highs"] = game._highs()
        found[f"{name}-{players}-views"] = np.array([view.array() for view in views])
        envs = sleuthsim.vector_env(name, 3, BASELINES[name], players=players, **options)
        envs.reset(seed=7)
        steps = [envs.step(envs.action_masks().argmax(axis=1)) for _ in range(120)]
        found[f"{name}-{players}-steps"] = np.array([step[0] for step in steps[::10]])
        found[f"{name}-{players}-rewards"] = np.array([step[1] for step in steps])
    return found


def ending(state):
    """How a state goes on, which takes its secrets and its coming luck."""
    state.play_out(BASELINES[state.game.name], 1)
    return [len(state.view(1).history()), state.scores, state.view(1).observation()]
