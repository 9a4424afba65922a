"""Potential files for two made-up elements, with no symmetry that could hide a swapped index."""

import itertools

import numpy as np

DISTANCES = np.arange(300) * 0.015
DENSITIES = np.arange(200) * 0.05
CUTOFF = 4.4
FADE = np.clip(1 - (DISTANCES / CUTOFF) ** 4, 0, None) ** 3


def block(values):
    return "".join(
        " ".join(f"{value:.12e}" for value in values[k : k + 5]) + "\n"
        for k in range(0, len(values), 5)
    )


def grids(densities=DENSITIES):
    return f"{len(densities)} {densities[1]} {len(DISTANCES)} {DISTANCES[1]} {CUTOFF}\n"


def embedding(depth, densities=DENSITIES):
    return block(-depth * (np.sqrt(densities + 0.5) - np.sqrt(0.5)))


def density(height):
    return block(height * np.exp(-1.2 * (DISTANCES - 2.5)) * FADE)


def funcfl(mass, charge, densities=DENSITIES):
    charges = block(charge * np.exp(-0.9 * DISTANCES) * FADE)
    head = f"a test\n29 {mass} 3.6 fcc\n{grids(densities)}"
    return head + embedding(1.5, densities) + charges + density(0.1 * charge)


def setfl(mutual):
    """The file's first element is not used, and its others come in another order than the types."""
    text = f"a test\n\n\n3 Xx B A\n{grids()}"
    for giver, mass in enumerate((10, 50, 60)):
        text += f"1 {mass} 3.6 fcc\n{embedding(1 + 0.3 * giver)}"
        for receiver in range(3 if mutual else 1):
            text += density(0.3 + 0.4 * giver + 0.07 * receiver)
    for pair in range(6):
        text += block(DISTANCES * (0.1 + 0.02 * pair) * np.exp(-2.5 * (DISTANCES - 2.5)) * FADE)
    return text


def triplets(numbers):
    return "".join(
        f"{'AB'[i]} {'AB'[j]} {'AB'[k]} " + " ".join(f"{x:.8g}" for x in numbers(i, j, k)) + "\n"
        for i, j, k in itertools.product(range(2), repeat=3)
    )


def tersoff(i, j, k):
    three = [3 - 2 * i, 1 + 0.1 * k, 1.3 - j, 4.8 + 1e4 * i, 2 + 14 * i, -0.3 * (j + k)]
    two = [0.8 + 2 * j, (0.3, 1e-4)[i], 1.7, 400 + 30 * (i + j)]
    return [*three, *two, 2.8 + 0.1 * (i + k), 0.25, 2.5, 1800 - 100 * (i + j)]


def stillinger_weber(i, j, k):
    mean = i + (j + k) / 2  # a pair's term must not depend on which atom comes first
    shape = [2.1 - 0.2 * mean, 2.1 + 0.03 * mean, 1.7, 21 + 3 * i, 1.2 - 0.3 * i]
    return [*shape, -1 / 3 + 0.1 * i, 7.05, 0.6, 4, 0.5 * mean, 0.005 * (i == j)]


FILES = {
    "a.eam": funcfl(60, 3.0),
    "b.eam": funcfl(50, 2.5, np.arange(150) * 0.08),
    "ab.eam.alloy": setfl(mutual=False),
    "ab.eam.fs": setfl(mutual=True),
    "ab.tersoff": triplets(tersoff),
    "ab.sw": triplets(stillinger_weber),
}

STYLES = {
    "eam": "pair_style eam\npair_coeff 1 1 a.eam\npair_coeff 2*3 2*3 b.eam",
    "eam/alloy": "pair_style eam/alloy\npair_coeff * * ab.eam.alloy A B A",
    "eam/fs": "pair_style eam/fs\npair_coeff * * ab.eam.fs A B B",
    "tersoff": "pair_style tersoff\npair_coeff * * ab.tersoff A B A",
    "sw": "pair_style sw\npair_coeff * * ab.sw B A A",
    "one element": "pair_style tersoff\npair_coeff * * ab.tersoff A A A",
    "hybrid": """\
pair_style hybrid/overlay eam/alloy sw lj/cut 4.0
pair_coeff * * eam/alloy ab.eam.alloy A NULL B
pair_coeff * * sw ab.sw NULL A B
pair_coeff 1 2 lj/cut 0.05 2.2
neigh_modify exclude type 3 3""",
}
