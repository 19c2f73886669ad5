"""Importing this registers `sleuthsim_dick_tracy` and `sleuthsim_stop_thief` with OpenSpiel.

A game's first chance nodes form its seed, and all later luck follows from that. So a plain
`clone()` knows the coming draws: a fair search must use `resample_from_infostate`.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError
from ._extras import needs
from ._learning import returns

with needs("openspiel"):
    import pyspiel

__all__: list[str] = []

_SEED_BYTES = 4
_BYTE_OUTCOMES = [(byte, 1 / 256) for byte in range(256)]
_PARAMETERS = {"players": 2, "rules": "standard", "set": ""}
# In a game string, OpenSpiel would read a name such as `1979` as a number.
_PRESET = "preset:"


def _game_type(name: str, title: str, most_players: int) -> Any:
    return pyspiel.GameType(
        short_name=f"sleuthsim_{name.replace('-', '_')}",
        long_name=f"{title} (sleuthsim)",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=most_players,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    NAME: ClassVar[str]
    TYPE: ClassVar[Any]

    def __init__(
        self, params: dict[str, Any] | None = None, game: _native.Game | None = None
    ) -> None:
        params = {**_PARAMETERS, **(params or {})}
        rules = params["rules"].removeprefix(_PRESET)
        self.game = game or _native.Game(
            self.NAME, params["players"], rules=rules, set=_settings(params["set"])
        )
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.game.actions),
            max_chance_outcomes=len(_BYTE_OUTCOMES),
            num_players=self.game.players,
            min_utility=-1 / (self.game.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.game.max_decisions,
        )
        params["rules"] = _PRESET + rules if rules.isdigit() else rules
        super().__init__(self.TYPE, info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        # With the compiled rules, because the parameters may name a file.
        return type(self), (self.get_parameters(), self.game)

    def new_initial_state(self) -> _State:
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer | None:
        """An observer of what is public together with one seat's secrets. There is no other kind."""
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise InputError(f"observers have no parameters, so not {params}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        return _Observer(self.game, kind.perfect_recall)


def _settings(text: str) -> dict[str, str]:
    """Reads `KEY:VALUE;KEY:VALUE`. OpenSpiel's game strings have taken `=` and `,`."""
    pairs = [pair.partition(":") for pair in text.split(";") if pair.strip()]
    if not all(colon for _, colon, _ in pairs):
        raise InputError(f"write `set` like hand_size:5;max_turns:300, not `{text}`")
    return {key.strip(): value for key, _, value in pairs}


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        # OpenSpiel copies and pickles these attributes.
        self._game = game.game
        self._seed = b""
        self._state: _native.State | None = None
        # By player, how many events have been written out, and their lines. A game has thousands.
        self._told: dict[int, tuple[int, str]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickle would load the game from its string, and so read any file again.
        history = [(step.player, step.action) for step in self.full_history()]
        return _with_history, (self.get_game(), history), vars(self)

    def __setstate__(self, state: dict[str, Any] | str) -> None:
        if isinstance(state, dict):
            self.__dict__.update(state)
        else:
            super().__setstate__(state)

    def __copy__(self) -> _State:
        clone: _State = self.clone()
        return clone

    def __deepcopy__(self, memo: object) -> _State:
        return self.__copy__()

    def view(self, player: int) -> _native.View | None:
        return None if self._state is None else self._state.view(player + 1)

    def describe(self, player: int, with_history: bool) -> str:
        """JSON Lines: the events as `player` saw them, if asked for, and then the present view."""
        view = self.view(player)
        if view is None:
            return ""
        # The view matters with the history too: a sample lacks the other seats' private past.
        present = json.dumps({"seat": view.seat, "to_act": view.to_act, **view.observation()})
        if not with_history:
            return present
        count, lines = self._told.get(player, (0, ""))
        news = view.history(count)
        lines += "".join(f"{json.dumps(event)}\n" for event in news)
        self._told[player] = count + len(news), lines
        return lines + present

    def current_player(self) -> int:
        if self._state is None:
            return int(pyspiel.PlayerId.CHANCE)
        seat = self._state.to_act
        return int(pyspiel.PlayerId.TERMINAL) if seat is None else seat - 1

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_BYTE_OUTCOMES)

    def _legal_actions(self, player: int) -> list[int]:
        return [] if self._state is None else self._state.legal_ids

    def _apply_action(self, action: int) -> None:
        if self._state is not None:
            self._state.apply(action)
            return
        self._seed += bytes([action])
        if len(self._seed) == _SEED_BYTES:
            self._state = self._game.start(int.from_bytes(self._seed, "big"))

    def _action_to_string(self, player: int, action: int) -> str:
        is_chance = player == pyspiel.PlayerId.CHANCE
        return f"seed byte {action}" if is_chance else self._game.actions[action]

    def is_terminal(self) -> bool:
        return self._state is not None and self._state.is_over

    def returns(self) -> list[float]:
        return [0.0] * self._game.players if self._state is None else returns(self._state)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        """A state that `player` cannot tell from this one, with fresh luck and no `history()`."""
        sample: _State = self.get_game().new_initial_state()
        view = self.view(player)
        if view is not None:
            sample._state = view.sample(int(sampler() * 2**53))
            sample._told[player] = self._told.get(player, (0, ""))
        else:
            for _ in self._seed:
                sample.apply_action(int(sampler() * 256) % 256)
        return sample

    def __str__(self) -> str:
        views = (self.describe(player, False) for player in range(self._game.players))
        return "\n".join([f"seed {self._seed.hex()}", *views]).strip()


def _with_history(game: _Game, history: list[tuple[int, int]]) -> _State:
    """A state whose `history()` is this one. Its attributes are still to be set."""
    state: Any = _State(game)
    for player, action in history:
        # A sample's history starts in mid-game, so the actions cannot really be played again.
        if player != pyspiel.PlayerId.CHANCE:
            state._state = SimpleNamespace(to_act=player + 1, is_over=False, apply=lambda _: None)
        state.apply_action(action)
    return state  # type: ignore[no-any-return]


class _Observer:
    def __init__(self, game: _native.Game, perfect_recall: bool) -> None:
        self._game, self._perfect_recall = game, perfect_recall
        # The array forgets the past, so it is no information state.
        self.tensor = None if perfect_recall else np.zeros_like(game._highs())
        layout = game.layout.items()
        self.dict = {} if self.tensor is None else {key: self.tensor[at] for key, at in layout}

    def __reduce__(self) -> tuple[Any, ...]:
        # Constructed again, so that `dict` still looks into `tensor`.
        return _Observer, (self._game, self._perfect_recall), self.tensor

    def __setstate__(self, tensor: NDArray[np.float32]) -> None:
        if self.tensor is not None:
            self.tensor[:] = tensor

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            view = state.view(player)
            self.tensor[:] = 0 if view is None else view.array()

    def string_from(self, state: _State, player: int) -> str:
        return state.describe(player, self._perfect_recall)


class _DickTracy(_Game):
    NAME = "dick-tracy"
    TYPE = _game_type(NAME, "Dick Tracy", 11)


class _StopThief(_Game):
    NAME = "stop-thief"
    TYPE = _game_type(NAME, "Stop Thief", 4)


pyspiel.register_game(_DickTracy.TYPE, _DickTracy)
pyspiel.register_game(_StopThief.TYPE, _StopThief)
