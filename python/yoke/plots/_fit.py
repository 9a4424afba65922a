"""A fit's sets with their residuals, and the parameters of a batch."""

from __future__ import annotations

from typing import Any

import numpy as np
import xarray as xr
from matplotlib.axes import Axes

from .._group import Group, kind_of
from .._summary import goodness, parameter_rows
from ._style import (
    BLUE,
    GREY,
    INK,
    RED,
    Drawings,
    draw_bins,
    draw_points,
    label,
    new_figure,
    new_panels,
    numbered,
    pages,
    plain,
    thinned,
)

MOST_PARAMETERS = 14
RESULTS = {"observed", "observed_errors", "curve", "residual"}


def is_set(group: Group) -> bool:
    names = {"observed", "curve", "residual"}
    return kind_of(group) == "NXdata" and names <= set(group) and group.array("curve").ndim == 1


def _objective(fit: Group | None) -> Any:
    return None if fit is None else fit.array("minimum").attrs.get("long_name")


def draw_residuals(axes: Axes, x: Any, residuals: Any, are_pulls: bool) -> None:
    if are_pulls:
        axes.axhspan(-1, 1, color=BLUE, alpha=0.12, linewidth=0)
    axes.axhline(0, color=RED, linewidth=1)
    draw_points(axes, x, residuals)
    reach = max(np.abs(axes.get_ylim()))
    axes.set(ylabel="residual / σ" if are_pulls else "residual", ylim=(-reach, reach))


def write_parameters(axes: Axes, fit: Group | None, part: Group) -> None:
    """Those of the whole fit, and those that are this set's own."""
    axes.set_axis_off()
    if fit is None:
        return
    sets = set(fit.group("sets")) - {part.path.rpartition("/")[2]} if "sets" in fit else set()
    rows = [row for row in parameter_rows(fit) if row[0].rpartition(".")[0] not in sets]
    lines = [plain(f"{name} = {value}") for name, value, _ in rows[:MOST_PARAMETERS]]
    if len(rows) > MOST_PARAMETERS:
        lines.append(f"and {len(rows) - MOST_PARAMETERS} more")
    text = "\n".join([*goodness(fit), "", *lines])
    axes.text(0.06, 1, text, va="top", fontsize=10.5, linespacing=1.5, transform=axes.transAxes)


def draw_set(group: Group, fit: Group | None) -> Drawings:
    data = group.to_xarray()
    (dim,) = data["observed"].dims
    if not data.sizes[dim]:
        return
    data = thinned(numbered(data, dim), dim).load().sortby(dim)
    x, observed, curve = data[dim].values, data["observed"].values, data["curve"].values
    errors = data["observed_errors"].values if "observed_errors" in data else None
    if _objective(fit) == "deviance":
        errors = np.sqrt(np.maximum(observed, 0) / group.attrs.get("scale", 1))

    figure = new_figure(group.path, 10, 5.6)
    panels: Any = figure.subplot_mosaic("dp;rp", height_ratios=(3, 1), width_ratios=(5, 2))
    top, bottom = panels["d"], panels["r"]
    fitted = np.isfinite(curve)
    for shown, colour, name in (fitted, INK, "data"), (~fitted, GREY, "not fitted"):
        if shown.any():
            bars = None if errors is None else errors[shown]
            draw_points(top, x[shown], observed[shown], bars, color=colour, label=name)
    if set(data.data_vars) <= RESULTS:
        top.plot(x, curve, color=RED, label="fit", zorder=3)
    else:  # a model of several variables is no curve along the first
        top.plot(x, curve, "_", color=RED, label="fit", zorder=3, rasterized=len(x) > 1500)
    top.set_ylabel(label(data["observed"]))
    top.legend(loc="best" if len(x) < 5000 else "upper right")
    top.tick_params(labelbottom=False)
    bottom.sharex(top)
    draw_residuals(bottom, x, data["residual"].values, errors is not None)
    bottom.set_xlabel(label(data[dim]))
    write_parameters(panels["p"], fit, group)
    figure.align_ylabels()
    yield "", figure


def draw_spread(axes: Axes, values: xr.DataArray, name: str) -> None:
    """A histogram that leaves out the farthest outliers."""
    finite = values.values[np.isfinite(values.values)].astype(float)
    axes.set_xlabel(label(values, name))
    if not finite.size:
        return
    low, high = np.quantile(finite, (0.02, 0.98))
    margin = (high - low) / 2
    low, high = max(low - margin, finite.min()), min(high + margin, finite.max())
    bins: Any = np.linspace(low, high, 51) if high > low else 1
    if values.dtype.kind in "iu":
        width = 1 + (high - low) // 80
        bins = np.arange(np.floor(low) - 0.5, high + width, width)
    draw_bins(axes, *np.histogram(finite, bins))


def draw_batch(group: Group) -> Drawings:
    data = group.to_xarray()
    if not data.sizes["fit"]:
        return
    sample = thinned(data[["value", "minimum", "status"]], "fit").load()
    good = sample.isel(fit=sample["status"].values == 0)
    spreads = [(good["value"][:, k], name) for k, name in enumerate(data["parameter"].values)]
    title = f"{group.path}: {good.sizes['fit']:,} converged fits of {sample.sizes['fit']:,}"
    if sample.sizes["fit"] < data.sizes["fit"]:
        title += f", sampled from {data.sizes['fit']:,}"
    for page, shown in pages([*spreads, (good["minimum"], "minimum")]):
        figure, panels = new_panels(title, len(shown))
        for axes, (values, name) in zip(panels, shown):
            draw_spread(axes, values, name)
            axes.set_ylabel("fits")
        yield page, figure
