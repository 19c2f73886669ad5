"""An output directory as data frames."""

from __future__ import annotations

import json
import os
import shutil
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError, RunError
from ._frames import read_frame

if TYPE_CHECKING:
    import pandas

# It has a row for each game, so it is read only when it is asked for.
_GAMES = "games"


class Result:
    """What an experiment gave. Each CSV table is a data frame: `.bots`, `.seats`, `.metrics`, …

    `tables` names them all, and `print(result)` shows the command line's summary.
    """

    __module__ = "sleuthsim"

    folder: Path
    """The output directory. Without `out` it is temporary, and goes when this object does."""
    manifest: dict[str, Any]
    """`manifest.json`."""
    summary: str
    """What the command line prints."""
    tables: tuple[str, ...]
    """The name of each table."""
    # The files that a copy has brought along, by name, besides those of `_csv`.
    _carried: Mapping[str, bytes] = MappingProxyType({})

    def __init__(self, folder: Path, summary: str) -> None:
        self.folder = folder.resolve()
        self.summary = summary
        self.manifest = json.loads((folder / "manifest.json").read_bytes())
        if self.manifest["status"] == "running":
            raise InputError(f"{folder} has no tables yet; let its run end, or resume it")
        files = [Path(name) for name in self.manifest["files"] if Path(name).name == name]
        self._stamps = {file.name: _stamp(folder / file) for file in files}
        self.tables = tuple(
            file.stem for file in files if file.suffix == ".csv" and self._stamps[file.name]
        )
        # At once, because another run may replace the directory.
        small = (name for name in self.tables if name != _GAMES)
        self._csv = {name: (folder / f"{name}.csv").read_bytes() for name in small}
        self._frames: dict[str, pandas.DataFrame] = {}

    def _mark_temporary(self) -> None:
        self.summary += (
            "That directory is temporary: give `out`, or call .save(folder), to keep it.\n"
        )

    def __getstate__(self) -> dict[str, Any]:
        """A copy may outlive the directory, so it takes along every file that is still there."""
        carried = dict(self._carried)
        for name, stamp in self._stamps.items():
            if stamp and self._held(name) is None and _stamp(self.folder / name) == stamp:
                carried[name] = (self.folder / name).read_bytes()
        return {**vars(self), "_carried": carried, "_frames": dict(self._frames)}

    @property
    def is_complete(self) -> bool:
        """False if the run was stopped, so that the tables cover only its first deals."""
        return bool(self.manifest["status"] == "complete")

    def __getitem__(self, name: str) -> pandas.DataFrame:
        if name not in self.tables:
            raise KeyError(self._lacks(name))
        if name not in self._frames:
            self._frames[name] = read_frame(name, self._source(f"{name}.csv"), self.manifest)
        return self._frames[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __contains__(self, name: str) -> bool:
        return name in self.tables

    def __getattr__(self, name: str) -> pandas.DataFrame:
        if name.startswith("_") or name == "tables":
            raise AttributeError(name)
        if name not in self.tables:
            raise AttributeError(self._lacks(name))
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        return self.summary.rstrip()

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Copies the output directory to `folder`, which must be new or empty."""
        target = Path(folder)
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError(f"{target} is in use; name a new or empty directory")
        # The manifest goes last, so that it never promises a file that is not there.
        names = sorted(self._stamps, key=lambda name: name == "manifest.json")
        sources = {name: self._source(name) for name in names if self._stamps[name]}
        target.mkdir(parents=True, exist_ok=True)
        for name, source in sources.items():
            if isinstance(source, Path):
                shutil.copyfile(source, target / name)
            else:
                (target / name).write_bytes(source)
        return target

    def _held(self, name: str) -> bytes | None:
        return self._carried.get(name, self._csv.get(name.removesuffix(".csv")))

    def _source(self, name: str) -> bytes | Path:
        if (held := self._held(name)) is not None:
            return held
        path = self.folder / name
        if _stamp(path) != self._stamps[name]:
            raise RunError(f"{path} has been replaced or removed since this result was read")
        return path

    def _lacks(self, name: str) -> str:
        hint = ", and `games` needs per_game=True" if name == _GAMES else ""
        return f"this result has no table `{name}`; it has {', '.join(self.tables)}{hint}"


def _stamp(path: Path) -> tuple[int, int, int] | None:
    if not path.is_file():
        return None
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def load(folder: str | os.PathLike[str]) -> Result:
    """Reads an output directory, whether Python or the command line wrote it."""
    result = Result(*_native.summary(folder))
    if not result.is_complete:
        warnings.warn(f"{folder} holds partial results: its run was stopped", stacklevel=2)
    return result
