"""LAMMPS' own example scripts run unchanged and agree with LAMMPS 22 Jul 2025.

$LAMMPS is that program and $LAMMPS_EXAMPLES the folder of its examples.
"""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
from harness import Case, main, skip, thermo_tables

ALL = None
# How many thermo rows of each script must agree in the printed digits. Chaos parts the later ones,
# as it parts LAMMPS from itself with `newton off`. The counts leave a row or more to spare for
# devices that round otherwise.
EXAMPLES = {
    "UNITS/in.ar.lj": ALL,
    "UNITS/in.ar.metal": ALL,
    "crack/in.crack": 22,
    "flow/in.flow.couette": 3,
    "friction/in.friction": 6,
    "melt/in.melt": ALL,
    "shear/in.shear": 28,
    "wall/in.wall.specular": ALL,
}
LAST_DIGIT = 1e-7
STANDARD_ERRORS = 4


def rows_of(output):
    return [row for table in thermo_tables(output) for row in table]


class Examples(Case):
    def compare(self, found, expected, exact):
        self.assertTrue(expected)
        self.assertEqual([list(row) for row in found], [list(row) for row in expected])
        exact = exact or len(expected)
        for row, answers in zip(found[:exact], expected):
            for column, answer in answers.items():
                limit = LAST_DIGIT * abs(answer) + 1e-12
                self.assertAlmostEqual(row[column], answer, delta=limit, msg=f"{column} in {row}")
        for column in expected[-1] if exact < len(expected) else ():
            ours, theirs = (
                np.array([row[column] for row in rows[exact:] if column in row])
                for rows in (found, expected)
            )
            error = theirs.std() * np.sqrt(2 / len(theirs))
            limit = STANDARD_ERRORS * error + LAST_DIGIT * abs(theirs.mean())
            self.assertAlmostEqual(ours.mean(), theirs.mean(), delta=limit, msg=f"mean {column}")

    def check(self, script, exact):
        path = Path(os.environ["LAMMPS_EXAMPLES"], script)
        shutil.copytree(path.parent, self.folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        self.folder.chmod(0o700)
        found = self.run_input("--precision", "double", path.name).stdout
        lammps = [*shlex.split(os.environ["LAMMPS"]), "-in", path.name]
        expected = subprocess.check_output(lammps, cwd=self.folder, text=True)
        self.compare(rows_of(found), rows_of(expected), exact)


for script, exact in EXAMPLES.items():
    name = "test_" + script.split("/in.")[1].replace(".", "_")
    setattr(Examples, name, lambda self, script=script, exact=exact: self.check(script, exact))

if __name__ == "__main__":
    if not {"LAMMPS", "LAMMPS_EXAMPLES"} <= os.environ.keys():
        skip("LAMMPS or LAMMPS_EXAMPLES is not set")
    main()
