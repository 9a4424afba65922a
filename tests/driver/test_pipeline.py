"""The life of a job's stages, what they find of each other, and what a run leaves behind."""

import importlib.util
import unittest

import driving
import harness

FAMILY = """
    stages:
      - use: counter
        steps: 6
        each:
          - {use: watcher, name: two, every: 2}
          - {use: watcher, name: three, every: 3}
      - {use: follower, name: last, buffer: counter/square}
    """

LIFE = """\
counter create
two create on counter
three create on counter
last create on counter
counter run
two 0 0
three 0 0
two 2 4
three 3 9
two 4 16
two 6 36
three 6 36
two finish
three finish
counter finish
last 0 36
last finish
counter destroy
"""


class Stages(driving.Case):
    def test_life_cycle(self):
        for ranks in (1, 3):
            self.assertEqual(self.run_job(FAMILY, ranks=ranks).stdout, LIFE)

    def test_the_nearest_ancestor_wins_over_a_later_stage(self):
        done = self.run_job("""
            stages:
              - use: counter
                steps: 0
                each:
                  - {use: counter, name: inner, steps: 1, each: [{use: watcher, name: deep}]}
                  - {use: watcher}
              - {use: follower, name: last, buffer: inner/square}
            """)
        for line in ("deep create on inner", "watcher create on counter", "last create on inner"):
            self.assertIn(line, done.stdout)
        self.assertIn("inner run\ndeep 0 0\ndeep 1 1\nwatcher 0 0\ndeep finish\n", done.stdout)

    def test_a_child_that_never_ran_is_pointed_out(self):
        done = self.run_job("stages: [{use: echo, each: [{use: echo, name: idle}]}]", ranks=2)
        self.assert_says(done, "idle: never ran")

    def test_only_declared_buffers_and_interfaces_are_found(self):
        parent = "{use: counter, steps: 1, each: [%s]}, {use: counter, name: later, steps: 1}"
        cases = {
            "{use: watcher}": "put it under `each`",
            "{use: echo, each: [{use: watcher}]}": "reads 'square', which echo does not write",
            parent % "{use: watcher, buffer: promised}": "not among what watcher reads",
            parent % "{use: watcher, buffer: counter/secret}": "not among what counter writes",
            parent % "{use: watcher, buffer: counter/promised}": "has not been made",
            parent % "{use: watcher, buffer: later/square}": "no stage that comes before",
            parent % "{use: watcher, version: 3}": "'counter' in version 3",
        }
        for stages, message in cases.items():
            with self.subTest(stages):
                self.assertIn(message, self.run_job(f"stages: [{stages}]", status=2).stderr)
        self.assertEqual(self.outputs(), [])

    def test_every_phase_is_timed(self):
        self.assert_says(self.run_job(FAMILY, ranks=2), "start-up")
        report = self.yoke("report", "job.h5").stdout
        for region in ("start-up", "load plugins", "open device", "open output"):
            self.assertRegex(report, rf"\n  {region} +1 ")
        self.assertRegex(report, r"\n  counter .*\n    create +1 .*\n    run +1 .*\n      two +4 ")


class Failures(driving.Case):
    def test_one_rank_fails_while_the_others_wait(self):
        for phase in ("create", "run", "finish"):
            with self.subTest(phase):
                job = f"stages: [{{use: failer, phase: {phase}, rank: 1}}]"
                self.assert_says(self.run_job(job, ranks=3, status=1), "gave up", "rank 1", phase)

    def test_a_failing_child_ends_the_job_in_order(self):
        job = "stages: [{use: counter, steps: 9, each: [{use: failer, phase: run}]}, {use: echo}]"
        for ranks in (1, 2):
            done = self.run_job(job, ranks=ranks, status=1)
            self.assert_says(done, "gave up in run")
            self.assertEqual(done.stdout, "counter create\ncounter run\ncounter destroy\n")
        self.assertIn("failed", self.yoke("report", "job.h5").stdout)

    def test_a_failure_without_a_message_names_the_stage(self):
        done = self.run_job("stages: [{use: failer, phase: finish, silent: yes}]", status=1)
        self.assert_says(done, "failer failed in `finish`")


class Check(driving.Case):
    def check(self, text, *words, **options):
        self.write("job.yaml", text)
        done = self.yoke("check", "job.yaml", *words, **options)
        self.assertEqual(self.outputs(), [])
        return done

    def test_stages_are_created_but_not_run(self):
        done = self.check(FAMILY, "--device", harness.DEVICE, ranks=2)
        self.assertIn("last create", done.stdout)
        self.assertNotIn("counter run", done.stdout)
        self.assertEqual(done.stdout.count("job.yaml is valid"), 1)

    def test_kernels_are_compiled(self):
        job = "stages: [{use: squares, broken: yes}]"
        done = self.check(job, "--device", harness.DEVICE, status=1)
        self.assertIn("broken on request", done.stderr)

    def test_a_target_of_no_vendor_is_refused(self):
        done = self.check("stages: [{use: squares}]", "--target", "mi250", status=2)
        self.assertIn("unknown target 'mi250'", done.stderr)

    def test_kernels_are_compiled_for_an_absent_card(self):
        if not (harness.BUILD / "lib/yoke/backends/cuda.so").exists():
            self.skipTest("built without CUDA")
        self.assertIn("sm_90", self.check("stages: [{use: squares}]", "--target", "sm_90").stdout)
        done = self.check("stages: [{use: squares, broken: yes}]", "--target", "sm_90", status=1)
        self.assertIn("broken on request", done.stderr)


@unittest.skipUnless(importlib.util.find_spec("h5py"), "h5py is not installed")
class Record(driving.Case):
    def test_the_file_tells_how_it_was_made(self):
        import h5py

        job = "stages: [{use: squares, count: 4}, {use: echo, input: in.a, table: {k: [v]}}]"
        self.write("in.a", "the text\nof an input\n")
        self.run_job(job, "--set", "title=it's so", ranks=2)
        expected = {
            "status": "complete",
            "ranks": "2",
            "device": harness.DEVICE,
            "inputs/job.yaml": job,
            "inputs/echo/input": "the text\nof an input\n",
            "options/squares/count": "4",
            "options/echo/cutoff": "2.5",
            "options/echo/table": '{"k": ["v"]}',
        }
        with h5py.File(self.folder / "job.h5") as file:
            run = file["run"]
            self.assertEqual(list(file["squares/value"]), [0, 1, 4, 9])
            self.assertEqual({name: run[name].asstr()[()] for name in expected}, expected)
            self.assertIn(r"job.yaml --set 'title=it'\''s so'", run["command"].asstr()[()])
            self.assertIn("echo 1.2", run["versions/plugins/echo"].asstr()[()])
            self.assertEqual(len(run["placement/host"]), 2)


if __name__ == "__main__":
    harness.main()
