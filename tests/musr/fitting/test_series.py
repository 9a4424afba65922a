"""Series of fits: a relaxation rate that rises with the temperature, as 0.2 + 0.01 T."""

import h5py
import numpy as np
from harness import Case, main
from test_musr import BINS, INPUT, WIDTH, expected_counts

RUNS = {8: 10.0, 9: 20.0, 10: 30.0, 11: 40.0}  # and their temperatures
TEMPLATE = INPUT.format(commands="MINIMIZE").replace("RUN counts", "RUN lem24_0008")


class Series(Case):
    def setUp(self):
        super().setUp()
        self.write("scan.msr", TEMPLATE)
        for run, temperature in RUNS.items():
            mean = expected_counts(0.2, 0.2 + 0.01 * temperature, 1.3, 40, 3000, 4)
            counts = np.random.default_rng(run).poisson(mean)
            header = f"Temp: {temperature}\nField: 96\nGroups: 1\nChannels: {BINS}\n"
            rows = "".join(f"{count}\n" for count in counts)
            self.write(f"lem24_{run:04}.nemu", f"{header}Resolution: {WIDTH}\n\n{rows}")
            self.write(f"{run}.msr", TEMPLATE.replace("0008", f"{run:04}"))

    def output(self, *words, **options):
        self.done = self.run_input(*words, "-o", "out.h5", "--force", **options)
        found = {}

        def keep(name, item):
            if isinstance(item, h5py.Dataset):
                found[name] = item[()]

        with h5py.File(self.folder / "out.h5") as output:
            output.visititems(keep)
        return found

    def test_files_templates_and_chains_agree_with_single_fits(self):
        alone = self.output("10.msr")
        for words, ranks in (
            ([f"{run}.msr" for run in RUNS], 3),
            (["scan.msr", "--set", "runs=[8, 9-11]"], 1),
            (["scan.msr", "--set", "runs=8-11", "--set", "chain=on"], 2),
        ):
            table = self.output(*words, ranks=ranks)
            np.testing.assert_array_equal(table["musr/temperature"], list(RUNS.values()))
            np.testing.assert_array_equal(table["musr/field"], 96)
            for kind in ("value", "error"):
                rate = table[f"musr/{kind}/rate"][2]
                self.assertAlmostEqual(rate, alone[f"fit/{kind}"][1], places=6)
            self.assertEqual(len(self.done.stdout.splitlines()), 1 + len(RUNS))
        np.testing.assert_array_equal(table["musr/run"], list(RUNS))
        again = self.output("scan.10.fit.msr", "--set", "mode=evaluate")
        self.assertAlmostEqual(again["fit/minimum"].item(), alone["fit/minimum"].item(), delta=0.1)

    def test_a_chain_starts_from_the_last_result(self):
        self.write("9.msr", TEMPLATE.replace("0008", "0009").replace("nu 1.29", "nu 4"))
        table = self.output("8.msr", "9.msr", "--set", "chain=on")
        np.testing.assert_allclose(table["musr/value/nu"], 1.3, atol=0.01)

    def test_bad_files_do_not_lose_the_others(self):
        self.write("9.msr", TEMPLATE.replace("simplExpo", "simpleExpo"))
        (self.folder / "lem24_0010.nemu").unlink()
        words = [f"{run}.msr" for run in RUNS]
        table = self.output(*words, ranks=2, status=1)
        self.assertEqual(list(table["musr/failed"]), [b"9.msr", b"10.msr"])
        np.testing.assert_array_equal(table["musr/temperature"], [10, 40])
        for part in ("9.msr:13", "lem24_0010", "2 of the 4 fits failed"):
            self.assertIn(part, self.done.stderr)
        self.assertTrue((self.folder / "11.fit.msr").exists())
        self.assertIn("2 of the 4", self.yoke("check", *words, status=2).stderr)

    def test_the_table_is_fitted_in_turn(self):
        self.write(
            "job.yaml",
            """
            stages:
              - {use: musr, input: scan.msr, runs: 11-8}
              - use: fit
                columns: {T: musr/temperature, y: musr/value/rate, dy: musr/error/rate}
                sigma: dy
                model: a + b*T
                parameters: {a: 0, b: 0}
            """,
        )
        found = self.output("job.yaml", ranks=2)
        self.assertLess(np.abs((found["fit/value"] - [0.2, 0.01]) / found["fit/error"]).max(), 4)
        self.assertLess(found["fit/error"][1], 0.001)

    def test_earlier_results_are_left_out(self):
        self.write("8.fit.msr", TEMPLATE)
        self.write("9.fit.msr", TEMPLATE.replace("0008", "0009"))
        self.write("8.10.fit.msr", TEMPLATE.replace("0008", "0010"))
        table = self.output("8.10.fit.msr", "8.fit.msr", "8.msr", "9.fit.msr", ranks=2)
        self.assertEqual(list(table["musr/input"]), [b"8.msr", b"9.fit.msr"])
        self.assertEqual(self.done.stderr.count("left out 2 "), 1)

    def test_names_that_are_no_paths(self):
        self.write("8.msr", TEMPLATE.replace("nu 1.29", "rate/2 1.29"))
        self.write("9.msr", TEMPLATE.replace("nu 1.29", ". 1.29"))
        table = self.output("8.msr", "9.msr")
        self.assertAlmostEqual(table["musr/value/rate|2"][0], 1.3, places=1)
        self.assertAlmostEqual(table["musr/value/(.)"][1], 1.3, places=1)

    def test_all_files_are_bad(self):
        self.output("scan.msr", "--set", "runs=1-2", status=1)
        self.assertIn("2 of the 2 fits failed, first scan.msr:1\n", self.done.stderr)

    def test_mistakes(self):
        self.write("two.msr", TEMPLATE.replace("RUN lem24_0008", "RUN counts"))
        for words, part in (
            (["scan.msr", "--set", "runs=8..11"], "no run number or range"),
            (["scan.msr", "--set", "runs=1-2000000000"], "at most 10000 fits"),
            (["two.msr", "--set", "runs=8"], "two.msr:16: in a template"),
            (["8.msr", "9.msr", "--set", "runs=8"], "needs one template"),
            (["8.msr", "9.msr", "--set", "result=x.msr"], "not for a series"),
        ):
            self.assertIn(part, self.run_input(*words, status=2).stderr)


if __name__ == "__main__":
    main()
