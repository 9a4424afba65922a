"""Puts questions to the readers through musr_dump, of which one serves a whole test file."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BUILD

EXTENSIONS = {"PSI-BIN": "bin", "PSI-MDU": "mdu", "MUD": "msr", "NEXUS": "nxs", "WKM": "nemu"}
EXTENSIONS |= {"ASCII": "dat", "DAT": "dat", "DB": "db"}
EXTENSIONS |= dict.fromkeys(("MUSR-ROOT", "ROOT-NPP", "ROOT-PPC"), "root")


class Readers(unittest.TestCase):
    """The RUN line is line 7 of inputs/fit.msr, and its institute is psi."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.dump = subprocess.Popen(
            [BUILD / "tests/musr/readers/musr_dump"],
            cwd=cls.folder,
            env={**os.environ, "MUSRFULLDATAPATH": "first::second/"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    @classmethod
    def tearDownClass(cls):
        cls.dump.communicate()
        assert cls.dump.returncode == 0

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def ask(self, word, name, question="", beamline="MUE4"):
        print(f"{word} {beamline} {name} {question}".strip(), file=self.dump.stdin, flush=True)
        return json.loads(self.dump.stdout.readline())

    def attempt(self, word, content, question=""):
        self.write(f"run.{EXTENSIONS[word]}", content)
        return self.ask(word, "run", question)

    def read(self, word, content, question=""):
        found = self.attempt(word, content, question)
        self.assertNotIn("error", found)
        return found

    def refused(self, word, content, *parts, question=""):
        found = self.attempt(word, content, question)
        self.assertEqual(found.get("status"), 2, found)
        for part in (f"inputs/fit.msr:7: run.{EXTENSIONS[word]}", *parts):
            self.assertIn(part, found["error"])

    def has(self, found, **expected):
        """Keys of the histograms and columns are compared as lists over them."""
        items = found["histograms"] + found["columns"]
        for key, value in expected.items():
            listed = key in ("number", "t0", "counts", "name", "values", "errors")
            self.assertEqual([item[key] for item in items] if listed else found[key], value, key)
