"""The reference cases of the shared folder."""

import os
import shlex
import shutil
import subprocess
import sys

from harness import DEVICE, YOKE, Case, find_shared, main, thermo_tables


class Reference(Case):
    def test_forces_and_thermo_rows(self):
        cases = [SHARED / "md/lj_nve", SHARED / "md/lj_triclinic"]
        for precision in ("double", "mixed"):
            for ranks in (1, 2, 4):
                command = [os.environ["YOKE_MPIEXEC"], "-n", str(ranks)] if ranks > 1 else []
                command += [YOKE, "run", "--device", DEVICE, "--precision", precision]
                options = ["--run", shlex.join(command), "--limits", precision]
                done = subprocess.run(
                    [sys.executable, SHARED / "checks/md-cases", *options, *cases],
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    text=True,
                    check=False,
                )
                with self.subTest(precision=precision, ranks=ranks):
                    self.assertIn("2 passed, 0 failed", done.stdout, done.stderr)

    def test_nist_digits(self):
        shutil.copytree(SHARED / "md/nist_lj", self.folder / "nist", copy_function=shutil.copyfile)
        lines = (self.folder / "nist/expected.txt").read_text().splitlines()[1:]
        self.assertEqual(len(lines), 9)
        for precision in ("double", "mixed"):
            for index, (configuration, cutoff, *values) in enumerate(map(str.split, lines)):
                flags = ["--precision", precision, "--set", "directory=nist", "nist/in.lmp"]
                flags += ["-var", "cfg", configuration, "-var", "rc", cutoff, "-log", "none"]
                done = self.run_input(*flags, ranks=(1, 2, 4)[index % 3])
                ((row,),) = thermo_tables(done.stdout)
                for column, published in zip(("v_upair", "v_wpair", "v_ulrc"), values):
                    with self.subTest(precision=precision, case=lines[index][:5], column=column):
                        if published != "nan":
                            self.assertEqual(f"{row[column]:.4e}", f"{float(published):.4e}")


if __name__ == "__main__":
    SHARED = find_shared("checks/md-cases")
    main()
