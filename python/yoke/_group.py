"""Groups of an output file, whose datasets are lazy, labelled arrays."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray
from xarray.backends import BackendArray
from xarray.core import indexing

from ._file import File, Node, OutputError, Stored
from ._layout import Layout, find_layout


class _Rows(BackendArray):
    """The leading part of a dataset, read when it is needed."""

    def __init__(self, file: File, stored: Stored, shape: tuple[int, ...]) -> None:
        self._file, self._stored, self.shape, self.dtype = file, stored, shape, stored.dtype

    def __getitem__(self, key: Any) -> Any:
        support = indexing.IndexingSupport.OUTER_1VECTOR
        return indexing.explicit_indexing_adapter(key, self.shape, support, self._read)

    def _read(self, key: tuple[Any, ...]) -> NDArray[Any]:
        # An open end would reach past the committed rows.
        key = tuple(
            slice(*part.indices(size)) if isinstance(part, slice) else part
            for part, size in zip(key, self.shape)
        )
        return self._file.read(self._stored, key)


class Group(Mapping[str, "Group | xr.DataArray"]):
    """Maps names, or paths with slashes, to groups and arrays."""

    def __init__(self, file: File, node: Node) -> None:
        self._file, self._node = file, node

    @property
    def path(self) -> str:
        """From the file's root, without a leading slash."""
        return self._node.path

    @property
    def root(self) -> Group:
        return Group(self._file, self._file.root)

    @property
    def attrs(self) -> Mapping[str, Any]:
        return self._node.attrs

    def array(self, path: str) -> xr.DataArray:
        """`self[path]`, for type checkers."""
        found = self[path]
        if isinstance(found, Group):
            raise OutputError(f"{self._file.name}: /{found.path} is a group, not an array")
        return found

    def group(self, path: str) -> Group:
        """`self[path]`, for type checkers."""
        found = self[path]
        if not isinstance(found, Group):
            raise OutputError(f"{self._file.name}: {path} is an array; name its group")
        return found

    def to_xarray(self) -> xr.Dataset:
        """The group's own arrays."""
        labels = self._layout.coords.values()
        arrays = {name: self._variable(name) for name in self._layout.dims if name not in labels}
        return xr.Dataset(arrays, self._coords(set(self._layout.sizes)), dict(self.attrs))

    def walk(self) -> Iterator[Group]:
        """This group and all below it, each once."""
        yield self
        for name, group in self._groups.items():
            if group.path == f"{self.path}/{name}".lstrip("/"):
                yield from group.walk()

    def __getitem__(self, path: str) -> Group | xr.DataArray:
        owner, name = self._locate(path)
        if not name:
            return owner
        if name not in owner._layout.members:
            has = ", ".join(owner) or "nothing"
            raise KeyError(f"{self._file.name}: no {name} in /{owner.path}, which has {has}")
        variable = owner._variable(name)
        # By way of a Dataset, since DataArray's constructor would read the values.
        array = xr.Dataset({"/": variable}, owner._coords(set(variable.dims)))["/"]
        array.name = name
        return array

    def __contains__(self, path: object) -> bool:
        owner, name = self._locate(str(path))
        return not name or name in owner._layout.members

    def __iter__(self) -> Iterator[str]:
        return iter([*self._groups, *self._layout.members])

    def __len__(self) -> int:
        return len(self._groups) + len(self._layout.members)

    def __eq__(self, other: object) -> bool:  # a Mapping's would read all arrays
        return isinstance(other, Group) and self._node is other._node

    def __repr__(self) -> str:
        lines = [f"<yoke.Group /{self.path} of {self._file.name}>"]
        lines += [f"  {name}/" for name in self._groups]
        for name, stored in self._layout.members.items():
            sizes = ", ".join(f"{d}: {self._layout.sizes[d]}" for d in self._layout.dims[name])
            lines.append(f"  {name} ({sizes}) {stored.attrs.get('units', '')}".rstrip())
        return "\n".join(lines)

    @cached_property
    def _layout(self) -> Layout:
        return find_layout(self._file, self._node)

    @cached_property
    def _groups(self) -> dict[str, Group]:
        if self._layout.kind in ("trajectory", "musr series"):  # their groups count as arrays
            return {}
        return {name: Group(self._file, node) for name, node in self._node.groups.items()}

    def _locate(self, path: str) -> tuple[Group, str]:
        """The deepest group on the path, and what is left of the path."""
        head, _, rest = path.strip("/").partition("/")
        return self._groups[head]._locate(rest) if head in self._groups else (self, path.strip("/"))

    def _variable(self, name: str) -> xr.Variable:
        stored, dims = self._layout.members[name], self._layout.dims[name]
        shape = tuple(self._layout.sizes[dim] for dim in dims)
        data: Any
        if stored.texts is not None:
            leading: Any = (*map(slice, shape), ...)
            data = stored.texts[leading].copy()
        elif 0 in shape:
            data = np.empty(shape, stored.dtype)
        else:
            data = indexing.LazilyIndexedArray(_Rows(self._file, stored, shape))
        # H5MD's `unit` is for other readers, and is a fiction in reduced units.
        attrs = {key: value for key, value in stored.attrs.items() if key != "unit"}
        return xr.Variable(dims, data, attrs)

    def _coords(self, dims: set[Any]) -> dict[str, Any]:
        layout = self._layout
        coords: dict[str, Any] = {
            name: self._variable(member)
            for name, member in layout.coords.items()
            if dims.issuperset(layout.dims[member])
        }
        if layout.kind == "trajectory" and "xyz" in dims:
            coords["xyz"] = list("xyz")[: layout.sizes["xyz"]]
        return coords


class Output(Group):
    """A file as it was when it was opened. It holds no handle, and needs no closing."""

    @property
    def status(self) -> str | None:
        """`complete`, `running`, `stopped` or `failed`; None if yoke did not write the file."""
        return self._file.status

    def __enter__(self) -> Output:
        return self

    def __exit__(self, *exception: object) -> None:
        pass


def open(path: str | os.PathLike[str]) -> Output:
    """Read the outline of an output file. Of an unfinished run, only committed frames show."""
    file = File(path)
    return Output(file, file.root)


def kind_of(group: Group) -> str:
    """Which of the layouts in `_layout` the group has."""
    return group._layout.kind
