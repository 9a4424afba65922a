"""The first and last thermo rows of each scenario are those of LAMMPS."""

import oracle
from harness import Case, thermo_tables
from scenarios import SCENARIOS, TILTED


def outer_rows(output):
    """The first row of a scenario's first run and the last of its last."""
    runs = thermo_tables(output)
    return runs[0][0], runs[-1][-1]


def ask(lammps):
    outputs = oracle.outputs(lammps.run(oracle.in_turn(SCENARIOS, SCENARIOS)), SCENARIOS)
    return {name: [list(row.values()) for row in outer_rows(outputs[name])] for name in outputs}


class Answers(Case):
    def compare(self, names, ranks):
        answers = oracle.answers(__file__)
        self.write("in.test", oracle.in_turn(SCENARIOS, names))
        done = self.run_input("--precision", "double", "in.test", ranks=ranks)
        for name, output in oracle.outputs(done.stdout, names).items():
            for row, expected in zip(outer_rows(output), answers[name], strict=True):
                with self.subTest(name, step=row["Step"]):
                    oracle.assert_row(self, row, expected, 1e-9)

    def test_one_rank(self):
        self.compare(list(SCENARIOS), 1)

    def test_three_ranks(self):
        names = ["aveforce region", "momentum rescale", "reflect", "lj93", "couple", "spring/self"]
        self.compare([*names, "recenter lattice", "dt/reset", "exchanges"], 3)

    def test_a_restart_keeps_the_origins_of_springs(self):
        springs = """
            fix f heavy spring/self 8
            thermo_style custom step f_f
            thermo_modify format float %.15g
        """
        commands = f"{TILTED}{springs}run 20\nwrite_restart state\nclear\nread_restart state"
        self.write("in.test", f"{commands}{springs}run 0\n")
        before, after = thermo_tables(self.run_input("--precision", "double", "in.test").stdout)
        self.assertGreater(before[-1]["f_f"], 0.01)
        self.assertAlmostEqual(after[0]["f_f"], before[-1]["f_f"], places=12)


if __name__ == "__main__":
    oracle.main(__file__, ask)
