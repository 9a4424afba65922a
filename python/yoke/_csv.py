"""A group's arrays as CSV tables."""

from __future__ import annotations

import csv
import itertools
import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any, TextIO

import numpy as np
import xarray as xr

from ._layout import words

WIDEST = 32  # an array's rows of up to so many numbers become columns
BLOCK_CELLS = 1 << 16  # of each array at a time


def _as_text(text: object) -> str:
    """Keeps a spreadsheet from taking the text for a formula."""
    text = str(text)
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@") or text[:1] in ("\t", "\r") else text


@dataclass
class Table:
    """A line for each element along `dims`. An array's further dimensions give its columns."""

    dims: tuple[Hashable, ...]
    data: xr.Dataset

    def _columns(self) -> dict[Hashable, xr.Variable]:
        """Labels come first. A dimension without any is numbered, unless it is the only one."""
        data, columns = self.data, {}
        for dim in self.dims:
            if dim in data.coords or len(self.dims) > 1:
                columns[dim] = data[dim].variable.to_base_variable()
        for name in [*data.coords, *data.data_vars]:
            if name not in columns and set(data[name].dims) & set(self.dims):
                columns[name] = data[name].variable
        return columns

    def _titles(self, name: Hashable, variable: xr.Variable) -> Iterator[str]:
        unit = variable.attrs.get("units", "1")
        extra = [self.data[dim].values for dim in variable.dims if dim not in self.dims]
        for labels in itertools.product(*extra):
            title = ".".join(map(str, [name, *labels]))
            yield _as_text(title if unit == "1" else f"{title} ({unit})")

    def _cells(self, variable: xr.Variable, rows: slice, sizes: dict[Hashable, int]) -> Any:
        block = variable.isel({self.dims[0]: rows}, missing_dims="ignore").load()
        block = block.set_dims({**sizes, **block.sizes})  # type: ignore[no-untyped-call]
        values = block.transpose(*self.dims, ...).values.reshape(math.prod(sizes.values()), -1)
        if values.dtype.kind in "OU":
            return np.frompyfunc(_as_text, 1, 1)(values)
        return values.astype(str)  # the fewest digits that give the same number

    def write(self, stream: TextIO) -> None:
        columns, writer = self._columns(), csv.writer(stream)
        writer.writerow([title for column in columns.items() for title in self._titles(*column)])
        sizes = {dim: self.data.sizes[dim] for dim in self.dims}
        count, *inner = sizes.values()
        step = max(BLOCK_CELLS // max(math.prod(inner), 1), 1)
        for first in range(0, count if all(inner) else 0, step):
            sizes[self.dims[0]] = min(step, count - first)
            rows = slice(first, first + step)
            blocks = [self._cells(variable, rows, sizes) for variable in columns.values()]
            writer.writerows(np.hstack(blocks, dtype=object).tolist())


def _line_dims(array: xr.DataArray) -> tuple[Hashable, ...]:
    """All but the last few dimensions, as long as those are short and mere components."""
    count = array.ndim
    while count > 1 and math.prod(array.shape[count - 1 :]) <= WIDEST:
        dim = array.dims[count - 1]
        if dim in ("atom", "rank") or (dim in array.coords and array[dim].dtype.kind in "iuf"):
            break
        count -= 1
    return array.dims[:count]


def tables(data: xr.Dataset) -> list[Table]:
    """The main table comes first: that of the signal or the fitted values, else the widest."""
    names: dict[tuple[Hashable, ...], list[Hashable]] = {}
    for name, array in data.data_vars.items():
        if array.dims and array.dims != ("column",) and array.dtype.kind in "biufO":
            names.setdefault(_line_dims(array), []).append(name)
    chief = [*words(data.attrs.get("signal")), "value"][0]
    order = sorted(names, key=lambda dims: (chief not in names[dims], -len(names[dims])))
    return [Table(dims, data[names[dims]]) for dims in order]
