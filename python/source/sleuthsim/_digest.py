"""A hash of an object and of all that it leads to, which is the same in every process.

`pickle` does the walking. Where a pickle would be blind, or would differ between processes, it is
given a stand-in: for the user's own code, which it would only name, and for sets, arrays and files.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
import pickle
import random
import sys
from collections import Counter, deque
from collections.abc import Callable, Mapping
from enum import Enum
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import PurePath
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from . import _code

# What is pickled in place. All else is hashed by itself, once, however often it is held.
_PLAIN = {type(None), bool, int, float, tuple}
_LONGEST_PATH = 1000
# With these, code can reach what it does not name.
_DYNAMIC = {"eval", "exec", "globals", "__import__"}
# With these, a method can read what no hash sees. What a constructor reads is in the object.
_OUTSIDE = {"environ", "getenv", "argv", "import_module"}
_READERS = {"open", "read_text", "read_bytes"}
_CONSTRUCTORS = ("__init__", "__post_init__")
# They differ in every process, and a bot must not draw from them.
_GLOBAL_GENERATORS = (random._inst, np.random.mtrand._rand)


class _Pickler(pickle.Pickler):
    def __init__(self, write: Callable[[bytes], object], refer: Callable[[object], object]) -> None:
        super().__init__(SimpleNamespace(write=write), protocol=4)
        # No memo, because whether two equal strings are one object differs between processes.
        self.fast = True
        self._refer, self._is_root = refer, True

    def persistent_id(self, part: object) -> object:
        if self._is_root or type(part) in _PLAIN:
            self._is_root = False
            return None
        return self._refer(part)


class Digest:
    """Hashes one bot.

    If a `version` vouches for it, files and the contents of shared collections are left out.
    """

    def __init__(self, bot_class: type, *, is_vouched_for: bool) -> None:
        self.unread: list[str] = []
        """The type of each thing that could not be pickled, of which only the type was hashed."""
        self._home = bot_class.__module__.partition(".")[0]
        self._is_vouched_for = is_vouched_for
        self._is_own = functools.cache(self._is_own_module)
        self._is_own_class: Callable[[type], bool] = functools.cache(
            lambda kind: not _code.is_compiled(kind) and self._is_own(kind.__module__)
        )
        # By id. Each keeps its object, so that the id is not used again.
        self._done: dict[int, tuple[object, object]] = {}
        self._depths: dict[int, int] = {}
        self._files: dict[str, bytes] = {}
        # Classes and modules refer to each other in rings, so they go by label and are hashed last.
        self._waiting: dict[str, type | ModuleType] = {}
        self._labels: Counter[str] = Counter()
        self._modules: list[ModuleType] = []
        self._names_in_code: set[str] = set()
        self._reads_files = False

    def whole(self, value: object) -> bytes:
        parts = [self._pickled((value,))]
        while self._waiting:
            label = min(self._waiting)
            parts.append(self._pickled((label, self._definition(self._waiting.pop(label)))))
            for module in list(self._modules):
                # Which submodules are loaded differs between processes, so only those in use count.
                for name in sorted(self._names_in_code.intersection(vars(module))):
                    if _is_submodule(vars(module)[name], module):
                        parts.append(self._first_reference(vars(module)[name]))
        if self._reads_files and not self._files:
            self.unread.append("file whose name is put together during play")
        return hashlib.sha256(b"".join(parts)).digest()

    def of_file(self, text: str, *, is_path: bool = False) -> bytes | None:
        """The hash of the file that `text` names, if it names one. A directory cannot be read."""
        if self._is_vouched_for or len(text) > _LONGEST_PATH:
            return None
        if os.path.isfile(text):
            return self._contents(text)
        # Dots and slashes alone are more often punctuation.
        if (is_path or text.strip("./\\")) and os.path.isdir(text):
            self.unread.append(f"directory {text}")
        return None

    def value(self, held: object) -> object:
        """`held`, with its file if it is one word. Elsewhere such a word is only a name."""
        file = self.of_file(held) if isinstance(held, str) and held.isidentifier() else None
        return (held, file) if file else held

    def _contents(self, path: str) -> bytes:
        if path not in self._files:
            digest = hashlib.sha256()
            with contextlib.suppress(PermissionError), open(path, "rb") as file:
                while block := file.read(1 << 20):
                    digest.update(block)
            self._files[path] = digest.digest()
        return self._files[path]

    def _pickled(self, root: object) -> bytes:
        digest = hashlib.sha256()
        _Pickler(digest.update, self._reference).dump(root)
        return digest.digest()

    def _first_reference(self, value: object) -> bytes:
        return b"" if id(value) in self._done else self._pickled((value,))

    def _reference(self, value: object) -> object:
        if type(value) is str or type(value) is bytes:
            text = os.fsdecode(value[: _LONGEST_PATH + 1])
            file = None if text.isidentifier() else self.of_file(text)
            return file and (os.fsencode(text) + file).hex()
        if any(value is generator for generator in _GLOBAL_GENERATORS):
            return "a global generator"
        key = id(value)
        if key in self._depths:
            return len(self._depths) - self._depths[key]
        if key not in self._done:
            self._depths[key] = len(self._depths)
            try:
                self._done[key] = value, self._pickled(self._stand_in(value))
            except Exception:  # noqa: BLE001 - an object's own __reduce__ may raise anything
                self.unread.append(f"{type(value).__module__}.{type(value).__qualname__}")
                self._done[key] = value, type(value).__qualname__
            finally:
                del self._depths[key]
        return self._done[key][1]

    def _stand_in(self, value: Any) -> object:
        """What is pickled for `value`."""
        kind = type(value)
        if kind in (list, dict):
            return value
        if issubclass(kind, set | frozenset):
            held = sorted(_code.attributes(value).items())
            return kind, *held, *sorted(self._pickled((item,)) for item in value)
        if kind is np.ndarray or issubclass(kind, np.generic):
            return _array(np.asarray(value))
        if issubclass(kind, type | ModuleType):
            return self._label(value)
        if kind is FunctionType:
            return self._function(value)
        if kind is CodeType:
            counts = value.co_argcount, value.co_posonlyargcount, value.co_kwonlyargcount
            names = value.co_names, value.co_varnames, value.co_freevars
            return (
                value.co_code,
                tuple(map(self.value, value.co_consts)),
                getattr(value, "co_exceptiontable", b""),
                counts,
                names,
            )
        if kind is MethodType:
            return kind, value.__func__, value.__self__
        if kind in (staticmethod, classmethod):
            return kind, value.__func__
        if kind is property:
            return kind, value.fget, value.fset, value.fdel
        if kind is functools.cached_property:
            return kind, value.func
        if kind is MappingProxyType:
            return kind, dict(value)
        if issubclass(kind, PurePath):
            return "path", os.fspath(value), self.of_file(os.fspath(value), is_path=True)
        return self._instance(value)

    def _instance(self, value: Any) -> object:
        kind, torch = type(value), sys.modules.get("torch")
        if torch is not None and issubclass(kind, torch.Tensor):
            # Its own pickle holds the address of its memory.
            numbers = value.detach().cpu().contiguous().reshape(-1).view(torch.uint8).numpy()
            return kind, str(value.dtype), tuple(value.shape), numbers
        if self._is_own_class(kind):
            # Not by its own `__getstate__`, which may leave the model out.
            held = [(key, self.value(it)) for key, it in sorted(_code.attributes(value).items())]
            if issubclass(kind, Enum):
                return kind, value.value, *(item for item in held if not item[0].endswith("_"))
            bases = [base for base in kind.__mro__[:-1] if not self._is_own_class(base)]
            is_plain = all(
                base.__module__ in ("abc", "typing", "sleuthsim._bots") for base in bases
            )
            return kind, None if is_plain else self._pickled(value), *held
        wrapped = getattr(value, "__dict__", {}).get("__wrapped__")
        if wrapped is not None and not issubclass(kind, functools.partial):
            # A cached or compiled function, which would be pickled by its name.
            return kind, wrapped
        return value

    def _label(self, owner: type | ModuleType) -> object:
        if isinstance(owner, type):
            if not self._is_own_class(owner):
                return self._release(str(owner.__module__)), owner.__qualname__
        elif self._is_own(owner.__name__):
            self._modules.append(owner)
        else:
            return self._release(owner.__name__), None
        # Where a class was defined is lost on the way to a worker, and may be `__main__` or not.
        name = owner.__name__
        self._labels[name] += 1
        label = f"{name} {self._labels[name]}"
        self._waiting[label] = owner
        return label

    def _definition(self, owner: type | ModuleType) -> object:
        members = _code.members(owner)
        if isinstance(owner, type):
            return type(owner), owner.__bases__, self._shared(members)
        return self._shared({k: v for k, v in members.items() if not _is_submodule(v, owner)})

    def _function(self, function: FunctionType) -> object:
        if not self._is_own(function.__module__) and _code.is_named_in_its_module(function):
            return self._release(function.__module__), function.__qualname__
        code, scope = function.__code__, function.__globals__
        cells = {}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with contextlib.suppress(ValueError):
                cells[name] = cell.cell_contents
        defaults = {str(at): value for at, value in enumerate(function.__defaults__ or ())}
        held = [cells, defaults, function.__kwdefaults__ or {}, vars(function)]
        if self._is_own(scope.get("__name__")):
            used = {name for inner in _code.nested(code) for name in inner.co_names}
            self._names_in_code |= used
            if code.co_name not in _CONSTRUCTORS:
                self._reads_files |= bool(used & _READERS)
                outside = _OUTSIDE | ({"modules"} if "sys" in used else set())
                self.unread += [f"use of {name}" for name in sorted(used & outside)]
            names = _code.global_names(function)
            if dynamic := sorted(names & _DYNAMIC - scope.keys()):
                self.unread.append(f"call of {dynamic[0]}()")
            held += [{name: scope[name] for name in names & scope.keys()}, self._imported(function)]
        return code, *map(self._shared, held)

    def _imported(self, function: FunctionType) -> dict[str, ModuleType]:
        """The user's modules that `function` imports when it is called."""
        found = {}
        for name, names, level in _code.imports(function):
            if level or self._is_own(name):
                with contextlib.suppress(ImportError):
                    found["." * level + name] = __import__(
                        name, function.__globals__, None, names or (), level
                    )
        return found

    def _shared(self, values: Mapping[str, object]) -> object:
        """Values that every copy of the bot shares, by name."""
        left_out = (list, dict, set, deque) if self._is_vouched_for else ()
        items = sorted(values.items())
        return tuple(
            (key, None if isinstance(it, left_out) else self.value(it)) for key, it in items
        )

    def _is_own_module(self, module: str | None) -> bool:
        """Whether its code is hashed. A library's is known by its name and version."""
        package = (module or "__main__").partition(".")[0]
        if _code.is_standard(package) or _binary(module):
            return False
        return package == self._home or not _code.is_installed(package)

    def _release(self, module: str) -> object:
        package = module.partition(".")[0]
        if _code.is_standard(package):
            return module
        if (binary := _binary(module)) and not _code.is_installed(package):
            return module, self._contents(binary)
        return module, str(getattr(sys.modules.get(package), "__version__", ""))


def _binary(module: str | None) -> str | None:
    """The file of a compiled module."""
    file = getattr(sys.modules.get(module or ""), "__file__", None)
    return file if file and file.endswith(tuple(EXTENSION_SUFFIXES)) else None


def _is_submodule(value: object, package: ModuleType) -> bool:
    return isinstance(value, ModuleType) and value.__name__.startswith(f"{package.__name__}.")


def _array(array: np.ndarray[Any, Any]) -> object:
    if array.dtype.names:
        # Field by field, because the padding between them holds any bytes.
        return tuple((name, _array(array[name])) for name in array.dtype.names)
    numbers = array.tolist() if array.dtype.hasobject else hashlib.sha256(array.tobytes()).digest()
    return array.dtype.str, array.shape, numbers
