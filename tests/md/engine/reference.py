"""Random Lennard-Jones systems, and their forces by brute force over all pairs and images."""

import itertools
from dataclasses import dataclass

import numpy as np


@dataclass
class System:
    low: np.ndarray
    edges: np.ndarray  # a row for each edge
    boundary: tuple
    types: np.ndarray  # from 0
    positions: np.ndarray
    velocities: np.ndarray
    masses: np.ndarray
    epsilon: np.ndarray  # these three for each pair of types
    sigma: np.ndarray
    cutoff: np.ndarray

    def data_file(self):
        lines = ["generated", "", f"{len(self.types)} atoms", f"{len(self.masses)} atom types", ""]
        for axis, name in enumerate("xyz"):
            high = self.low[axis] + self.edges[axis, axis]
            lines.append(f"{numbers([self.low[axis], high])} {name}lo {name}hi")
        tilts = self.edges[[1, 2, 2], [0, 0, 1]]
        if tilts.any():
            lines.append(f"{numbers(tilts)} xy xz yz")
        lines += ["", "Masses", ""]
        lines += [f"{t + 1} {numbers([mass])}" for t, mass in enumerate(self.masses)]
        lines += ["", "Atoms", ""]
        lines += [f"{i + 1} {self.types[i] + 1} {numbers(x)}" for i, x in enumerate(self.positions)]
        lines += ["", "Velocities", ""]
        lines += [f"{i + 1} {numbers(v)}" for i, v in enumerate(self.velocities)]
        return "\n".join(lines) + "\n"

    def script(self):
        """The commands that read `system.data` and set up the forces."""
        lines = [f"boundary {' '.join(self.boundary)}", "read_data system.data"]
        lines.append("pair_style lj/cut 2.5")
        for a, b in itertools.combinations_with_replacement(range(len(self.masses)), 2):
            values = numbers([self.epsilon[a, b], self.sigma[a, b], self.cutoff[a, b]])
            lines.append(f"pair_coeff {a + 1} {b + 1} {values}")
        return "\n".join(lines) + "\n"

    def shifts(self, reach):
        widths = 1 / np.linalg.norm(np.linalg.inv(self.edges), axis=0)
        far = [int(reach / w + 0.5) * (b == "p") for w, b in zip(widths, self.boundary)]
        return np.array(list(itertools.product(*(range(-n, n + 1) for n in far)))) @ self.edges

    def separations(self, positions, reach):
        """For each periodic image that may be within reach, those of all pairs."""
        apart = positions[:, None] - positions[None]
        periodic = np.array([face == "p" for face in self.boundary])
        apart -= (np.rint(apart @ np.linalg.inv(self.edges)) * periodic) @ self.edges
        return (apart + shift for shift in self.shifts(reach))

    def interactions(self, positions):
        """Forces, energy and the virial tensor."""
        pairs = np.ix_(self.types, self.types)
        epsilon, sigma, cutoff = self.epsilon[pairs], self.sigma[pairs], self.cutoff[pairs]
        forces, energy, virial = np.zeros_like(positions), 0, np.zeros((3, 3))
        for apart in self.separations(positions, cutoff.max()):
            r2 = (apart**2).sum(axis=2)
            r2[(r2 == 0) | (r2 >= cutoff**2)] = np.inf
            s6 = (sigma**2 / r2) ** 3
            pair_forces = (24 * epsilon * s6 * (2 * s6 - 1) / r2)[..., None] * apart
            forces += pair_forces.sum(axis=1)
            energy += (2 * epsilon * s6 * (s6 - 1)).sum()
            virial += 0.5 * np.einsum("ija,ijb->ab", apart, pair_forces)
        return forces, energy, virial

    def trajectory_end(self, steps, timestep):
        """Unwrapped positions and velocities after velocity Verlet."""
        x, v = self.positions.copy(), self.velocities.copy()
        half_kick = 0.5 * timestep / self.masses[self.types, None]
        forces = self.interactions(x)[0]
        for _ in range(steps):
            v += half_kick * forces
            x += timestep * v
            forces = self.interactions(x)[0]
            v += half_kick * forces
        return x, v


def numbers(values):
    return " ".join(repr(float(value)) for value in values)


def random_system(seed, lengths, boundary="ppp", tilt=0.0, types=1, fill=(1, 1, 1), low=-3.0):
    """A jittered grid of atoms in the share `fill` of each edge, clear of faces not periodic."""
    random = np.random.default_rng(seed)
    edges = np.diag(np.array(lengths, dtype=float))
    edges[[1, 2, 2], [0, 0, 1]] = tilt * random.uniform(-1, 1, 3) * edges[[0, 0, 1], [0, 0, 1]]
    margin = np.array([0 if face == "p" else 1.0 for face in boundary]) / lengths
    span = np.array(fill) * (1 - 2 * margin)
    counts = np.maximum(1, (span * lengths / (1.15 + 0.4 * tilt)).astype(int))
    grid = np.array(list(itertools.product(*map(range, counts))))
    fractions = margin + span * (grid + 0.5 + random.uniform(-0.06, 0.06, grid.shape)) / counts

    def symmetric(least, most):
        values = random.uniform(least, most, (types, types))
        return (values + values.T) / 2

    return System(
        low=np.full(3, low),
        edges=edges,
        boundary=tuple(boundary),
        types=random.integers(types, size=len(grid)),
        positions=low + random.permutation(fractions) @ edges,
        velocities=random.normal(0, 1, grid.shape) + [4, -3, 2] * (margin == 0),
        masses=random.uniform(0.8, 2, types),
        epsilon=symmetric(0.5, 1.5),
        sigma=symmetric(0.85, 1),
        cutoff=symmetric(2.1, 2.5),
    )


def read_dump(path):
    """The columns after the id in a dump's last frame."""
    rows = path.read_text().split("ITEM: ATOMS")[-1].splitlines()[1:]
    return np.loadtxt(rows, ndmin=2)[:, 1:]
