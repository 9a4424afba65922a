"""Data files of small molecules on a grid, turned at random and a little out of shape."""

import itertools
import random

import numpy as np

MASSES = {1: 15.9994, 2: 1.008, 3: 12.011, 4: 2.014}

# Atoms as (type, charge, x, y, z); then bonds and angles as (type, places of the atoms...).
WATER = (
    [(1, -0.8476, 0, 0, 0), (2, 0.4238, 0.816, 0.577, 0), (2, 0.4238, -0.816, 0.577, 0)],
    [(1, 0, 1), (1, 0, 2)],
    [(1, 1, 0, 2)],
)
LOPSIDED = (
    [(4, 0, 0.84, 0.71, 0), (1, 0, 0, 0, 0), (2, 0, -0.77, 0.64, 0)],
    [(2, 0, 1), (1, 1, 2)],
    [(2, 2, 1, 0)],
)
PAIR = ([(4, 0, 0.55, 0, 0), (3, 0, -0.55, 0, 0)], [(2, 1, 0)], [])
# Clusters of four and of three atoms, with a bond between them that stays flexible.
ETHYL = (
    [
        *((3, 0, x, 0, 0) for x in (-0.75, 0.75)),
        *((2, 0, -1.1, y, z) for y, z in ((1.04, 0), (-0.52, 0.9), (-0.52, -0.9))),
        *((2, 0, 1.1, 0.52, z) for z in (0.9, -0.9)),
    ],
    [(3, 0, 1), (2, 0, 2), (2, 3, 0), (2, 0, 4), (2, 1, 5), (2, 6, 1)],
    [
        (3, a, centre, b)
        for centre, ends in ((0, (1, 2, 3, 4)), (1, (0, 5, 6)))
        for a, b in itertools.combinations(ends, 2)
    ],
)


def data_file(species, cells, spacing, tilts=None, margin=0):
    """Without a margin, the molecules at the low faces straddle them."""
    draw = random.Random(1).random
    sections = {"Atoms": [], "Bonds": [], "Angles": []}
    for molecule, cell in enumerate(np.ndindex(cells, cells, cells), 1):
        atoms, bonds, angles = species[int(draw() * len(species))]
        turn, triangle = np.linalg.qr([[draw() - 0.5 for _ in range(3)] for _ in range(3)])
        turn *= np.sign(np.diag(triangle))
        edges = np.eye(3) * spacing
        edges[0, 1], edges[0, 2], edges[1, 2] = np.divide(tilts or (0, 0, 0), cells)
        first = len(sections["Atoms"]) + 1
        for kind, charge, *place in atoms:
            at = edges @ cell + turn @ place + [0.02 * draw() for _ in range(3)]
            sections["Atoms"].append((molecule, kind, charge, *(f"{x:.6f}" for x in at)))
        for name, terms in (("Bonds", bonds), ("Angles", angles)):
            sections[name] += [(kind, *(first + k for k in places)) for kind, *places in terms]
    lines = ["molecules", ""]
    lines += [f"{len(rows)} {name.lower()}" for name, rows in sections.items()]
    lines += ["4 atom types", "3 bond types", "3 angle types"]
    lines += [f"{-margin} {cells * spacing + margin:g} {axis}lo {axis}hi" for axis in "xyz"]
    lines += ["{} {} {} xy xz yz".format(*tilts)] if tilts else []
    for name, rows in {"Masses": [(mass,) for mass in MASSES.values()], **sections}.items():
        lines += ["", name, "", *(" ".join(map(str, (k, *row))) for k, row in enumerate(rows, 1))]
    return "\n".join(lines) + "\n"


TERMS = """
bond_style harmonic
bond_coeff 1 450 1.0
bond_coeff 2 340 1.1
bond_coeff 3 220 1.5
angle_style harmonic
angle_coeff 1 55 109.47
angle_coeff 2 50 100
angle_coeff 3 35 109.5
neigh_modify every 1 delay 0
timestep 2
"""
