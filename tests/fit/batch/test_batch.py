"""Batches of fits against closed forms, a Gauss-Newton in NumPy, and their own statistics."""

import batches
import h5py
import harness
import numpy as np
from batches import SPOT, gauss_newton, spot
from numpy.testing import assert_allclose, assert_array_equal, assert_array_less

GUESSES = {
    "h": "data_max - data_min",
    "x0": "ix_centroid",
    "y0": "iy_peak",
    "w": "ix_width",
    "b": "data_min + 1",
}


class Answers(batches.Case):
    def assert_agrees(self, results, values, errors, minima):
        """The default tolerance leaves a hundredth of an error."""
        assert_array_equal(results["status"], batches.CONVERGED)
        assert_array_less(abs(results["value"] - values), 0.02 * errors)
        assert_allclose(results["error"], errors, rtol=2e-3)
        assert_allclose(results["minimum"], minima, rtol=1e-4, atol=2e-3)

    def test_spots_agree_with_numpy_and_their_pulls_are_normal(self):
        random, fits, shape = np.random.default_rng(1), 2000, (6, 7)
        truth = [4000, 3, 2.5, 1.1, 300] + random.uniform(-0.5, 0.5, (fits, 5)) * [
            900,
            1,
            1,
            0.2,
            9,
        ]
        curve = spot(truth, shape)
        for objective in "least-squares", "poisson":
            counts = objective == "poisson"
            y = random.poisson(curve) if counts else random.normal(curve, np.sqrt(curve))
            answer = gauss_newton(lambda v: spot(v, shape), y, truth, None if counts else curve)
            arrays = {"y": y.reshape(fits, *shape), "dy": np.sqrt(curve).reshape(fits, *shape)}
            options = {"objective": objective} if counts else {"sigma": "dy"}
            self.write_job(arrays, model=SPOT, parameters=GUESSES, **options)
            for precision, real in ("mixed", np.float32), ("double", np.float64):
                with self.subTest(objective=objective, precision=precision):
                    results = self.fit("--precision", precision)
                    self.assertEqual(results["value"].dtype, real)
                    self.assert_agrees(results, *answer)
                    pulls = (results["value"] - truth) / results["error"]
                    assert_array_less(abs(pulls.mean(axis=0)), 3.5 / np.sqrt(fits))
                    assert_array_less(abs(pulls.std(axis=0) - 1), 3.5 / np.sqrt(2 * fits))

    def test_a_line_with_every_kind_of_column_and_scaled_errors(self):
        random, fits = np.random.default_rng(2), 50
        t, u = np.linspace(0, 3, 12), random.normal(size=(fits, 12))
        gain, base = random.uniform(1, 2, (2, fits, 1))
        y = np.rint(100 * gain * t + 30 * u + base + random.normal(0, 3, u.shape)).astype(np.int16)
        self.write_job(
            {"y": y, "t": t, "u": u, "gain": gain[:, 0], "base": base},
            model="c + a * gain * t + b * u",
            parameters={
                "a": "data_mean / t_centroid",
                "c": {"start": "base", "fixed": True},
                "b": 0,
            },
        )
        results = self.fit()
        design = np.stack([gain * t, u], axis=2)
        values = (np.linalg.pinv(design) @ (y - base)[:, :, None])[:, :, 0]
        minima = (((design @ values[:, :, None])[:, :, 0] + base - y) ** 2).sum(axis=1)
        inverse = np.linalg.inv(design.swapaxes(1, 2) @ design)
        errors = np.sqrt(np.einsum("fkk->fk", inverse) * minima[:, None] / 10)
        assert_allclose(results["value"][:, 1:2], base, rtol=1e-7)
        assert_array_equal(results["error"][:, 1], 0)
        free = {name: results[name][:, [0, 2]] for name in ("value", "error")}
        self.assert_agrees({**results, **free}, values, errors, minima)
        row = next(
            line.split() for line in self.done.stdout.splitlines() if line.startswith("  a  ")
        )
        summary = values[:, 0].mean(), values[:, 0].std(), errors[:, 0].mean()
        assert_allclose(np.array(row[1:], float), summary, rtol=5e-3)

    def test_forty_parameters(self):
        random, x = np.random.default_rng(3), np.linspace(0, 3, 150)
        design = np.cos(np.outer(x, np.arange(40)))
        y = random.normal(size=(3, 40)) @ design.T + random.normal(0, 0.5, (3, 150))
        model = " + ".join(f"a{k} * cos({k} * x)" for k in range(40))
        starts = {f"a{k}": 0 for k in range(40)}
        self.write_job({"y": y, "x": x}, sigma=0.5, model=model, parameters=starts)
        values, squares = np.linalg.lstsq(design, y.T, rcond=None)[:2]
        errors = 0.5 * np.sqrt(np.diag(np.linalg.inv(design.T @ design)))
        self.assert_agrees(self.fit(), values.T, np.tile(errors, (3, 1)), squares / 0.25)

    def test_thousands_of_points(self):
        shape, truth = (45, 50), np.array([[90, 20, 25, 6, 2], [1e5, 31, 17, 4, 1e3]])
        y = np.random.default_rng(4).poisson(spot(truth, shape))
        images = np.concatenate([y, -y]).reshape(4, *shape)
        self.write_job({"y": images}, objective="poisson", model=SPOT, parameters=GUESSES)
        results = self.fit()
        good = {name: rows[:2] for name, rows in results.items()}
        self.assert_agrees(good, *gauss_newton(lambda v: spot(v, shape), y, truth))
        assert_array_equal(results["status"][2:], batches.BAD_DATA)

    def test_data_without_noise_converge_to_rounding(self):
        truth = np.random.default_rng(5).uniform(0.9, 1.1, (200, 5)) * [500, 2, 2, 1, 10]
        images = spot(truth, (5, 5)).reshape(-1, 5, 5)
        self.write_job({"y": images}, model=SPOT, parameters=GUESSES)
        results = self.fit()
        assert_array_equal(results["status"], batches.CONVERGED)
        assert_allclose(results["value"], truth, rtol=1e-4)

    def test_a_faint_background_is_found_among_empty_pixels(self):
        shape, truth = (15, 15), np.tile([100, 7, 7, 1.1, 0.01], (300, 1))
        y = np.random.default_rng(9).poisson(spot(truth, shape))
        starts = {**GUESSES, "b": {"start": 0, "min": 0}}
        self.write_job(
            {"y": y.reshape(-1, *shape)}, objective="poisson", model=SPOT, parameters=starts
        )
        results = self.fit()
        self.assertEqual(set(results["status"]), {batches.CONVERGED, batches.AT_BOUND})
        for shift in 1e-4, 1e-3, 1e-2:
            nearby = batches.deviance(spot(results["value"] + [0, 0, 0, 0, shift], shape), y)
            assert_array_less(results["minimum"], nearby + 1e-3)


class Statuses(batches.Case):
    def test_each_fit_has_its_own(self):
        x = np.tile(np.arange(8.0), (9, 1))
        y = 1 + 2 * x + np.random.default_rng(6).normal(0, 0.1, x.shape)
        dy, top, start = np.full(x.shape, 0.1), np.full(9, np.inf), np.ones(9)
        top[1] = 1.5
        x[2] = 3
        start[3], top[4] = np.nan, -20
        y[5, 7], dy[6, 0], dy[7, 3], x[8, 1] = np.nan, 0, -1, np.inf
        self.write_job(
            {"y": y, "x": x, "dy": dy, "top": top, "start": start},
            sigma="dy",
            model="a + b * x",
            parameters={"a": "start", "b": {"start": 0, "min": -10, "max": "top"}},
        )
        results = self.fit()
        ends = [batches.CONVERGED, batches.AT_BOUND, batches.SINGULAR]
        assert_array_equal(
            results["status"], ends + 2 * [batches.BAD_START] + 4 * [batches.BAD_DATA]
        )
        assert_allclose(results["value"][0], np.polyfit(x[0], y[0], 1)[::-1], atol=1e-3)
        assert_allclose(results["value"][1], [(y[1] - 1.5 * x[1]).mean(), 1.5], atol=1e-3)
        assert_allclose(results["error"][1], [0.1 / np.sqrt(8), np.nan], rtol=1e-5)
        self.assertTrue(np.isnan(results["error"][2:]).all())
        self.assertTrue(np.isnan(results["value"][3:]).all())
        self.assertRegex(self.done.stdout, r"bad data +4\n")

        cut_short = self.fit("--set", "fit.max_iterations=1")
        self.assertEqual(cut_short["status"][0], batches.NOT_CONVERGED)
        self.assertEqual(cut_short["iterations"][0], 1)
        self.assertTrue(np.isnan(cut_short["error"][0]).all())


class Splits(batches.Case):
    def test_chunks_and_ranks_change_nothing_in_a_file(self):
        truth = np.random.default_rng(7).uniform(0.9, 1.1, (101, 5)) * [500, 2, 2, 1, 10]
        images = np.random.default_rng(8).poisson(spot(truth, (5, 5))).reshape(-1, 5, 5)
        self.write_job({"y": images}, model=SPOT, parameters=GUESSES)
        whole = self.fit()
        for ranks, keep in (1, 1), (3, 1), (3, 0):
            with self.subTest(ranks=ranks, keep=keep):
                words = "--set", "fit.chunk=7", "--set", f"fit.keep_mb={keep}"
                self.assert_same(self.fit(*words, ranks=ranks), whole)
                self.assertEqual("later stages get none" in self.done.stderr, keep == 0)

    def moved_bytes(self):
        with h5py.File(self.folder / "out.h5") as file:
            own = [name.endswith("/minimise") for name in file["timing/region"].asstr()]
            return [file[f"timing/{way}_bytes"][:][own].sum() for way in ("upload", "download")]

    def test_buffers_cross_the_bus_only_from_the_host(self):
        results, moved = [], []
        for place, ranks in ("device", 1), ("host", 3):
            self.write_job(
                {"h0": np.linspace(400, 600, 100)},
                before=[{"use": "spots", "count": 100, "side": 5, "batches": [place]}],
                columns={"y": "spots/image", "w0": "spots/width_guess"},
                model=SPOT,
                parameters={**GUESSES, "w": "w0", "h": "h0" if ranks > 1 else 500},
                chunk=8,
            )
            results.append(self.fit(ranks=ranks))
            moved.append(self.moved_bytes())
        if harness.DEVICE != "cpu":
            self.assertEqual(moved, [[0, 0], [100 * 27 * 4, 100 * 13 * 4]])
        assert_array_less(
            abs(results[1]["value"] - results[0]["value"]), 0.03 * results[0]["error"]
        )
        with h5py.File(self.folder / "out.h5") as file:
            assert_array_less(abs(results[1]["value"][:, 1] - file["spots/x"]), 0.12)

    def test_batches_under_each_are_appended_and_later_stages_read_the_last(self):
        first = {"use": "fit", "name": "first", "mode": "batch", "columns": {"y": "spots/image"}}
        first.update(model=SPOT, parameters=GUESSES)
        spots = {"use": "spots", "count": 20, "side": 5, "batches": ["host", "device"]}
        self.write_job(
            {},
            before=[{**spots, "each": [first]}],
            columns={"y": "first/value"},
            model="c",
            parameters={"c": 0},
        )
        means = self.fit()["value"][:, 0]
        with h5py.File(self.folder / "out.h5") as file:
            values = file["first/value"][:]
            self.assertEqual(list(file["first/name"].asstr()), list(GUESSES))
        assert_array_equal(values[:20], values[20:])
        assert_allclose(means, values[20:].mean(axis=1), rtol=2e-3)


if __name__ == "__main__":
    harness.main()
