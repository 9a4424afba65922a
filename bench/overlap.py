#!/usr/bin/env python3
"""How much of md's halo exchange ran beside a pair kernel, in the output of `yoke run --trace`."""

import argparse
from pathlib import Path

import h5py
import numpy as np
from melt import print_table

HOST, MAIN_STREAM = 0, 1
PAIR_KERNELS = ("step", "step_and_sum")
COLUMNS = ("rank", "track", "start", "end")


def covered(starts: np.ndarray, ends: np.ndarray, cover: tuple[np.ndarray, ...]) -> np.ndarray:
    """How much of each span lies within those of `cover`, which do not overlap each other."""
    edges = np.sort(np.concatenate(cover))
    lengths = np.diff(edges)
    lengths[1::2] = 0
    so_far = np.concatenate(([0], np.cumsum(lengths)))
    return np.interp(ends, edges, so_far) - np.interp(starts, edges, so_far)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    with h5py.File(parser.parse_args().output) as output:
        trace = output["timing/trace"]
        ranks, track, start, end = (trace[column][:].astype(float) for column in COLUMNS)
        name = trace["names"].asstr()[:][trace["name"][:].astype(int)]

    rows = [("part of the exchange", "rank", "spans", "mean us", "beside a pair kernel")]
    for rank in np.unique(ranks):
        own = ranks == rank
        kernels = own & (track == MAIN_STREAM) & np.isin(name, PAIR_KERNELS)
        # A step's exchange lies between the start of its packing and the end of its wait.
        packs, waits = (own & (track == HOST) & (name == region) for region in ("pack", "halo"))
        ends = np.sort(end[waits])
        exchanges = start[packs], ends[np.searchsorted(ends, start[packs])]
        parts = own & ((track > MAIN_STREAM) | (name == "MPI wait"))
        parts &= covered(start, start + 1, exchanges) > 0
        for part in np.unique(name[parts]):
            chosen = parts & (name == part)
            lengths = end[chosen] - start[chosen]
            hidden = covered(start[chosen], end[chosen], (start[kernels], end[kernels]))
            figures = f"{1e-3 * lengths.mean():.0f}", f"{hidden.sum() / lengths.sum():.0%}"
            rows.append((part, f"{rank:.0f}", str(chosen.sum()), *figures))
    print_table(rows)


if __name__ == "__main__":
    main()
