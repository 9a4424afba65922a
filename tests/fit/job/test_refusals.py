"""Mistakes that `yoke check` finds, each with its place."""

import numpy as np
from fitting import PLUGINS, FitCase
from harness import main

GOOD = {"data": "p.csv", "model": "a*x + b", "parameters": "{a: 1, b: 0}"}

# The first option stands on line 3.
MISTAKES = [
    ({"model": "a*xx + b"}, r"job.yaml:3.* 3\b.*'xx'.*'x'"),
    ({"model": "a*(x + b"}, r"job.yaml:3.*\)"),
    ({"model": "a*t + b"}, "unknown name 't'.* among x, y, dy, gap, a, b"),
    ({"data": "units.csv"}, "unknown name 'x'.*\n.*units.csv: .* units needs each in brackets"),
    ({"model": "a*e^x + b"}, r"unknown name 'e'.* exp\(x\)"),
    ({"model": "a*x + b*X"}, "unknown name 'X'"),
    ({"model": "y = a*x + b"}, "only the right-hand side"),
    ({"model": "a*x + 2b"}, r"product needs its \*"),
    ({"model": None}, "needs a `model`"),
    ({"model": "a*x"}, "job.yaml:5: no model uses the parameter 'b'"),
    ({"data": None}, "needs a file as `data`"),
    ({"data": "absent.csv"}, "job.yaml:3: .*absent.csv"),
    ({"data": "uneven.h5"}, "equally long.* has 4 rows and .* has 3"),
    ({"y": "image", "data": "uneven.h5"}, "job.yaml:3: .*several numbers in a row"),
    ({"y": "yy"}, "job.yaml:3.*'yy'.*nearest.*'y'"),
    ({"y": "y - b"}, "job.yaml:3: .*cannot depend on the parameter 'b'"),
    ({"y": "'geometric(x, 2)'"}, "job.yaml:3: only a model can call"),
    ({"y": "gap"}, r"p.csv:3: column 4 \(gap\)"),
    ({"y": "dy", "objective": "poisson"}, r"p.csv:4: column 3 \(dy\): .* negative"),
    ({"sigma": "dy"}, r"p.csv:4: column 3 \(dy\): .* must be positive"),
    ({"sigma": 0}, "job.yaml:3: 'sigma' must be positive"),
    ({"sigma": 1, "objective": "poisson"}, "job.yaml:3: counts have no 'sigma'"),
    ({"columns": "{t: msd/time}"}, "job.yaml:3: .*nor is it a buffer"),
    ({"parameters": "{a: 1, b: {start: 5, max: 2}}"}, "job.yaml:3: 'b' starts at 5, outside"),
    ({"parameters": "{a: 1, b: {start: 2, min: 2, max: 2}}"}, "must be below its max"),
    ({"parameters": "{a: 1, b: {min: 2}}"}, "'b' needs a finite `start`"),
    ({"parameters": "{a: 1, b: {strat: 2}}"}, "no key 'strat'; the nearest is 'start'"),
    ({"parameters": "{a: 1, b: {start: 2, fixed: ja}}"}, "'fixed' must be true or false"),
    ({"parameters": "{a: one, b: 0}"}, "'start' must be a number, not 'one'"),
    ({"parameters": "{a: 1,5, b: 0}"}, "'5' cannot name a parameter"),
    ({"define": "{f: pow(x, 2)}"}, "a formula with commas needs quotes"),
    ({"range": "{x: [3, 1]}"}, "job.yaml:3: the range of 'x' is empty"),
    ({"range": "{x: [7, 8]}"}, "no points within the range"),
    ({"tolerance": "1e-4"}, "job.yaml:3: a single fit has no 'tolerance'"),
    ({"range": "{x: 3}"}, r"as \[LOW, HIGH\]"),
    ({"profile": "[bb]"}, "no parameter 'bb'; the nearest is 'b'"),
    ({"scan": "{a: {points: 1}}"}, "'points' must be an integer from 2"),
    ({"sets": "[{name: a}, {name: a}]"}, "is named 'a' too"),
    ({"sets": "[{name: a/b}]"}, "a set's name"),
    ({"sets": "[{sigma: 1}, {}]"}, "all sets have a `sigma` or none"),
    ({"sets": "[{parameters: {c: 1}}]"}, "'set1' does not use the parameter 'c'"),
    ({"sets": "[{parameters: {c: 1}}, {}]", "model": "a*x + b*c"}, "'set2' needs a start for 'c'"),
]


class Refusals(FitCase):
    def check(self, options, *words, status=2):
        merged = {**options, **{key: GOOD[key] for key in GOOD if key not in options}}
        lines = [f"    {key}: {value}\n" for key, value in merged.items() if value is not None]
        self.write("job.yaml", "stages:\n  - use: fit\n" + "".join(lines))
        words = ["--device", "cpu", "--plugin-path", PLUGINS, *words]
        return self.yoke("check", "job.yaml", *words, status=status).stderr

    def setUp(self):
        super().setUp()
        self.write("p.csv", "x,y,dy,gap\n1,2,1,1\n2,4,1,nan\n3,7,-1,1\n")

    def test_mistakes(self):
        self.datasets("uneven.h5", x=np.ones(3), y=np.ones(4), image=np.ones((3, 2)))
        self.write("units.csv", "x,y\ns,mV\n1,2\n2,4\n")
        for options, message in MISTAKES:
            with self.subTest(options):
                self.assertRegex(self.check(options), message)

    def test_mixed_precision_gets_a_notice(self):
        self.assertIn("always in double", self.check({}, "--precision", "mixed", status=0))

    def test_under_each(self):
        self.write("job.yaml", "stages: [{use: ramps, each: [{use: fit}]}]")
        done = self.yoke("check", "job.yaml", "--plugin-path", PLUGINS, status=2)
        self.assertIn("cannot stand under `each`", done.stderr)


if __name__ == "__main__":
    main()
