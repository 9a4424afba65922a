"""Each scenario ends as in LAMMPS: for the same reason, with the same row and report."""

import oracle
from harness import Case
from scenarios import SCENARIOS, outcome


def ask(lammps):
    outputs = oracle.outputs(lammps.run(oracle.in_turn(SCENARIOS, SCENARIOS)), SCENARIOS)
    return {name: outcome(output) for name, output in outputs.items()}


class Answers(Case):
    def compare(self, names, ranks):
        answers = oracle.answers(__file__)
        self.write("in.test", oracle.in_turn(SCENARIOS, names))
        done = self.run_input("--precision", "double", "in.test", ranks=ranks)
        for name, output in oracle.outputs(done.stdout, names).items():
            found = outcome(output)
            with self.subTest(name):
                self.assertEqual(found["criterion"], answers[name]["criterion"])
                for part, tolerance in ("row", 1e-8), ("report", 2e-7):  # it has eight digits
                    numbers = dict(enumerate(found[part]))
                    oracle.assert_row(self, numbers, answers[name][part], tolerance)

    def test_one_rank(self):
        self.compare(list(SCENARIOS), 1)

    def test_three_ranks(self):
        self.compare(["cg to a force", "forcezero", "fire verlet", "stress"], 3)


if __name__ == "__main__":
    oracle.main(__file__, ask)
