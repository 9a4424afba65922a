"""All access to HDF5: one outline of the file, and later reads of the rows that it lists.

The file is opened anew for each read. A handle that stayed open would hold stale records of a run
that is going on, and read the segments that the run's end removes as NaN.
"""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import h5py
import numpy as np
from numpy.typing import NDArray

FORMAT_VERSION = 1
PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4)  # seconds between attempts, which may fall into a flush

Result = TypeVar("Result")


class OutputError(Exception):
    """The file cannot be read, or lacks what was asked for. The message names the cause."""


@dataclass(eq=False)
class Stored:
    """A dataset. Its shape counts only committed rows."""

    path: str
    attrs: dict[str, Any]
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    texts: NDArray[Any] | None = None


@dataclass(eq=False)
class Node:
    """A group. One that has several names is one node, with the path of the first."""

    path: str
    attrs: dict[str, Any]
    groups: dict[str, Node] = field(default_factory=dict)
    datasets: dict[str, Stored] = field(default_factory=dict)


def _decode(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, str):  # h5py turns what is not UTF-8 into surrogates
        return value.encode(errors="surrogateescape").decode(errors="replace")
    if isinstance(value, np.ndarray) and value.dtype.kind in "OS":
        return [_decode(element) for element in value.flat]
    return value


def _attributes(item: Any) -> dict[str, Any]:
    return {name: _decode(value) for name, value in item.attrs.items()}


def _note(file: Any, name: str) -> str | None:
    return _decode(file["run"][name][()]) if f"run/{name}" in file else None


def _natural(name: str) -> str:
    """Sorts run2 before run10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)


def _open(path: Path) -> Any:
    try:
        return h5py.File(path, locking=False)  # a run holds the lock
    except OSError as error:
        if "locking" not in str(error):
            raise
        return h5py.File(path)  # this process has it open already, with a lock


def _outline(file: Any, is_whole: bool) -> Node:
    seen: dict[Any, Node] = {}

    def describe(dataset: Any, path: str) -> Stored:
        attrs, shape = _attributes(dataset), dataset.shape
        if h5py.check_string_dtype(dataset.dtype):
            texts = np.array(_decode(dataset[()]), dtype=object).reshape(shape)
            return Stored(path, attrs, shape, texts.dtype, texts)
        if shape:
            rows = attrs.pop("committed", shape[0] if is_whole else 0)
            shape = (min(int(rows), shape[0]), *shape[1:])
        return Stored(path, attrs, shape, dataset.dtype)

    def visit(group: Any, path: str, names: list[str]) -> Node:
        node = seen[group] = Node(path, _attributes(group))
        for name in names:
            item, place = group.get(name), f"{path}/{name}".lstrip("/")
            if isinstance(item, h5py.Group):
                node.groups[name] = seen.get(item) or visit(item, place, sorted(item, key=_natural))
            elif isinstance(item, h5py.Dataset) and item.shape is not None:
                node.datasets[name] = describe(item, place)
        return node

    # Stages come first, so that what has a link at the root goes by its stage's name.
    stages = set(file.get("run/versions/plugins", ()))
    return visit(file, "", sorted(file, key=lambda name: name not in stages))


class File:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.name = os.fspath(path)
        self._path = Path(os.path.expanduser(path)).resolve()
        if self._path.is_dir():
            raise OutputError(f"{self.name} is a folder; name an output file, such as job.h5")
        if not self._path.is_file():
            raise OutputError(f"{self.name}: no such file")
        self.status, self._identity, self.root = self._attempt(self._survey)

    def _attempt(self, work: Callable[[Any], Result]) -> Result:
        for pause in (*PAUSES, 0):
            try:
                with _open(self._path) as file:
                    return work(file)
            except (OSError, KeyError, RuntimeError) as error:
                cause = error
            time.sleep(pause)
        raise OutputError(f"cannot read {self.name} as HDF5: {cause}") from cause

    def _identify(self, file: Any, status: str | None) -> object:
        if status in ("complete", None):
            return self._path.stat().st_mtime_ns
        return _note(file, "started"), _note(file, "command")

    def _survey(self, file: Any) -> tuple[str | None, object, Node]:
        version = file.attrs.get("format_version")
        if isinstance(version, np.integer) and version > FORMAT_VERSION:
            raise OutputError(f"{self.name} has format {version}; install a newer yoke package")
        status = _note(file, "status")
        is_whole = status == "complete" or version is None
        return status, self._identify(file, status), _outline(file, is_whole)

    def read(self, stored: Stored, key: tuple[Any, ...]) -> NDArray[Any]:
        """The elements that `key` selects, which must lie within `stored.shape`."""

        def work(file: Any) -> NDArray[Any]:
            if self._identify(file, self.status) != self._identity:
                raise OutputError(f"{self.name} has been replaced or restarted; open it again")
            dataset = file[stored.path]
            values = np.asarray(dataset[key])
            if self.status and dataset.is_virtual:
                self._require_segments(dataset, key[0])
            return values

        return self._attempt(work)

    def _require_segments(self, dataset: Any, rows: Any) -> None:
        """HDF5 reads a segment that it cannot open as NaN, and reports nothing."""
        ends = (rows.start, rows.stop - 1) if isinstance(rows, slice) else np.ravel(rows)
        for source in dataset.virtual_sources():
            first, last = source.vspace.get_select_bounds()
            if not len(ends) or last[0] < min(ends) or first[0] > max(ends):
                continue
            name = source.file_name.replace("%%", "%")
            try:
                with _open(self._path.parent / name) as segment:
                    segment[source.dset_name.replace("%%", "%")]
            except (OSError, KeyError) as error:
                remedy = "keep an unfinished output together with its folder of segments"
                raise OSError(f"{name} is missing or damaged; {remedy}") from error
