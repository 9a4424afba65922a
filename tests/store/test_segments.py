"""The output of `sample.c` through checkpoints, kills and full disks, as plain h5py sees it."""

import os
import random
import shutil
import signal
import subprocess
import time

import h5py
import harness
import numpy as np

SAMPLE = harness.BUILD / "tests/store/store_sample"
OUTPUT = "50% out.h5"
STOPPED, KILLED = 75, -signal.SIGKILL
STREAM, COLLECTIVE = 1, 2
COUNTING = ["frames", "100%/stream", "steps", "late", "array"]


def committed(dataset):
    """The rule of docs/output.md."""
    return dataset[: dataset.attrs["committed"]]


def contents(path):
    """All that a reader can tell of a file, but for how it was written."""
    found = {}

    def describe(name, item):
        about = {key: np.asarray(value).tolist() for key, value in item.attrs.items()}
        if isinstance(item, h5py.Dataset):
            layout = item.dtype, item.maxshape, item.chunks, item.compression, item.is_virtual
            values = item[()]
            found[name] = about, layout, values.tobytes() if item.chunks else repr(values)
        else:
            found[name] = about, {key: item[key] == item.file["job/steps"] for key in item}

    with h5py.File(path) as file:
        describe("/", file)
        file.visititems(describe)
    del found["run/writing"]
    return found


class Sample(harness.Case):
    def command(self, output=OUTPUT, **settings):
        return [output, *(f"{key}={value}" for key, value in settings.items())]

    def sample(self, output=OUTPUT, ranks=1, status=0, **settings):
        words = self.command(output, **settings)
        return self.yoke(*words, program=SAMPLE, ranks=ranks, status=status)

    def reference(self, **settings):
        self.sample("reference.h5", **settings)
        found = contents(self.folder / "reference.h5")
        (self.folder / "reference.h5").unlink()
        return found

    def assert_clean_end(self, reference):
        self.assertEqual(os.listdir(self.folder), [OUTPUT])
        self.assertTrue(contents(self.folder / OUTPUT) == reference)

    def read(self):
        """The status and the number of committed frames. Whatever is committed must be right."""
        with h5py.File(self.folder / OUTPUT, locking=False) as file:
            for name in filter(file.get("job", {}).__contains__, COUNTING):
                values = committed(file["job"][name]).ravel()
                np.testing.assert_array_equal(values, np.arange(len(values)), name)
            frames = file["job/frames"].attrs["committed"] if "job/frames" in file else 0
            return file["run/status"].asstr()[()], frames

    def saved_frames(self):
        state = self.folder / f"{OUTPUT}.state"
        if not state.exists():
            return 0
        with h5py.File(state) as file:
            return file["numbers"][2]


class Restarts(Sample):
    def test_any_ranks_continue_and_leave_the_file_of_a_plain_run(self):
        reference = self.reference(frames=14)
        self.sample(ranks=3, frames=14, every=2, stop=3, status=STOPPED)
        self.assertEqual(self.read(), ("stopped", 3))
        first = self.folder / f"{OUTPUT}.segments/1.h5"
        sealed = first.read_bytes()
        same = self.sample(ranks=3, frames=14, every=2, stop=7, status=STOPPED).stdout
        for line in ["0 has 0 rows", "1 has 21 rows from 0 and 9 letters", "2 has 43 rows from 21"]:
            self.assertIn(line, same)
        self.assertEqual(self.read(), ("stopped", 7))
        self.assertEqual(first.read_bytes(), sealed)
        other = self.sample(ranks=2, frames=14, every=5).stdout
        for line in ["0 has 32 rows from 0", "1 has 32 rows from 32"]:
            self.assertIn(line, other)
        self.assert_clean_end(reference)
        with h5py.File(self.folder / OUTPUT) as file:
            job = file["job"]
            self.assertEqual([job["no_names"].shape, job.attrs["no_numbers"].shape], [(0,), (0,)])
            self.assertEqual(job.attrs["last"].shape, ())

    def test_frames_are_committed_while_the_run_goes_on(self):
        for every in 100, 4:
            words = [SAMPLE, *self.command(every=every, wait=7)]
            with subprocess.Popen(words, cwd=self.folder, stdin=subprocess.PIPE) as job:
                seen, deadline = None, time.monotonic() + 60
                while seen != ("running", 7) and time.monotonic() < deadline:
                    time.sleep(0.1)
                    try:
                        seen = self.read()
                    except (OSError, KeyError, RuntimeError):  # not there yet, or in a flush
                        pass
                refusal = self.sample(force=1, status=2).stderr
                job.kill()
            self.assertIn("is being written", refusal)
            self.assertEqual((seen, self.read()), (("running", 7),) * 2)
            (self.folder / OUTPUT).unlink()

    def test_what_does_not_belong_to_the_checkpoint_is_refused(self):
        output, state = self.folder / OUTPUT, self.folder / f"{OUTPUT}.state"
        self.sample(every=2, stop=4, status=STOPPED)
        earlier = state.read_bytes()
        state.unlink()
        output.unlink()
        self.assertIn("segments of an unfinished run", self.sample(status=2).stderr)
        self.sample(every=2, stop=4, force=1, status=STOPPED)
        self.assertIn("another type or shape", self.sample(rows=7, status=1).stderr)
        state.write_bytes(earlier)
        self.assertIn("by another run", self.sample(status=2).stderr)
        os.truncate(self.folder / f"{OUTPUT}.segments/2.h5", 5000)
        self.assertIn("segments/2.h5", self.sample(status=2).stderr)
        output.write_text("somebody's notes")
        self.assertIn("move it away", self.sample(status=2).stderr)


class Faults(Sample):
    """From a stop at the second frame on: two more checkpoints, and the merge."""

    SETTINGS = (("frames", 7), ("every", 2), ("rows", 500))

    def choose(self, count):
        return [count - 3, *random.Random(1).sample(range(1, count), 2)]

    def try_faults(self, fault, status, **more):
        settings = dict(self.SETTINGS, **more)
        reference = self.reference(**settings)

        def start():
            shutil.rmtree(self.folder)
            self.folder.mkdir()
            self.sample(stop=2, status=STOPPED, **settings)

        start()
        counts = self.sample(count=1, **settings).stdout.split()[-2:]
        for moment in self.choose(int(counts[fault == "full"])):
            with self.subTest(fault=fault, moment=moment):
                start()
                words = [SAMPLE, *self.command(**settings, **{fault: moment})]
                done = subprocess.run(words, cwd=self.folder, capture_output=True, check=False)
                if done.returncode:  # the writer's batches, and so the counts, vary a little
                    self.check_remains(done, status)
                    self.sample(**settings)
                self.assert_clean_end(reference)

    def check_remains(self, done, status):
        self.assertEqual(done.returncode, status, done.stderr)
        said, frames = self.read()
        self.assertGreaterEqual(frames, max(2, self.saved_frames()))
        if said == "complete":
            self.assertEqual((status, frames), (KILLED, 7))
        if status != KILLED:
            self.assertIn(b"No space left", done.stderr)

    def test_a_kill_loses_nothing(self):
        self.try_faults("die", KILLED)

    def test_a_full_disk_loses_nothing(self):
        self.try_faults("full", 1)


class EveryFault(Faults):
    def choose(self, count):
        return range(1, count + 1)


class Writing(Sample):
    def test_compression_changes_no_value(self):
        plain = self.reference(rows=9000)
        packed = self.reference(rows=9000, compress=1)
        self.assertEqual(plain.keys(), packed.keys())
        for name in "job/frames", "job/100%/stream", "job/array":
            self.assertTrue(packed[name][::2] == plain[name][::2], name)
            self.assertEqual((plain[name][1][3], packed[name][1][3]), (None, "gzip"))
        self.sample(rows=9000, compress=1, every=3, stop=7, status=STOPPED)
        self.assertEqual(self.read(), ("stopped", 7))
        self.sample(rows=9000, compress=1, every=3)
        self.assert_clean_end(packed)
        self.assertLess((self.folder / OUTPUT).stat().st_size, len(plain["job/frames"][2]) / 4)

    def test_collective_writes_give_the_same_file(self):
        words = [SAMPLE, *self.command(frames=0, writing=COLLECTIVE)]
        probe = subprocess.run(words, cwd=self.folder, capture_output=True, check=False)
        if b"need a parallel HDF5" in probe.stderr:
            self.skipTest("built with a serial HDF5")
        for compress, every in (0, 100), (1, 100), (0, 3), (1, 3):
            with self.subTest(compress=compress, every=every):
                settings = {"ranks": 3, "rows": 50001, "frames": 7, "compress": compress}
                streamed = self.reference(writing=STREAM, **settings)
                self.sample(writing=COLLECTIVE, every=every, force=1, **settings)
                self.assert_clean_end(streamed)
                self.assertEqual(self.read(), ("complete", 7))
                with h5py.File(self.folder / OUTPUT) as file:
                    self.assertEqual(file["run/writing"][()], b"collective")


if __name__ == "__main__":
    harness.main()
