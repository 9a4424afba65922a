#!/usr/bin/env python3
"""Weak and strong scaling of the Lennard-Jones melt, on any cluster. Start it inside one job.

bench/scaling.py weak --ranks 1 8 64 --launcher 'srun --gpus-per-task=1 -n'
"""

import argparse
import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path

import h5py
from melt import CHECKED, melt, print_table, yoke


def rank_grid(ranks: int) -> tuple[int, int, int]:
    """The most compact one, with the fewest ranks along x."""
    divisors = [d for d in range(1, ranks + 1) if ranks % d == 0]
    grids = [(x, y, ranks // (x * y)) for x in divisors for y in divisors if ranks % (x * y) == 0]
    return min(grids, key=sum)


def rows(options: argparse.Namespace, folder: Path) -> Iterator[tuple[str, ...]]:
    yield "ranks", "atoms", "transport", "M atom-steps/s", "per rank", "efficiency"
    first = None
    for ranks in options.ranks:
        program = yoke(options.device, "mixed", "--transport", options.transport)
        copies = rank_grid(ranks) if options.kind == "weak" else (1, 1, 1)
        result = melt(
            [*shlex.split(options.launcher), str(ranks), *program],
            folder,
            cells=options.cells,
            warm=options.steps,
            steps=options.steps,
            **dict(zip(("nx", "ny", "nz"), copies)),
            **(CHECKED if options.checked else {}),
        )
        with h5py.File(folder / "out.h5") as output:
            transport = output["run/transport"].asstr()[()]
        each = result.rate / ranks
        first = first or each
        rates = f"{result.rate:,.1f}", f"{each:,.1f}", f"{each / first:.0%}"
        yield str(ranks), f"{result.atoms:,}", transport, *rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=("weak", "strong"))
    parser.add_argument("--ranks", type=int, nargs="+", required=True, help="the first is 100%%")
    parser.add_argument("--launcher", default="mpirun -n", help="the number of ranks follows it")
    about = "of 4 atoms each, along an edge of a rank's cube (weak) or of the whole (strong)"
    parser.add_argument("--cells", type=int, default=80, help=about)
    parser.add_argument("--steps", type=int, default=400, help="timed, after as many to melt")
    parser.add_argument("--checked", action="store_true", help="rebuild lists only when needed")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--transport", default="auto")
    options = parser.parse_args()
    # The nodes share the current folder, but seldom the one for temporary files.
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as scratch:
        print_table(list(rows(options, Path(scratch))))


if __name__ == "__main__":
    main()
