"""Random charges, and their converged Ewald sum. Units are lj, so the Coulomb constant is 1."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

ROWS, COLUMNS = [0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]


@dataclass
class System:
    edges: np.ndarray
    places: np.ndarray
    charges: np.ndarray

    def data_file(self):
        edges = self.edges
        lines = ["Charges", "", f"{len(self.charges)} atoms", "1 atom types"]
        lines += [f"0 {edges[k, k]} {axis}lo {axis}hi" for k, axis in enumerate("xyz")]
        if np.tril(edges, -1).any():
            lines.append(f"{edges[1, 0]} {edges[2, 0]} {edges[2, 1]} xy xz yz")
        lines += ["", "Masses", "", "1 1", "", "Atoms", ""]
        for k, (charge, (x, y, z)) in enumerate(zip(self.charges, self.places)):
            lines.append(f"{k + 1} 1 {charge} {x} {y} {z}")
        return "\n".join(lines) + "\n"


def scatter(edges, cells, net=0.0):
    """One atom somewhere in each cell, so that no two nearly meet. A tenth have no charge."""
    random = np.random.default_rng(3)
    grid = np.array(list(itertools.product(*map(range, cells))))
    edges = np.array(edges, float)
    places = (grid + random.uniform(0.15, 0.85, grid.shape)) / cells @ edges
    charges = random.uniform(-1, 1, len(grid))
    charged = np.arange(len(grid)) % 10 != 0
    charges += (net - charges[charged].sum()) / charged.sum()
    return System(edges, places, charges * charged)


def near_part(system, g, cutoff):
    q, inverse = system.charges, np.linalg.inv(system.edges)
    apart = (system.places[:, None] - system.places) @ inverse
    apart = (apart - np.rint(apart)) @ system.edges
    forces, shares = np.zeros((len(q), 3)), np.zeros((len(q), 7))
    reach = np.ceil(cutoff * np.linalg.norm(inverse, axis=0) - 0.5).astype(int)
    for image in itertools.product(*(range(-n, n + 1) for n in reach)):
        d = apart + image @ system.edges
        r = np.linalg.norm(d, axis=2)
        i, j = np.nonzero((r > 0) & (r < cutoff))
        d, r = d[i, j], r[i, j]
        energy = q[i] * q[j] * np.array([math.erfc(x) for x in g * r]) / r
        push = (energy + q[i] * q[j] * 2 * g / np.sqrt(np.pi) * np.exp(-((g * r) ** 2))) / r**2
        np.add.at(forces, i, push[:, None] * d)
        np.add.at(shares, i, np.c_[push[:, None] * d[:, ROWS] * d[:, COLUMNS], energy] / 2)
    return forces, shares


def far_part(system, g):
    q, volume, radius = system.charges, np.linalg.det(system.edges), 10 * g
    reach = (radius * np.linalg.norm(system.edges, axis=1) / (2 * np.pi)).astype(int)
    turns = np.array(list(itertools.product(*(range(-n, n + 1) for n in reach))))
    k = 2 * np.pi * turns[: len(turns) // 2] @ np.linalg.inv(system.edges).T
    k = k[(k**2).sum(1) < radius**2]
    k2 = (k**2).sum(1)
    phases = q[:, None] * np.exp(1j * system.places @ k.T)
    terms = phases * phases.sum(0).conj() * (4 * np.pi / volume * np.exp(-k2 / (4 * g * g)) / k2)
    slope = (2 / k2 + 0.5 / g**2)[:, None]
    columns = np.c_[np.eye(3)[ROWS, COLUMNS] - slope * k[:, ROWS] * k[:, COLUMNS], np.ones_like(k2)]
    shares = terms.real @ columns
    shares[:, 6] -= g * q * q / np.sqrt(np.pi) + np.pi * q * q.sum() / (2 * g * g * volume)
    return 2 * terms.imag @ k, shares


def converged(system):
    """Forces, and each atom's shares of the virial and the energy."""
    g = 7 / np.linalg.det(system.edges) ** (1 / 3)
    near, far = near_part(system, g, 5 / g), far_part(system, g)
    return near[0] + far[0], near[1] + far[1]
