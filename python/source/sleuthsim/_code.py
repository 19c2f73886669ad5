"""What an object, a class or a function refers to, and whose code it is."""

from __future__ import annotations

import dis
import importlib.util
import inspect
import sys
import sysconfig
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from types import (
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MethodDescriptorType,
    ModuleType,
    WrapperDescriptorType,
)
from typing import Any

_MAIN = ("__main__", "__mp_main__")
_NATIVE = (GetSetDescriptorType, MethodDescriptorType, WrapperDescriptorType)


def attributes(thing: object) -> dict[str, Any]:
    """What an object holds, in its slots or its `__dict__`."""
    slots = [
        name
        for kind in type(thing).__mro__
        for name, slot in vars(kind).items()
        if inspect.ismemberdescriptor(slot) and not name.startswith("__")
    ]
    held = {name: getattr(thing, name) for name in slots if hasattr(thing, name)}
    return held | getattr(thing, "__dict__", {})


def members(owner: type | ModuleType) -> dict[str, Any]:
    """What a class or a module defines, less what Python notes there for itself.

    Those notes come and go as an object is copied, and as a class is sent to a worker.
    """
    bases = owner.__mro__[1:] if isinstance(owner, type) else ()
    inherited = {name: value for base in reversed(bases) for name, value in vars(base).items()}
    is_enum = Enum in bases

    def counts(name: str, value: object) -> bool:
        if name in inherited and inherited[name] is value:
            return False
        if name.startswith("__") and name.endswith("__"):
            is_method = isinstance(value, FunctionType | staticmethod | classmethod)
            return name == "__call__" or is_method and not name.startswith("__annotate")
        is_note = name == "_abc_impl" or (is_enum and name[0] == name[-1] == "_")
        return not (is_note or inspect.ismemberdescriptor(value))

    found = {name: value for name, value in vars(owner).items() if counts(name, value)}
    return found | dict(owner.__members__ if is_enum else {})  # type: ignore[union-attr]


def nested(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of the functions and comprehensions within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def global_names(function: FunctionType) -> set[str]:
    steps = (step for code in nested(function.__code__) for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}


def imports(function: FunctionType) -> Iterator[tuple[str, tuple[str, ...] | None, int]]:
    """The name, `fromlist` and level of each import statement within `function`."""
    for code in nested(function.__code__):
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                yield step.argval, names.argval, level.argval


def is_compiled(kind: type) -> bool:
    """Whether a class was not written in Python, so that its objects hold more than attributes."""
    natives = (
        value
        for name, value in vars(kind).items()
        if isinstance(value, _NATIVE) and name not in ("__dict__", "__weakref__")
    )
    return any(native.__objclass__ is kind for native in natives)


def is_named_in_its_module(thing: Any) -> bool:
    found: object = sys.modules.get(thing.__module__)
    for name in thing.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is thing


def is_standard(package: str) -> bool:
    """Whether a top-level module comes with Python, or is sleuthsim."""
    if package not in sys.stdlib_module_names:
        return package == "sleuthsim"
    place = _place(package)
    return not place or place.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve())


def is_installed(package: str) -> bool:
    """Whether a top-level module was installed, and not as an editable one."""
    place = None if package in _MAIN else _place(package)
    return place is not None and not {"site-packages", "dist-packages"}.isdisjoint(place.parts)


def _place(package: str) -> Path | None:
    if package in sys.modules:
        spec = getattr(sys.modules[package], "__spec__", None)
    else:
        spec = importlib.util.find_spec(package) if package.isidentifier() else None
    if spec is None:
        return None
    places = [spec.origin] if spec.has_location else spec.submodule_search_locations or []
    return next((Path(place).resolve() for place in places if place), None)
