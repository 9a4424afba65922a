"""Recognises the kinds of group that yoke writes, and names their arrays' dimensions."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._file import File, Node, Stored

TRACK_COLUMNS = ("charge", "pt", "pz", "azimuth", "time", "chi2", "ndf", "hit_count")


@dataclass
class Layout:
    """Arrays that share a dimension belong together, and are cut to the shortest."""

    kind: str
    members: dict[str, Stored]
    dims: dict[str, tuple[str, ...]] = field(default_factory=dict)
    coords: dict[str, str] = field(default_factory=dict)  # a coordinate's name, and its member
    sizes: dict[str, int] = field(default_factory=dict)

    def name(self, names: Any, *dims: str) -> None:
        """Give those of `names` that exist the first of `dims`, as many as they have."""
        for name in names:
            stored = self.members.get(name)
            if stored is None or name in self.dims or not 0 < len(stored.shape) <= len(dims):
                continue
            self.dims[name] = dims[: len(stored.shape)]
            for dim, size in zip(dims, stored.shape):
                self.sizes[dim] = min(size, self.sizes.get(dim, size))

    def label(self, dim: str, member: str) -> None:
        if member in self.members and len(self.members[member].shape) == 1:
            self.name([member], dim)
            self.coords[dim] = member


def words(value: Any) -> list[str]:
    """An attribute that holds one text or several."""
    return [value] if isinstance(value, str) else value if isinstance(value, list) else []


def _has(node: Node, *names: str) -> bool:
    return all(name in node.datasets for name in names)


def _nxdata(file: File, node: Node) -> Layout | None:
    signal = next(iter(words(node.attrs.get("signal"))), "")
    if words(node.attrs.get("NX_class")) != ["NXdata"] or signal not in node.datasets:
        return None
    layout = Layout("NXdata", dict(node.datasets))
    if "energies" in node.attrs and _has(node, "step", "run"):
        layout.kind = "thermo"
    elif "style" in node.attrs and _has(node, "step", "time", "columns"):
        layout.kind = "average"
    shape, axes = node.datasets[signal].shape, words(node.attrs.get("axes"))
    dims = [f"{signal}_{k}" for k in range(len(shape))]
    for k, axis in enumerate(axes[: len(shape)]):
        stored = node.datasets.get(axis)
        if stored is None or len(stored.shape) != 1 or axis in dims:
            continue
        grows = k == 0 and file.status not in ("complete", None)
        are_edges = stored.shape[0] == shape[k] + 1 and not (grows and file.status == "running")
        if are_edges:
            layout.name([axis], f"{axis}_edge")
        elif grows or stored.shape[0] == shape[k]:
            dims[k] = axis
            layout.label(axis, axis)
    signals = [signal, *words(node.attrs.get("auxiliary_signals"))]
    if layout.kind == "NXdata":
        signals += [f"{name}_errors" for name in signals]
        alike = [name for name, stored in node.datasets.items() if stored.shape == shape]
        layout.name([n for n in signals + alike if _fits(node.datasets.get(n), shape)], *dims)
    else:
        layout.name(["columns"], "column")
        layout.name([signal, *node.datasets], *dims)
        layout.coords.update({name: name for name in ("time", "run") if name in layout.dims})
        layout.coords.pop(signal, None)
    return layout


def _fits(stored: Stored | None, shape: tuple[int, ...]) -> bool:
    return stored is not None and (len(stored.shape), stored.shape[1:]) == (len(shape), shape[1:])


def _trajectory(file: File, node: Node) -> Layout | None:
    position, box = node.groups.get("position"), node.groups.get("box")
    if position is None or box is None or not _has(position, "value", "step", "time"):
        return None
    elements = {**node.groups, **box.groups}
    members = {name: e.datasets["value"] for name, e in elements.items() if _has(e, "value")}
    clocks = {name: position.datasets[name] for name in ("step", "time")}
    layout = Layout("trajectory", {**members, **node.datasets, **clocks}, coords={"time": "time"})
    layout.label("step", "step")
    layout.name(["edges"], "step", "edge", "xyz")
    layout.name(["origin"], "step", "xyz")
    layout.name(layout.members, "step", "atom", "xyz")
    return layout


def _atom_average(file: File, node: Node) -> Layout | None:
    if words(node.attrs.get("style")) != ["ave/atom"]:
        return None
    layout = Layout("atom average", dict(node.datasets))
    layout.label("step", "step")
    layout.label("column", "columns")
    layout.name(["id", "values", "time"], "step", "atom", "column")
    return layout


def _fit(file: File, node: Node) -> Layout | None:
    if not _has(node, "name", "value", "error", "ndf"):
        return None
    layout = Layout("fit batch" if _has(node, "status") else "fit", dict(node.datasets))
    layout.label("parameter", "name")
    if layout.kind == "fit batch":
        layout.name(["value", "error", "minimum", "status", "iterations"], "fit", "parameter")
        return layout
    if any(0 in stored.shape for stored in node.datasets.values()):  # it is being stored
        return None
    layout.name(["value", "error"], "parameter")
    layout.name(["minimum", "ndf", "iterations", "evaluations"], "summary")
    layout.members["other_name"] = node.datasets["name"]
    layout.label("other_parameter", "other_name")
    layout.name(layout.members, "parameter", "other_parameter")
    return layout


def _series(file: File, node: Node) -> Layout | None:
    if not _has(node, "run", "temperature", "field") or not {"value", "error"} <= set(node.groups):
        return None
    layout = Layout("musr series", dict(node.datasets))
    for group in ("value", "error"):
        layout.members.update({f"{group}/{n}": s for n, s in node.groups[group].datasets.items()})
    layout.name(["failed"], "failure")
    layout.name(layout.members, "fit")
    return layout


def _tracks(file: File, node: Node) -> Layout | None:
    if not _has(node, *TRACK_COLUMNS):
        return None
    layout = Layout("tracks", dict(node.datasets))
    layout.name(TRACK_COLUMNS, "track")
    if _has(node, "hit_offset", "hit_index"):
        layout.name(["hit_offset"], "offset")
        layout.name(["hit_index"], "hit")
        offsets = min(layout.sizes["track"] + 1, layout.sizes["offset"])
        if file.status != "complete" and offsets:  # a track counts once its hits are there
            ends = file.read(node.datasets["hit_offset"], (slice(0, offsets),))
            offsets = int(np.searchsorted(ends, layout.sizes["hit"], side="right"))
            layout.sizes["hit"] = int(ends[offsets - 1])
        layout.sizes.update(track=max(offsets - 1, 0), offset=offsets)
    return layout


def _timing(file: File, node: Node) -> Layout | None:
    rows = {"timing": "region", "timing/memory": "owner"}.get(node.path, "")
    if rows not in node.datasets:
        return None
    layout = Layout(node.path, dict(node.datasets))
    layout.label(rows, rows)
    layout.name(layout.members, rows, "rank")
    return layout


def _name_the_rest(layout: Layout) -> None:
    """Equally long arrays share a dimension: `row` for most, then `row_2` and so on."""
    rest = {name: s.shape for name, s in layout.members.items() if name not in layout.dims}
    lengths = Counter(shape[:1] for shape in rest.values() if shape)
    numbered = (f"row_{k}" if k > 1 else "row" for k in range(1, 2 * len(layout.members) + 2))
    free = (dim for dim in numbered if dim not in layout.members)
    rows = {length: dim for (length, _), dim in zip(lengths.most_common(), free)}
    for name, shape in sorted(rest.items(), key=lambda item: -lengths[item[1][:1]]):
        if shape:
            layout.name([name], rows[shape[:1]], *(f"{name}_{k}" for k in range(1, len(shape))))
        else:
            layout.dims[name] = ()


def find_layout(file: File, node: Node) -> Layout:
    kinds = (_nxdata, _trajectory, _atom_average, _fit, _series, _tracks, _timing)
    found = (layout for kind in kinds if (layout := kind(file, node)))
    layout = next(found, None) or Layout("group", dict(node.datasets))
    _name_the_rest(layout)
    return layout
