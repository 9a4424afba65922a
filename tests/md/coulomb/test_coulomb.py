"""The Coulomb styles against LAMMPS, and what they refuse."""

import oracle
from charged import SYSTEM, ChargedCase, ask, molecules

REFUSALS = {
    "pair_style lj/charmm/coul/charmm 5 4": "inner cutoff must be",
    "pair_style lj/cut/coul/cut 5 -1": "must not be negative",
    "pair_style lj/cut/coul/long 5\npair_coeff * * 1 1 4 4": "'4'",
    "pair_style coul/long 5\npair_coeff * *\nrun 0": "needs a kspace_style",
    "clear\nregion r block 0 9 0 9 0 9\ncreate_box 1 r\nmass 1 1\n"
    "pair_style coul/cut 3\npair_coeff * *\nrun 0": "needs charges",
}


class Coulomb(ChargedCase):
    def test_the_long_range_styles_in_one_hybrid(self):
        self.assert_like_lammps(["all_long"])

    def test_refusals(self):
        self.write("system.data", molecules())
        for commands, message in REFUSALS.items():
            with self.subTest(commands=commands):
                self.write("in.test", SYSTEM + commands)
                self.assertIn(message, self.yoke("check", "in.test", status=2).stderr)


if __name__ == "__main__":
    oracle.main(__file__, ask)
