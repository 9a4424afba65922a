#!/usr/bin/env python3
"""Energy drift of 4,000 atoms over 100,000 steps, with a shifted potential and checked lists.

The drift of a run is the rise of a straight line through its total energy per atom. It is mostly
a random walk, so compare the RMS over the seeds.
"""

import argparse
import shlex
import tempfile
from pathlib import Path

import numpy as np
from melt import CHECKED, SCRIPT, melt

STEPS = 100_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="'lmp', or 'yoke run' with its options")
    parser.add_argument("--seeds", type=int, default=8)
    options = parser.parse_args()
    run = {"cells": 10, "shift": "yes", "warm": 2000, "steps": STEPS, "thermo": 100, **CHECKED}
    drifts = []
    for seed in range(1, options.seeds + 1):
        with tempfile.TemporaryDirectory() as scratch:
            program = shlex.split(options.program)
            thermo = melt(program, Path(scratch), SCRIPT, seed=seed, **run).thermo
        drifts.append(STEPS * np.polyfit(thermo[:, 0], thermo[:, -1], 1)[0])
        print(f"seed {seed}: {drifts[-1]:+.2e}", flush=True)
    print(f"mean {np.mean(drifts):+.2e}, RMS {np.sqrt(np.mean(np.square(drifts))):.2e}")


if __name__ == "__main__":
    main()
