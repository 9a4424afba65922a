"""musrfit's examples and answers, where the shared material is at hand."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
from harness import DEVICE, YOKE, Case, find_shared, main

SHARED = find_shared("fit/musr")
CASES = SHARED / "fit/musr"


class Reference(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(CASES, self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for folder in (self.folder, *filter(Path.is_dir, self.folder.iterdir())):
            folder.chmod(0o700)
        self.expected = json.loads((CASES / "expected.json").read_text())

    def results(self, name, *words):
        self.run_input(name, "-o", "out.h5", "--force", *words)
        with h5py.File(self.folder / "out.h5") as output:
            items = output["fit"].items()
            return {key: item[()] for key, item in items if isinstance(item, h5py.Dataset)}

    def check_objective(self, name):
        found, case = self.results(name, "--set", "mode=evaluate"), self.expected[name]
        self.assertEqual(found["ndf"].item(), case["ndf"])
        self.assertLess(abs(found["minimum"].item() / case["at_file_parameters"]["spec"] - 1), 1e-8)

    def check_fits(self, *names):
        command = [
            sys.executable,
            SHARED / "checks/fit-cases",
            "--run",
            f"{YOKE} run --device {DEVICE}",
        ]
        done = subprocess.run(
            [*command, *(CASES / name for name in names)],
            capture_output=True,
            text=True,
            check=False,
        )
        print(done.stdout)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


class Quick(Reference):
    def test_a_fit_of_each_type(self):
        self.check_fits("test-histo-ROOT-NPP.msr", "test-asy-MUD.msr", "extra-xy-db.msr")


class Objectives(Reference):
    def test_at_the_parameters_in_the_files(self):
        for name in self.expected:
            with self.subTest(name):
                self.check_objective(name)


class Fits(Reference):
    def test_all_examples(self):
        self.check_fits(*sorted(path.name for path in CASES.glob("*.msr")))


class Errors(Reference):
    def test_minos(self):
        for name, case in self.expected.items():
            answers = case.get("musrfit", {}).get("parameters", {})
            if not any("lower" in answer for answer in answers.values()):
                continue
            found = self.results(name)
            for k, parameter in enumerate(found["name"].astype(str)):
                for end in {"lower", "upper"} & answers.get(parameter, {}).keys():
                    with self.subTest(name, parameter=parameter, end=end):
                        self.assertLess(abs(found[end][k] / answers[parameter][end] - 1), 0.02)

    def test_large_inputs_recover_what_they_simulate(self):
        for path in sorted((self.folder / "no-data").glob("*.msr")):
            found = self.results(path, "--set", "mode=simulate", "--set", "quirks=off")
            free = found["state"] == b"free"
            pulls = ((found["value"] - found["true_value"]) / found["error"])[free]
            with self.subTest(path.name):
                self.assertGreater(free.mean(), 0.95)
                self.assertLess(np.abs(pulls).max(), 4.5)
                self.assertAlmostEqual(pulls.std(), 1, delta=0.35)


if __name__ == "__main__":
    main()
