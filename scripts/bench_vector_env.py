#!/usr/bin/env python3
"""Steps a second of `sleuthsim.vector_env` against RLCard's gin-rummy, as a Markdown table.

It needs a release build of the package with its extra `gymnasium`, and `pip install rlcard`.
"""

import random
import statistics
import time
from collections.abc import Callable

import numpy as np
import rlcard
import sleuthsim

NUM_ENVS = 1024
ROUNDS = 5
SECONDS = 1.5

# Plays on for a moment, and gives the decisions made and the seconds inside the environment.
Stepper = Callable[[], tuple[int, float]]


def gin_rummy() -> Stepper:
    env, rng = rlcard.make("gin-rummy", config={"seed": 1}), random.Random(1)

    def play_a_game() -> tuple[int, float]:
        started = time.perf_counter()
        state, _ = env.reset()
        steps, seconds = 0, time.perf_counter() - started
        while not env.is_over():
            action = rng.choice(list(state["legal_actions"]))
            started = time.perf_counter()
            state, _ = env.step(action)
            steps, seconds = steps + 1, seconds + time.perf_counter() - started
        return steps, seconds

    return play_a_game


def vector(game: str, opponent: str) -> Stepper:
    env, rng = sleuthsim.vector_env(game, NUM_ENVS, [opponent]), np.random.default_rng(1)
    masks, resetting = env.reset(seed=1)[1]["action_mask"], 0

    def step() -> tuple[int, float]:
        nonlocal masks, resetting
        # Each legal action is equally likely.
        legal, width = np.flatnonzero(masks.view(bool)), masks.shape[1]
        edges = legal.searchsorted(width * np.arange(NUM_ENVS + 1))
        actions = legal[rng.integers(edges[:-1], edges[1:])] % width
        started = time.perf_counter()
        _, _, terminations, truncations, infos = env.step(actions)
        seconds = time.perf_counter() - started
        assert not infos["forfeit"].any()
        decisions = NUM_ENVS - resetting
        masks, resetting = infos["action_mask"], int((terminations | truncations).sum())
        return decisions, seconds

    return step


def rate(stepper: Stepper) -> float:
    steps, seconds, end = 0, 0.0, time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        more, took = stepper()
        steps, seconds = steps + more, seconds + took
    return steps / seconds


def main() -> None:
    steppers = {f"RLCard {rlcard.__version__}, `gin-rummy`": gin_rummy()}
    for game, opponent in [("dick-tracy", "greedy"), ("stop-thief", "bayes")]:
        steppers[f"{NUM_ENVS:,} × `{game}` against `{opponent}`"] = vector(game, opponent)
    # In turns, so that a change in the machine's load falls on all.
    rounds = [[rate(stepper) for stepper in steppers.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(rates) for rates in zip(*rounds, strict=True)]
    print("| environment | steps a second | times RLCard |\n|---|---|---|")
    for name, median in zip(steppers, medians, strict=True):
        print(f"| {name} | {float(f'{median:.3g}'):,.0f} | {median / medians[0]:,.0f} |")


if __name__ == "__main__":
    main()
