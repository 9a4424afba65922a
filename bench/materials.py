#!/usr/bin/env python3
"""The benchmarks of potentials and ensembles in docs/performance.md, as one table.

EAM needs the folder with LAMMPS' Cu_u3.eam in LAMMPS_POTENTIALS.
"""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from melt import CHECKED, ROOT, SCRIPT, YOKE, melt, print_table, yoke

FORMULA = 'formula 2.5 "4*epsilon*((sigma/r)^12-(sigma/r)^6)" epsilon:energy sigma:distance'
# What each variant of the Lennard-Jones melt replaces in its script.
VARIANTS = {
    "lj/cut, nve": ("", ""),
    "formula": ("lj/cut 2.5", FORMULA),
    "a plugin from outside": ("lj/cut 2.5", "my/lj 2.5"),
    "nvt": ("all nve", "all nvt temp 0.7 0.7 0.5"),
    "npt": ("all nve", "all npt temp 0.7 0.7 0.5 iso 0.7 0.7 5"),
    "langevin": ("all nve", "all nve\nfix bath all langevin 0.7 0.7 1 1"),
}


def variant_rows(folder: Path, device: str, size: dict[str, int]) -> Iterator[tuple[str, ...]]:
    yield "Lennard-Jones melt", "atoms", "every 20", "of the first", "checked", "of the first"
    plugins = f"--plugin-path={Path(YOKE).parents[1]}/examples"
    program, script = yoke(device, "mixed", plugins), folder / "in.variant"
    first: list[float] = []
    for name, (old, new) in VARIANTS.items():
        script.write_text(SCRIPT.read_text().replace(old, new))
        results = [melt(program, folder, script, **size, **lists) for lists in ({}, CHECKED)]
        first = first or [result.rate for result in results]
        cells = [(f"{r.rate:.0f}", f"{r.rate / base:.0%}") for r, base in zip(results, first)]
        yield name, f"{results[0].atoms:,}", *cells[0], *cells[1]


def potential_rows(folder: Path, device: str, size: dict[str, int]) -> Iterator[tuple[str, ...]]:
    yield "Checked lists", "atoms", "mixed", "double"
    for name in ("eam", "tersoff"):
        script = ROOT / f"bench/in.{name}"
        mixed, double = (melt(yoke(device, p), folder, script, **size) for p in ("mixed", "double"))
        yield name, f"{mixed.atoms:,}", f"{mixed.rate:.0f}", f"{double.rate:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--cells", type=int, help="along an edge, in place of each script's own")
    options = parser.parse_args()
    size = {"cells": options.cells} if options.cells else {}
    folders = [os.environ.get("LAMMPS_POTENTIALS"), str(ROOT / "inputs")]
    os.environ["LAMMPS_POTENTIALS"] = os.pathsep.join(filter(None, folders))
    print("Million atom-steps per second")
    with tempfile.TemporaryDirectory() as scratch:
        print_table(list(variant_rows(Path(scratch), options.device, size)))
        print_table(list(potential_rows(Path(scratch), options.device, size)))


if __name__ == "__main__":
    main()
