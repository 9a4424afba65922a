"""Finding and loading plugins, and the headers that they are built against."""

import os
import shutil
import subprocess

import driving
import harness
from driving import BAD, GOOD


class Loading(driving.Case):
    def broken_files(self):
        """Each file that must not load, with the reason to be given."""
        cut = self.folder / "cut.so"
        cut.write_bytes((GOOD / "echo.so").read_bytes()[:2000])
        return {
            BAD / "wrong_abi.so": "version 99 of the plugin interface",
            BAD / "headless.so": "YOKE_PLUGIN_HEAD",
            BAD / "no_run.so": "has no `run`",
            BAD / "no_entry.so": "lacks the symbol yoke_plugin_entry",
            BAD / "unresolved.so": "absent_function",
            **{
                BAD / f"newer_{part}.so": "a newer yoke"
                for part in ("struct", "services", "option", "port")
            },
            self.write("text.so", "not a library\n" * 20): "no shared object",
            self.write("empty.so", ""): "no shared object",
            cut: "cut short",
        }

    def test_a_broken_file_is_named(self):
        for path, reason in self.broken_files().items():
            with self.subTest(path.name):
                done = self.run_job(f"stages: [{{use: '{path}'}}]", status=2)
                self.assert_says(done, reason, f"job.yaml:1: {path}")

    def test_broken_files_do_not_stop_other_jobs(self):
        broken = self.broken_files()
        search = ("--plugin-path", f"{BAD}:{self.folder}")
        self.write("in.a", "echo")
        self.assertEqual(len(self.echoed(self.run_input("in.a", *search))), 1)
        self.run_job("stages: [{use: echo}]", *search)

        listing = self.yoke("plugins", *search)
        self.assertRegex(listing.stdout, r"echo +1\.2 +Prints its options")
        self.write("poem.txt", "Roses are red")
        unclaimed = self.run_input("poem.txt", *search, status=2)
        for path in broken:
            self.assertIn(str(path), listing.stderr)
            self.assertIn(str(path), unclaimed.stderr)

    def test_smaller_structs_of_an_older_release(self):
        done = self.run_job("stages: [{use: older, first: 12}]")
        self.assertEqual(done.stdout, "12 two\n")
        self.assertRegex(self.yoke("plugins", "older").stdout, r"Writes\n +left *\n +right *\n\Z")

    def test_use_takes_a_path_beside_the_job(self):
        self.write("sub/job.yaml", "stages: [{use: mine.so}]")
        shutil.copy(GOOD / "older.so", self.folder / "sub/mine.so")
        self.assertEqual(self.run_input("sub/job.yaml").stdout, "11 two\n")

    def test_the_option_comes_before_the_environment(self):
        shutil.copy(GOOD / "older.so", self.folder / "echo.so")
        done = self.run_job("stages: [{use: echo}]", "--plugin-path", ".")
        self.assertEqual(done.stdout, "11 two\n")

    def test_ranks_must_hold_the_same_file(self):
        (self.folder / "echo.so").write_bytes((GOOD / "echo.so").read_bytes() + b"patched")
        self.write("job.yaml", "stages: [{use: echo}]")
        run = [harness.YOKE, "run", "job.yaml", "--device", "cpu", "--plugin-path"]
        done = subprocess.run(
            [os.environ["YOKE_MPIEXEC"], "-n", "1", *run, GOOD, ":", "-n", "1", *run, "."],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        self.assertEqual(done.returncode, 2)
        self.assert_says(done, "./echo.so differs", "rank 1")

    def test_the_reference_page_shows_the_schema(self):
        page = self.yoke("plugins", "echo", ranks=2).stdout
        line = "cutoff: a number from -1 to 10, in nm; default 2.5\n      How far to look."
        self.assertEqual(page.count(line), 1, page)
        page = self.yoke("plugins", "counter").stdout
        self.assertIn("steps: an integer; required", page)
        self.assertRegex(page, "square +The step, squared.")


if __name__ == "__main__":
    harness.main()
