#!/usr/bin/env python3
"""Fits data simulated from .msr files, with a warm kernel cache."""

import argparse
import tempfile
import time
from pathlib import Path

import h5py
import numpy as np
from melt import ROOT, execute, print_table, yoke


def measure(path: Path, device: str) -> tuple[str, ...]:
    command = yoke(device, "double", "--set", "mode=simulate", "--set", "quirks=off", str(path))
    with tempfile.TemporaryDirectory() as scratch:
        execute(command, Path(scratch))
        start = time.perf_counter()
        execute(command, Path(scratch))
        wall = time.perf_counter() - start
        with h5py.File(Path(scratch, "out.h5")) as output:
            region = list(output["timing/region"].asstr()).index("total/musr/run/minimise")
            fit = output["fit"]
            free = fit["state"][:] == b"free"
            pulls = ((fit["value"][:] - fit["true_value"][:]) / fit["error"][:])[free]
            bins = fit["ndf"][()].item() + (fit["state"][:] != b"fixed").sum()
            costs = f"{1e3 * output['timing/host'][region, 0]:.1f}", f"{wall:.2f}"
    return (
        path.name,
        f"{bins:,}",
        str(len(free)),
        *costs,
        f"{pulls.std():.2f}",
        f"{np.abs(pulls).max():.2f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*", type=Path, default=[ROOT / "inputs/precession.msr"])
    parser.add_argument("--device", default="cuda")
    options = parser.parse_args()
    head = (
        "Simulated",
        "bins",
        "parameters",
        "fit (ms)",
        "command (s)",
        "pull width",
        "largest pull",
    )
    print_table([head, *(measure(path.resolve(), options.device) for path in options.inputs)])


if __name__ == "__main__":
    main()
