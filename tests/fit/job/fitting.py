"""What the tests of single fits share. Most fit LINE, so that they share its kernels too."""

import json

import h5py
import numpy as np
from harness import BUILD, Case

PLUGINS = f"{BUILD}/tests/fit/job/plugins:{BUILD}/examples"
LINE = {"use": "fit", "model": "a*x + b", "parameters": {"a": 1, "b": 0}}


def linear_fit(columns, y, sigma=None):
    """The closed form: values, covariance and minimum. Without sigma the covariance is scaled."""
    weights = np.ones(len(y)) / (1 if sigma is None else sigma)
    design = np.transpose(columns) * weights[:, None]
    values = np.linalg.lstsq(design, y * weights, rcond=None)[0]
    minimum = np.sum((design @ values - y * weights) ** 2)
    scale = minimum / (len(y) - len(values)) if sigma is None else 1
    return values, scale * np.linalg.inv(design.T @ design), minimum


def line_fit(x, y, sigma=None):
    return linear_fit([x, np.ones(len(x))], y, sigma)


class FitCase(Case):
    def table(self, name, **columns):
        rows = [",".join(repr(float(cell)) for cell in row) for row in zip(*columns.values())]
        self.write(name, "\n".join([",".join(columns), *rows, ""]))

    def datasets(self, name, **columns):
        with h5py.File(self.folder / name, "w") as file:
            file.update(columns)

    def run_job(self, path, *words, **options):
        """Returns the output file, and leaves what was printed in `self.done`."""
        output = f"out{len(list(self.folder.glob('out*.h5')))}.h5"
        self.done = self.run_input(path, "-o", output, *words, **options)
        if options.get("status") == 2:
            return None
        file = h5py.File(self.folder / output)
        self.addCleanup(file.close)
        return file

    def fit(self, *stages, path="job.yaml", **options):
        self.write(path, json.dumps({"stages": stages}, ensure_ascii=False))
        return self.run_job(path, "--plugin-path", PLUGINS, **options)

    def assert_fit(self, group, expected):
        values, covariance, minimum = expected
        errors = np.sqrt(np.diag(covariance))
        self.assertEqual(group["outcome"].asstr()[()], "converged")
        np.testing.assert_allclose((group["value"][:] - values) / errors, 0, atol=1e-6)
        np.testing.assert_allclose(group["error"], errors, rtol=1e-7)
        np.testing.assert_allclose(
            (group["covariance"][:] - covariance) / np.outer(errors, errors), 0, atol=1e-7
        )
        np.testing.assert_allclose(group["minimum"], minimum, rtol=1e-9)
