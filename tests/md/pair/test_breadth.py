"""Each pair style in a kernel of its own, and formulas of many shapes: slow to compile."""

import itertools
import random

import numpy as np
from cases import CASES, PairCase
from derivatives import EDGES, assert_derivatives, sample
from harness import main

PARAMETERS = {"a": 0.7, "b": 2.3, "cutoff": 4.1}


def random_formula(chance, depth):
    """Positive and of a modest size for all distances in the sample, and valid Python too."""
    if depth == 0:
        return chance.choice(["(r/b)", "(b/r)", "(r/3)", "(a*r**2/4)", "(9/r**2)", "a", "1.5"])
    x, y = (random_formula(chance, depth - 1) for _ in range(2))
    shapes = [f"{x}+{y}", f"{x}+{y}", f"{x}*{y}", f"{x}/{y}", f"({x}-{y})**2+1", f"exp(-{x})+a"]
    shapes += [f"sqrt({x})", f"{x}**{chance.choice([-3, -1.5, 2, 3, 'a'])}", f"{x}*r/cutoff"]
    return f"({chance.choice(shapes)})"


def distances():
    places = sample()[1]
    images = np.array(list(itertools.product((-1, 0, 1), repeat=3))) @ EDGES
    r = np.linalg.norm(places[:, None, None] - places[None, :, None] + images, axis=-1)
    return r[(r > 0) & (r < PARAMETERS["cutoff"])]


class Breadth(PairCase):
    def test_each_style_alone(self):
        self.assert_like_lammps(CASES)

    def test_mixed_precision(self):
        self.assert_like_lammps(["everything", "zbl", "linear"], 5e-5, precision="mixed")

    def test_random_formulas(self):
        chance = random.Random(1)
        sums = [" + ".join(random_formula(chance, 3) for _ in range(4)) for _ in range(8)]
        texts = {f"f{k}": f"a*b + {text}" for k, text in enumerate(sums)}
        texts["high"] = "a*((b/r)**24)**2 - (b/r)**50"
        texts["long"] = "+".join(f"a*(r/b)**{n}" for n in range(-9, 4))
        cases = {
            name: f'pair_style formula 4.1 "{text}" a b\npair_coeff * * 0.7 2.3\ntimestep 1e-20'
            for name, text in texts.items()
        }
        names = {**PARAMETERS, "r": distances(), "exp": np.exp, "sqrt": np.sqrt}
        for name, parts in self.results(cases, cases).items():
            with self.subTest(formula=texts[name]):
                np.testing.assert_allclose(parts[0][0], eval(texts[name], names).sum() / 2, 1e-12)
        assert_derivatives(self, cases, tolerance=1e-6)


if __name__ == "__main__":
    main()
