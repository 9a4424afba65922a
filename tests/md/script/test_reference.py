"""Whole cases against reference results that are not in the repository."""

import itertools
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from harness import DEVICE, YOKE, Case, find_shared, main, thermo_tables


def judge(case, precision, ranks):
    command = [os.environ["YOKE_MPIEXEC"], "-n", str(ranks)] if ranks > 1 else []
    command += [YOKE, "run", "--device", DEVICE, "--precision", precision]
    options = ["--run", shlex.join(command), "--limits", precision]
    return subprocess.run(
        [sys.executable, SHARED / "checks/md-cases", *options, case],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )


def cases():
    return [answer.parent for answer in sorted(SHARED.glob("md/*/expected.thermo"))]


class Cases(Case):
    def assert_pass(self, trials):
        self.assertTrue(trials)
        with ThreadPoolExecutor(max(1, os.cpu_count() // 4)) as pool:
            for trial, done in zip(trials, pool.map(judge, *zip(*trials))):
                with self.subTest(trial):
                    self.assertIn("1 passed, 0 failed", done.stdout, done.stderr)


class Quick(Cases):
    def test_each_case_in_one_way(self):
        ways = itertools.cycle([("double", 1), ("mixed", 2), ("double", 4), ("mixed", 1)])
        self.assert_pass([(case, *way) for case, way in zip(cases(), ways)])


class Whole(Cases):
    def test_each_case_in_every_way(self):
        self.assert_pass(list(itertools.product(cases(), ("double", "mixed"), (1, 4))))


class Nist(Case):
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
