"""The first and last thermo rows of each scenario are those of LAMMPS.

`test_answers.py record PATH_TO_LMP` has LAMMPS 22 Jul 2025 write the answers anew.
"""

import json
import subprocess
import sys
from pathlib import Path

from harness import Case, main, thermo_tables
from scenarios import SCENARIOS, TILTED

ANSWERS = Path(__file__).with_name("answers.json")
END = "the scenario ends"


def script(names):
    return "".join(f'{SCENARIOS[name]}print "{END}"\nclear\n' for name in names)


def outer_rows(output):
    """For each scenario, the first row of its first run and the last of its last."""
    tables = map(thermo_tables, output.split(END)[:-1])
    return [(runs[0][0], runs[-1][-1]) for runs in tables]


def record(lammps):
    output = subprocess.check_output([lammps, "-log", "none"], input=script(SCENARIOS), text=True)
    lines = [
        f" {json.dumps(name)}: {json.dumps([list(row.values()) for row in rows])}"
        for name, rows in zip(SCENARIOS, outer_rows(output), strict=True)
    ]
    ANSWERS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


class Answers(Case):
    def compare(self, names, ranks):
        answers = json.loads(ANSWERS.read_text())
        self.write("in.test", script(names))
        done = self.run_input("--precision", "double", "in.test", ranks=ranks)
        for name, rows in zip(names, outer_rows(done.stdout), strict=True):
            for row, expected in zip(rows, answers[name], strict=True):
                with self.subTest(name, step=row["Step"]):
                    for (column, found), answer in zip(row.items(), expected, strict=True):
                        limit = 1e-9 * max(1, abs(answer))
                        self.assertAlmostEqual(found, answer, delta=limit, msg=column)

    def test_one_rank(self):
        self.compare(list(SCENARIOS), 1)

    def test_three_ranks(self):
        names = ["aveforce region", "momentum rescale", "reflect", "lj93", "couple", "spring/self"]
        self.compare([*names, "recenter lattice"], 3)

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
    record(sys.argv[2]) if sys.argv[1:2] == ["record"] else main()
