"""The package of the source tree, for tests that are skipped without its dependencies."""

import contextlib
import csv
import importlib.util
import io
import sys

import harness

for needed in "xarray", "matplotlib":
    if not importlib.util.find_spec(needed):
        harness.skip(f"{sys.executable} has no {needed}")

FOLDER = harness.SOURCE / "python"
sys.path.insert(0, str(FOLDER))

import yoke  # noqa: E402
import yoke.__main__  # noqa: E402
import yoke.plots  # noqa: E402


class Case(harness.Case):
    def command(self, *words, status=0):
        """`python -m yoke WORDS`, without the seconds that a new process takes. Gives stderr."""
        errors = io.StringIO()
        with contextlib.chdir(self.folder), contextlib.redirect_stdout(io.StringIO()):
            with contextlib.redirect_stderr(errors):
                self.assertEqual(yoke.__main__.main(words), status, errors.getvalue())
        return errors.getvalue()

    def open(self, name):
        return yoke.open(self.folder / name)

    def figures(self, name):
        return dict(yoke.plots.figures(self.open(name)))

    def table(self, name):
        with open(self.folder / name, newline="", encoding="utf-8") as stream:
            return list(csv.reader(stream))
