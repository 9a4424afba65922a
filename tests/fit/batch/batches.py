"""Runs batches of fits on arrays, and makes the same fits with NumPy."""

import json

import h5py
import harness
import numpy as np

CONVERGED, AT_BOUND, SINGULAR, NOT_CONVERGED, BAD_START, BAD_DATA = range(6)
RESULTS = "value", "error", "minimum", "status", "iterations"
SPOT = "h * exp(-((ix - x0)^2 + (iy - y0)^2) / (2 * w^2)) + b"


class Case(harness.Case):
    def write_job(self, arrays, before=(), **options):
        with h5py.File(self.folder / "data.h5", "w") as file:
            file.update(arrays)
        stage = {"use": "fit", "mode": "batch", "data": "data.h5", **options}
        self.write("job.yaml", json.dumps({"stages": [*before, stage]}, indent=1))

    def fit(self, *words, ranks=1):
        self.done = self.run_input("job.yaml", "-o", "out.h5", "--force", *words, ranks=ranks)
        with h5py.File(self.folder / "out.h5") as file:
            return {name: file["fit"][name][:] for name in RESULTS}

    def assert_same(self, results, others):
        for name in RESULTS:
            np.testing.assert_array_equal(results[name], others[name], name)


def spot(values, shape):
    """The model SPOT for each row of (h, x0, y0, w, b), with its points in a row."""
    h, x0, y0, w, b = values.T[:, :, None]
    iy, ix = np.indices(shape).reshape(2, 1, -1)
    return h * np.exp(-((ix - x0) ** 2 + (iy - y0) ** 2) / (2 * w**2)) + b


def deviance(curve, y):
    return 2 * (curve - y + y * np.log(np.maximum(y, 1) / curve)).sum(axis=1)


def gauss_newton(model, y, values, variance=None):
    """Values, errors and minima, from starts near them. Without a variance, y holds counts."""
    for _ in range(15):
        steps = 1e-20j * np.eye(values.shape[1])
        slopes = 1e20 * np.stack([model(values + step).imag for step in steps], axis=2)
        curve = model(values)
        weighted = (slopes / (curve if variance is None else variance)[:, :, None]).swapaxes(1, 2)
        covariance = np.linalg.inv(weighted @ slopes)
        values = values + (covariance @ weighted @ (y - curve)[:, :, None])[:, :, 0]
    minima = deviance(curve, y) if variance is None else ((y - curve) ** 2 / variance).sum(axis=1)
    return values, np.sqrt(np.einsum("fkk->fk", covariance)), minima
