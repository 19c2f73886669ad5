#!/usr/bin/env python3
"""A Dick Tracy bot in Python that tries each action in states sampled from its view."""

import random
from dataclasses import dataclass

import sleuthsim


@dataclass
class Search:
    samples: int = 100

    def act(self, view: sleuthsim.View, rng: random.Random) -> str:
        if view.legal[-1].startswith("solve"):
            return view.legal[-1]
        leads = dict.fromkeys(view.legal, 0)
        for _ in range(self.samples):
            # Every action gets the same luck, so that less of the difference is noise.
            sample, seed = view.sample(rng), rng.getrandbits(64)
            for action in leads:
                state = sample.copy()
                state.apply(action)
                state.play_out("greedy", seed)
                scores = state.scores
                leads[action] += scores.pop(view.seat - 1) - max(scores)
        return max(leads, key=leads.__getitem__)


if __name__ == "__main__":
    vary = {"Search.samples": [1, 10, 100]}
    print(sleuthsim.sweep("dick-tracy", [Search(), "greedy"], vary=vary, games=100))
