"""Efficiency, ghosts and clones on PandaRoot's events, mixed into streams."""

import subprocess
import sys

from harness import DEVICE, YOKE, Case, find_shared, main

SHARED = find_shared("checks/stt-stream")


class Scores(Case):
    def test_both_rates_on_two_seeds(self):
        for rate, needs in (2, (75, 67, 13, 8)), (20, (52, 43, 50, 6)):
            for seed in 1, 2:
                words = [sys.executable, SHARED / "checks/stt-stream", "--method", "triplet"]
                words += ["--run", f"{YOKE} run --device {DEVICE}", "--field", 1, "--rate", rate]
                words += ["--seed", seed, "--need", *needs, SHARED / "stt/pbarp1p5_hits.csv"]
                done = subprocess.run(list(map(str, words)), capture_output=True, check=False)
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr[-2000:])


if __name__ == "__main__":
    main()
