"""The Gymnasium environments. Both step a native `Batch`."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError
from ._learning import (
    RENDER_MODES,
    CopiedDeeply,
    checked_mode,
    checked_seed,
    independent_seed,
    render,
    run_seed,
)
from ._native import Batch, Game, View

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]

_NOT_STARTED = "no game has started; call reset()"


class GymEnv(CopiedDeeply, gymnasium.Env[Floats, SupportsIndex]):
    """See `sleuthsim.gym_env`."""

    def __init__(
        self,
        game: Game,
        opponents: list[str],
        seat: int | None,
        render_mode: str | None,
        independent_streams: bool = False,
    ) -> None:
        self.game = game
        self.metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}
        self.render_mode = checked_mode(render_mode)
        self.observation_space = spaces.Box(0, game._highs(), dtype=np.float32)
        self.action_space = spaces.Discrete(len(game.actions))
        self._opponents = opponents
        self._is_independent = independent_streams
        self._batch = Batch(game, opponents, seat, 1, 1)
        self._mask: NDArray[np.int8] | None = None
        self._has_ended = True

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        """Starts the first deal of `seed`, or else the next deal."""
        seed = None if seed is None else checked_seed(seed)
        super().reset(seed=seed)
        if seed is None and self._mask is None:
            seed = _own_seed(self)
        if seed is not None:
            seed = independent_seed(seed, 0) if self._is_independent else run_seed(seed)
        observation, mask, *_ = self._batch.reset([seed])
        self._has_ended = False
        return observation, self._shown(mask, forfeit=False)

    def step(self, action: SupportsIndex) -> tuple[Floats, float, bool, bool, Info]:
        """Plays an action's id, and then the opponents. An illegal one forfeits the game."""
        if self._has_ended:
            raise ResetNeeded("no game is under way; call reset()")
        actions = np.array([operator.index(action)], dtype=np.int64)
        observation, mask, reward, terminated, truncated, forfeit = self._batch.step(actions)
        self._has_ended = bool(terminated[0] or truncated[0])
        info = self._shown(mask, forfeit=bool(forfeit[0]))
        return observation, float(reward[0]), bool(terminated[0]), bool(truncated[0]), info

    def _shown(self, mask: NDArray[np.int8], *, forfeit: bool) -> Info:
        self._mask = mask
        if self.render_mode == "human":
            self.render()
        return {"action_mask": mask.copy(), "forfeit": forfeit}

    def action_masks(self) -> Flags:
        """The mask, as sb3-contrib asks for it."""
        return _started(self._mask).astype(bool)

    def view(self) -> View:
        """What the learner may know, for reading or for search."""
        _started(self._mask)
        return self._batch.view(0)

    def render(self) -> Any:
        return render(self.view(), self.render_mode)

    def __repr__(self) -> str:
        return f"<Gymnasium environment of {self.game!r} against {', '.join(self._opponents)}>"


class VectorEnv(CopiedDeeply, gymnasium.vector.VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """See `sleuthsim.vector_env`."""

    def __init__(
        self,
        game: Game,
        opponents: list[str],
        seat: int | None,
        num_envs: int,
        threads: int | None,
        independent_streams: bool = False,
    ) -> None:
        self.game = game
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs = num_envs
        self.single_observation_space = spaces.Box(0, game._highs(), dtype=np.float32)
        self.single_action_space = spaces.Discrete(len(game.actions))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._opponents = opponents
        self._is_independent = independent_streams
        self._batch = Batch(game, opponents, seat, num_envs, threads)
        self._has_started = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """Starts a game everywhere. Give one `seed` for all, or a list with one for each."""
        if options and "reset_mask" in options:
            raise InputError("`reset_mask` is not supported: each game resets itself when it ends")
        if seed is None:
            seeds: list[int | None] = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=checked_seed(seed))
            seeds = self._run_seeds(int(seed))
        else:
            seeds = [self._run_seed(one, index) for index, one in enumerate(seed)]
        if not self._has_started and None in seeds:
            own = dict(enumerate(self._run_seeds(_own_seed(self))))
            seeds = [own.get(index) if one is None else one for index, one in enumerate(seeds)]
        observations, masks, *_, forfeits = self._batch.reset(seeds)
        self._has_started = True
        return observations.reshape(self.num_envs, -1), self._infos(masks, forfeits)

    def _run_seeds(self, seed: int) -> list[int | None]:
        step = 0 if self._is_independent else 1
        return [self._run_seed(seed + step * index, index) for index in range(self.num_envs)]

    def _run_seed(self, seed: int | None, index: int) -> int | None:
        if seed is None:
            return None
        seed = checked_seed(seed)
        return independent_seed(seed, index) if self._is_independent else run_seed(seed)

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, Info]:
        """Plays one action in each game. A game that has just ended starts anew instead."""
        self._check_started()
        ids = np.asarray(actions)
        if ids.shape != (self.num_envs,) or ids.dtype.kind not in "iu":
            raise InputError(
                f"`actions` must be {self.num_envs} whole numbers, "
                f"not an array of {ids.dtype} with the shape {ids.shape}"
            )
        stepped = self._batch.step(ids.astype(np.int64, copy=False))
        observations, masks, rewards, terminations, truncations, forfeits = stepped
        infos = self._infos(masks, forfeits)
        return observations.reshape(self.num_envs, -1), rewards, terminations, truncations, infos

    def _infos(self, masks: NDArray[np.int8], forfeits: Flags) -> Info:
        # Gymnasium's `_key` says which environments have `key`.
        return {
            "action_mask": masks.reshape(self.num_envs, -1),
            "_action_mask": np.ones(self.num_envs, dtype=bool),
            "forfeit": forfeits,
            "_forfeit": np.ones(self.num_envs, dtype=bool),
        }

    def action_masks(self) -> Flags:
        """The masks, one row for each environment."""
        self._check_started()
        # Worked out anew, because the caller may have written in those of the last step.
        return self._batch.masks().reshape(self.num_envs, -1).view(np.bool_)

    def _check_started(self) -> None:
        if not self._has_started:
            raise ResetNeeded(_NOT_STARTED)

    def __repr__(self) -> str:
        opponents = ", ".join(self._opponents)
        return f"<{self.num_envs} Gymnasium environments of {self.game!r} against {opponents}>"


def _own_seed(env: GymEnv | VectorEnv) -> int:
    """For a first reset with no seed. `reset(seed=env.np_random_seed)` then repeats it."""
    seed = env.np_random_seed
    # Gymnasium gives -1 if the generator was assigned.
    return int(env.np_random.integers(2**63)) if seed is None or seed < 0 else seed


def _started(mask: NDArray[np.int8] | None) -> NDArray[np.int8]:
    if mask is None:
        raise ResetNeeded(_NOT_STARTED)
    return mask
