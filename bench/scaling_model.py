#!/usr/bin/env python3
"""Predicts the scaling of the Lennard-Jones melt from measurements on one GPU.

bench/scaling_model.py measure figures.json
bench/scaling_model.py predict figures.json --network-gb 25

With `ghost_images`, one rank does the device work of a rank amid others: it packs a halo on all
six faces, sorts the ghosts in, and finds the forces of interior and rim apart. The model adds what
that rank does not wait for: messages and collectives. Ranks are taken to be alike, and in step.
"""

import argparse
import itertools
import json
import math
import re
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from pathlib import Path

import h5py
import numpy as np
from melt import CHECKED, melt, print_table, yoke
from scaling import rank_grid

LISTS = {"every 20": {}, "checked": CHECKED}
GPUS = (8, 16, 32, 64, 128, 256, 512, 1024)
DENSITY, HALO_WIDTH = 0.8442, 2.8  # of bench/in.lj
EXCHANGES_PER_REBUILD = 4  # migrants, and the ghosts' positions, ids and sites


@dataclass
class Cluster:
    """Assumed, not measured. Bandwidths are each GPU's, in GB/s and one direction."""

    gpus_per_node: int = 4
    link_gb: float = 100  # between the GPUs of a node
    network_gb: float = 45
    bus_gb: float = 50  # between GPU and host
    latency_us: float = 3  # of a message, and of each level of a collective
    message_us: float = 1  # of the host's time, for each peer
    copy_us: float = 4  # to queue a copy
    wake_us: float = 15  # from a wait for the device to its next work


def region_sum(output: h5py.File, column: str, name: str) -> float:
    """The first rank's, over all regions of this name."""
    paths = output["timing/region"].asstr()[:]
    return float(output["timing"][column][:, 0][[p.endswith(f"/{name}") for p in paths]].sum())


def logged(log: str, label: str) -> float:
    return float(re.findall(rf"{label}\s*(\S+)", log)[-1])


def measure_rank(device: str, folder: Path, steps: int, **variables: object) -> dict[str, float]:
    program = yoke(device, "mixed", "--set", "ghost_images=true")
    result = melt(program, folder, warm=steps, steps=steps, **variables)
    column = "host" if device == "cpu" else "device"
    with h5py.File(folder / "out.h5") as output:
        kernels = {
            f"{name}_us": 1e6 * region_sum(output, column, name) / region_sum(output, "calls", name)
            for name in ("pack", "interior", "rim")
        }
    return {
        "atoms": result.atoms,
        "ghosts": logged(result.log, "Nghost:"),
        "rebuilds_per_step": logged(result.log, "list builds =") / steps,
        "step_us": result.atoms / result.rate,
        **kernels,
    }


def measure_bytes(options: argparse.Namespace, folder: Path) -> dict[str, float]:
    """What two ranks send in a step and in a rebuild, for each ghost."""
    program = [*options.launcher.split(), "2", *yoke(options.device, "mixed")]
    result = melt(program, folder, cells=min(options.cells), warm=0, steps=options.steps)
    ghosts = logged(result.log, "Nghost:")
    with h5py.File(folder / "out.h5") as output:
        return {
            name: region_sum(output, "mpi_bytes", name) / region_sum(output, "calls", name) / ghosts
            for name in ("halo", "ghosts", "migrate")
        }


def measure(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        figures = {"bytes_per_ghost": measure_bytes(options, folder)}
        for lists, rule in LISTS.items():
            steps = {"warm": options.steps, "steps": options.steps}
            program = yoke(options.device, "mixed")
            alone = melt(program, folder, cells=max(options.cells), **steps, **rule)
            ranks = [
                measure_rank(options.device, folder, options.steps, cells=cells, **rule)
                for cells in sorted(options.cells)
            ]
            figures[lists] = {"alone_us": alone.atoms / alone.rate, "ranks": ranks}
    options.figures.write_text(json.dumps(figures, indent=1))


def interpolate(ranks: list[dict[str, float]], atoms: float) -> dict[str, float]:
    sizes = [rank["atoms"] for rank in ranks]
    return {key: float(np.interp(atoms, sizes, [rank[key] for rank in ranks])) for key in ranks[0]}


def halo_shares(gpus: int, atoms: float, rank: int) -> dict[int, float]:
    """The part of a cubic subdomain's halo that comes from each other rank."""
    grid = rank_grid(gpus)
    place = np.unravel_index(rank, grid, order="F")
    thinness = HALO_WIDTH / (atoms / DENSITY) ** (1 / 3)
    shares: dict[int, float] = {}
    for step in filter(any, itertools.product((-1, 0, 1), repeat=3)):
        peer = int(np.ravel_multi_index(np.add(place, step), grid, mode="wrap", order="F"))
        volume = thinness ** np.count_nonzero(step)
        shares[peer] = shares.get(peer, 0) + volume / ((1 + 2 * thinness) ** 3 - 1)
    return shares


def exchange_us(cluster: Cluster, gpus: int, atoms: float, size: float, stages: bool) -> float:
    """Of the slowest rank of a node. Copies and messages follow each other, as in yoke."""
    times = []
    for rank in range(min(gpus, cluster.gpus_per_node)):
        shares = halo_shares(gpus, atoms, rank)
        near = [share for peer, share in shares.items() if peer < cluster.gpus_per_node]
        far_kb, near_kb = 1e-3 * size * (1 - sum(near)), 1e-3 * size * sum(near)
        time = cluster.wake_us + cluster.latency_us + len(shares) * cluster.message_us
        time += far_kb / cluster.network_gb
        if near:  # into the mailboxes, out of them, and the receipts
            time += 2 * len(near) * cluster.copy_us + near_kb / cluster.link_gb
            time += cluster.wake_us + cluster.latency_us
        if stages and len(near) < len(shares):
            time += 2 * (far_kb / cluster.bus_gb + 2 * cluster.copy_us)
        times.append(time)
    return max(times)


def step_us(
    figures: dict, lists: str, cluster: Cluster, gpus: int, atoms: float, stages: bool
) -> float:
    rank = interpolate(figures[lists]["ranks"], atoms)
    sizes = {name: rank["ghosts"] * size for name, size in figures["bytes_per_ghost"].items()}
    reduction = math.log2(gpus) * cluster.latency_us
    # A count for each rank, of which half pass through every level.
    counts = reduction + math.log2(gpus) * 4e-3 * gpus / cluster.network_gb + cluster.wake_us

    halo = exchange_us(cluster, gpus, atoms, sizes["halo"], stages)
    mean_size = (sizes["ghosts"] + sizes["migrate"]) / EXCHANGES_PER_REBUILD
    rebuild = EXCHANGES_PER_REBUILD * exchange_us(cluster, gpus, atoms, mean_size, stages)
    rebuild += 2 * counts + reduction
    often = rank["rebuilds_per_step"]
    waits = (1 - often) * max(0, halo - rank["interior_us"]) + often * rebuild
    return rank["step_us"] + waits + (reduction if LISTS[lists] else 0)


def measured_rows(figures: dict) -> Iterator[tuple[str, ...]]:
    times = "step_us", "pack_us", "interior_us", "rim_us"
    yield "Measured on one device", "atoms", "ghosts", *times
    for lists in LISTS:
        ranks = figures[lists]["ranks"]
        alone = f"{ranks[-1]['atoms']:,}", "0", f"{figures[lists]['alone_us']:.0f}", "", "", ""
        yield f"{lists}, alone", *alone
        for rank in reversed(ranks):
            counts = f"{rank['atoms']:,}", f"{rank['ghosts']:,.0f}"
            yield f"{lists}, with a halo", *counts, *(f"{rank[key]:.0f}" for key in times)


def predicted_rows(figures: dict, cluster: Cluster) -> Iterator[tuple[str, ...]]:
    """A GPU's rate, over that of one alone. Strong scaling starts from the weak case on 8."""
    yield "Predicted efficiency, GPUs:", *map(str, GPUS)
    for kind, lists, stages in itertools.product(("weak", "strong"), LISTS, (False, True)):
        sizes = [rank["atoms"] for rank in figures[lists]["ranks"]]
        cells = []
        for gpus in GPUS:
            atoms = sizes[-1] * (1 if kind == "weak" else GPUS[0] / gpus)
            ideal = figures[lists]["alone_us"] * atoms / sizes[-1]
            time = step_us(figures, lists, cluster, gpus, atoms, stages)
            cells.append(f"{ideal / time:.0%}" if atoms >= sizes[0] else "")
        yield f"{kind}, {lists}, ipc+{'staging' if stages else 'mpi'}", *cells


def predict(options: argparse.Namespace) -> None:
    figures = json.loads(options.figures.read_text())
    cluster = Cluster(**{field.name: getattr(options, field.name) for field in fields(Cluster)})
    print_table(list(measured_rows(figures)))
    sizes = figures["bytes_per_ghost"].items()
    print("Bytes for each ghost:", ", ".join(f"{name} {size:.1f}" for name, size in sizes))
    print("\nAssumed:", ", ".join(f"{name} {value:g}" for name, value in asdict(cluster).items()))
    print_table(list(predicted_rows(figures, cluster)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    measuring, predicting = commands.add_parser("measure"), commands.add_parser("predict")
    for command, action in (measuring, measure), (predicting, predict):
        command.add_argument("figures", type=Path)
        command.set_defaults(action=action)
    measuring.add_argument("--device", default="cuda")
    measuring.add_argument("--launcher", default="mpirun -n", help="the number of ranks follows it")
    measuring.add_argument("--cells", type=int, nargs="+", default=[15, 32, 50, 80])
    measuring.add_argument("--steps", type=int, default=400)
    for name, value in asdict(Cluster()).items():
        kind = int if name == "gpus_per_node" else float
        flag = f"--{name.replace('_', '-')}"
        predicting.add_argument(flag, type=kind, default=value, help="default: %(default)s")
    options = parser.parse_args()
    options.action(options)


if __name__ == "__main__":
    main()
