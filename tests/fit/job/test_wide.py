"""Linear fits of 1,000 parameters against their closed form."""

import numpy as np
from fitting import LINE, FitCase, linear_fit
from harness import main

COUNT = 1000


class Wide(FitCase):
    def test_many_sets(self):
        sets, x = COUNT - 1, np.arange(3.0)
        y = np.random.default_rng(5).normal(2 * x + np.arange(sets)[:, None], 1)
        self.datasets("lines.h5", x=x, **{f"y{i}": y[i] for i in range(sets)})
        stage = {**LINE, "data": "lines.h5", "sigma": 1, "curves": False}
        stage["parameters"] = {"a": 1, "b": {"start": 0, "own": True}}
        stage["sets"] = [{"y": f"y{i}"} for i in range(sets)]
        expected = linear_fit([np.tile(x, sets), *np.eye(sets).repeat(3, 1)], y.ravel(), 1)
        for ranks in (1, 3):
            self.assert_fit(self.fit(stage, ranks=ranks)["fit"], expected)

    def test_one_formula(self):
        random = np.random.default_rng(6)
        x = np.linspace(0, np.pi, 2500) + random.uniform(0, 1e-3, 2500)
        waves = np.cos(np.outer(np.arange(COUNT), x))
        y = random.normal(random.normal(size=COUNT) @ waves, 0.5)
        self.table("waves.csv", x=x, y=y)
        stage = {"use": "fit", "data": "waves.csv", "sigma": 0.5}
        stage["model"] = " + ".join(f"c{k}*cos({k}*x)" for k in range(COUNT))
        stage["parameters"] = {f"c{k}": 0 for k in range(COUNT)}
        self.assert_fit(self.fit(stage)["fit"], linear_fit(waves, y, 0.5))

    def test_empty_bins_pull_where_the_model_is_zero(self):
        """Steps over a background that one count wants and many empty bins do not."""
        steps, x = 21, np.arange(60.0)
        self.table("steps.csv", x=x, y=np.where(x < steps, 5, 0))
        stage = {"use": "fit", "data": "steps.csv", "objective": "poisson"}
        levels = " + ".join(f"h{k}*(x == {k})" for k in range(steps))
        stage["model"] = f"{levels} + c*(x > 19)"
        stage["parameters"] = {f"h{k}": 3 for k in range(steps)}
        stage["parameters"]["h20"] = {"start": 2, "fixed": True}
        stage["parameters"]["c"] = {"start": 0, "min": 0}
        group = self.fit(stage)["fit"]
        self.assertEqual(group["state"].asstr()[-1], "at min")
        np.testing.assert_allclose(group["value"][:20], 5)
        self.assertLess(group["evaluations"][0], 10)  # a wrong gradient takes over 50


if __name__ == "__main__":
    main()
