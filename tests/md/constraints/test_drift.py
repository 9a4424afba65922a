"""Rigid water in NVE keeps its energy and its shape, in mixed precision.

`test_drift.py measure PATH_TO_LMP` prints the figures of LAMMPS.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import Case, main, thermo_tables
from molecules import TERMS, WATER, data_file

STEPS = 10000
SEEDS = "1234"
LAMMPS_DRIFT, LAMMPS_NOISE = 0.051, 0.099  # of 22 Jul 2025
DATA = data_file([WATER], 5, 3.107)
SCRIPT = f"""units real
atom_style full
read_data water.data
pair_style lj/cut/coul/long 7
pair_coeff * * 0 1
pair_coeff 1 1 0.1553 3.166
pair_modify shift yes table 0
kspace_style pppm 1e-5
neighbor 1.5 bin{TERMS}
fix hold all shake 1e-8 100 {STEPS} b 1 a 1
velocity all create 300 ${{seed}} loop all
fix move all nve
fix bath all temp/berendsen 300 300 20
timestep 1
run 1000
unfix bath
timestep 2
reset_timestep 0
thermo_style custom step etotal
thermo_modify format float %.12g
thermo 10
run {STEPS}
"""


def drift_and_noise(output):
    """In kcal/mol: the fitted line's change over the run, and the scatter about that line."""
    energies = np.array([row["TotEng"] for row in thermo_tables(output)[-1]])
    time = np.linspace(0, 1, len(energies))
    line = np.polyfit(time, energies, 1)
    return line[0], np.std(energies - np.polyval(line, time))


def over_seeds(outputs):
    """Root mean squares, since one run's drift is mostly a random walk."""
    return np.sqrt(np.mean(np.square([drift_and_noise(output) for output in outputs]), axis=0))


def measure(lammps):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "water.data").write_text(DATA)
        commands = [[lammps, "-var", "seed", seed] for seed in SEEDS]
        options = {"input": SCRIPT, "text": True, "cwd": folder}
        print(over_seeds(subprocess.check_output(command, **options) for command in commands))


class Drift(Case):
    def test_no_more_than_twice_that_of_lammps(self):
        self.write("water.data", DATA)
        self.write("in.test", SCRIPT)
        words = ["--precision", "mixed", "in.test", "-var", "seed"]
        outputs = [self.run_input(*words, seed).stdout for seed in SEEDS]
        drift, noise = over_seeds(outputs)
        print(f"drift {drift:.3f}, noise {noise:.3f}")
        self.assertLess(drift, 2 * LAMMPS_DRIFT)
        self.assertLess(noise, 2 * LAMMPS_NOISE)
        for kind, rest in (("Bond", 1), ("Angle", 109.47)):
            mean, spread = map(float, re.findall(rf"{kind}: +1 +(\S+) +(\S+)", outputs[0])[-1])
            self.assertEqual(mean, rest)
            self.assertLess(spread, 1e-9)


if __name__ == "__main__":
    measure(sys.argv[2]) if sys.argv[1:2] == ["measure"] else main()
