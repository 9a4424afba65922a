"""Signals to some ranks, to all and to the launcher, and the time limit."""

import os
import subprocess
import sys
import time
from signal import SIGTERM, SIGUSR1, SIGUSR2

import harness
import walking
from walking import RESTART, STOPPED

ENDLESS = ("--set", "steps=100000", "--set", "nap=1000")
FORGETFUL = walking.JOB.replace("tally, name: along", "forgetful, name: along")


def read_until(job, text):
    assert any(text in line for line in job.stderr), f"the job has ended without saying '{text}'"


LISTENER = """
import signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
print("ready", flush=True)
print("heard" if signal.sigtimedwait([signal.SIGUSR1], 10) else "deaf")
"""


def launcher_passes_signals_on():
    words = [os.environ["YOKE_MPIEXEC"], "-n", "1", sys.executable, "-c", LISTENER]
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as launcher:
        launcher.stdout.readline()
        launcher.send_signal(SIGUSR1)
        return b"heard" in launcher.stdout.read()


class Signals(walking.Case):
    def test_one_rank_stops_all(self):
        steps = ("--set", "steps=100")
        done = self.run_job(*steps, mishap=f"{SIGTERM:d} 5 1", ranks=2, status=STOPPED)
        self.assertEqual(done.stderr.count("stopped by SIGTERM"), 1)
        self.assertIn(self.saved_step(), range(5, 100))
        self.assert_frames_reach_checkpoint()
        done = self.run_job(*steps, *RESTART, mishap=f"{SIGUSR1:d} 99 0")
        self.assertEqual(done.stderr.count("wrote job.h5.checkpoint"), 1)
        self.assert_complete(100)

    def test_the_launcher_passes_them_on(self):
        if not launcher_passes_signals_on():
            self.skipTest("this launcher passes SIGUSR1 on to no program")
        version = subprocess.check_output([os.environ["YOKE_MPIEXEC"], "--version"], text=True)
        job = self.start_job(*ENDLESS, ranks=2)
        while job.poll() is None and "job.h5" not in self.files():
            time.sleep(0.02)
        job.send_signal(SIGUSR1)
        read_until(job, "wrote job.h5.checkpoint")
        job.send_signal(SIGTERM if "HYDRA" in version else SIGUSR2)
        self.assertEqual(job.wait(60), STOPPED)
        self.assert_frames_reach_checkpoint()

    def test_time_limit(self):
        done = self.run_job(*ENDLESS, "--time-limit", "0:01.5", status=STOPPED)
        self.assertIn("stopped by --time-limit", done.stderr)
        self.assert_frames_reach_checkpoint()

    def test_says_why_no_checkpoint_is_taken(self):
        self.write("job.yaml", FORGETFUL)
        done = self.run_job("--time-limit", "UNLIMITED", mishap=f"{SIGUSR1:d} 5 0")
        self.assertEqual(done.stderr.count("forgetful has a state, but no `save`"), 1)
        self.assert_complete()
        done = self.run_job("-o", "second.h5", mishap=f"{SIGTERM:d} 5 0", status=1)
        self.assertIn("SIGTERM ends the job", done.stderr)
        self.assertEqual(self.read("run/status", "second.h5"), "failed")


class Patience(walking.Case):
    def test_a_stage_without_checkpoints_does_not_outlast_sigterm(self):
        self.write("job.yaml", "stages: [{use: walk}, {use: forgetful, of: walk/odd, sleep: 100}]")
        job = self.start_job()
        read_until(job, "asleep")
        job.terminate()
        read_until(job, "a stage that takes no checkpoint")
        self.assertEqual(job.wait(60), -SIGTERM)
        self.assertEqual(self.read("run/status"), "running")

    def test_a_repeated_sigterm_ends_a_stage_that_hangs(self):
        job = self.start_job("--checkpoint-every", "0s", env={"WALK_MISHAP": "hang 2 0"})
        read_until(job, "wrote job.h5.checkpoint")
        time.sleep(1)
        for _ in range(30):
            if job.poll() is None:
                job.terminate()
                time.sleep(1)
        self.assertEqual(job.poll(), -SIGTERM)
        read_until(job, "SIGTERM came again")
        self.assertEqual(self.saved_step(), 1)


if __name__ == "__main__":
    harness.main()
