"""The timing report of a real run: printed, stored, and printed again."""

import os
import subprocess
import time

import h5py
import harness
from numpy.testing import assert_allclose

MELT = """
    lattice fcc 0.8442
    region box block 0 4 0 4 0 4
    create_box 1 box
    create_atoms 1 box
    mass 1 1
    velocity all create 1.4 5
    pair_style lj/cut 2.5
    pair_coeff 1 1 1 1
    fix 1 all nve
    run ${steps}
"""


class Report(harness.Case):
    def setUp(self):
        super().setUp()
        self.write("in.melt", MELT)

    def test_the_stored_report_adds_up(self):
        printed = self.run_input("in.melt", "-var", "steps", 20, ranks=2).stderr
        with h5py.File(self.folder / "melt.h5") as file:
            self.assertEqual(file.attrs["format_version"], 1)
            timing = file["timing"]
            names, host = list(timing["region"].asstr()), timing["host"][:]
            self.assertEqual(host.shape, (len(names), 2))
            self.assertEqual(timing["host"].attrs["units"], "s")
            for rank, calls in enumerate(timing["calls"][:].T):
                parents = {name.rpartition("/")[0] for name, n in zip(names, calls) if n}
                leaves = host[[name not in parents for name in names], rank].sum()
                assert_allclose(leaves + timing["unaccounted"][:, rank].sum(), host[0, rank])
            self.assertEqual(timing["device"][:].any(), harness.DEVICE != "cpu")
            self.assertEqual(timing["upload_bytes"][:].any(), harness.DEVICE != "cpu")
            self.assertEqual(list(timing["memory/owner"].asstr())[:2], ["total", "total/md"])
            self.assertTrue((timing["memory/device_peak"][1] > 128 * 72).all())

        shown = self.yoke("report", "melt.h5").stdout
        self.assertRegex(shown, r"status +complete")
        table = printed[printed.index("Seconds on 2 ranks") : printed.index("yoke: wrote")]
        self.assertIn(f"{host[0].min():.4f} {host[0].mean():8.4f} {host[0].max():8.4f}", table)
        for line in table.splitlines():
            self.assertLessEqual(len(line), 100)
            self.assertIn(line, shown.splitlines())

    def test_other_files_are_refused_in_one_line(self):
        h5py.File(self.folder / "empty.h5", "w").close()
        with h5py.File(self.folder / "later.h5", "w") as file:
            file.attrs["format_version"] = 2
        for name, message in {
            "missing.h5": "No such file",
            "in.melt": "as HDF5",
            "empty.h5": "no output of yoke",
            "later.h5": "format_version 2",
        }.items():
            lines = self.yoke("report", name, status=2).stderr.splitlines()
            self.assertEqual(len(lines), 1, lines)
            self.assertIn(message, lines[0])

    def test_a_killed_run_does_not_claim_success(self):
        command = [harness.YOKE, "run", "--device", harness.DEVICE, "in.melt", "-var", "steps"]
        with subprocess.Popen(
            [*command, "1000000000"], cwd=self.folder, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                next(line for line in process.stdout if line.split()[:1] == ["Step"])
                time.sleep(0.5)  # lets the writer finish its flush, which a kill could tear
                if "HDF5_USE_FILE_LOCKING" not in os.environ:
                    self.assertIn("being written", self.yoke("report", "melt.h5", status=2).stderr)
            finally:
                process.kill()
        shown = self.yoke("report", "melt.h5").stdout
        self.assertRegex(shown, r"status +running")
        self.assertIn("no timing report", shown)


if __name__ == "__main__":
    harness.main()
