"""Each scenario ends as in LAMMPS: for the same reason, with the same row and report."""

import json

from harness import Case, main
from scenarios import ANSWERS, SCENARIOS, outcomes, script


class Answers(Case):
    def compare(self, names, ranks):
        answers = json.loads(ANSWERS.read_text())
        self.write("in.test", script(names))
        done = self.run_input("--precision", "double", "in.test", ranks=ranks)
        for name, found in outcomes(done.stdout, names).items():
            with self.subTest(name):
                self.assertEqual(found["criterion"], answers[name]["criterion"])
                for part, tolerance in ("row", 1e-8), ("report", 2e-7):  # it has eight digits
                    for value, answer in zip(found[part], answers[name][part], strict=True):
                        self.assertAlmostEqual(value, answer, delta=tolerance * max(1, abs(answer)))

    def test_one_rank(self):
        self.compare(list(SCENARIOS), 1)

    def test_three_ranks(self):
        self.compare(["cg to a force", "forcezero", "fire verlet", "stress"], 3)


if __name__ == "__main__":
    main()
