"""Kills real jobs at random moments and restarts them. The seed fixes the delays and victims."""

import collections
import os
import random
import time
from pathlib import Path
from signal import SIGCONT, SIGKILL, SIGTERM

import harness
import survivors

EVERY = ("--checkpoint-every", "0.02s")


def is_rank(pid):
    return survivors.is_alive(pid) and Path(f"/proc/{pid}/exe").resolve().name == "yoke"


class Campaign(survivors.Case):
    def strike(self, job, blow):
        """Return the job's processes, and whether any was still there to be hit."""
        pids = survivors.freeze(job.pid) if job.poll() is None else []
        ranks = [pid for pid in pids if is_rank(pid)]
        victims = pids
        if ranks and blow != "kill all":
            victims = [job.pid if blow == "kill the launcher" else self.random.choice(ranks)]
        survivors.signal_all(victims, SIGTERM if blow == "stop a rank" and ranks else SIGKILL)
        survivors.signal_all(pids, SIGCONT)
        return pids, bool(ranks)

    def interrupt(self, blow):
        """Most blows come while the job works, and the others while it starts or restores."""
        started = time.monotonic()
        job = self.start(*EVERY)
        if self.start_up and self.random.random() < 0.25:
            time.sleep(self.random.uniform(0, self.start_up))
        else:
            self.await_checkpoint(job)
            self.start_up = time.monotonic() - started
            time.sleep(self.random.uniform(0, 0.1))
        pids, was_hit = self.strike(job, blow)
        self.await_end(job, pids, blow)
        if not was_hit and not pids:
            self.finish(job)
        if job.returncode != 0:
            self.assert_nothing_lost()
        return was_hit and job.returncode != 0

    def complete(self):
        if self.checkpoint.exists() or self.status() != "complete":
            self.finish(self.start())
        self.assert_complete()
        self.clear()

    def fight(self, name, ranks, blows):
        self.random = random.Random(f"{os.environ.get('YOKE_TEST_SEED', 1)} {name} {ranks}")
        self.start_up, tally, blows = 0, collections.Counter(), list(blows)
        self.random.shuffle(blows)
        self.prepare(name, ranks)
        while blows:
            if self.interrupt(blows[-1]):
                tally[blows.pop()] += 1
            if self.status() == "complete" or not blows:
                self.complete()
                tally["complete"] += 1
            self.assertLess(tally["complete"], 100, "the job ends before it can be hit")
        print(name, "on", ranks, dict(tally), flush=True)


class Short(Campaign):
    def test_liquid(self):
        self.fight("liquid", 1, ["kill all"] * 3)

    def test_a_single_rank(self):
        self.fight("fits", 2, ["kill a rank"])


class Long(Campaign):
    """200 kills of ranks; among them 30 stops, and 6 kills of the launcher alone."""

    def alone(self, name, kills):
        self.fight(name, 1, ["kill all"] * kills + ["stop a rank"] * 5)

    def together(self, name, ranks, kills):
        others = ["stop a rank"] * 5 + ["kill the launcher"] * 2
        self.fight(name, ranks, ["kill all", "kill a rank"] * (kills // 2) + others)

    def test_liquid_alone(self):
        self.alone("liquid", 60)

    def test_tracks_alone(self):
        self.alone("tracks", 40)

    def test_fits_alone(self):
        self.alone("fits", 40)

    def test_liquid_together(self):
        self.together("liquid", 2, 28)

    def test_tracks_together(self):
        self.together("tracks", 2, 16)

    def test_fits_together(self):
        self.together("fits", 3, 16)


if __name__ == "__main__":
    harness.main()
