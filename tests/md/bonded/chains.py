"""Branched molecules across the faces of the tilted box of `derivatives`, and force fields."""

import numpy as np
from derivatives import COMPONENTS, EDGES

MOLECULES, TYPES = 6, 4
# A chain of five atoms, with a sixth on the second.
PARENTS = [None, 0, 1, 2, 3, 1]
TERMS = {
    "bond": [(0, 1), (2, 1), (2, 3), (3, 4), (1, 5)],
    "angle": [(0, 1, 2), (1, 2, 3), (4, 3, 2), (0, 1, 5), (5, 1, 2)],
    "dihedral": [(0, 1, 2, 3), (4, 3, 2, 1), (5, 1, 2, 3)],
    "improper": [(1, 0, 2, 5)],
}

PLAIN = """
bond_style harmonic
bond_coeff * 3 1.4
bond_coeff 2*3 2 1.6
angle_style charmm
angle_coeff * 1.5 109.5 0.7 2.3
dihedral_style charmm
dihedral_coeff * 0.3 3 40 0
improper_style harmonic
improper_coeff * 0.8 0
improper_coeff 2 0.5 35
"""
FIELDS = {
    "without pairs": PLAIN,
    "charmm": f"""{PLAIN}
pair_style lj/charmm/coul/charmm 6 8
pair_coeff 1 1 0.01 1.9 0.02 1.7
pair_coeff 2 2 0.02 1.6
pair_coeff 3 3 0.005 1.8 0.01 2.1
dihedral_coeff 1 0.2 2 180 1
dihedral_coeff 3*4 0.1 1 -70 0.5
special_bonds charmm
dielectric 2
""",
    "hybrids": """
pair_style lj/cut 3
pair_coeff * * 0.01 1.8
special_bonds lj 0 0.3 0.5
neigh_modify exclude type 1 2
bond_style hybrid fene harmonic morse zero
bond_coeff 1 fene 1.2 2.2 0.05 1.45
bond_coeff 2 harmonic 3 1.4
bond_coeff 3 morse 2 1.3 1.35
bond_coeff 4 zero
angle_style hybrid cosine harmonic cosine/squared
angle_coeff 1 cosine 0.6
angle_coeff 2 harmonic 1.1 104
angle_coeff 3 cosine/squared 0.9 120
angle_coeff 4 none
dihedral_style hybrid opls harmonic multi/harmonic
dihedral_coeff 1 opls 0.3 -0.2 0.5 0.4
dihedral_coeff 2 harmonic 0.4 -1 3
dihedral_coeff 3 multi/harmonic 0.1 0.2 -0.3 0.4 0.5
dihedral_coeff 4 harmonic 0.4 1 0
improper_style cvff
improper_coeff * 0.3 -1 2
improper_coeff 3*4 0.2 1 5
""",
}


def has_room(place, others):
    fractions = (others - place) @ np.linalg.inv(EDGES)
    return np.all(np.linalg.norm((fractions - np.round(fractions)) @ EDGES, axis=1) > 1.9)


def sample():
    """Unwrapped places. Only bonded atoms are close, and no angle is flat."""
    random = np.random.default_rng(3)
    places = np.empty((0, 3))
    while len(places) < MOLECULES * len(PARENTS):
        member = len(places) % len(PARENTS)
        if member:
            parent = len(places) - member + PARENTS[member]
            way = random.normal(size=3)
            place = places[parent] + way / np.linalg.norm(way) * random.uniform(1.4, 1.7)
            if member > 1 and np.linalg.norm(place - places[parent - 1]) > 2.7:
                continue
        else:
            parent, place = [], random.uniform(0, 1, 3) @ EDGES
        if has_room(place, np.delete(places, parent, axis=0)):
            places = np.vstack([places, place])
    return places


def data_file(shift=0, strain=0):
    deformation = np.eye(3)
    deformation[COMPONENTS] += strain
    box, places = EDGES @ deformation, (sample() + shift) @ deformation
    lines = ["Branched chains", "", f"{len(places)} atoms", "3 atom types"]
    for kind, terms in TERMS.items():
        lines += [f"{MOLECULES * len(terms)} {kind}s", f"{TYPES} {kind} types"]
    lines += [f"0 {box[k, k]} {axis}lo {axis}hi" for k, axis in enumerate("xyz")]
    lines += [f"{box[1, 0]} {box[2, 0]} {box[2, 1]} xy xz yz", "", "Atoms", ""]
    for k, (x, y, z) in enumerate(places):
        charge = (0.3, -0.2, 0.1, -0.2)[k % 4]
        lines.append(f"{k + 1} {k // len(PARENTS) + 1} {k % 5 % 3 + 1} {charge} {x} {y} {z}")
    for kind, terms in TERMS.items():
        lines += ["", f"{kind.title()}s", ""]
        for k in range(MOLECULES * len(terms)):
            ids = (k // len(terms) * len(PARENTS) + atom + 1 for atom in terms[k % len(terms)])
            lines.append(f"{k + 1} {k % TYPES + 1} {' '.join(map(str, ids))}")
    return "\n".join(lines) + "\n"
