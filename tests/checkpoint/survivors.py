"""Real jobs to be interrupted, and what must hold of their files afterwards."""

import os
import subprocess
import time
from pathlib import Path
from signal import SIGKILL, SIGSTOP

import h5py
import harness
import numpy as np

PATIENCE = 10  # seconds for which anything may hang
LIQUID = """
    lattice fcc 0.8442
    region cube block 0 4 0 4 0 4
    create_box 1 cube
    create_atoms 1 box
    mass 1 1.0
    velocity all create 1.5 7 loop geom
    pair_style lj/cut 2.5
    pair_coeff 1 1 1.0 1.0
    fix bath all nvt temp 1.5 1.0 0.5
    dump atoms all custom 50 liquid.dump id x y z
    thermo 50
    variable round loop 3
    label again
    run 400
    next round
    jump SELF again
"""
JOBS = {
    "liquid": """
        stages:
          - {use: md, script: in.liquid, trajectory: 20, each: [{use: msd, every: 10}]}
          - use: fit
            columns: {t: msd/time, y: msd/value}
            y: y
            model: 6*D*t + c
            parameters: {D: 0.1, c: 0}
    """,
    "tracks": """
        stages:
          - use: straw-sim
            collisions: 20000
            batch: 100
            each:
              - use: track
                method: triplet
                chunk_hits: 10000
                each: [{use: histogram, buffer: track/pt, range: [0, 2], bins: 20}]
    """,
    "fits": """
        stages:
          - {use: spots, count: 100000, side: 5}
          - use: fit
            mode: batch
            chunk: 500
            columns: {image: spots/image}
            y: image
            model: height * exp(-((ix - x0)^2 + (iy - y0)^2) / (2 * width^2)) + offset
            parameters:
              {height: data_max, x0: ix_centroid, y0: iy_centroid, width: 1, offset: data_min}
    """,
}


def read_all(path):
    """Every dataset of a file, but for the records of how it was made."""
    found = {}

    def visit(name, item):
        if isinstance(item, h5py.Dataset) and not name.startswith(
            ("run/", "timing/", "fit/seconds")
        ):
            found[name] = np.asarray(item[()])

    with h5py.File(path) as file:
        file.visititems(visit)
    return found


def children(pid):
    """Those of its first thread, which starts all that yoke or a launcher starts."""
    return map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())


def freeze(pid):
    """Stop a process and its descendants, so that none can start another, and list them."""
    try:
        os.kill(pid, SIGSTOP)
        below = children(pid)
    except (ProcessLookupError, FileNotFoundError):
        return []
    return [pid, *(descendant for child in below for descendant in freeze(child))]


def signal_all(pids, number):
    for pid in pids:
        try:
            os.kill(pid, number)
        except ProcessLookupError:
            continue


def is_alive(pid):
    """A zombie is not, once its last thread has let go of its files."""
    try:
        state = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
        return state != "Z" or len(os.listdir(f"/proc/{pid}/task")) > 1
    except (ProcessLookupError, FileNotFoundError):
        return False


class Case(harness.Case):
    """The job runs in `work`, and is held against its own uninterrupted run."""

    def prepare(self, name, ranks=1):
        self.ranks, self.secured = ranks, 0
        self.work = self.folder / f"{name}-{ranks}"
        self.work.mkdir(exist_ok=True)
        self.job = self.write(f"{name}.yaml", JOBS[name])
        self.write("in.liquid", LIQUID)
        self.output, self.checkpoint = self.work / "out.h5", self.work / "out.h5.checkpoint"
        self.finish(self.start())
        self.reference = read_all(self.output)
        self.texts = {path.name: path.read_bytes() for path in self.work.glob("*.dump")}
        self.clear()

    def clear(self):
        for path in self.work.iterdir():
            path.unlink()
        self.secured = 0

    def start(self, *words, prefix=(), env=None):
        """Start the job, or continue it if it has a checkpoint, as a job script would."""
        launcher = [os.environ["YOKE_MPIEXEC"], "-n", str(self.ranks)] if self.ranks > 1 else []
        onset = ["--restart", "out.h5"] if self.checkpoint.exists() else ["--force"]
        command = [harness.YOKE, "run", self.job, "--device", harness.DEVICE, "-o", "out.h5"]
        # What a killed launcher or compiler leaves behind goes with the test's folder.
        scratch = dict.fromkeys(["TMPDIR", "OMPI_MCA_btl_vader_backing_directory"], self.folder)
        with open(self.folder / "stderr", "w") as log:
            job = subprocess.Popen(
                [*prefix, *launcher, *command, *onset, *words],
                cwd=self.work,
                env={**os.environ, "OMP_NUM_THREADS": "1", **scratch, **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
            )
        self.addCleanup(lambda: job.poll() is None and signal_all(freeze(job.pid), SIGKILL))
        return job

    def messages(self):
        return (self.folder / "stderr").read_text()

    def finish(self, job, status=0):
        self.assertEqual(job.wait(300), status, self.messages())

    def await_end(self, job, pids, cause=""):
        """A job that still writes checkpoints does not hang."""
        said = None
        while job.poll() is None or any(map(is_alive, pids)):
            if said != self.messages():
                said, deadline = self.messages(), time.monotonic() + PATIENCE
            self.assertLess(time.monotonic(), deadline, f"the job hangs: {cause}\n{said}")
            time.sleep(0.02)

    def await_checkpoint(self, job):
        while job.poll() is None and "out.h5.checkpoint in" not in self.messages():
            time.sleep(0.01)

    def status(self):
        """None for an output that cannot be read, as one may be before the first checkpoint."""
        try:
            with h5py.File(self.output) as output:
                return output["run/status"][()].decode()
        except (OSError, KeyError, RuntimeError):
            return None

    def assert_as_reference(self):
        found = read_all(self.output)
        self.assertEqual(found.keys(), self.reference.keys())
        for name, values in self.reference.items():
            np.testing.assert_array_equal(found[name], values, name)
        for name, text in self.texts.items():
            self.assertEqual((self.work / name).read_bytes(), text, name)

    def assert_complete(self):
        self.assertEqual(self.status(), "complete")
        self.assert_as_reference()
        # A run that is killed before its first results keeps the output that it was to replace.
        files = set(self.work.glob("out.h5*")) - set(self.work.glob("out.h5.replaced-*"))
        self.assertEqual(files, {self.output})

    def assert_nothing_lost(self):
        """After a run that has not ended well. Every checkpoint seals one more segment."""
        if self.status() == "complete":
            return self.assert_as_reference()
        announced = self.secured + self.messages().count("out.h5.checkpoint in")
        if not announced and not self.checkpoint.exists():
            return None
        self.secured = read_all(self.checkpoint)["bookmark/segments"][0]
        self.assertIn(self.secured - announced, (0, 1), self.messages())
        self.assertIn(self.status(), ("running", "stopped", "failed"))
        for name, values in read_all(self.output).items():
            whole = self.reference[name]
            np.testing.assert_array_equal(
                values, whole[: len(values)] if whole.ndim else whole, name
            )
        return None
