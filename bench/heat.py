#!/usr/bin/env python3
"""The tutorial's heat equation, in bytes per second: one read and one write of each cell."""

import argparse
import tempfile
from pathlib import Path

import h5py
from melt import ROOT, YOKE, execute, print_table, yoke


def seconds_per_step(device: str, size: int, steps: int, folder: Path) -> float:
    """By the host's clock: the region `record` waits for the last step."""
    options = {"size": size, "steps": steps, "interval": steps, "store_field": "false"}
    settings = [f"--set={key}={value}" for key, value in options.items()]
    plugins = f"--plugin-path={Path(YOKE).parents[1]}/examples"
    execute([*yoke(device, "double", plugins, *settings), f"{ROOT}/examples/heat/job.yaml"], folder)
    with h5py.File(folder / "out.h5") as output:
        seconds = dict(zip(output["timing/region"].asstr(), output["timing/host"][:, 0]))
    return sum(seconds[f"total/heat/run/{name}"] for name in ("halo", "diffuse", "record")) / steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--sizes", type=int, nargs="+", default=[256, 512, 1024])
    parser.add_argument("--steps", type=int, default=400)
    parser.add_argument("--copy", type=float, default=2990, help="the card's copy rate, in GB/s")
    given = parser.parse_args()
    rows = [("Heat equation, FP64", "ms/step", "GB/s", "of a copy")]
    with tempfile.TemporaryDirectory() as scratch:
        for size in given.sizes:
            seconds = seconds_per_step(given.device, size, given.steps, Path(scratch))
            rate = 16e-9 * size**3 / seconds
            rows.append(
                (
                    f"{size}^3 cells",
                    f"{1e3 * seconds:.3f}",
                    f"{rate:.0f}",
                    f"{rate / given.copy:.0%}",
                )
            )
    print_table(rows)


if __name__ == "__main__":
    main()
