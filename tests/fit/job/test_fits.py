"""Fits whose answers have a closed form, and fits that must not pass as good."""

import numpy as np
from fitting import LINE, FitCase, line_fit, linear_fit
from harness import main
from numpy.testing import assert_allclose

POINTS = {**LINE, "data": "points.csv", "y": "y", "sigma": "dy"}
COUNTS = {"use": "fit", "data": "counts.csv", "objective": "poisson", "model": "mean"}


class Fits(FitCase):
    def setUp(self):
        super().setUp()
        random = np.random.default_rng(1)
        self.x, self.dy = np.linspace(0, 9, 91), random.uniform(0.5, 2, 91)
        self.y = random.normal(2 * self.x + 30, self.dy)
        self.table("points.csv", x=self.x, y=self.y, dy=self.dy)
        self.line = line_fit(self.x, self.y, self.dy)

    def test_lines_on_one_and_three_ranks(self):
        x, y, dy = self.x, self.y, self.dy
        inside = (x >= 2) & (x <= 7)
        for ranks in (1, 3):
            out = self.fit(
                POINTS,
                {**LINE, "name": "scaled", "data": "points.csv"},
                {**POINTS, "name": "constant", "sigma": 0.25},
                {**POINTS, "name": "hessian", "covariance": "hessian"},
                {**POINTS, "name": "logarithm", "y": "log(y)", "sigma": "dy/y"},
                {**POINTS, "name": "part", "range": {"x": [2, 7]}},
                ranks=ranks,
            )
            self.assert_fit(out["fit"], self.line)
            self.assert_fit(out["scaled"], line_fit(x, y))
            self.assert_fit(out["constant"], line_fit(x, y, 0.25))
            self.assert_fit(out["hessian"], self.line)
            self.assert_fit(out["logarithm"], line_fit(x, np.log(y), dy / y))
            self.assert_fit(out["part"], line_fit(x[inside], y[inside], dy[inside]))
            self.assertEqual(list(out["fit/name"].asstr()), ["a", "b"])
            self.assertEqual((out["fit/ndf"][0], out["part/ndf"][0]), (89, inside.sum() - 2))

            plot, curve = out["fit/data"], np.polyval(self.line[0], x)
            self.assertEqual((plot.attrs["signal"], plot.attrs["axes"]), ("observed", "x"))
            for name, expected in {"x": x, "observed": y, "observed_errors": dy}.items():
                assert_allclose(plot[name], expected, rtol=1e-15)
            assert_allclose(plot["curve"], curve, rtol=1e-8)
            assert_allclose(plot["residual"], (y - curve) / dy, atol=1e-6)
            np.testing.assert_array_equal(np.isfinite(out["part/data/curve"]), inside)

            self.assertEqual(self.done.stdout.count("hessian: converged"), 1)
            name, value, error = self.done.stdout.splitlines()[2].split()
            self.assertEqual(name, "a")
            assert_allclose(float(value), self.line[0][0], rtol=1e-6)
            assert_allclose(float(error), np.sqrt(self.line[1][0, 0]), rtol=1e-3)

    def test_global_fit(self):
        x, y, dy = self.x, self.y, self.dy
        self.table("jobs/cold.csv", T=x[:7], y=y[:7] + 5, dy=dy[:7])
        sets = [
            {"name": "cold", "data": "cold.csv", "columns": {"x": "t"}, "parameters": {"b": 40}},
            {"name": "warm", "range": {"x": [4, "inf"]}},
            {"model": "c - a*x", "y": "y", "sigma": 30, "parameters": {"c": 1}},
        ]
        stage = {**POINTS, "data": "../points.csv", "sets": sets}
        stage["parameters"] = {"b": {"start": 0, "own": True}, "a": 1}
        warm = x >= 4
        owner = np.repeat([0, 1, 2], [7, warm.sum(), len(x)])
        expected = linear_fit(
            [np.r_[x[:7], x[warm], -x], owner == 0, owner == 1, owner == 2],
            np.r_[y[:7] + 5, y[warm], y],
            np.r_[dy[:7], dy[warm], np.full(len(x), 30)],
        )
        for ranks in (1, 3):
            group = self.fit(stage, path="jobs/job.yaml", ranks=ranks)["fit"]
            self.assertEqual(list(group["name"].asstr()), ["a", "cold.b", "warm.b", "set3.c"])
            self.assert_fit(group, expected)
            assert_allclose(group["sets/cold/curve"], np.polyval(expected[0][:2], x[:7]))
            assert_allclose(group["sets/set3/observed"], y)

    def test_fixed_and_bounded(self):
        out = self.fit(
            {**POINTS, "name": "fixed", "parameters": {"a": {"start": 1.5, "fixed": True}, "b": 0}},
            {**POINTS, "name": "bound", "parameters": {"a": {"start": 1, "max": 1.5}, "b": 0}},
            {**POINTS, "parameters": {"a": {"start": 0, "min": 0, "max": "2*pi"}, "b": 0}},
        )
        (b,), ((variance,),), _ = linear_fit([np.ones(91)], self.y - 1.5 * self.x, self.dy)
        for name, state, error in (("fixed", "fixed", 0), ("bound", "at max", np.nan)):
            self.assertEqual(list(out[name]["state"].asstr()), [state, "free"])
            assert_allclose(out[name]["value"], [1.5, b])
            assert_allclose(out[name]["error"], [error, np.sqrt(variance)])
        self.assertEqual(out["bound/outcome"].asstr()[()], "at a bound")
        self.assertIn("bound: a is at its bound 1.5", self.done.stderr)
        self.assert_fit(out["fit"], self.line)

    def test_profile_and_scan_of_a_parabola(self):
        scan = {"a": {"from": 1, "to": 3, "points": 5}, "b": {"slice": True}}
        out = self.fit(
            {**POINTS, "profile": "all", "scan": scan}, {**POINTS, "name": "one", "profile": ["b"]}
        )
        (a, b), covariance, minimum = self.line
        errors = np.sqrt(np.diag(covariance))
        assert_allclose(out["fit/upper"], errors, rtol=1e-3)
        assert_allclose(out["one/lower"], [np.nan, -errors[1]], rtol=1e-3)
        values = np.linspace(1, 3, 5)
        assert_allclose(out["fit/scans/a/value"], values)
        assert_allclose(out["fit/scans/a/objective"], minimum + ((values - a) / errors[0]) ** 2)
        steps = np.linspace(-3, 3, 21) * errors[1]
        assert_allclose(out["fit/scans/b/value"], b + steps)
        assert_allclose(out["fit/scans/b/objective"], minimum + steps**2 * np.sum(self.dy**-2))

    def test_counts_have_a_skewed_profile(self):
        self.table("counts.csv", y=[0, 3, 1, 0, 2])
        group = self.fit({**COUNTS, "parameters": {"mean": 4}, "profile": "mean"})["fit"]
        assert_allclose([group["value"][0], group["error"][0]], [6 / 5, np.sqrt(6) / 5], rtol=1e-6)
        for end in (group["lower"][0], group["upper"][0]):
            assert_allclose(2 * (5 * end - 6 * np.log1p(end / 1.2)), 1, rtol=5e-3)

    def test_empty_bins_draw_a_background_to_zero(self):
        x = np.arange(100.0)
        y = np.random.default_rng(3).poisson(30 * np.exp(-((x - 50) ** 2) / 128))
        self.table("counts.csv", x=x, y=y)
        stage = {**COUNTS, "model": "a*exp(-(x - m)^2/(2*s^2)) + c"}
        peak = {"a": 20, "m": 48, "s": 10}
        for start in (1, 2, 5):
            out = self.fit({**stage, "parameters": {**peak, "c": start}}, status=1)
            self.assertTrue(np.isnan(out["fit/error"][3]))
            self.assertIn("bound a background below by 0", self.done.stderr)
        group = self.fit({**stage, "parameters": {**peak, "c": {"start": 1, "min": 0}}})["fit"]
        mean = np.average(x, weights=y)
        width = np.sqrt(np.average((x - mean) ** 2, weights=y))
        assert_allclose(group["value"][1:], [mean, width, 0], rtol=1e-6)

    def test_bad_fits_are_stored_and_fail(self):
        self.table("upright.csv", x=np.full(91, 2), y=self.y, dy=self.dy)
        cases = {
            "singular": {"data": "upright.csv"},
            "not converged": {"parameters": {"a": 1e-9, "b": 1e-9}, "max_iterations": 1},
            "not finite": {"parameters": {"a": 1e200, "b": 0}},
        }
        for outcome, options in cases.items():
            with self.subTest(outcome):
                out = self.fit({**POINTS, **options}, status=1)
                self.assertEqual(out["fit/outcome"].asstr()[()], outcome)
                self.assertEqual(out["run/status"].asstr()[()], "failed")
                self.assertTrue(np.isnan(out["fit/error"]).all())
                self.assertIn(f"fit: {outcome}", self.done.stdout)

    def test_a_line_against_unix_time_is_told_the_remedy(self):
        self.table("dated.csv", x=1.7e9 + np.arange(91), y=self.y, dy=self.dy)
        stage = {**POINTS, "data": "dated.csv", "model": "a*x + b"}
        self.fit(stage, status=1)
        self.assertIn("subtract its middle value", self.done.stderr)
        out = self.fit({**stage, "model": "a*(x - 1700000045) + b"})
        line = np.polyfit(np.arange(91) - 45, self.y, 1, w=1 / self.dy)
        assert_allclose(out["fit/value"], line, rtol=1e-6)

    def test_a_start_that_fails_names_the_point(self):
        self.table("counts.csv", y=[0, 0, 0, 3, 2, 1])
        self.fit({**COUNTS, "parameters": {"mean": 0}}, status=1, ranks=3)
        self.assertIn("counts.csv:5: column 1 (y): the model is not positive", self.done.stderr)

    def test_offered_function_with_a_table(self):
        n = np.arange(40)
        self.table("powers.csv", n=n, y=3 * 0.9**n)
        stage = {"use": "fit", "data": "powers.csv", "sigma": 0.1, "model": "a*geometric(n, q)"}
        group = self.fit({**stage, "parameters": {"a": 1, "q": 0.7}})["fit"]
        slopes = np.array([0.9**n, 3 * n * 0.9 ** (n - 1.0)]) / 0.1
        assert_allclose(group["value"], [3, 0.9], rtol=1e-8)
        assert_allclose(group["covariance"], np.linalg.inv(slopes @ slopes.T), rtol=1e-6)


if __name__ == "__main__":
    main()
