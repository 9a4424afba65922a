"""The last thermo row of each scenario is that of LAMMPS."""

import json

from ensembles import EnsembleCase
from harness import main
from scenarios import ANSWERS, SCENARIOS, last_row

END = "the scenario ends"


class Answers(EnsembleCase):
    def compare(self, names, ranks):
        answers = json.loads(ANSWERS.read_text())
        text = "".join(f'{SCENARIOS[name]}print "{END}"\nclear\n' for name in names)
        outputs = self.script(text, ranks=ranks).stdout.split(END)[:-1]
        for name, output in zip(names, outputs, strict=True):
            with self.subTest(name):
                for column, found, answer in zip(*last_row(output), answers[name], strict=True):
                    limit = 1e-9 * max(1, abs(answer))
                    self.assertAlmostEqual(found, answer, delta=limit, msg=column)

    def test_one_rank(self):
        self.compare(list(SCENARIOS), 1)

    def test_three_ranks(self):
        self.compare(["computes", "npt stress", "shear flow", "flips of yz"], 3)


if __name__ == "__main__":
    main()
