"""The efficiency curves and residuals of `track-quality`."""

from __future__ import annotations

import numpy as np

from .._group import Group, kind_of
from .._names import unit_symbol
from ._style import BLUE, GREY, Drawings, draw_bins, draw_points, label, new_panels

CURVES = {"pt": "transverse momentum", "polar_angle": "polar angle", "azimuth": "azimuth"}
RESIDUALS = {"relative_pt": "Δpt / pt", "pz": "Δpz", "azimuth": "Δφ", "time": "Δt"}
WIDTHS_SHOWN = 6
BINS = 60


def is_quality(group: Group) -> bool:
    parts = [f"by_{name}" for name in CURVES] + [f"residuals/{name}" for name in RESIDUALS]
    if not all(part in group and kind_of(group.group(part)) == "NXdata" for part in parts):
        return False
    return group.array("residuals/time/count").size > 0  # which is stored last


def _draw_efficiency(group: Group) -> Drawings:
    overall, ghosts, clones = (group.array(n).item() for n in ("efficiency", "ghosts", "clones"))
    title = f"{group.path}: {overall:.1f}% found, {ghosts:.1f}% ghosts, {clones:.1f}% clones"
    figure, panels = new_panels(title, len(CURVES))
    for axes, (name, quantity) in zip(panels, CURVES.items()):
        curve = group.group(f"by_{name}").to_xarray()
        x, y, errors = (curve[n].values for n in (name, "efficiency", "efficiency_errors"))
        axes.axhline(100, color=GREY, linewidth=0.8)
        draw_points(axes, x, y, errors, color=BLUE)
        axes.set(xlabel=label(curve[name], quantity))
    lowest = min(80, *(axes.get_ylim()[0] for axes in panels))
    for axes in panels:
        axes.set_ylim(max(lowest, 0), 102)
    panels[0].set_ylabel("efficiency (%)")
    yield "efficiency", figure


def _draw_residuals(group: Group) -> Drawings:
    figure, panels = new_panels(f"{group.path}: measured less true", len(RESIDUALS))
    for axes, (name, quantity) in zip(panels, RESIDUALS.items()):
        part = group.group(f"residuals/{name}")
        count, median, width = part.array("count"), part.attrs["median"], part.attrs["width"]
        x = count["residual"]
        step = float(x[1] - x[0])
        if np.isfinite(width):
            count = count[np.abs(x.values - median) <= max(WIDTHS_SHOWN * width, 5 * step)]
            unit = unit_symbol(x.attrs["units"])
            axes.set_title(f"median {median:.2g}, width {width:.2g} {unit}", fontsize="small")
        packing = max(count.size // BINS, 1)
        bins = count.size // packing
        counts = count.values[: bins * packing].reshape(bins, packing).sum(axis=1)
        edges = count["residual"].values[0] + step * (packing * np.arange(bins + 1) - 0.5)
        draw_bins(axes, counts, edges)
        axes.locator_params(axis="x", nbins=6)
        axes.set(xlabel=label(x, quantity), ylabel="tracks")
    yield "residuals", figure


def draw(group: Group) -> Drawings:
    if group.array("efficiency").attrs["total"]:
        yield from _draw_efficiency(group)
        yield from _draw_residuals(group)
