"""Matplotlib figures of whatever a group holds."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from typing import IO

import matplotlib
from matplotlib.figure import Figure

from .._group import Group, kind_of
from .._layout import words
from . import _fit, _md, _muon, _nxdata, _quality, _timing, _track
from ._style import STYLE, Drawings

__all__ = ["figures", "save"]

MOST_SETS = 32

_BY_KIND: dict[str, Callable[[Group], Drawings]] = {
    "NXdata": _nxdata.draw,
    "thermo": _md.draw_thermo,
    "average": _md.draw_average,
    "fit batch": _fit.draw_batch,
    "musr series": _muon.draw_series,
    "tracks": _track.draw,
    "timing": _timing.draw,
}


def _draw(group: Group, fits: list[Group]) -> Drawings:
    if _fit.is_set(group):
        fit = next((fit for fit in fits if f"/{group.path}".startswith(f"/{fit.path}/")), None)
        return (_muon.draw_run if _muon.is_run(group) else _fit.draw_set)(group, fit)
    if _md.is_msd(group):
        return _md.draw_msd(group)
    if kind_of(group) == "group" and words(group.attrs.get("NX_class")) == ["NXdata"]:
        notice = "yoke: %s is not drawn, since it lacks its signal '%s'"
        logging.getLogger("yoke").warning(notice, group.path, group.attrs.get("signal", ""))
    return _BY_KIND.get(kind_of(group), lambda _: iter(()))(group)


def _draw_all(top: Group) -> Iterator[tuple[str, Figure]]:
    fits = [group for group in top.root.walk() if kind_of(group) == "fit"]
    passed_over: set[str] = set()
    for group in sorted(top.walk(), key=lambda group: kind_of(group) != "thermo"):
        if kind_of(group) == "fit" and "sets" in group and len(group.group("sets")) > MOST_SETS:
            passed_over.update(f"{group.path}/sets/{n}" for n in [*group.group("sets")][MOST_SETS:])
            notice = "yoke: drawing the first %d of %s/sets; name that group to get all"
            logging.getLogger("yoke").warning(notice, MOST_SETS, group.path)
        if _quality.is_quality(group):
            drawings = _quality.draw(group)
            passed_over.update(part.path for part in group.walk())
        elif group.path in passed_over:
            continue
        else:
            drawings = _draw(group, fits)
        for name, figure in drawings:
            yield f"{group.path}/{name}".strip("/"), figure


def figures(group: Group) -> Iterator[tuple[str, Figure]]:
    """Each figure of the group and those below it, with a name that starts with its path."""
    drawings = _draw_all(group)
    while True:
        with matplotlib.rc_context(STYLE):  # which must not last while the caller has the turn
            drawing = next(drawings, None)
        if drawing is None:
            return
        yield drawing


def save(figure: Figure, stream: IO[bytes], format: str = "png", dpi: int = 150) -> None:
    """As `python -m yoke plot` does, whatever Matplotlib's settings are."""
    with matplotlib.rc_context(STYLE):
        figure.savefig(stream, format=format, dpi=dpi)
