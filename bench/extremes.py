#!/usr/bin/env python3
"""The smallest, largest and longest jobs, and what --reproducible costs.

EAM needs the folder with LAMMPS' Cu_u3.eam in LAMMPS_POTENTIALS.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import h5py
from melt import (
    CHECKED,
    ROOT,
    SCRIPT,
    execute,
    melt,
    peak_resident_bytes,
    print_table,
    variable_flags,
    yoke,
)

Rows = Iterator[tuple[str, ...]]


def peaks(folder: Path) -> list[int]:
    with h5py.File(folder / "out.h5") as output:
        return [output["timing/memory"][kind][:].max() for kind in ("device_peak", "pinned_peak")]


def seconds_of(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    execute(command, folder)
    return time.perf_counter() - start


def smallest(folder: Path, device: str) -> Rows:
    yield "Whole command, warm cache", "median of 3, s"
    for name in "in.melt", "decay.yaml":
        words = [*yoke(device, "mixed"), str(ROOT / "inputs" / name)]
        _, *times = (seconds_of(words, folder) for _ in range(4))
        yield f"inputs/{name}", f"{sorted(times)[1]:.2f}"


def largest(folder: Path, device: str) -> Rows:
    yield "Atoms", "M atom-steps/s", "device GB"
    result = melt(yoke(device, "mixed"), folder, cells=293, warm=60, steps=60)
    yield f"{result.atoms:,}", f"{result.rate:.0f}", f"{peaks(folder)[0] / 1e9:.1f}"


def longest(folder: Path, device: str) -> Rows:
    """With a thermo row every 100 steps and a frame every 10,000."""
    yield "Steps of 4,000 atoms", "device MB", "pinned MB", "resident MB"
    for steps in 100_000, 1_000_000:
        flags = variable_flags(**CHECKED, cells=10, steps=steps, thermo=100)
        words = [*yoke(device, "mixed", "--set", "trajectory=10000"), str(SCRIPT), *flags]
        resident = peak_resident_bytes(words, folder)
        yield f"{steps:,}", *(f"{size / 1e6:.1f}" for size in (*peaks(folder), resident))


def reproducible(folder: Path, device: str) -> Rows:
    yield "M atom-steps/s", "usual", "--reproducible"
    programs = yoke(device, "mixed"), yoke(device, "mixed", "--reproducible")
    for script, variables in (SCRIPT, {"thermo": 100}), (ROOT / "bench/in.eam", {}):
        rates = (melt(program, folder, script, **variables).rate for program in programs)
        yield script.name, *(f"{rate:.0f}" for rate in rates)


def main() -> None:
    tables = {table.__name__: table for table in (smallest, largest, longest, reproducible)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--only", nargs="+", choices=tables, default=list(tables))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.only:
            print_table(list(tables[name](Path(scratch), options.device)))


if __name__ == "__main__":
    main()
