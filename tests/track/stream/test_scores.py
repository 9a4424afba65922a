"""Efficiency, ghosts and clones of both methods on PandaRoot's events, mixed into streams."""

import subprocess
import sys

from harness import DEVICE, YOKE, Case, find_shared, main

SHARED = find_shared("checks/stt-stream")
FIELDS = {"pbarp1p5": 1, "pbarp15_remapped": 2}
# In percent: the least efficiency, also with over half the hits, and the most ghosts and clones.
NEEDS = {
    ("triplet", "pbarp1p5", 2): (75, 67, 13, 8),
    ("triplet", "pbarp1p5", 20): (52, 43, 50, 6),
    ("refined", "pbarp1p5", 0.01): (90, 84, 6, 6),
    ("refined", "pbarp1p5", 2): (88, 80, 8, 6),
    ("refined", "pbarp1p5", 20): (72, 60, 20, 6),
    ("refined", "pbarp15_remapped", 0.01): (84, 69, 12, 15),
}


class Scores(Case):
    def test_each_method_sample_and_rate(self):
        for (method, sample, rate_mhz), needs in NEEDS.items():
            words = [sys.executable, SHARED / "checks/stt-stream", "--method", method]
            words += ["--run", f"{YOKE} run --device {DEVICE}", "--field", FIELDS[sample]]
            words += ["--rate", rate_mhz, "--need", *needs, SHARED / f"stt/{sample}_hits.csv"]
            done = subprocess.run(
                list(map(str, words)), capture_output=True, text=True, check=False
            )
            print(method, sample, done.stdout, end="")
            with self.subTest(method=method, sample=sample, rate_mhz=rate_mhz):
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr[-2000:])


if __name__ == "__main__":
    main()
