"""The last thermo row of each scenario is that of LAMMPS."""

import oracle
from ensembles import EnsembleCase
from harness import thermo_tables
from scenarios import SCENARIOS


def last_row(output):
    return thermo_tables(output)[-1][-1]


def ask(lammps):
    return {name: list(last_row(lammps.run(text)).values()) for name, text in SCENARIOS.items()}


class Answers(EnsembleCase):
    def compare(self, names, ranks):
        answers = oracle.answers(__file__)
        screen = self.script(oracle.in_turn(SCENARIOS, names), ranks=ranks).stdout
        for name, output in oracle.outputs(screen, names).items():
            with self.subTest(name):
                oracle.assert_row(self, last_row(output), answers[name], 1e-9)

    def test_one_rank(self):
        self.compare(list(SCENARIOS), 1)

    def test_three_ranks(self):
        self.compare(["computes", "npt stress", "shear flow", "flips of yz"], 3)


if __name__ == "__main__":
    oracle.main(__file__, ask)
