"""What a batch refuses, and how it says so."""

import batches
import harness
import numpy as np

ARRAYS = {
    "y": np.ones((4, 6)),
    "square": np.ones((6, 6)),
    "x": np.arange(6),
    "short": np.ones(3),
    "wide": np.ones((4, 7)),
}
LINE = {"model": "a + b * x", "parameters": {"a": 0, "b": 1}}
MANY = [f"p{k}" for k in range(65)]


def with_b(b):
    return {"parameters": {"a": 0, "b": b}}


CASES = [
    ({"y": "x"}, "a row of points for each fit"),
    ({"y": "square"}, r"\[1\]\[points\] or \[fits\]\[1\]"),
    ({"model": "a + b * short"}, "short has 3 rows instead of 4"),
    ({"sigma": "wide"}, "wide must have the shape of y"),
    ({"sigma": "x", "objective": "poisson"}, "leave out 'sigma'"),
    ({"model": "a + x"}, "does not use the parameter 'b'"),
    ({"model": "a + b * ixx"}, "'ix'"),
    (with_b("data_maxx"), "'data_max'"),
    (with_b("x"), "x_centroid"),
    (with_b({"min": 0}), "needs a start value"),
    (with_b({"start": 1, "min": 2}), "within its bounds"),
    (with_b({"start": 1, "min": 2, "max": 0}), "below its max"),
    ({"model": "a", "parameters": {"a": {"start": 1, "fixed": True}}}, "1 to 64 parameters"),
    ({"model": "+".join(MANY), "parameters": dict.fromkeys(MANY, 0)}, "1 to 64 parameters"),
    ({"model": "+".join(MANY[:6]), "parameters": dict.fromkeys(MANY[:6], 0)}, "too few"),
    ({"range": {"x": [0, 1]}}, "a batch has no 'range'"),
]


class Refusals(batches.Case):
    def test_each_names_its_line_and_cause(self):
        for options, message in CASES:
            with self.subTest(message):
                self.write_job(ARRAYS, **{**LINE, **options})
                done = self.yoke("check", "job.yaml", "--device", "cpu", status=2)
                self.assertRegex(done.stderr, r"job.yaml:\d+.*" + message)

    def test_timestamps_in_fp32_get_a_notice(self):
        for origin in (0, 1e6):
            self.write_job({**ARRAYS, "x": origin + np.arange(6) / 10}, **LINE)
            done = self.yoke("check", "job.yaml", "--device", "cpu")
            self.assertEqual("--precision double" in done.stderr, origin > 0)


if __name__ == "__main__":
    harness.main()
