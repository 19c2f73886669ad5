"""The hash by which the first release knew a Python bot. It must never change.

It sees only the type of most objects, so it is weak. Stored runs are still recognised by it.
"""

from __future__ import annotations

import dataclasses
import hashlib
import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from collections.abc import Set as AbstractSet
from enum import Enum
from pathlib import PurePath
from typing import Any

import numpy as np

from ._code import attributes


def first_edition(bot: object, params: Collection[str]) -> str:
    """A hash of the bot's source, its `version`, and the data of its attributes but `params`."""
    data = {key: value for key, value in attributes(bot).items() if key not in params}
    texts = [str(getattr(bot, "version", "")), _digest(dict(sorted(data.items())), ())]
    for kind in type(bot).__mro__:
        # The standard library's source differs between versions of Python.
        if kind.__module__ not in ("abc", "builtins", "typing"):
            # In a notebook, Python has the source of methods but not of classes.
            methods = filter(inspect.isfunction, vars(kind).values())
            texts += [kind.__qualname__, _source(kind) or "".join(map(_source, methods))]
    return _hashed(texts)[:8]


def _digest(value: Any, within: tuple[int, ...]) -> str:
    """The same in every process. Of an object that is not plain data, only its type counts."""
    if id(value) in within:
        return "cycle"
    within = (*within, id(value))
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, bool | int | float | complex | str | bytes | range):
        return repr(value)
    if isinstance(value, Enum | PurePath):
        return str(value)
    if isinstance(value, np.ndarray) and value.dtype != object:
        return f"{value.dtype}{value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}"
    if isinstance(value, Mapping):
        return _hashed([_digest(item, within) for item in value.items()])
    if isinstance(value, AbstractSet):
        return _hashed(sorted(_digest(item, within) for item in value))
    if isinstance(value, Sequence):
        return _hashed([_digest(item, within) for item in value])
    if inspect.isroutine(value) or isinstance(value, type):
        return f"{value.__qualname__}{_source(value)}"
    if dataclasses.is_dataclass(value):
        return _digest(attributes(value), within)
    # A model's weights, and a tensor's numbers.
    for method in ("state_dict", "tolist"):
        if callable(getattr(value, method, None)):
            return _digest(getattr(value, method)(), within)
    return type(value).__qualname__


def _hashed(texts: list[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def _source(code: Callable[..., object]) -> str:
    try:
        return inspect.getsource(code)
    except (OSError, TypeError):
        return ""
