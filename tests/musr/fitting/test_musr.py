"""The musr plugin on histograms that the test draws, against NumPy's objective."""

import h5py
import numpy as np
from harness import SOURCE, Case, main

LIFETIME, WIDTH, BINS = 2.1969811, 0.01, 800
TRUTH = {"A": 0.2, "rate": 0.4, "nu": 1.3, "phi": 400, "N0": 300, "B": 4}
INPUT = """
Test
FITPARAMETER
1 A 0.18 0.01
2 rate 0.5 0.01 none 0 none
3 nu 1.29 0.01
4 phi 395 1
5 N0 310 1
6 B 3 0.1
7 spare 1 0.1

THEORY
asymmetry 1
simplExpo 2
TFieldCos map1 3

RUN counts MUE4 PSI WKM
fittype 0
map 4
norm 5
backgr.fit 6
forward 1
t0 0
data 0 790
fit 0 7.005

COMMANDS
{commands}
"""
TIMES = WIDTH * np.arange(BINS)


def expected_counts(asymmetry, rate, nu, phi, n0, background):
    signal = asymmetry * np.exp(-rate * TIMES) * np.cos(np.radians(phi) + 2 * np.pi * nu * TIMES)
    return 1000 * WIDTH * (n0 * np.exp(-TIMES / LIFETIME) * (1 + signal) + background)


COUNTS = np.random.default_rng(1).poisson(expected_counts(*TRUTH.values()))


def chi_square(values, bins=701):
    return ((COUNTS - expected_counts(*values[:6])) ** 2 / COUNTS)[:bins].sum()


def deviance(values):
    model = expected_counts(*values[:6])
    return 2 * (model - COUNTS + COUNTS * np.log(COUNTS / model))[:701].sum()


def hessian_errors(objective, values, steps):
    def at(a, b, first, second):
        return objective(values + first * np.diag(steps)[a] + second * np.diag(steps)[b])

    size = range(len(values))
    corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    sums = [[sum(s * t * at(a, b, s, t) for s, t in corners) for b in size] for a in size]
    return np.sqrt(np.diag(np.linalg.inv(np.array(sums) / (8 * np.outer(steps, steps)))))


class Musr(Case):
    def setUp(self):
        super().setUp()
        header = f"Groups: 1\nChannels: {BINS}\nResolution: {WIDTH}\n\n"
        self.write("counts.nemu", header + "".join(f"{count}\n" for count in COUNTS))

    def results(self, name, *words, **options):
        self.done = self.run_input(name, "-o", "out.h5", "--force", *words, **options)
        with h5py.File(self.folder / "out.h5") as output:
            self.curve = output["fit/sets/run1/curve"][:]
            items = output["fit"].items()
            return {key: item[()] for key, item in items if isinstance(item, h5py.Dataset)}

    def fit(self, commands, *words, **options):
        self.write("test.msr", INPUT.format(commands=commands))
        return self.results("test.msr", *words, **options)

    def assert_minimum(self, found, objective, error_factor=1):
        values, errors = found["value"][:6], found["error"][:6]
        self.assertAlmostEqual(found["minimum"].item(), objective(values), places=7)
        for step in np.diag(errors / 100):
            self.assertLess(
                objective(values), min(objective(values + step), objective(values - step))
            )
        expected = error_factor * hessian_errors(objective, values, errors / 10)
        np.testing.assert_allclose(errors, expected, rtol=1e-3)

    def test_chi_square_on_one_and_three_ranks(self):
        for ranks in (1, 3):
            found = self.fit("MINIMIZE\nHESSE", ranks=ranks)
            self.assert_minimum(found, chi_square)
            self.assertEqual(found["ndf"].item(), 701 - 6)
            self.assertEqual(found["state"][6], b"fixed")
            self.assertAlmostEqual(found["value"][3], 40, delta=5)
            np.testing.assert_allclose(10 * self.curve, expected_counts(*found["value"][:6])[:701])

    def test_likelihood_errors_with_and_without_the_quirk(self):
        self.assert_minimum(self.fit("MAX_LIKELIHOOD\nMIGRAD"), deviance, np.sqrt(0.5))
        self.assertIn("1/sqrt(2)", self.done.stderr)
        self.assert_minimum(self.fit("MAX_LIKELIHOOD\nMIGRAD", "--set", "quirks=off"), deviance)
        self.assertNotIn("1/sqrt(2)", self.done.stderr)

    def test_commands_in_order(self):
        found = self.fit("FIX rate, 3\nMINIMIZE\nRELEASE nu\nFIT_RANGE 0 3.005\nMINIMIZE\nMINOS")
        self.assertEqual((found["value"][1], found["ndf"].item()), (0.5, 301 - 5))
        self.assertAlmostEqual(found["minimum"].item(), chi_square(found["value"], 301), places=7)
        free = found["state"] == b"free"
        np.testing.assert_allclose(found["upper"][free], found["error"][free], rtol=0.05)
        self.assert_minimum(self.fit("FIX 1\nMINIMIZE\nRESTORE\nMINIMIZE"), chi_square)

    def test_commands_after_the_last_fit_leave_the_result(self):
        self.assert_minimum(self.fit("MINIMIZE\nFIX 1\nFIT_RANGE 0 3"), chi_square)
        self.assertEqual(len(self.curve), 701)
        self.assertNotRegex((self.folder / "test.fit.msr").read_text(), r"1 A +\S+ +0 ")

    def test_values_outside_their_bounds(self):
        text = INPUT.format(commands="MINIMIZE").replace("0.18 0.01", "0.2 0 none 0 0.1")
        self.write("test.msr", text.replace("rate 0.5", "rate -1"))
        found = self.results("test.msr")
        self.assertEqual(found["value"][0], 0.2)
        self.assertAlmostEqual(found["value"][1], TRUTH["rate"], delta=0.05)
        self.assertIn("test.msr:4: rate is outside its bounds", self.done.stderr)

    def test_a_start_on_a_bound_where_the_slope_is_infinite(self):
        text = INPUT.format(commands="MINIMIZE").replace("simplExpo 2", "generExpo 2 7")
        self.write("test.msr", text.replace("rate 0.5", "rate 0").replace("spare 1", "beta 0.7"))
        found = self.results("test.msr")
        np.testing.assert_allclose(found["value"][[1, 6]], [TRUTH["rate"], 1], rtol=0.15)

    def test_remedies_that_can_be_followed(self):
        self.write("test.msr", INPUT.format(commands="MINIMIZE"))
        done = self.run_input("test.msr", "--set", "max_iterations=1", status=1)
        self.assertIn("a larger `max_iterations`", done.stderr)
        done = self.run_input("test.msr", "--force", "--set", "result=.", status=2)
        self.assertIn("name another file", done.stderr)

    def test_evaluation_changes_and_writes_nothing(self):
        found = self.fit("MINIMIZE", "--set", "mode=evaluate")
        self.assertAlmostEqual(found["minimum"].item(), chi_square([0.18, 0.5, 1.29, 395, 310, 3]))
        self.assertFalse((self.folder / "test.fit.msr").exists())

    def test_result_file_runs_again_and_the_input_is_kept(self):
        found = self.fit("MINIMIZE")
        original = INPUT.format(commands="MINIMIZE").lstrip()
        self.assertEqual((self.folder / "test.msr").read_text(), original)
        again = self.results("test.fit.msr", "--set", "mode=evaluate")
        self.assertAlmostEqual(again["minimum"].item(), found["minimum"].item(), delta=0.1)
        self.fit("MINIMIZE", "--set", "result=test.msr")
        self.assertEqual((self.folder / "test.mlog").read_text(), original)
        self.assertIn("chisq = ", (self.folder / "test.msr").read_text())

    def test_a_singular_fit_fails_and_says_so_in_its_file(self):
        self.write("test.msr", INPUT.format(commands="FIX A\nMINIMIZE").replace("0.18", "0"))
        self.assertIn("singular", self.run_input("test.msr", status=1).stderr)
        self.assertIn("DID NOT CONVERGE", (self.folder / "test.fit.msr").read_text())

    def test_simulation_without_data_recovers_its_parameters(self):
        words = [SOURCE / "inputs/precession.msr", "--set", "mode=simulate", "--set", "quirks=off"]
        found = self.results(*words)
        self.assertLess(np.abs((found["value"] - found["true_value"]) / found["error"]).max(), 4)
        ndf = found["ndf"].item()
        self.assertAlmostEqual(found["minimum"].item(), ndf, delta=4 * np.sqrt(2 * ndf))
        np.testing.assert_allclose(
            self.results(*words, ranks=2)["value"], found["value"], rtol=1e-7
        )

    def test_theory_functions_in_a_plain_fit_after_a_musr_stage(self):
        x = (0.6 * TIMES) ** 2
        rows = zip(TIMES, 0.2 * (1 / 3 + 2 / 3 * (1 - x) * np.exp(-x / 2)))
        self.write("points.csv", "t,y\n" + "".join(f"{t:.17g},{y:.17g}\n" for t, y in rows))
        stage = "use: fit, data: points.csv, sigma: 1, model: 'a*statGssKt(t, s)'"
        # The musr stage must leave the name /fit to the stage after it.
        self.write("test.msr", INPUT.format(commands="MINIMIZE"))
        first = "{use: musr, input: test.msr}"
        self.write("job.yaml", f"stages: [{first}, {{{stage}, parameters: {{a: 1, s: 0.5}}}}]")
        self.run_input("job.yaml")
        with h5py.File(self.folder / "job.h5") as output:
            np.testing.assert_allclose(output["fit/value"], [0.2, 0.6], rtol=1e-7)
            self.assertEqual(len(output["musr/value"]), 7)


if __name__ == "__main__":
    main()
