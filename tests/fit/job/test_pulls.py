"""2,000 simulated decays for each objective, as global fits of sets that share nothing."""

import numpy as np
from fitting import FitCase
from harness import main

FITS, SETS = 2000, 100
TRUTH = {"a": 2000.0, "tau": 2.0}
T = np.linspace(0, 8, 30)
MEAN = TRUTH["a"] * np.exp(-T / TRUTH["tau"])


class Pulls(FitCase):
    def assert_pulls(self, samples, **options):
        self.datasets(
            "decays.h5", t=T, dy=np.sqrt(MEAN), **{f"y{i}": samples[i] for i in range(FITS)}
        )
        common = {
            "use": "fit",
            "data": "decays.h5",
            "model": "a*exp(-t/tau)",
            "parameters": {name: {"start": 1.2 * TRUTH[name], "own": True} for name in TRUTH},
            "curves": False,
            **options,
        }
        stages = [
            {
                **common,
                "name": f"from{first}",
                "sets": [{"y": f"y{first + i}"} for i in range(SETS)],
            }
            for first in range(0, FITS, SETS)
        ]
        out = self.fit(*stages)
        values, errors = (
            np.reshape([out[stage["name"]][key] for stage in stages], (FITS, 2))
            for key in ("value", "error")
        )
        pulls = (values - list(TRUTH.values())) / errors
        # Three standard errors of the mean and of the width.
        np.testing.assert_allclose(pulls.mean(0), 0, atol=3 / np.sqrt(FITS))
        np.testing.assert_allclose(pulls.std(0), 1, atol=3 / np.sqrt(2 * FITS))

    def test_least_squares(self):
        samples = np.random.default_rng(3).normal(MEAN, np.sqrt(MEAN), (FITS, len(T)))
        self.assert_pulls(samples, sigma="dy")

    def test_poisson(self):
        samples = np.random.default_rng(4).poisson(MEAN, (FITS, len(T)))
        self.assert_pulls(samples, objective="poisson")


if __name__ == "__main__":
    main()
