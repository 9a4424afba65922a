"""Thermo columns, the averaging fixes, and the mean squared displacement."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from .._group import Group, kind_of
from ._nxdata import draw_image
from ._style import BLUE, GREY, Drawings, label, new_panels, pages, plain, thinned

PLAIN_NAMES = {
    "temp": "temperature",
    "press": "pressure",
    "pe": "potential energy",
    "epair": "pair energy",
    "emol": "molecular energy",
    "ke": "kinetic energy",
    "etotal": "total energy",
    "econserve": "conserved energy",
    "vol": "volume",
    "TimeDelta": "delay in steps",
    "Coord": "value",
    "Coord1": "position",
    "Count": "count",
    "density_number": "number density",
    "density_mass": "density",
}
BOOKKEEPING = re.compile(r"Coord\d?|OrigID|TimeDelta|Ncount|Count_Total|axis")
EARLIER_OUTPUTS = 8


def _column_label(column: xr.DataArray) -> str:
    style = column.attrs.get("style")
    name = f"{style}: {column.name}" if style and style not in str(column.name) else column.name
    return label(column, PLAIN_NAMES.get(str(column.name), name))


def _draw_series(title: str, data: xr.Dataset, names: list[Any], x: str) -> Drawings:
    data = thinned(data, "step")
    resets = np.flatnonzero(np.diff(data[x].values) < 0) + 1

    def broken(column: Any) -> Any:
        """With a gap wherever the clock was set back."""
        return np.insert(data[column].values.astype(float), resets, np.nan)

    for page, shown in pages(names):
        figure, panels = new_panels(title, len(shown))
        for axes, name in zip(panels, shown):
            marker = "o" if data.sizes["step"] < 30 else ""
            axes.plot(broken(x), broken(name), marker=marker, markersize=4)
            axes.set(xlabel=label(data[x]), ylabel=_column_label(data[name]))
            axes.ticklabel_format(axis="y", useOffset=False)
        yield page, figure


def draw_thermo(group: Group) -> Drawings:
    data = group.to_xarray()
    if not data.sizes["step"]:
        return
    order = {name: k for k, name in enumerate(PLAIN_NAMES)}
    names = sorted(data.data_vars, key=lambda name: order.get(str(name), len(order)))
    varying = [name for name in names if np.ptp(thinned(data[name], "step").values) != 0]
    title = group.path + ", energies per atom" * (group.attrs["energies"] == "per atom")
    yield from _draw_series(title, data, varying or names, "time" if "time" in data else "step")


def _draw_rdf(title: str, last: xr.Dataset, names: list[Any]) -> Drawings:
    """After the distance, `compute rdf` has g(r) and the coordination number of each pair."""
    figure, (correlation, coordination) = new_panels(title, 2)
    for name in names:
        is_g = re.search(r"[02468]\]", str(name))
        axes = correlation if is_g else coordination
        axes.plot(last["axis"].values, last[name].values, label=plain(name))
    correlation.axhline(1, color=GREY, linewidth=0.8, zorder=0)
    for axes, quantity in (correlation, "g(r)"), (coordination, "coordination number"):
        axes.set(xlabel=label(last["axis"], "r"), ylabel=quantity, xlim=(0, None), ylim=(0, None))
        if len(names) > 2:
            axes.legend(loc="upper left")
    yield "", figure


def _draw_profile(axes: Axes, x: xr.DataArray, table: xr.DataArray, is_histogram: bool) -> None:
    """The last output, in front of a few earlier ones."""
    style: Any = {"drawstyle": "steps-mid" if is_histogram else "default"}
    for earlier in thinned(table[:-1], "step", EARLIER_OUTPUTS).values:
        axes.plot(x.values, earlier, color=GREY, linewidth=0.7, alpha=0.6, **style)
    axes.plot(x.values, table[-1].values, color=BLUE, **style)
    axes.set(xlabel=_column_label(x), ylabel=_column_label(table))


def _as_map(last: xr.Dataset, name: Any) -> xr.DataArray:
    (x, across), (y, down) = (np.unique(last[c], return_inverse=True) for c in ("Coord1", "Coord2"))
    image = np.full((len(x), len(y)), np.nan)
    image[across, down] = last[name].values
    coords = [("Coord1", x, last["Coord1"].attrs), ("Coord2", y, last["Coord2"].attrs)]
    return xr.DataArray(image, coords, attrs={"long_name": _column_label(last[name])})


def _draw_tables(group: Group, data: xr.Dataset, names: list[Any]) -> Drawings:
    last, style = data.isel(step=-1), group.attrs["style"]
    title = f"{group.path} at step {last['step'].item()}"
    # The column that the axis repeats.
    first = next((n for n in names if np.array_equal(data[n][0], data["axis"])), None)
    x = data["axis"].rename("row") if first is None else last[first]
    names = [n for n in names if n != first and not BOOKKEEPING.fullmatch(str(n))]
    names = names or [group.attrs["signal"]]
    if first and all(data[name].attrs.get("style") == "rdf" for name in [first, *names]):
        yield from _draw_rdf(title, last, names)
        return
    if style == "ave/correlate" and data.sizes["step"] > 1:  # its first output has one sample
        data = data.isel(step=slice(1, None))
    is_map = "Coord2" in data and "Coord3" not in data
    if data.sizes["step"] > 1 and not is_map:
        title += ", earlier in grey"
    for page, shown in pages(names):
        figure, panels = new_panels(title, len(shown))
        for axes, name in zip(panels, shown):
            if is_map:
                draw_image(axes, _as_map(last, name))
            else:
                _draw_profile(axes, x, data[name], style.startswith("ave/histo"))
        yield page, figure


def draw_average(group: Group) -> Drawings:
    data = group.to_xarray()
    if not data.sizes["step"]:
        return
    series = [name for name, array in data.data_vars.items() if array.dims == ("step",)]
    tables = [name for name, array in data.data_vars.items() if array.dims == ("step", "axis")]
    if tables:
        yield from _draw_tables(group, data, tables)
    else:
        yield from _draw_series(group.path, data, series, "time")


def is_msd(group: Group) -> bool:
    value = group.get("value") if kind_of(group) == "NXdata" and "time" in group else None
    return value is not None and value.attrs.get("long_name") == "mean squared displacement"


def draw_msd(group: Group) -> Drawings:
    value = thinned(group.array("value"), "time")
    moved = value[(value["time"].values > 0) & (value.values > 0)]
    if not value.size:
        return
    figure, panels = new_panels(f"{group.path}: mean squared displacement", 1 + (moved.size > 1))
    for axes, shown, scale in zip(panels, (value, moved), ("linear", "log")):
        axes.plot(shown["time"].values, shown.values)
        axes.set(xlabel=label(value["time"]), ylabel=label(value, "⟨Δr²⟩"))
        axes.set(xscale=scale, yscale=scale)
    if moved.size > 1:
        time, end = moved["time"].values[[0, -1]], moved[-1].item()
        guide: Any = {"color": GREY, "linestyle": "--", "linewidth": 1, "zorder": 0}
        panels[1].plot(time, end * time / time[1], label="∝ t", **guide)
        panels[1].legend()
    yield "", figure
