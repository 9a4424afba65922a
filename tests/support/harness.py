"""Runs the program as a user would, in a scratch folder. CTest sets the environment."""

import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

YOKE = os.environ["YOKE"]
BUILD = Path(os.environ["YOKE_BUILD"])
DEVICE = os.environ.get("YOKE_TEST_DEVICE", "cpu")
SOURCE = Path(__file__).resolve().parents[2]
SKIPPED = 77


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))
        return path

    def yoke(self, *words, ranks=1, status=0, env=None, program=YOKE):
        """Run `yoke WORDS` and require the exit status."""
        launcher = [os.environ["YOKE_MPIEXEC"], "-n", str(ranks)] if ranks > 1 else []
        done = subprocess.run(
            [*launcher, program, *map(str, words)],
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr[-4000:])
        return done

    def run_input(self, *words, **options):
        """`yoke run` on the device under test."""
        return self.yoke("run", "--device", DEVICE, *words, **options)

    def assert_all_close(self, found, expected, delta=1e-11):
        self.assertEqual(len(found), len(expected))
        for a, b in zip(found, expected):
            self.assertAlmostEqual(a, b, delta=delta, msg=f"{found} != {expected}")


def thermo_tables(text):
    """The thermo tables of a log, each as a list of rows that map column names to numbers."""
    tables, columns = [], None
    for words in map(str.split, text.splitlines()):
        if words[:1] == ["Step"]:
            columns = words
            tables.append([])
        elif words[:2] == ["Loop", "time"]:
            columns = None
        elif columns and len(words) == len(columns) and words[0].isdigit():
            tables[-1].append(dict(zip(columns, map(float, words))))
    return tables


def skip(reason):
    print(f"skipped: {reason}")
    sys.exit(SKIPPED)


def find_shared(needed):
    """The folder of reference cases, which is not in the repository; skips unless it has `needed`.

    It is looked for in $YOKE_SHARED, or else in `shared` beside or inside the source tree.
    """
    places = [SOURCE.parent / "shared", SOURCE / "shared"]
    if "YOKE_SHARED" in os.environ:
        places = [Path(os.environ["YOKE_SHARED"])]
    found = next((place.resolve() for place in places if (place / needed).exists()), None)
    return found or skip(f"no {needed} in {' or '.join(map(str, places))}")


def main():
    if DEVICE in ("cuda", "hip"):
        words = [YOKE, "devices", "--device", DEVICE]
        if subprocess.run(words, capture_output=True, check=False).returncode:
            skip(f"no card for {DEVICE}")
    unittest.main(verbosity=2)
