"""Runs a job whole and in parts, and compares all that the two leave behind."""

import re

import h5py
import harness
import numpy as np

STOPPED = 75
NUMBER = re.compile(r"[-+]?\d+\.?\d*(?:e[-+]?\d+)?")


def read_output(path):
    """Every dataset and attribute that does not depend on the clock or the ranks."""
    found = {}

    def visit(name, item):
        if name.split("/")[0] in ("run", "timing") or name.endswith("seconds"):
            return
        if isinstance(item, h5py.Dataset):
            found[name] = np.asarray(item[()])
        found.update({f"{name}@{key}": np.asarray(value) for key, value in item.attrs.items()})

    with h5py.File(path) as output:
        output.visititems(visit)
        found["/"] = np.array(sorted(output))
    return found


class Case(harness.Case):
    def collect(self, texts, stdout=None):
        """Takes the results out of the folder; `texts` is a pattern of file names."""
        found = read_output(self.folder / "out.h5")
        (self.folder / "out.h5").unlink()
        for path in self.folder.glob(texts):
            found[path.name] = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", "", path.read_text())
            path.unlink()
        return found if stdout is None else {**found, "stdout": stdout}

    def run_parts(self, words, stops, ranks, texts="*.txt", has_stdout=True):
        """Stops after each number of points in `stops`; `ranks` has an entry for each part."""
        stdout = ""
        for part, (stop, count) in enumerate(zip([*stops, None], ranks, strict=True)):
            more = ["--restart", "out.h5"] if part else []
            more += ["--stop-after", stop] if stop else []
            status = STOPPED if stop else 0
            stdout += self.run_input(
                *words, "-o", "out.h5", *more, ranks=count, status=status
            ).stdout
        return self.collect(texts, stdout if has_stdout else None)

    def run_whole(self, words, ranks=1, **options):
        return self.run_parts(words, [], [ranks], **options)

    def assert_same(self, found, expected, tolerance=0):
        """Bit for bit, unless there is a tolerance; then numbers in texts have six digits."""
        self.assertEqual(sorted(found), sorted(expected))
        for name, wanted in expected.items():
            with self.subTest(name):
                self.assert_same_item(found[name], wanted, tolerance)

    def assert_same_item(self, item, wanted, tolerance):
        if isinstance(wanted, str) and tolerance:
            self.assertEqual(NUMBER.sub("", item).split(), NUMBER.sub("", wanted).split())
            numbers = [np.array(NUMBER.findall(text), float) for text in (item, wanted)]
            np.testing.assert_allclose(*numbers, 2e-5, tolerance)
        elif isinstance(wanted, str):
            self.assertEqual(item, wanted)
        elif tolerance and wanted.dtype.kind == "f":
            np.testing.assert_allclose(item, wanted, tolerance, tolerance)
        else:
            self.assertEqual((item.dtype, item.shape), (wanted.dtype, wanted.shape))
            np.testing.assert_array_equal(item, wanted)
