"""A muon run's asymmetry and its Fourier spectrum, and the parameters of a series."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from .._group import Group
from ._fit import draw_residuals, write_parameters
from ._style import INK, RED, Drawings, draw_points, label, new_figure, new_panels, pages, plain

Numbers = NDArray[np.float64]

MHZ_PER_MILLITESLA = 0.1355388
POINTS = 250
POINTS_IN_A_PERIOD = 10
PADDING = 8


def is_run(group: Group) -> bool:
    return "t" in group and ("norm" in group.attrs or "alpha" in group.attrs)


def asymmetry(group: Group) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """The times, the data, its errors and the fit, freed of the decay or of alpha and beta."""
    data, attrs = group.to_xarray(), group.attrs
    time, observed, curve = (data[name].values for name in ("t", "observed", "curve"))
    if "observed_errors" in data:
        errors = data["observed_errors"].values
    else:
        errors = np.sqrt(np.maximum(curve, 0) / attrs["scale"])
    if "norm" in attrs:
        decay = attrs["norm"] * np.exp(-time / attrs["lifetime"])
        observed, curve = (
            (counts - attrs["background"]) / decay - 1 for counts in (observed, curve)
        )
        return time, observed, errors / decay, curve
    alpha, product = attrs["alpha"], attrs["alpha"] * attrs["beta"]
    errors = errors * 2 * (alpha + product) / (product + 1 + (product - 1) * observed) ** 2
    observed, curve = (
        ((alpha + 1) * raw + alpha - 1) / (product + 1 + (product - 1) * raw)
        for raw in (observed, curve)
    )
    return time, observed, errors, curve


def spectrum(time: Numbers, values: Numbers) -> tuple[Numbers, Numbers]:
    """Frequencies in MHz, and amplitudes such that an undamped cosine's peak is its own."""
    width = np.diff(time).min()
    bins = np.rint((time - time[0]) / width).astype(int)  # empty bins may be missing
    window = np.cos(np.pi / 2 * bins / (bins[-1] + 1)) ** 2  # late bins are mostly noise
    padded = np.zeros(1 << int(PADDING * bins[-1]).bit_length())
    padded[bins] = window * values
    frequencies = np.fft.rfftfreq(len(padded), width).astype(float)
    return frequencies, 2 * np.abs(np.fft.rfft(padded)) / window.sum()


def _packed(values: Numbers, packing: int) -> Numbers:
    whole = values[: len(values) // packing * packing]
    return np.asarray(whole.reshape(-1, packing).mean(axis=1))


def _draw_spectrum(axes: Axes, time: Numbers, observed: Numbers, curve: Numbers) -> float:
    """Shows the band where the fit has its strength, and returns that band's upper end."""
    (frequencies, measured), (_, fitted) = spectrum(time, observed), spectrum(time, curve)
    _, varying = spectrum(time, curve - curve.mean())  # a constant part must not hide a line
    strong = frequencies[varying >= 0.3 * varying.max()]
    margin = max(1.5 * (strong[-1] - strong[0]), 10 / (time[-1] - time[0]))
    shown = (frequencies >= strong[0] - margin) & (frequencies <= strong[-1] + margin)
    axes.fill_between(frequencies[shown], measured[shown], color=INK, alpha=0.12, linewidth=0)
    axes.plot(frequencies[shown], measured[shown], color=INK, linewidth=1.2, label="data")
    axes.plot(frequencies[shown], fitted[shown], color=RED, linewidth=1.4, label="fit")
    axes.set(xlabel="frequency (MHz)", ylabel="Fourier amplitude", ylim=(0, None))
    axes.margins(x=0)
    axes.legend()
    scales: Any = (lambda f: f / MHZ_PER_MILLITESLA, lambda b: b * MHZ_PER_MILLITESLA)
    axes.secondary_xaxis("top", functions=scales).set_xlabel("field (mT)")
    return float(strong[-1])


def draw_run(group: Group, fit: Group | None) -> Drawings:
    columns = np.array(asymmetry(group))
    time, observed, errors, curve = columns[:, np.isfinite(columns).all(axis=0) & (columns[2] > 0)]
    if len(time) < 2:
        return
    figure = new_figure(group.path, 13, 5)
    panels: Any = figure.subplot_mosaic("afp;rfp", height_ratios=(3, 1), width_ratios=(6, 3.6, 2.4))
    top, bottom = panels["a"], panels["r"]
    highest = _draw_spectrum(panels["f"], time, observed, curve)
    periods = max(highest * (time[-1] - time[0]), 1)
    packing = max(int(len(time) / max(POINTS, POINTS_IN_A_PERIOD * periods)), 1)
    x, noise = _packed(time, packing), np.sqrt(_packed(errors**2, packing) / packing)
    draw_points(top, x, _packed(observed, packing), noise)
    top.plot(time, curve, color=RED, zorder=3, linewidth=1.4, rasterized=len(time) > 20_000)
    margin = 0.15 * np.ptp(curve) + 2 * np.median(noise)
    top.set(ylabel="asymmetry", ylim=(curve.min() - margin, curve.max() + margin))
    top.tick_params(labelbottom=False)
    bottom.sharex(top)
    draw_residuals(bottom, x, _packed(observed - curve, packing) / noise, are_pulls=True)
    bottom.set_xlabel("time (µs)" + f", {packing} bins to a point" * (packing > 1))
    write_parameters(panels["p"], fit, group)
    figure.align_ylabels()
    yield "", figure


def draw_series(group: Group) -> Drawings:
    """Against the condition that changes most often, or else the number of the run."""
    data = group.to_xarray()
    if not data.sizes["fit"]:
        return

    def count(name: str) -> int:
        values = data[name].values
        is_scanned = np.isfinite(values).all() and np.ptp(values) > 0.05 * np.abs(values).max()
        return len(np.unique(values)) if is_scanned else 0

    scanned = max(("temperature", "field", "energy"), key=count)
    x = data[scanned if count(scanned) else "run" if np.ptp(data["run"].values) > 0 else "fit"]
    names = [str(name)[len("value/") :] for name in data if str(name).startswith("value/")]
    for page, shown in pages(names):
        figure, panels = new_panels(group.path, len(shown))
        for axes, name in zip(panels, shown):
            draw_points(axes, x.values, data[f"value/{name}"].values, data[f"error/{name}"].values)
            axes.set(xlabel=label(x), ylabel=plain(name))
        yield page, figure
