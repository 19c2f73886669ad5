"""What the environments of all libraries have in common."""

from __future__ import annotations

import operator
import pprint
from typing import SupportsIndex

from ._errors import InputError
from ._native import State, View

RENDER_MODES = ["ansi", "human"]


def returns(state: State) -> list[float]:
    """By seat: 1 for the winner, which the others pay in equal shares. With no winner, 0."""
    players, winner = state.game.players, state.winner
    if winner is None:
        return [0.0] * players
    return [1.0 if seat == winner else -1 / (players - 1) for seat in range(1, players + 1)]


def checked_seed(seed: SupportsIndex) -> int:
    if not 0 <= operator.index(seed) < 2**64:
        raise InputError(f"`seed` must be a whole number from 0 to 2**64 - 1, not {seed}")
    return operator.index(seed)


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDER_MODES):
        raise InputError(f"`render_mode` must be one of {RENDER_MODES}, not {render_mode!r}")
    return render_mode


def render(view: View, mode: str | None) -> str | None:
    text = f"{view!r}\n{pprint.pformat(view.observation(), compact=True, sort_dicts=False)}"
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None
