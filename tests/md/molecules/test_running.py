"""Partners, exclusions and attributes, as runs show them."""

import oracle
import samples
from molecular import MolecularCase


class Running(MolecularCase):
    def compare(self, ranks):
        for name, script in samples.RUNS.items():
            with self.subTest(name):
                done = self.execute(script, "--precision", "double", ranks=ranks)
                self.assert_as_lammps("run " + name, samples.printed(done.stdout))

    def test_one_rank(self):
        self.compare(1)

    def test_four_ranks(self):
        self.compare(4)


if __name__ == "__main__":
    oracle.main(__file__, samples.ask)
