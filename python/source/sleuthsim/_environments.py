"""Makes the environments for learning. Each imports its library only when it is called."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ._bots import Value
from ._errors import InputError
from ._extras import needs
from ._jobs import StrPath
from ._native import Game

if TYPE_CHECKING:
    from ._gymnasium import GymEnv, VectorEnv
    from ._pettingzoo import Env


def env(
    game: str,
    players: int = 2,
    *,
    rules: StrPath | None = None,
    set: Mapping[str, Value | StrPath] | None = None,
    render_mode: str | None = None,
) -> Env:
    """A PettingZoo AEC environment, in which the agents `seat_1`, `seat_2`, … play every seat."""
    with needs("pettingzoo"):
        from ._pettingzoo import Env
    return Env(Game(game, players, rules=rules, set=set), render_mode)


def gym_env(
    game: str,
    opponents: Sequence[str] | str,
    *,
    players: int | None = None,
    seat: int | None = None,
    rules: StrPath | None = None,
    set: Mapping[str, Value | StrPath] | None = None,
    render_mode: str | None = None,
    independent_streams: bool = False,
) -> GymEnv:
    """A Gymnasium environment, in which a learner plays built-in bots.

    The last opponent fills the seats that remain. Without `seat`, each game has a new seating.
    With `independent_streams`, a seed gives other deals than it gives a run.
    """
    with needs("gymnasium"):
        from ._gymnasium import GymEnv
    names = _fill(opponents, players)
    compiled = Game(game, len(names) + 1, rules=rules, set=set)
    return GymEnv(compiled, names, seat, render_mode, independent_streams)


def vector_env(
    game: str,
    num_envs: int,
    opponents: Sequence[str] | str,
    *,
    players: int | None = None,
    seat: int | None = None,
    rules: StrPath | None = None,
    set: Mapping[str, Value | StrPath] | None = None,
    threads: int | None = None,
    independent_streams: bool = False,
) -> VectorEnv:
    """`num_envs` of `gym_env` as one Gymnasium vector environment, stepped on all cores.

    Environment `i` plays the deals of a run with the seed `seed + i`. With `independent_streams`
    it has deals of its own, which no run that rates the learner will have.
    """
    with needs("gymnasium"):
        from ._gymnasium import VectorEnv
    for key, count in [("num_envs", num_envs), ("threads", threads)]:
        if count is not None and not hasattr(count, "__index__"):
            raise TypeError(f"`{key}` must be a whole number, not {count!r}")
        if count is not None and count < 1:
            raise InputError(f"`{key}` must be at least 1, not {count}")
    names = _fill(opponents, players)
    compiled = Game(game, len(names) + 1, rules=rules, set=set)
    return VectorEnv(compiled, names, seat, num_envs, threads, independent_streams)


def _fill(opponents: Sequence[str] | str, players: int | None) -> list[str]:
    names = opponents.split(",") if isinstance(opponents, str) else list(opponents)
    if not names or not all(isinstance(name, str) for name in names):
        raise InputError(
            f'`opponents` must name built-in bots, as in ["random"]; not {opponents!r}. '
            "To play every seat from Python, use sleuthsim.env"
        )
    spare = 0 if players is None else players - 1 - len(names)
    if spare < 0:
        raise InputError(
            f"the learner and its opponents need {len(names) + 1} seats, and `players` is {players}"
        )
    return names + names[-1:] * spare
