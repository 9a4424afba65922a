"""Tables that plugins offer from the plugin path, which is how formulas get more functions."""

import shutil

import harness

PLUGINS = harness.BUILD / "tests/formula/plugins"


class Offers(harness.Case):
    def setUp(self):
        super().setUp()
        self.write("job.yaml", f"stages: [{{use: '{PLUGINS}/collector.so'}}]")

    def test_each_is_found_once_and_broken_files_are_passed_over(self):
        self.write("more/broken.so", "no library")
        shutil.copy(PLUGINS / "greeter1.so", self.folder / "more/copy.so")
        words = ("job.yaml", "--plugin-path", f"{PLUGINS}:more")
        self.assertEqual(self.run_input(*words, ranks=2).stdout, "hello\nwelcome\n")
        self.assertEqual(self.run_input(*words, "--set", "version=2").stdout, "welcome\n")

    def test_ranks_that_differ_are_refused(self):
        (self.folder / "rank0").mkdir()
        shutil.copy(PLUGINS / "greeter1.so", self.folder / "rank0")
        script = f'exec {harness.YOKE} "$@" --plugin-path rank$OMPI_COMM_WORLD_RANK$PMI_RANK'
        words = ("-c", script, "sh", "run", "--device", "cpu", "job.yaml")
        done = self.yoke(*words, program="sh", ranks=2, status=2)
        self.assertIn("that offer 'greeting' differ from those of rank 0", done.stderr)

    def test_the_reference_lists_them(self):
        page = self.yoke("plugins", PLUGINS / "greeter2.so").stdout
        self.assertIn("Offers\n  farewell, version 9\n  greeting, version 2\n", page)
        page = self.yoke("plugins", "md-kspace").stdout
        self.assertTrue(page.endswith("Offers\n  md style, version 1 (2 of them)\n"), page)

    def test_a_plugin_with_nothing_else_is_no_stage(self):
        self.write("job.yaml", f"stages: [{{use: '{PLUGINS}/greeter1.so'}}]")
        self.assertIn("greeter is no stage", self.run_input("job.yaml", status=2).stderr)


if __name__ == "__main__":
    harness.main()
