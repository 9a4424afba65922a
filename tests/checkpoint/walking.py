"""A job of the test plugins, with its results worked out here."""

import os
import subprocess

import h5py
import harness
import numpy as np

STOPPED = 75
PLUGINS = {"YOKE_PLUGIN_PATH": str(harness.BUILD / "tests/checkpoint/plugins")}
JOB = """
    stages:
      - use: walk
        each: [{use: tally, name: along, of: walk/cell, every: 3}]
      - {use: tally, name: odd, of: walk/odd}
      - {use: tally, name: last, of: walk/cell}
"""
RESTART = ("--restart", "job.h5")


def walk(steps, count=12):
    cells, frames = np.arange(count), []
    for step in range(1, steps + 1):
        cells = (cells * 48271 + step) % 2147483647
        frames.append(cells)
    return np.array(frames)


class Case(harness.Case):
    def setUp(self):
        super().setUp()
        self.write("job.yaml", JOB)

    def run_job(self, *words, mishap=None, env=None, **options):
        env = {**PLUGINS, **({"WALK_MISHAP": mishap} if mishap else {}), **(env or {})}
        return self.run_input("job.yaml", *words, env=env, **options)

    def start_job(self, *words, ranks=1, env=None):
        launcher = [os.environ["YOKE_MPIEXEC"], "-n", str(ranks)] if ranks > 1 else []
        job = subprocess.Popen(
            [*launcher, harness.YOKE, "run", "--device", harness.DEVICE, "job.yaml", *words],
            cwd=self.folder,
            env={**os.environ, **PLUGINS, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(job.communicate)
        self.addCleanup(job.kill)
        return job

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def read(self, path, file="job.h5"):
        with h5py.File(self.folder / file) as output:
            value = output[path][()]
        return value.decode() if isinstance(value, bytes) else value

    def saved_step(self):
        return self.read("state/walk/step", "job.h5.checkpoint")[0]

    def assert_frames_reach_checkpoint(self):
        step = self.saved_step()
        np.testing.assert_array_equal(self.read("walk/frames")[:step], walk(step))

    def assert_complete(self, steps=10):
        frames = walk(steps)
        np.testing.assert_array_equal(self.read("walk/frames"), frames)
        self.assertEqual(self.read("along/sum"), frames[2::3].sum())
        self.assertEqual(self.read("odd/sum"), frames[-1][frames[-1] % 2 == 1].sum())
        self.assertEqual(self.read("last/sum"), frames[-1].sum())
        self.assertEqual(self.read("run/status"), "complete")
        self.assertEqual([name for name in self.files() if ".h5" in name], ["job.h5"])
