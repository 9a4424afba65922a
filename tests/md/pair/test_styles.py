"""Pair styles against LAMMPS, against each other, and against their own energies."""

import oracle
from cases import TABLES, PairCase, ask
from derivatives import assert_derivatives
from harness import BUILD

# Of like sizes, so that none hides another's error. Only a fine spline is a table's derivative.
SMOOTH = """
    pair_style hybrid/overlay lj/cut 5 morse 4.5 buck 5 soft 3 zbl 2.4 3.7 table spline 1000 &
        formula 4.8 "a*cos(k*r)/r^3 + (r < 2.7 ? (1 - r/2.7)^2.5 : 0) + f/sqrt(r^2 + k)" a k &
            f=1/(1+exp(8*(r-cutoff/2)))
    pair_coeff * * lj/cut 0.1 2.2
    pair_coeff * * morse 0.3 1.3 2.6
    pair_coeff * * buck 900 0.3 7
    pair_coeff * * soft 0.8
    pair_coeff * * zbl 14 14
    pair_coeff * * table morse.table FINE
    pair_coeff * * formula 5 2
    pair_modify shift yes"""

LIKE_PAIRS = """
    pair_coeff 1 1 0.1 2.2
    pair_coeff 2 2 0.2 2.0 4
    pair_coeff 3 3 0.15 2.3
    pair_modify mix sixthpower shift yes"""


class Styles(PairCase):
    def test_all_styles_in_one_hybrid(self):
        self.assert_like_lammps(["everything", "excluded"], ranks=3)

    def test_forces_and_virial_are_derivatives(self):
        self.write("morse.table", TABLES)
        assert_derivatives(self, {"all": SMOOTH})

    def test_lennard_jones_as_a_formula_and_from_outside_the_tree(self):
        typed = '"4*epsilon*((sigma/r)^12-(sigma/r)^6)" epsilon:energy sigma:distance'
        styles = {"shipped": "lj/cut 5", "mine": "my/lj 5", "typed": f"formula 5 {typed}"}
        cases = {name: f"pair_style {style}{LIKE_PAIRS}" for name, style in styles.items()}
        examples = {"YOKE_PLUGIN_PATH": str(BUILD / "examples")}
        found = self.results(cases, cases, precision="mixed", env=examples)
        self.assertEqual(found["mine"], found["shipped"])
        oracle.assert_parts(self, {"shipped": found["typed"]}, found, 1e-5)


if __name__ == "__main__":
    oracle.main(__file__, ask)
