#!/usr/bin/env python3
"""The 32,000-atom melt on CPU cores, beside LAMMPS: the best of several runs of each."""

import argparse
import os
import tempfile
from pathlib import Path

from melt import CHECKED, SCRIPT, melt, print_table, yoke

ROUNDS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lammps", default="lmp", help="the LAMMPS program")
    os.environ["OMP_NUM_THREADS"] = "1"
    programs = {
        "LAMMPS, one core": [parser.parse_args().lammps],
        "yoke mixed, one core": yoke("cpu", "mixed"),
        "yoke mixed, two ranks": ["mpiexec", "-n", "2", *yoke("cpu", "mixed")],
        "yoke double, one core": yoke("cpu", "double"),
    }
    best = {name: [0.0, 0.0] for name in programs}
    with tempfile.TemporaryDirectory() as scratch:
        for _ in range(ROUNDS):
            for name, program in programs.items():
                for column, lists in enumerate(({}, CHECKED)):
                    size = {"cells": 20, "warm": 100, "steps": 200}
                    rate = melt(program, Path(scratch), SCRIPT, **size, **lists).rate
                    best[name][column] = max(best[name][column], rate)
    rows = [(name, *(f"{rate:.2f}" for rate in rates)) for name, rates in best.items()]
    print_table([("M atom-steps/s", "every 20", "checked"), *rows])


if __name__ == "__main__":
    main()
