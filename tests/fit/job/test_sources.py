"""Data from tables, datasets and buffers, and the flaws in it that only a kernel finds."""

import numpy as np
from fitting import LINE, FitCase, line_fit
from harness import main

X = np.arange(20.0)
WIGGLE = X**2 % 17
RAMPS = {"use": "ramps"}


class Sources(FitCase):
    def test_buffers_count_each_row_once(self):
        self.table("wiggle.csv", y=WIGGLE)
        kinds = ["byte", "int32", "uint32", "int64", "uint64", "counted"]
        stages = [
            {**LINE, "name": kind, "columns": {"x": f"ramps/{kind}", "y": "ramps/wiggle"}}
            for kind in kinds
        ]
        mixed = {**LINE, "data": "wiggle.csv", "columns": {"x": "ramps/counted"}}
        for ranks in (1, 3):
            out = self.fit(RAMPS, *stages, mixed, ranks=ranks)
            for name in [*kinds, "fit"]:
                with self.subTest(name, ranks=ranks):
                    self.assert_fit(out[name], line_fit(X, WIGGLE))
                    np.testing.assert_array_equal(out[name]["data/x"], X)
                    self.assertEqual(out[name]["data/x"].attrs["units"], "m")

    def test_files_as_people_save_them(self):
        rows = "".join(
            f"{x:.1f};{y:.1f};1;{x:.0f}\r\n".replace(".", ",") for x, y in zip(X, WIGGLE)
        )
        text = f"\ufeffX;U (mV);a;Travel Time\r\n{rows}20;broken;1;20"
        (self.folder / "saved.csv").write_bytes(text.encode())
        self.datasets("run.h5", **{"x": X.astype("i2"), "scan/signal": WIGGLE.astype("f4")})
        saved = {**LINE, "data": "saved.csv", "range": {"x": ["-.inf", 19]}}
        out = self.fit(
            {**saved, "y": "U (mV)"},
            {**saved, "name": "renamed", "columns": {"y": "U (mV)"}},
            {
                **saved,
                "name": "spelled",
                "y": "u",
                "model": "α*travel_time + β",
                "parameters": {"α": 1, "β": 0},
            },
            {**LINE, "name": "nested", "data": "run.h5", "y": "scan/signal", "curves": False},
        )
        for name in ("fit", "renamed", "spelled", "nested"):
            self.assert_fit(out[name], line_fit(X, WIGGLE))
        self.assertNotIn("data", out["nested"])

    def test_results_feed_a_later_fit_with_fewer_points_than_ranks(self):
        self.table("wiggle.csv", x=X, y=WIGGLE)
        second = {**LINE, "name": "next", "columns": {"x": "fit/value", "y": "fit/error"}}
        out = self.fit({**LINE, "data": "wiggle.csv"}, {**second, "sigma": 1}, ranks=3)
        np.testing.assert_allclose(
            out["next/value"], np.polyfit(out["fit/value"], out["fit/error"], 1)
        )

    def test_a_set_of_several_pieces(self):
        x = np.linspace(0, 1, 1_500_000)
        y = np.random.default_rng(2).normal(x, 1)
        self.datasets("large.h5", x=x, y=y)
        stage = {**LINE, "data": "large.h5", "curves": False}
        self.assert_fit(self.fit(stage)["fit"], line_fit(x, y))

    def test_flaws_are_located(self):
        self.table("p.csv", x=X, y=WIGGLE - 1, dy=abs(X - 18))
        self.datasets("p.h5", x=X, y=np.where(X == 13, np.nan, X))
        buffers = {"x": "ramps/byte", "y": "ramps/counted", "dy": "ramps/wiggle"}
        cases = [
            (r"p.csv:20: column 3 \(dy\): .* must be positive", {"data": "p.csv", "sigma": "dy"}),
            (r"p.csv:2: column 2 \(y\): log\(y\) is not a fin", {"data": "p.csv", "y": "log(y)"}),
            (r"p.h5: y\[13\]: .* not a finite number", {"data": "p.h5"}),
            (
                r"row 17 of ramps/wiggle: .* must be positive",
                {"columns": buffers, "sigma": "dy", "range": {"x": [1, 19]}},
            ),
        ]
        for message, options in cases:
            with self.subTest(message):
                self.fit(RAMPS, {**LINE, **options}, status=2, ranks=3 if "sigma" in options else 1)
                self.assertRegex(self.done.stderr, message)

    def test_too_few_rows(self):
        self.table("short.csv", y=WIGGLE[:19])
        columns = {"x": "ramps/byte", "y": "ramps/wiggle"}
        cases = {
            "has 19 rows and ramps/byte has 20": {
                "data": "short.csv",
                "columns": {"x": "ramps/byte"},
            },
            "has no points within the range": {"columns": columns, "range": {"x": [30, 40]}},
            "at least 3 points, but the fit has 2": {"columns": columns, "range": {"x": [3, 4]}},
        }
        for message, options in cases.items():
            with self.subTest(message):
                self.fit(RAMPS, {**LINE, **options}, status=2)
                self.assertIn(message, self.done.stderr)


if __name__ == "__main__":
    main()
