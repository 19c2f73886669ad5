"""Writes the stored files into a new folder, with whichever sleuthsim is installed."""

import contextlib
import json
import os
import pickle
import sys
from pathlib import Path
from unittest import mock

import numpy as np
import pyspiel
import sleuthsim
import sleuthsim.openspiel
import subjects


def write_runs():
    def run(**options):
        sleuthsim.run("dick-tracy", subjects.line_up(), **subjects.RUN, **options)

    def act_until_deal_3(bot, view, rng):
        assert view.history() != third.view(view.seat).history()
        return act(bot, view, rng)

    run(out="whole")
    run(out="shard1", shard="1/2")
    run(out="shard2", shard="2/2")
    act = subjects.Guarded.act
    third = sleuthsim.Game("dick-tracy", 3, set=subjects.RUN["set"]).start(subjects.RUN["seed"], 3)
    with (
        mock.patch.object(subjects.Guarded, "act", act_until_deal_3),
        contextlib.suppress(sleuthsim.BotError),
    ):
        run(out="stopped")
    for unneeded in [*Path().glob("*/report.html"), *Path().glob("*/.lock")]:
        unneeded.unlink()


def write_pickles():
    games = [sleuthsim.Game(name, players, **more) for name, players, more in subjects.TABLES]
    states = [subjects.under_way(game, 25) for game in games]
    env = sleuthsim.env("stop-thief", 3, rules="1979")
    env.reset(seed=4)
    env.step(env.view("seat_1").legal_ids[0])
    # Whether NumPy and Gymnasium read their own old pickles is their affair.
    env.action_spaces = env.observation_spaces = {}
    spiel = pyspiel.load_game("sleuthsim_stop_thief", {"rules": "1979"}).new_initial_state()
    for _ in range(9):
        spiel.apply_action(spiel.legal_actions()[1 % len(spiel.legal_actions())])
    result = sleuthsim.load("whole")
    result.folder = Path("whole")
    things = {"games": games, "states": states, "env": env, "result": result}
    things["openspiel"] = spiel.get_game(), spiel
    for name, thing in things.items():
        Path(f"{name}.pickle").write_bytes(pickle.dumps(thing, protocol=4))
    endings = [subjects.ending(state) for state in states]
    Path("endings.json").write_text(json.dumps(endings) + "\n")


if __name__ == "__main__":
    os.mkdir(sys.argv[1])
    os.chdir(sys.argv[1])
    write_runs()
    write_pickles()
    np.savez_compressed("arrays.npz", **subjects.arrays())
