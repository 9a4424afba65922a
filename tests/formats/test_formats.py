"""What a release has stored opens, and goes on, in this one.

A folder for each format has a job, and in stored.tar.xz what a release made of it: `whole` ran to
its end, and each `stopped-N` had `--stop-after N`. Those files are never made again.
"""

import shutil
import sys
from pathlib import Path

import h5py
from harness import SOURCE, main, thermo_tables

sys.path.append(str(SOURCE / "tests/resume"))
from resuming import Case, read_output

JOB = ["job.yaml", "--precision", "double"]


def layout(path):
    found = set()

    def visit(name, item):
        found.update(f"{name}@{key}" for key in item.attrs)
        if isinstance(item, h5py.Dataset):
            found.add((name, item.dtype.kind, item.ndim, item.attrs.get("units")))

    with h5py.File(path) as output:
        output.visititems(visit)
    return found


class Format1(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(Path(__file__).with_name("1"), self.folder, dirs_exist_ok=True)
        shutil.unpack_archive(self.folder / "stored.tar.xz", self.folder / "stored")
        self.whole = self.folder / "stored/whole"

    def test_the_output_is_reported(self):
        report = self.yoke("report", self.whole / "out.h5").stdout
        self.assertRegex(report, r"status +complete")
        self.assertIn("straw-sim", report)

    def test_todays_output_has_all_that_it_had(self):
        self.run_input(*JOB, "-o", "out.h5")
        self.assertEqual(layout(self.whole / "out.h5") - layout(self.folder / "out.h5"), set())

    def test_checkpoints_go_on(self):
        self.run_input(*JOB, "-o", "today.h5")
        today, stored = (read_output(p) for p in (self.folder / "today.h5", self.whole / "out.h5"))
        dump = (self.folder / "atoms.txt").read_text()
        stops = sorted(self.folder.glob("stored/stopped-*"))
        self.assertEqual(len(stops), 3)
        for stop in stops:
            with self.subTest(stop.name):
                shutil.copytree(stop, self.folder, dirs_exist_ok=True)
                self.run_input(*JOB, "-o", "out.h5", "--restart", "out.h5", ranks=2)
                found = read_output(self.folder / "out.h5")
                # Another processor rounds the finder's single precision differently.
                self.assert_same(*({key: d[key] for key in stored} for d in (found, today)), 1e-4)
                self.assert_same_item((self.folder / "atoms.txt").read_text(), dump, 1e-6)

    def test_an_option_that_came_later_must_have_its_default(self):
        shutil.copytree(self.folder / "stored/stopped-21", self.folder, dirs_exist_ok=True)
        with h5py.File(self.folder / "out.h5.checkpoint", "r+") as checkpoint:
            del checkpoint["job/options/track/field"]
        restart = [*JOB, "-o", "out.h5", "--restart", "out.h5"]
        done = self.run_input(*restart, "--set", "track.field=1", status=2)
        self.assertIn("track.field was not set, and is now 1", done.stderr)
        self.run_input(*restart)

    def test_a_restart_file_is_read(self):
        lines = [f"read_restart {self.whole}/water.restart", "kspace_style pppm 1e-4", "run 0"]
        self.write("in.read", "\n".join(lines))
        ((row,),) = thermo_tables(self.run_input("in.read", "--precision", "double").stdout)
        with h5py.File(self.whole / "out.h5") as output:
            self.assertEqual(row["Step"], 12)
            self.assertAlmostEqual(row["E_pair"], output["md/thermo/epair"][-1], 4)


if __name__ == "__main__":
    main()
