"""Tracks' spectra, and collisions as the straw tubes saw them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from .._group import Group
from ._fit import draw_spread
from ._style import COLOURS, INK, Drawings, new_figure, new_panels, thinned

Numbers = NDArray[np.float64]

PT_PER_TESLA_CM = 0.00299792458
LIGHT_SPEED = 29.9792458  # cm/ns
COLLISION_GAP = 15  # ns between tracks that come from different collisions
EVENTS = 3
DETAIL = 5.5  # half the side of the enlarged square, in cm


class Tracker:
    def __init__(self, tubes: Group) -> None:
        ids = tubes.array("tube_id").values
        order = np.argsort(ids)
        self._ids, self.wires = ids[order], tubes.array("wire").values[order].astype(float)
        self.field, self.radius = float(tubes.attrs["field"]), float(tubes.attrs["tube_radius"])
        self._radii = np.linspace(0, self.radius, 257)
        self._times = np.polynomial.polynomial.polyval(self._radii, tubes.attrs["drift_curve"])
        self.centres = self.wires.mean(axis=1)[:, :2]
        self.leans = np.abs(self.wires[:, 1, :2] - self.wires[:, 0, :2]).max(axis=1) > 1e-3
        self.reach = float(np.abs(self.centres).max())
        self.longest_drift = self._times[-1]

    def find(self, ids: Any) -> Any:
        return np.searchsorted(self._ids, ids)

    def drift_radii(self, times: Numbers) -> Numbers:
        return np.asarray(np.interp(times, self._times, self._radii))

    def wires_at(self, tubes: Any, z: Any) -> Numbers:
        low, high = self.wires[tubes, 0], self.wires[tubes, 1]
        share = np.clip((z - low[:, 2]) / (high[:, 2] - low[:, 2]), 0, 1)
        return np.asarray((low + share[:, None] * (high - low))[:, :2])


@dataclass
class Trace:
    """A track across the beam: its path from the origin, and its hits' wires and drift radii."""

    name: str
    path: Numbers
    wires: Numbers
    radii: Numbers
    is_axial: NDArray[np.bool_]
    is_on_path: NDArray[np.bool_]  # not so on a looper's later turns, after it has lost energy


def trace(tracker: Tracker, track: xr.Dataset, tubes: Any, times: Numbers) -> Trace:
    charge, pt, pz, azimuth = (track[name].item() for name in ("charge", "pt", "pz", "azimuth"))
    is_bent = charge != 0 and pt > 0
    curvature = -charge * tracker.field * PT_PER_TESLA_CM / pt if is_bent else 1e-9
    heading, slope = np.exp(1j * azimuth), pz / pt if is_bent else np.nan

    def lengths(points: Numbers) -> Any:  # along the circle, to where it is nearest
        turned = 1 + 1j * curvature * (points[:, 0] + 1j * points[:, 1]) / heading
        return np.angle(turned) * np.sign(curvature) % (2 * np.pi) / abs(curvature)

    def points_at(lengths: Any) -> Any:
        return heading * np.expm1(1j * curvature * lengths) / (1j * curvature)

    wires = tracker.centres[tubes]
    for _ in range(3 if np.isfinite(slope) else 0):  # where a leaning wire is depends on z
        wires = tracker.wires_at(tubes, slope * lengths(wires))
    along = lengths(wires) if is_bent else np.hypot(*wires.T)
    flight = along * np.hypot(1, np.nan_to_num(slope)) / LIGHT_SPEED
    end = min(along.max() + 3, 8 * tracker.reach)
    path = points_at(np.linspace(0, end, 300))
    return Trace(
        f"{'+' if charge > 0 else '−'} {pt:.2f} GeV/c" if is_bent else "straight",
        np.column_stack([path.real, path.imag]),
        wires,
        tracker.drift_radii(times - track["time"].item() - flight),
        ~tracker.leans[tubes],
        np.abs(points_at(along) - wires @ [1, 1j]) < tracker.radius,
    )


def _circles(axes: Axes, centres: Numbers, radii: Any, **style: Any) -> None:
    sizes = 2 * np.broadcast_to(radii, len(centres))
    place: Any = {"units": "xy", "offsets": centres, "offset_transform": axes.transData}
    axes.add_collection(EllipseCollection(sizes, sizes, 0, **place, **style))


def _draw_view(axes: Axes, tracker: Tracker, traces: list[Trace], others: Any, pen: float) -> None:
    for tubes, colour in (~tracker.leans, "#e4e6ea"), (tracker.leans, "#f1ead9"):
        _circles(axes, tracker.centres[tubes], tracker.radius, facecolors=colour)
    _circles(axes, tracker.centres[others], tracker.radius, facecolors="#aeb2ba")
    for k, shown in enumerate(traces):
        colour = COLOURS[k % len(COLOURS)]
        _circles(axes, shown.wires, tracker.radius, facecolors=colour, alpha=0.25)
        _circles(axes, shown.wires, shown.radii, facecolors="none", edgecolors=colour, lw=pen)
        line = "-" if shown.is_on_path.mean() > 0.2 else ":"  # it did not come from the origin
        axes.plot(*shown.path.T, line, color=colour, linewidth=0.8 * pen, label=shown.name)
    axes.set(aspect="equal", xlabel="x (cm)", ylabel="y (cm)")


def _draw_event(title: str, tracker: Tracker, traces: list[Trace], others: Any) -> Figure:
    figure = new_figure(title, 11, 6.6)
    figure.set_layout_engine("none")  # it does not allow for a fixed aspect
    whole = figure.add_axes((0.075, 0.09, 0.504, 0.84))
    detail = figure.add_axes((0.662, 0.4, 0.318, 0.53))
    reach = tracker.reach + 4 * tracker.radius
    _draw_view(whole, tracker, traces, others, 1)
    whole.set(xlim=(-reach, reach), ylim=(-reach, reach))
    whole.plot(0, 0, "+", color=INK)

    # Enlarge the square with the most hits in axial tubes, whose circles touch the tracks.
    wires = np.vstack([t.wires[t.is_axial & t.is_on_path] for t in traces] + [traces[0].wires[:1]])
    near = np.abs(wires[:, None] - wires[None]).max(axis=2) < DETAIL - tracker.radius
    crowd = wires[near[near.sum(axis=1).argmax()]]
    x, y = (crowd.min(axis=0) + crowd.max(axis=0)) / 2 - DETAIL
    _draw_view(detail, tracker, traces, others, 1.6)
    detail.set(xlim=(x, x + 2 * DETAIL), ylim=(y, y + 2 * DETAIL))
    detail.spines[:].set_visible(True)
    whole.add_patch(Rectangle((x, y), 2 * DETAIL, 2 * DETAIL, fill=False, color=INK, zorder=4))

    if len(traces) <= len(COLOURS):  # beyond that, a colour names no track
        place: Any = {"loc": "upper center", "bbox_to_anchor": (0.81, 0.3), "ncols": 2}
        figure.legend(handles=whole.lines[: len(traces)], title="charge, pt", **place)
    return figure


def _collisions(tracks: xr.Dataset, until: float, curling_pt: float) -> list[Any]:
    """Groups of tracks that start together before `until`; the best to show come first."""
    times = tracks["time"].values
    order = np.argsort(times)
    groups = np.split(order, np.flatnonzero(np.diff(times[order]) > COLLISION_GAP) + 1)
    groups = [group for group in groups if len(group) and times[group].max() < until]
    merit = np.where(tracks["pt"].values < curling_pt, -1, 1)
    return sorted(groups, key=lambda group: (len(group) > len(COLOURS), -merit[group].sum()))


def _draw_events(group: Group, tracks: xr.Dataset) -> Drawings:
    hits, tracker = group.group("display").to_xarray(), Tracker(group.group("display/tubes"))
    count = min(hits["time"].size, hits["tube_id"].size)
    times, tubes = hits["time"].values[:count], tracker.find(hits["tube_id"].values[:count])
    tracks = tracks.isel(track=slice(count))  # which are in order of their first hits
    offsets = tracks["hit_offset"][: tracks.sizes["track"] + 1].values
    index = tracks["hit_index"][: offsets[-1]].values
    is_whole_stream = count == group.attrs.get("hits")
    until = np.inf if is_whole_stream else times.max(initial=-np.inf) - 2 * tracker.longest_drift
    curling_pt = PT_PER_TESLA_CM * abs(tracker.field) * tracker.reach / 2
    for number, members in enumerate(_collisions(tracks, until, curling_pt)[:EVENTS], 1):
        rows = [index[offsets[k] : offsets[k + 1]] for k in members]
        rows = [own[own < count] for own in rows]
        traces = [
            trace(tracker, tracks.isel(track=k), tubes[own], times[own])
            for k, own in zip(members, rows)
            if len(own)
        ]
        start = np.median(tracks["time"].values[members])
        others = (times >= start) & (times <= start + tracker.longest_drift)
        others[np.concatenate(rows)] = False
        if traces:
            title = f"{group.path}: the collision at {start:,.0f} ns, in {tracker.field:g} T"
            yield f"event{number}", _draw_event(title, tracker, traces, tubes[others])


def draw(group: Group) -> Drawings:
    tracks = group.to_xarray()
    if not tracks.sizes["track"]:
        return
    spectra = {"pt": "transverse momentum", "azimuth": "azimuth", "hit_count": "hits on a track"}
    sample = thinned(tracks[list(spectra)], "track")
    title = f"{group.path}: {tracks.sizes['track']:,} tracks"
    if sample.sizes["track"] < tracks.sizes["track"]:
        title += f", of which {sample.sizes['track']:,} are shown"
    figure, panels = new_panels(title, len(spectra))
    for axes, (name, quantity) in zip(panels, spectra.items()):
        draw_spread(axes, sample[name], quantity)
    panels[0].set_ylabel("tracks")
    yield "spectra", figure
    if "display/time" in group and "hit_index" in tracks:
        yield from _draw_events(group, tracks)
