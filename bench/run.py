#!/usr/bin/env python3
"""The GPU benchmarks of docs/performance.md, as one table."""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import h5py
import numpy as np
from melt import CHECKED, SCRIPT, execute, melt, print_table, yoke

CUTOFF = 2.5
# (name, precision, variables, further options)
WORKLOADS: list[tuple[str, str, dict[str, object], list[str]]] = [
    ("mixed, every 20", "mixed", {}, []),
    ("mixed, checked", "mixed", {**CHECKED}, []),
    ("double, every 20", "double", {}, []),
    ("double, checked", "double", {**CHECKED}, []),
    ("mixed, every 20, two types", "mixed", {"types": 2}, []),
    ("mixed, every 20, three types", "mixed", {"types": 3}, []),
    ("mixed, every 20, images as ghosts", "mixed", {}, ["--set", "ghost_images=true"]),
    ("mixed, every 20", "mixed", {"cells": 160, "steps": 100}, []),
    ("mixed, every 20", "mixed", {"cells": 40, "steps": 2000}, []),
    ("mixed, every 20", "mixed", {"cells": 20, "steps": 10000}, []),
    ("mixed, checked", "mixed", {**CHECKED, "cells": 20, "steps": 10000}, []),
]


def run_probe(program: str, folder: Path) -> dict[tuple[str, int], float]:
    """The probe's best rate for each workload name and number of atoms."""
    best: dict[tuple[str, int], float] = {}
    for words in map(str.split, execute([program], folder).splitlines()[2:]):
        for lists, rate in (("every 20", words[3]), ("checked", words[4])):
            key = (f"{words[0]}, {lists}", int(words[1]))
            best[key] = max(best.get(key, 0), float(rate))
    return best


def read_accounts(path: Path) -> tuple[float, float]:
    """Peak device bytes, and the share of the wall time that is in leaf regions."""
    with h5py.File(path) as output:
        timing = output["timing"]
        leaves = 1 - timing["unaccounted"][:].sum() / timing["host"][:].max()
        return timing["memory/device_peak"][:].max(), leaves


def speed_rows(folder: Path, probe: dict[tuple[str, int], float]) -> Iterator[tuple[str, ...]]:
    yield "Lennard-Jones melt", "atoms", "M atom-steps/s", "probe", "of probe", "B/atom", "timed"
    for name, precision, variables, options in WORKLOADS:
        result = melt(yoke("cuda", precision, *options), folder, SCRIPT, **variables)
        peak, leaves = read_accounts(folder / "out.h5")
        bare = probe.get((name, result.atoms))
        against = (f"{bare:.0f}", f"{result.rate / bare:.0%}") if bare else ("", "")
        cost = f"{peak / result.atoms:.0f}", f"{leaves:.1%}"
        yield name, f"{result.atoms:,}", f"{result.rate:.0f}", *against, *cost


def first_frame(folder: Path, script: Path, precision: str) -> list[np.ndarray]:
    melt(yoke("cuda", precision, "--set", "trajectory=1"), folder, script)
    with h5py.File(folder / "out.h5") as output:
        frames = output["particles/trajectory"]
        return [frames[f"{name}/value"][0] for name in ("force", "position", "box/edges")]


def force_error(folder: Path) -> str:
    """Mixed against double precision, on one molten configuration."""
    melting, reading = folder / "in.melt", folder / "in.read"
    melting.write_text(SCRIPT.read_text() + "write_data molten.data\n")
    melt(yoke("cuda", "mixed"), folder, melting, steps=0)
    reading.write_text(f"pair_style lj/cut {CUTOFF}\nread_data molten.data\nrun 0\n")
    mixed = first_frame(folder, reading, "mixed")[0]
    double, positions, edges = first_frame(folder, reading, "double")
    errors = ((mixed - double) ** 2).sum(axis=1)

    # A pair that rounds across the cutoff changes both atoms' forces by 0.039.
    suspects = np.flatnonzero(errors > 0.01**2)
    apart = positions[suspects, None] - positions[None, suspects]
    apart -= np.rint(apart / np.diag(edges)) * np.diag(edges)
    at_cutoff = (np.abs(np.linalg.norm(apart, axis=2) - CUTOFF) < 1e-6).any(axis=1)
    errors[suspects[at_cutoff]] = 0
    relative = np.sqrt(errors.sum() / (double**2).sum())
    return f"{relative:.1e} RMS, without {at_cutoff.sum()} atoms with a pair at the cutoff"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    about = "a built lj_probe, to run beside yoke (default: $LJ_PROBE)"
    parser.add_argument("--probe", type=Path, default=os.environ.get("LJ_PROBE"), help=about)
    probe = parser.parse_args().probe
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        rows = list(speed_rows(folder, run_probe(str(probe.resolve()), folder) if probe else {}))
        error = force_error(folder)
    print_table(rows)
    print(f"Mixed forces against double: {error}")


if __name__ == "__main__":
    main()
