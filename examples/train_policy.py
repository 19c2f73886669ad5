#!/usr/bin/env python3
"""Trains a Dick Tracy policy with MaskablePPO, and rates it against `random` and `greedy`.

It needs `pip install -r examples/train_policy.txt`, and no GPU.
"""

import argparse
import random
import time
from typing import Any, SupportsFloat

import gymnasium
import numpy as np
import sleuthsim
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

GAME = "dick-tracy"
LAYOUT = sleuthsim.Game(GAME).layout
Observation = NDArray[np.float32]


def progress(observation: Observation) -> float:
    """The solved cases, less a little for each card that the nearest case lacks."""
    score, missing = observation[LAYOUT["score"]][0], observation[LAYOUT["missing"]].min()
    return float(3 * score - 0.15 * missing)


class Shaped(gymnasium.Wrapper[Observation, Any, Observation, Any]):
    """Also rewards progress, because a beginner would hardly ever see a win."""

    def reset(self, **arguments: Any) -> tuple[Observation, dict[str, Any]]:
        observation, info = self.env.reset(**arguments)
        self.reached = progress(observation)
        return observation, info

    def step(self, action: Any) -> tuple[Observation, SupportsFloat, bool, bool, dict[str, Any]]:
        observation, reward, terminated, truncated, info = self.env.step(action)
        before, self.reached = self.reached, progress(observation)
        gain = self.reached - before
        return observation, 0.2 * float(reward) + gain, terminated, truncated, info


class Policy:
    """The trained network as a bot."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def __deepcopy__(self, memo: object) -> "Policy":
        # It remembers nothing, so all games can share one.
        return self

    def act(self, view: sleuthsim.View, rng: random.Random) -> int:
        action, _ = self.model.predict(view.array(), action_masks=view.mask(), deterministic=True)
        return int(action)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000, help="decisions to train on")
    parser.add_argument("--games", type=int, default=2_000, help="the most games of a rating")
    arguments = parser.parse_args()

    # The network is too small to gain from more.
    torch.set_num_threads(1)
    # With independent streams, it trains on none of the deals that it is rated on.
    environments = make_vec_env(
        lambda: Shaped(sleuthsim.gym_env(GAME, ["greedy"], independent_streams=True)), n_envs=128
    )
    model = MaskablePPO(
        "MlpPolicy",
        environments,
        n_steps=32,
        batch_size=512,
        n_epochs=3,
        learning_rate=lambda remaining: 3e-3 * remaining,
        gamma=0.9,
        gae_lambda=0.6,
        ent_coef=0.003,
        seed=1,
        device="cpu",
    )
    started = time.process_time()
    model.learn(arguments.steps)
    print(f"Trained on {model.num_timesteps:,} steps in {time.process_time() - started:.0f} CPU s.")

    policy = ("ppo", Policy(model))
    for rival in ["random", "greedy"]:
        print(f"\n{sleuthsim.compare(GAME, policy, rival, games=arguments.games)}")
        # An early stop exaggerates, so the win rate comes from a fixed number of other games.
        rates = sleuthsim.run(GAME, [policy, rival], games=arguments.games).bots
        print(rates[["bot", "games", "win_rate", "ci_low", "ci_high"]].to_string(index=False))


if __name__ == "__main__":
    main()
