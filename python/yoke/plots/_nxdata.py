"""Any NeXus NXdata: a curve, a histogram, a few curves or an image."""

from __future__ import annotations

from typing import Any

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from .._group import Group
from .._layout import words
from ._style import (
    COLOURS,
    Drawings,
    draw_bins,
    draw_points,
    label,
    new_panels,
    numbered,
    plain,
    thinned,
)

MOST_CURVES = 6
MOST_PIXELS = 1024


def _edges(group: Group, dim: int, size: int) -> xr.DataArray | None:
    """NeXus marks bins by an axis that is one longer; `histogram` has `edge` beside its axis."""
    for name in [*words(group.attrs.get("axes"))[dim : dim + 1], "edge"]:
        found = group.get(name)
        if isinstance(found, xr.DataArray) and found.shape == (size + 1,):
            return found
    return None


def _draw_curves(axes: Axes, group: Group, data: xr.Dataset, signal: str) -> None:
    (dim,) = data[signal].dims
    names = [signal, *words(group.attrs.get("auxiliary_signals"))]
    names = [name for name in names if name in data and data[name].dims == (dim,)]
    edges = _edges(group, 0, data.sizes[dim])
    data = numbered(_centred(data, dim, edges), dim)
    shown = thinned(data, dim)
    x = shown[dim].values
    x = np.array([plain(text) for text in x]) if x.dtype.kind == "O" else x
    for k, name in enumerate(names):
        y, errors = shown[name], shown.get(f"{name}_errors", None if k else shown.get("errors"))
        style: Any = {"color": COLOURS[k % len(COLOURS)], "label": label(y)}
        if errors is not None and errors.dims == y.dims:
            draw_points(axes, x, y.values, errors.values, **style)
        elif edges is not None and edges.size == y.size + 1:
            draw_bins(axes, y.values, edges.values, **style)
        else:
            axes.plot(x, y.values, marker="o" if y.size < 30 else "", markersize=4, **style)
    axes.set(xlabel=label(data[dim]), ylabel=label(data[signal]))
    if len(names) > 1:
        axes.legend()


def _centred(data: Any, dim: Any, edges: xr.DataArray | None) -> Any:
    if edges is None or dim in data.coords:
        return data
    centres = (edges.values[1:] + edges.values[:-1]) / 2
    return data.assign_coords({dim: (dim, centres, {"long_name": edges.name, **edges.attrs})})


def draw_image(axes: Axes, image: xr.DataArray) -> None:
    """The first dimension runs across."""
    for dim in image.dims:
        if image[dim].dtype.kind not in "iuf":
            image = image.drop_vars([dim])
        image = thinned(numbered(image, dim), dim, MOST_PIXELS)
    x, y = (image[dim] for dim in image.dims)
    mesh = axes.pcolormesh(x.values, y.values, image.values.T, shading="nearest", rasterized=True)
    axes.figure.colorbar(mesh, ax=axes, label=label(image))
    axes.set(xlabel=label(x), ylabel=label(y))


def _draw_columns(axes: Axes, table: xr.DataArray) -> None:
    along, across = table.dims
    table = thinned(numbered(table, along), along)
    for k, name in enumerate(table[across].values):
        axes.plot(table[along].values, table[:, k].values, label=plain(f"{across} = {name}"))
    axes.set(xlabel=label(table[along]), ylabel=label(table))
    axes.legend()


def draw(group: Group) -> Drawings:
    data, name = group.to_xarray(), words(group.attrs["signal"])[0]
    signal = group.array(name)
    if not signal.ndim or not signal.size or signal.dtype.kind not in "biuf":
        return
    title = group.attrs.get("title") or (data["title"].values if "title" in data else group.path)
    figure, (axes,) = new_panels(str(title), 1)
    if signal.ndim == 1:
        _draw_curves(axes, group, data, name)
    else:
        for k, dim in enumerate(signal.dims):
            signal = _centred(signal, dim, _edges(group, k, signal.shape[k]))
        last = {dim: signal[dim].values[-1] for dim in signal.dims[:-2]}
        axes.set_title(plain(", ".join(f"{dim} = {at}" for dim, at in last.items())))
        signal = signal.isel(dict.fromkeys(last, -1))
        (_draw_columns if signal.shape[1] <= MOST_CURVES else draw_image)(axes, signal)
    yield "", figure
