"""What all figures share: their look, their labels, and how many points they show."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from .._names import unit_symbol

Drawings = Iterator[tuple[str, Figure]]  # a group's only figure has no name

# Okabe and Ito's colours, which stay distinct to colour-blind eyes.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a3d9a", "#8c510a")
BLUE, RED = COLOURS[:2]
INK, GREY = "#222222", "#9a9a9a"
MOST_POINTS = 200_000
MOST_PANELS = 12

STYLE: Any = {
    "axes.formatter.limits": (-4, 5),
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": "medium",
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.1,
    "font.size": 12,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "pdf.fonttype": 42,
    "text.parse_math": True,
    "text.usetex": False,
}


def plain(text: object) -> str:
    """Users' text, which Matplotlib must neither take for a formula nor hide from a legend."""
    shown = " ".join(str(text).split())
    shown = (shown if len(shown) <= 80 else f"{shown[:79]}…").replace("$", r"\$")
    return f" {shown}" if shown.startswith("_") else shown


def label(array: xr.DataArray, name: object = None) -> str:
    name, unit = name or array.attrs.get("long_name", array.name), array.attrs.get("units")
    return plain(f"{name} ({unit_symbol(unit)})" if unit_symbol(unit) else name)


def thinned(data: Any, dim: Any, most: int = MOST_POINTS) -> Any:
    """An array or dataset with evenly spaced rows left out, so that `most` remain."""
    return data.isel({dim: slice(None, None, max(math.ceil(data.sizes[dim] / most), 1))})


def numbered(data: Any, dim: Any) -> Any:
    """An array or dataset whose dimension has a coordinate, if only the rows' numbers."""
    rows = (dim, range(data.sizes[dim]), {"long_name": "index"})
    return data if dim in data.coords else data.assign_coords({dim: rows})


def new_figure(title: str, width: float = 7.2, height: float = 4.6) -> Figure:
    figure = Figure(figsize=(width, height), layout="constrained")
    figure.suptitle(plain(title), x=0.01, ha="left", fontweight="bold")
    return figure


def new_panels(title: str, count: int, across: int = 0) -> tuple[Figure, list[Axes]]:
    across = across or (count if count <= 3 else 2 if count == 4 else 3)
    down = math.ceil(count / across)
    width, height = (7.2, 4.2) if count == 1 else (4.4, 3.4 if down == 1 else 2.9)
    figure = new_figure(title, width * across, height * down + 0.4)
    return figure, [figure.add_subplot(down, across, k + 1) for k in range(count)]


def pages(names: list[Any]) -> Iterator[tuple[str, list[Any]]]:
    """Shares panels out among figures, and names those after the first."""
    for first in range(0, len(names), MOST_PANELS):
        yield str(first // MOST_PANELS + 1) if first else "", names[first : first + MOST_PANELS]


def draw_points(axes: Axes, x: Any, y: Any, errors: Any = None, **style: Any) -> None:
    """With error bars, until those would hide each other."""
    style = {"color": INK, "linestyle": "none", **style}
    if len(x) > 1500:
        axes.plot(x, y, marker=".", markersize=1.5, rasterized=True, **style)
    else:
        bars = None if errors is None else abs(errors)
        size = 4 if len(x) < 120 else 2.5
        axes.errorbar(x, y, bars, marker="o", markersize=size, elinewidth=size / 4, **style)


def draw_bins(axes: Axes, counts: Any, edges: Any, color: str = BLUE, **style: Any) -> None:
    axes.stairs(counts, edges, fill=True, color=color, alpha=0.2)
    axes.stairs(counts, edges, color=color, linewidth=1.6, **style)
