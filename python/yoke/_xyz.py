"""A trajectory as extended XYZ, which OVITO and ASE read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TextIO

import numpy as np

from ._file import OutputError
from ._group import Group

PROPERTIES = {
    "position": "pos:R:3",
    "species": "type:I:1",
    "id": "id:I:1",
    "image": "image:I:3",
    "velocity": "velo:R:3",
    "force": "forces:R:3",
}


def _joined(values: Any) -> str:
    return " ".join(map(repr, np.ravel(values).tolist()))


def _symbols(types: Any, elements: Sequence[str]) -> list[str]:
    if types.max(initial=0) > len(elements):
        raise OutputError(f"--elements has no name for the atom type {types.max()}")
    return [elements[number - 1] for number in types.tolist()]


def write_xyz(trajectory: Group, stream: TextIO, elements: Sequence[str]) -> None:
    """`elements` has a symbol for each atom type, or is empty."""
    data = trajectory.to_xarray()
    names = [name for name in PROPERTIES if name in data]
    properties = ":".join(["species:S:1"] * bool(elements) + [PROPERTIES[name] for name in names])
    boundary = trajectory._node.groups["box"].attrs["boundary"]
    periodic = " ".join("T" if kind == "periodic" else "F" for kind in boundary)
    for index in range(data.sizes["step"]):
        frame = data.isel(step=index).load()
        stream.write(
            f'{data.sizes["atom"]}\nLattice="{_joined(frame["edges"])}" '
            f'Origin="{_joined(frame["origin"])}" Properties={properties} pbc="{periodic}" '
            f'step={frame["step"].item()} Time={frame["time"].item()!r}\n'
        )
        columns = [_symbols(frame["species"].values, elements)] if elements else []
        for name in names:
            columns += np.atleast_2d(frame[name].values.T).tolist()
        stream.writelines(" ".join(map(str, atom)) + "\n" for atom in zip(*columns))
