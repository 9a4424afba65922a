#!/usr/bin/env python3
"""Batches of 2-D Gaussian fits in single precision, as one table."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import h5py
import numpy as np
from melt import execute, print_table, yoke

# (side, width of the spot, objective, fits)
WORKLOADS = [
    (5, 1, "least-squares", 4_000_000),
    (7, 1, "poisson", 2_000_000),
    (15, 2, "least-squares", 500_000),
]
# The first batch is the warm-up.
BATCHES = ["host", "host", "device"]
JOB = """
stages:
  - use: spots
    count: {fits}
    side: {side}
    width: {width}
    batches: {batches}
    each:
      - use: fit
        mode: batch
        columns:
          image: spots/image
          h: spots/height_guess
          w: spots/width_guess
          b: spots/offset_guess
        y: image
        objective: {objective}
        model: height * exp(-((ix - x0)^2 + (iy - y0)^2) / (2 * width^2)) + offset
        parameters: {{height: h, x0: {middle}, y0: {middle}, width: w, offset: b}}
"""


def measure(output: h5py.File, batch: int) -> tuple[str, ...]:
    """`seconds` runs from before the first upload until all streams are idle."""
    truth, fit = output["spots/x"][:], output["fit"]
    rows = slice(batch * len(truth), (batch + 1) * len(truth))
    misses = fit["value"][rows][:, 1].astype(float) - truth
    return (
        f"{1e-6 * len(truth) / fit['seconds'][batch]:.4g}",
        f"{fit['iterations'][rows].mean():.2f}",
        f"{(fit['status'][rows] == 0).mean():.4%}",
        f"{np.sqrt((misses**2).mean()):.4f}",
    )


def speed_rows(folder: Path, device: str, scale: float, *more: str) -> Iterator[tuple[str, ...]]:
    yield "Gaussian spots", "fits", "data", "M fits/s", "iterations", "converged", "RMS error in x"
    for side, width, objective, full_size in WORKLOADS:
        fits = round(scale * full_size)
        shape = {"side": side, "width": width, "middle": side // 2}
        job = JOB.format(fits=fits, objective=objective, batches=BATCHES, **shape)
        (folder / "job.yaml").write_text(job)
        execute([*yoke(device, "mixed", *more), "job.yaml"], folder)
        with h5py.File(folder / "out.h5") as output:
            for batch, place in enumerate(BATCHES[1:], 1):
                data = "host to host" if place == "host" else "on the device"
                yield f"{side}x{side}, {objective}", f"{fits:,}", data, *measure(output, batch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to yoke.")
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--scale", type=float, default=1, help="of the numbers of fits")
    options, more = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        print_table(list(speed_rows(Path(scratch), options.device, options.scale, *more)))


if __name__ == "__main__":
    main()
