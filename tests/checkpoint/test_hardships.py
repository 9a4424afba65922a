"""A real job meets a full disk, an unwritable folder and damaged files."""

import os
import random
import shutil
import subprocess

import harness
import survivors
from walking import STOPPED

EVERY = ("--checkpoint-every", "0")
# Without this, no folder is unwritable for root.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


class Hardship(survivors.Case):
    def stop_after(self, points):
        self.finish(self.start("--stop-after", str(points)), STOPPED)
        self.secured += 1

    def assert_fails(self, job, complaint):
        self.await_end(job, [])
        self.assertIn(job.returncode, (1, 2), self.messages())
        self.assertRegex(self.messages(), complaint)
        self.assertNotEqual(self.status(), "complete")
        self.assert_nothing_lost()

    def assert_recovers(self):
        self.finish(self.start())
        self.assert_complete()

    def mount(self, folder):
        """Make the folder a small file system, where that is allowed."""
        folder.mkdir()
        command = ["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", folder]
        is_mounted = subprocess.run(command, capture_output=True, check=False).returncode == 0
        if is_mounted:
            self.addCleanup(subprocess.run, ["umount", "--lazy", folder], check=True)
        return is_mounted

    def run_short_of_room(self, ranks, rooms):
        is_mounted = self.mount(self.folder / f"liquid-{ranks}")
        if not is_mounted and ranks > 1:
            self.skipTest("cannot mount, and a limit on files would hit MPI's shared memory")
        self.prepare("liquid", ranks)
        self.stop_after(500)
        ballast = self.work / "ballast"
        for room in rooms:
            if is_mounted:
                ballast.write_bytes(bytes(shutil.disk_usage(self.work).free - room))
            limit = [] if is_mounted else ["prlimit", f"--fsize={room % 65536}"]
            self.assert_fails(self.start(*EVERY, prefix=limit), "No space left|File too large")
            ballast.unlink(missing_ok=True)
        self.assert_recovers()


class Short(Hardship):
    def test_full_disk(self):
        self.run_short_of_room(1, [600_000])

    def test_unwritable_folder_and_truncated_checkpoint(self):
        self.prepare("liquid")
        self.addCleanup(self.work.chmod, 0o700)
        job = self.start(*EVERY, prefix=AS_A_USER)
        self.await_checkpoint(job)
        self.work.chmod(0o500)
        self.assert_fails(job, "Permission denied")
        self.assert_fails(self.start(prefix=AS_A_USER), "Permission denied")
        self.work.chmod(0o700)

        whole = self.checkpoint.read_bytes()
        self.checkpoint.write_bytes(whole[: len(whole) // 2])
        self.finish(self.start(), 2)
        self.assertIn("out.h5.checkpoint", self.messages())
        self.checkpoint.write_bytes(whole)
        self.assert_recovers()


class Long(Hardship):
    def test_disks_of_many_sizes(self):
        rooms = [0, *random.Random(1).sample(range(2_000_000), 7)]
        for ranks in 1, 2:
            self.run_short_of_room(ranks, rooms)

    def test_limit_on_files(self):
        self.prepare("liquid")
        self.stop_after(500)
        for size in 1000, 30_000, 100_000, 400_000:
            self.assert_fails(self.start(prefix=["prlimit", f"--fsize={size}"]), "File too large")
        self.assert_recovers()

    def test_corrupt_kernel_cache(self):
        self.prepare("liquid", 2)
        cache = {"YOKE_CACHE": str(self.folder / "cache")}
        self.finish(self.start("--stop-after", "500", env=cache), STOPPED)
        entries = sorted((self.folder / "cache").iterdir())
        self.assertGreater(len(entries), 2)
        for index, entry in enumerate(entries):
            whole = entry.read_bytes()
            entry.write_bytes([b"", whole[:-1], whole[:99] + whole[:98:-1]][index % 3])
        self.finish(self.start(env=cache))
        self.assert_complete()


if __name__ == "__main__":
    harness.main()
