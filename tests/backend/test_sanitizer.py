"""Runs every shipped plugin under NVIDIA's compute-sanitizer, with each of three tools."""

import os
import shutil
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import SOURCE, YOKE, Case, main

TRACKS = "inputs/momentum-peak.yaml --set straw-sim.collisions=400"
JOBS = [
    "tests/md/every_kernel/in.kernels",
    "tests/backend/every_fit.yaml",
    TRACKS,
    TRACKS + " --set track.method=triplet",
    "tests/backend/quality.yaml",
    "inputs/precession.msr --set mode=simulate",
    "inputs/fit-batch.yaml --set spots.count=500",
    "inputs/in.water -var steps 20",
    "inputs/in.silicon -var cells 3 -var steps 25",
    "inputs/in.melt -var cells 6 -var steps 40 --reproducible --set ghost_images=true",
    "inputs/diffusion.yaml",
]


@unittest.skipUnless(shutil.which("compute-sanitizer"), "there is no compute-sanitizer")
class Sanitizer(Case):
    def examine(self, tool, number):
        words = ["compute-sanitizer", "--tool", tool, "--error-exitcode", "9", "--print-limit", "3"]
        words += [YOKE, "run", *JOBS[number].split(), "--device", "cuda", "-o", f"{number}.h5"]
        env = os.environ | {"LAMMPS_POTENTIALS": "inputs:tests/md/every_kernel"}
        return subprocess.run(
            words, cwd=self.folder, env=env, capture_output=True, text=True, check=False
        )

    def assert_clean(self, tool):
        for folder in "inputs", "tests":
            shutil.copytree(SOURCE / folder, self.folder / folder)
        with ThreadPoolExecutor(4) as pool:
            results = pool.map(lambda number: self.examine(tool, number), range(len(JOBS)))
            for job, done in zip(JOBS, results):
                with self.subTest(job):
                    said = [line for line in done.stdout.splitlines() if line.startswith("=====")]
                    self.assertEqual(done.returncode, 0, "\n".join(said) + done.stderr[-500:])
                    self.assertRegex(said[-1], r"SUMMARY: 0 ")

    def test_memcheck(self):
        self.assert_clean("memcheck")

    def test_racecheck(self):
        self.assert_clean("racecheck")

    def test_initcheck(self):
        self.assert_clean("initcheck")


if __name__ == "__main__":
    main()
