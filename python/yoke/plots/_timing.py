"""Where each rank spent its time."""

from __future__ import annotations

import numpy as np
from matplotlib.ticker import MaxNLocator

from .._group import Group
from ._style import COLOURS, GREY, INK, Drawings, new_figure, plain


def draw(group: Group) -> Drawings:
    host = group.array("host")
    if not host.size:
        return
    regions, own = [str(path) for path in host["region"].values], host.values.copy()
    for path, seconds in zip(regions, host.values):
        if (parent := path.rpartition("/")[0]) in regions:
            own[regions.index(parent)] -= seconds
    longest = np.argsort(-own.mean(axis=1))[: len(COLOURS)]
    names = [plain(regions[k].removeprefix("total/")) for k in longest] + ["all else"]
    parts = np.vstack([own[longest], own.sum(axis=0) - own[longest].sum(axis=0)]).clip(0)
    colours, ranks = [*COLOURS[: len(longest)], GREY], np.arange(host.sizes["rank"])

    figure = new_figure("Time per rank, each region without its children", 11, 4.6)
    by_rank, by_region = figure.subplots(1, 2)
    for part, below, colour in zip(parts, np.cumsum(parts, axis=0) - parts, colours):
        by_rank.bar(ranks, part, 0.8 if len(ranks) <= 32 else 1, below, color=colour)
    by_rank.set(xlabel="rank", ylabel="time (s)", xlim=(-0.8, len(ranks) - 0.2))
    by_rank.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    mean, rows = parts.mean(axis=1), np.arange(len(parts))
    spread = np.abs([mean - parts.min(axis=1), parts.max(axis=1) - mean])
    by_region.barh(rows, mean, xerr=spread, color=colours, ecolor=INK, tick_label=names)
    by_region.set_xlabel("time (s): mean, least and most")
    by_region.invert_yaxis()
    yield "", figure
