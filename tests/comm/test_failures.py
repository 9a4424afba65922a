"""Whichever ranks fail, and whatever the others are doing: one message and the failing status."""

import os

import harness

PROGRAM = harness.BUILD / "tests/comm/fail_ranks"


class Failures(harness.Case):
    def check(self, acts, status, message, cleans_up, env=None):
        acts = acts.split()
        done = self.yoke(*acts, ranks=len(acts), status=status, env=env, program=PROGRAM)
        said = [line for line in done.stderr.splitlines() if line.startswith("yoke:")]
        self.assertEqual(len(said), 1 if message else 0, done.stderr)
        if message:
            self.assertRegex(said[0], f"^yoke: {message}$")
        cleaned = done.stdout.count(f"cleaned up with status {status}")
        self.assertEqual(cleaned, len(acts) if cleans_up else 0)

    def test_success(self):
        self.check("ok ok", 0, None, cleans_up=True)

    def test_lone_process(self):
        self.check("bad", 2, "bad input", cleans_up=True)

    def test_all_fail_alike(self):
        self.check("bad bad bad", 2, "bad input", cleans_up=True)

    def test_all_fail_differently(self):
        self.check("fail fail bad", 1, r"rank 0 on \S+: trouble 0", cleans_up=True)

    def test_some_fail_and_the_others_arrive(self):
        self.check("ok bad fail", 2, r"rank 1 on \S+: bad input", cleans_up=True)

    def test_the_others_are_blocked(self):
        self.check("block block fail", 1, r"rank 2 on \S+: trouble 2", cleans_up=False)

    def test_several_fail_while_others_are_busy_or_blocked(self):
        self.check("busy bad bad block bad", 2, r"rank [124] on \S+: bad input", cleans_up=False)

    def test_all_fail_seconds_apart(self):
        self.check("late bad late", 2, r"rank 1 on \S+: bad input", cleans_up=False)

    def test_a_slow_clean_up_is_not_cut_short(self):
        self.check("bad bad", 2, "bad input", cleans_up=True, env={"SLOW_CLEAN_UP": "1"})

    def test_a_short_message_is_noticed(self):
        message = r"rank 1 on \S+: an exchange expected 4 bytes from rank 0, but got 2"
        self.check("short short", 1, message, cleans_up=True)

    def test_an_error_of_mpi_is_returned(self):
        self.check("long long", 1, r"rank 1 on \S+: MPI failed: .*truncated.*", cleans_up=True)

    def test_the_launcher_of_another_mpi(self):
        # A variable that this MPI's own launcher would set might make it look for that launcher.
        hydra = "HYDRA" in self.yoke("--version", program=os.environ["YOKE_MPIEXEC"]).stdout
        size, rank = ("PMI_SIZE", "PMI_RANK")
        if hydra:
            size, rank = ("OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK")
        message = rf"the launcher started 4 processes \({size}\), .*mpirun.*"
        self.check("ok", 1, message, cleans_up=True, env={size: "4", rank: "0"})
        self.check("ok", 1, None, cleans_up=True, env={size: "4", rank: "3"})


if __name__ == "__main__":
    harness.main()
