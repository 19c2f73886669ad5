"""Decisions a second in OpenSpiel, RLCard and Pgx. Each runs in its own process, on one core."""

import importlib
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

SECONDS = 1.5
TIME_LIMIT = 120
ITERATIONS = 1000
PGX_BATCH = 1024


def decisions_in(state: Any) -> int:
    """Chance moves are left out, as they are from our own count."""
    return sum(move.player >= 0 for move in state.full_history())


def rate(play: Callable[[int], tuple[int, float]]) -> float:
    """Calls `play(seed)`, which gives its decisions and seconds, until enough time has passed."""
    decisions, seconds, seed = 0, 0.0, 0
    while seconds < SECONDS:
        count, took = play(seed)
        decisions, seconds, seed = decisions + count, seconds + took, seed + 1
    return decisions / seconds


def open_spiel_random(name: str) -> float:
    """The clock runs only within `evaluate_bots`, which plays a whole game in C++."""
    spiel = importlib.import_module("pyspiel")
    game = spiel.load_game(name)
    bots = [spiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play(seed: int) -> tuple[int, float]:
        state = game.new_initial_state()
        started = time.perf_counter()
        spiel.evaluate_bots(state, bots, seed)
        took = time.perf_counter() - started
        return decisions_in(state), took

    return rate(play)


def open_spiel_search(name: str) -> float:
    """A deal of hearts has a fixed length, so each simulation plays all the decisions left.

    Only each deal's first choice is searched: OpenSpiel 2.0.2 crashes on later tricks.
    """
    spiel = importlib.import_module("pyspiel")
    game = spiel.load_game(name)

    def play(seed: int) -> tuple[int, float]:
        bot = spiel.ISMCTSBot(seed, spiel.RandomRolloutEvaluator(1, seed), 1.5, ITERATIONS)
        state, chance = game.new_initial_state(), random.Random(seed)
        while state.is_chance_node() or len(state.legal_actions()) == 1:
            state.apply_action(chance.choice(state.legal_actions()))
        started = time.perf_counter()
        bot.step(state)
        took, done = time.perf_counter() - started, decisions_in(state)
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        return ITERATIONS * (decisions_in(state) - done), took

    return rate(play)


def rlcard_random(name: str) -> float:
    """RLCard has no loop but Python's, and builds an observation at each step."""
    env = importlib.import_module("rlcard").make(name, config={"seed": 1})
    chance = random.Random(1)

    def play(_: int) -> tuple[int, float]:
        started, decisions = time.perf_counter(), 0
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(chance.choice(list(state["legal_actions"])))
            decisions += 1
        return decisions, time.perf_counter() - started

    return rate(play)


def pgx_random(name: str) -> float:
    """Whole games, a batch at a time, in one compiled loop. Compiling is not timed."""
    jax, env = importlib.import_module("jax"), importlib.import_module("pgx").make(name)

    def step(carried: tuple[Any, Any, Any]) -> tuple[Any, Any, Any]:
        states, key, decisions = carried
        key, for_moves, for_chance = jax.random.split(key, 3)
        # The legal action at a random rank takes one draw, where `categorical` takes one an action.
        ranks = states.legal_action_mask.cumsum(axis=1)
        rank = jax.random.uniform(for_moves, (PGX_BATCH, 1)) * ranks[:, -1:]
        actions = (ranks > rank).argmax(axis=1)
        after = jax.vmap(env.step)(states, actions, jax.random.split(for_chance, PGX_BATCH))
        return after, key, decisions + (~states.terminated).sum()

    def whole_games(seed: int) -> Any:
        key, for_deals = jax.random.split(jax.random.key(seed))
        start = jax.vmap(env.init)(jax.random.split(for_deals, PGX_BATCH)), key, 0
        return jax.lax.while_loop(lambda carried: ~carried[0].terminated.all(), step, start)[2]

    compiled = jax.jit(whole_games)

    def play(seed: int) -> tuple[int, float]:
        started = time.perf_counter()
        return int(compiled(seed)), time.perf_counter() - started

    play(0)
    return rate(play)


def measure(peer: Callable[[str], float], game: str) -> float:
    command = [sys.executable, "-m", __name__, peer.__name__, game]
    return float(subprocess.check_output(command, timeout=TIME_LIMIT).split()[-1])


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print(globals()[sys.argv[1]](sys.argv[2]))
