"""NIST's certified nonlinear regressions, whose data are not in the repository."""

import os
import shlex
import subprocess
import sys

from harness import DEVICE, YOKE, Case, find_shared, main


class Nist(Case):
    def test_both_starts_on_one_and_three_ranks(self):
        cases = sorted(SHARED.glob("fit/nist/*.dat"))
        self.assertTrue(cases)
        for launcher in ([], [os.environ["YOKE_MPIEXEC"], "-n", "3"]):
            command = shlex.join([*launcher, YOKE, "run", "--device", DEVICE])
            done = subprocess.run(
                [sys.executable, SHARED / "checks/fit-cases", "--run", command, *cases],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                check=False,
            )
            with self.subTest(command):
                self.assertIn(f"{len(cases)} passed, 0 failed", done.stdout, done.stderr)


if __name__ == "__main__":
    SHARED = find_shared("checks/fit-cases")
    main()
