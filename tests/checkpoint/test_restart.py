"""Stops at chosen points, restarts, and what a restart refuses."""

import shutil

import harness
import walking
from walking import RESTART, STOPPED


class Restarts(walking.Case):
    def test_checkpoints_change_nothing(self):
        done = self.run_job("--checkpoint-every", "0s")
        self.assertEqual(done.stderr.count("wrote job.h5.checkpoint"), 10 + 2)
        self.assert_complete()

    def test_goes_on_within_and_between_stages_on_any_ranks(self):
        done = self.run_job("--stop-after", 2, ranks=3, status=STOPPED)
        self.assertEqual(done.stderr.count("to continue, add --restart job.h5"), 1)
        self.assertEqual(self.read("run/status"), "stopped")
        self.assert_frames_reach_checkpoint()

        done = self.run_job(*RESTART, "--stop-after", 4, ranks=3, status=STOPPED)
        self.assertIn("rank 1 walks from step 2 with 0 cells", done.stdout)
        self.assertNotIn("along:", done.stderr)

        done = self.run_job("--restart", "job.h5.checkpoint", "--stop-after", 5, status=STOPPED)
        self.assertIn("rank 0 walks from step 6 with 12 cells", done.stdout)
        self.assertIn("along: 'naïve sums' from 3 ranks; counts -1 0 1", done.stderr)

        done = self.run_job(*RESTART, ranks=2)
        self.assertIn("odd: continuing", done.stderr)
        self.assertNotIn("walks", done.stdout)
        self.assert_complete()

    def test_takes_an_older_checkpoint_and_a_moved_folder(self):
        self.run_job("--stop-after", 3, status=STOPPED)
        shutil.copy(self.folder / "job.h5.checkpoint", self.folder / "early.checkpoint")
        self.run_job(*RESTART, "--stop-after", 9, status=STOPPED)
        files = list(self.folder.iterdir())
        self.folder /= "moved"
        self.folder.mkdir()
        for path in files:
            path.rename(self.folder / path.name)
        done = self.run_job("-o", "job.h5", "--restart", "early.checkpoint")
        self.assertIn("from step 3", done.stdout)
        self.assert_complete()
        self.assertIn("nothing is left to do", self.run_job(*RESTART).stderr)


class Refusals(walking.Case):
    def refuse(self, words, complaint, **options):
        self.assertIn(complaint, self.run_job(*words, status=2, **options).stderr)

    def test_names_what_differs_and_loses_nothing(self):
        self.write("map.txt", "north")
        same = ("--set", "map=map.txt", *RESTART)
        self.run_job(*same[:2], "--stop-after", 4, status=STOPPED)
        self.refuse((*same, "--set", "steps=11"), "walk.steps was 10, and is now 11", ranks=2)
        self.refuse((*same, "--precision", "double"), "--precision was not set")
        self.refuse(same, "'ground' is not as it was", env={"WALK_GROUND": "1"})
        self.refuse(("-o", "job.h5"), "continue it with --restart job.h5")
        self.refuse((), "job.h5 is unfinished; continue it with --restart job.h5")
        self.write("map.txt", "south")
        self.refuse(same, "map.txt (walk.map) was a file of 5 bytes")
        self.write("job.yaml", "stages: [{use: walk}]")
        self.refuse(same, "was walk [along (tally)], odd (tally), last (tally), and is now walk")

        self.write("job.yaml", walking.JOB)
        self.write("atlas.txt", "north")
        self.run_job(*RESTART, "--set", "map=atlas.txt", "--set", "diary=map.txt")
        self.assert_complete()

    def test_refuses_a_damaged_or_foreign_checkpoint(self):
        self.refuse(RESTART, "there is no checkpoint job.h5.checkpoint")
        self.run_job("--stop-after", 4, status=STOPPED)
        self.run_job("--stop-after", 4, "-o", "other.h5", status=STOPPED)
        checkpoint = self.folder / "job.h5.checkpoint"
        whole = checkpoint.read_bytes()
        cells = walking.walk(4)[-1].tobytes()
        foreign = (self.folder / "other.h5.checkpoint").read_bytes()
        for damaged in whole[:-1], whole.replace(cells, cells[::-1]), foreign:
            checkpoint.write_bytes(damaged)
            self.refuse(RESTART, "job.h5")
        checkpoint.write_bytes(whole)
        for path in self.folder.glob("other.h5*"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        self.run_job(*RESTART)
        self.assert_complete()

    def test_refuses_what_would_lose_state(self):
        self.write("job.yaml", walking.JOB.replace("tally, name: along", "forgetful, name: along"))
        self.refuse(("--time-limit", "1-0"), "no checkpoint can be taken while along runs")
        self.assertEqual(self.files(), ["job.yaml"])

        self.write("job.yaml", walking.JOB.replace("of: walk/odd", "of: walk/odd, late: true"))
        self.run_job("--stop-after", 11, status=STOPPED)
        self.refuse(RESTART, "lacks walk/odd, since odd does not find it in `create`")

    def test_refuses_bad_times(self):
        self.refuse(("--checkpoint-every", "soon"), "takes a time such as 90s")
        self.refuse(("--stop-after", "0"), "a whole number from 1 on")


class Failures(walking.Case):
    def test_a_failed_rank_leaves_the_last_checkpoint(self):
        done = self.run_job("--checkpoint-every", "0s", mishap="fail 3 1", ranks=2, status=1)
        self.assertIn("walk has stumbled", done.stderr)
        self.assertNotEqual(self.read("run/status"), "complete")
        done = self.run_job(
            *RESTART, "--checkpoint-every", "0s", mishap="fail-to-save 6 1", ranks=2, status=1
        )
        self.assertIn("walk cannot save", done.stderr)
        self.assertNotEqual(self.read("run/status"), "complete")
        self.assertEqual(self.saved_step(), 5)
        self.run_job(*RESTART)
        self.assert_complete()

    def test_lack_of_memory_names_the_request_and_the_holders(self):
        lenient = {"ASAN_OPTIONS": "allocator_may_return_null=1"}
        done = self.run_job(mishap="hoard 2 0", env=lenient, status=1)
        self.assertRegex(done.stderr, r"of device memory for the buffer 'walk/hoard'")
        self.assertRegex(done.stderr, r"walk holds .* in '(cell|odd|odd_count)'")
        self.assertEqual(self.read("run/status"), "failed")


if __name__ == "__main__":
    harness.main()
