#!/usr/bin/env python3
"""Rigid water in mixed precision: speed, memory and force error, beside OpenMM if Python has it."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from melt import ROOT, melt, print_table, yoke
from run import read_accounts

SCRIPT = ROOT / "bench/in.water"
CUTOFF = 9.8
OPENMM_TOLERANCES = (1e-4, 5e-4)
FORCES = """
units real
atom_style full
pair_style lj/cut/coul/long {cutoff} {coulomb_cutoff}
bond_style harmonic
angle_style harmonic
read_data water.data
kspace_style pppm {accuracy}
kspace_modify order {order}
neighbor 0 bin
dump all all custom 1 water.dump xu yu zu vx vy vz fx fy fz
dump_modify all sort id format float %.12g
run 0
"""
CONVERGED = {"coulomb_cutoff": 14, "accuracy": 1e-8, "order": 7}


@dataclass
class Frame:
    edges: np.ndarray
    positions: np.ndarray
    velocities: np.ndarray
    forces: np.ndarray  # without the constraints

    def error_of(self, forces: np.ndarray) -> str:
        return f"{np.linalg.norm(forces - self.forces) / np.linalg.norm(self.forces):.1e}"


def evaluate(folder: Path, device: str, precision: str, **solver: float) -> Frame:
    script, dump = folder / "in.forces", folder / "water.dump"
    script.write_text(FORCES.format(cutoff=CUTOFF, **solver))
    melt(yoke(device, precision), folder, script)
    bounds = np.loadtxt(dump, skiprows=5, max_rows=3)
    return Frame(bounds[:, 1] - bounds[:, 0], *np.hsplit(np.loadtxt(dump, skiprows=9), 3))


def time_yoke(folder: Path, options: argparse.Namespace, skin: float) -> tuple[str, ...]:
    """Leaves the last configuration in water.data."""
    script = folder / "in.water"
    script.write_text(SCRIPT.read_text() + "write_data water.data pair ij\n")
    names = ("cells", "layers", "warm", "steps", "accuracy")
    variables = {name: getattr(options, name) for name in names}
    variables.update(skin=skin, molecule=SCRIPT.with_name("spce.mol"))
    result = melt(yoke(options.device, "mixed"), folder, script, **variables)
    peak, _ = read_accounts(folder / "out.h5")
    name = f"yoke, accuracy {options.accuracy:g}, skin {skin:g}"
    return name, f"{result.atoms:,}", f"{result.rate:.4g}", f"{peak / result.atoms:.0f}"


def openmm_rows(exact: Frame, options: argparse.Namespace) -> Iterator[tuple[str, ...]]:
    try:
        from water_openmm import make_system, measure
    except ImportError as error:
        print(f"Without OpenMM: {error}", file=sys.stderr)
        return
    atoms = len(exact.positions)
    for tolerance in OPENMM_TOLERANCES:
        system = make_system(atoms, exact.edges, CUTOFF, tolerance)
        rate, forces = measure(
            system, options.device, exact.positions, exact.velocities, options.steps
        )
        name = f"OpenMM, tolerance {tolerance:g}"
        yield name, f"{atoms:,}", f"{rate:.4g}", "", exact.error_of(forces)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--cells", type=int, default=48, help="molecules along x and y")
    parser.add_argument("--layers", type=int, default=42, help="molecules along z")
    parser.add_argument("--warm", type=int, default=1000, help="steps of each of two warm-ups")
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--accuracy", type=float, default=1e-4)
    parser.add_argument("--skin", type=float, nargs="+", default=[1.5], help="a run for each")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        timings = [time_yoke(folder, options, skin) for skin in options.skin]
        usual = {"coulomb_cutoff": CUTOFF, "accuracy": options.accuracy, "order": 5}
        mixed = evaluate(folder, options.device, "mixed", **usual)
        exact = evaluate(folder, options.device, "double", **CONVERGED)
    heading = "Rigid SPC/E", "atoms", "M atom-steps/s", "device B/atom", "RMS force error"
    rows = [heading, *((*timing, exact.error_of(mixed.forces)) for timing in timings)]
    try:
        rows.extend(openmm_rows(exact, options))
    finally:
        print_table(rows)


if __name__ == "__main__":
    main()
