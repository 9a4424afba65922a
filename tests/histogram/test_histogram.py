"""histogram against numpy.histogram. One job holds many cases, since starting one is slow."""

import json

import h5py
import harness
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

FEEDER = str(harness.BUILD / "tests/histogram/feeder.so")
TYPES = ["uint8", "int32", "uint32", "int64", "uint64", "float32", "float64"]
GAS = """
    lattice fcc 0.6
    region box block 0 6 0 5 0 5
    create_box 1 box
    create_atoms 1 box
    mass 1 1
    velocity all create 2 5
    pair_style lj/cut 2
    pair_coeff 1 1 1 1
    fix 1 all nve
    dump 1 all custom 10 dump vx vy vz
    dump_modify 1 header no format float %.17g
    run 20
"""


def histogram(name, buffer, **options):
    return {"use": "histogram", "name": name, "buffer": buffer, **options}


class Histogram(harness.Case):
    def setUp(self):
        super().setUp()
        self.random = np.random.default_rng(7)

    def feeder(self, name, frames, layout="split", **options):
        """A stage that publishes NAME/value: each of `frames`, shaped [rows, width], in turn."""
        frames.tofile(self.folder / name)
        shape = dict(zip(["frames", "rows", "width"], frames.shape))
        kind = TYPES.index(frames.dtype.name) + 1
        source = {"file": name, "type": kind, "layout": layout}
        return {"use": FEEDER, "name": name, **source, **shape, **options}

    def run_job(self, stages, **options):
        self.write("job.yaml", json.dumps({"stages": stages}))
        return self.run_input("job.yaml", "-o", "out.h5", "--force", **options)

    def output(self):
        return h5py.File(self.folder / "out.h5")

    def assert_counts(self, group, samples, bins, limits=None):
        samples = samples.astype(float).ravel()
        counts, edges = np.histogram(samples[np.isfinite(samples)], bins, limits)
        assert_array_equal(group["edge"], edges, group.name)
        assert_array_equal(group["count"], counts, group.name)
        assert_allclose(group["centre"], (edges[1:] + edges[:-1]) / 2, atol=1e-12)
        assert_allclose(group["width"], np.diff(edges))
        left_out = [group["count"].attrs[name] for name in ("underflow", "overflow", "nan")]
        expected = [samples < edges[0], samples > edges[-1], np.isnan(samples)]
        self.assertEqual(left_out, [cases.sum() for cases in expected], group.name)

    def test_every_sample_counts_once(self):
        frames = self.random.normal(size=(3, 2500, 3))
        frames[:, :4, 1] = np.nan, np.inf, -np.inf, np.nan
        frames[:, 10:41, 1] = np.linspace(-1.1, 2.2, 31)  # on the edges
        frames[:, 50:81, 1] = np.nextafter(frames[:, 10:41, 1], -9)
        layouts = "split", "replicated", "counted"
        stages = []
        for layout in layouts:
            source = f"{layout}/value"
            each = [histogram(f"{layout}_y", source, component="y", bins=30, range=[-1.1, 2.2])]
            stages += [
                self.feeder(layout, frames, layout, each=each),
                histogram(f"{layout}_all", source),
                histogram(f"{layout}_length", source, component="length", range=[0, 3]),
                histogram(f"{layout}_fine", source, component=2, bins=20000, range=[-2, 2]),
            ]
        for ranks in 1, 3:
            said = self.run_job(stages, ranks=ranks).stderr
            self.assertRegex(said, r"7500 samples of split/value.* 1 below .* 1 above .* 2 NaN")
            with self.subTest(ranks=ranks), self.output() as file:
                for layout in layouts:
                    self.assert_counts(file[f"{layout}_y"], frames[:, :, 1], 30, (-1.1, 2.2))
                    self.assert_counts(file[f"{layout}_all"], frames[-1], 100)
                    lengths = np.linalg.norm(frames[-1], axis=1)
                    self.assert_counts(file[f"{layout}_length"], lengths, 100, (0, 3))
                    self.assert_counts(file[f"{layout}_fine"], frames[-1, :, 2], 20000, (-2, 2))

    def test_every_element_type(self):
        # The others differ in one typedef, and each costs a compilation.
        kinds = ["uint8", "int64"] if harness.DEVICE == "check" else TYPES[:-1]
        data = {}
        for kind in kinds:
            limits = np.finfo(kind) if "float" in kind else np.iinfo(kind)
            data[kind] = self.random.uniform(limits.min, limits.max, (1, 300, 1)).astype(kind)
        stages = [self.feeder(kind, values) for kind, values in data.items()]
        limits = {kind: [float(np.min(v)) / 2, float(np.max(v))] for kind, v in data.items()}
        stages += [histogram(f"of_{k}", f"{k}/value", bins=7, range=limits[k]) for k in kinds]
        self.run_job(stages)
        with self.output() as file:
            for kind in kinds:
                self.assert_counts(file[f"of_{kind}"], data[kind], 7, limits[kind])

    def test_automatic_ranges(self):
        late = self.random.normal(size=(3, 50, 1)) * [[[np.nan]], [[1]], [[3]]]
        dice = self.random.integers(1, 7, (1, 200, 1))
        constant = np.full((1, 9, 1), 2.0)
        stages = [
            self.feeder("late", late, each=[histogram("of_late", "late/value", bins=5)]),
            self.feeder("dice", dice),
            self.feeder("constant", constant),
            self.feeder("empty", np.zeros((1, 0, 1))),
            histogram("pairs", "dice/value", bins=4),
            *(histogram(f"of_{name}", f"{name}/value") for name in ("dice", "constant", "empty")),
            histogram("of_counts", "of_dice/count", bins=3),
        ]
        self.assertIn("empty/value had no samples", self.run_job(stages, ranks=3).stderr)
        with self.output() as file:
            self.assert_counts(file["of_late"], late, 5, (late[1].min(), late[1].max()))
            self.assert_counts(file["of_dice"], dice, 6, (0.5, 6.5))
            self.assert_counts(file["pairs"], dice, 3, (0.5, 6.5))
            self.assert_counts(file["of_constant"], constant, 100)
            self.assert_counts(file["of_empty"], np.zeros(0), 100)
            self.assert_counts(file["of_counts"], np.bincount(dice.ravel())[1:], 3)

    def test_speeds_of_md_stay_on_the_device(self):
        self.write("in.gas", GAS)
        speeds = histogram("v", "md/velocity", component="length", every=10, bins=20, range=[0, 4])
        self.run_job([{"use": "md", "script": "in.gas", "each": [speeds]}], ranks=3)
        velocities = np.loadtxt(self.folder / "dump")
        with self.output() as file:
            group = file["v"]
            self.assert_counts(group, np.linalg.norm(velocities, axis=1), 20, (0, 4))
            self.assertEqual(
                dict(group.attrs), {"NX_class": "NXdata", "signal": "count", "axes": "centre"}
            )
            self.assertEqual(group["centre"].attrs["units"], "sigma tau-1")
            own = ["v" in name.split("/") for name in file["timing/region"].asstr()[:]]
            self.assertTrue(any(own))
            self.assertLess(file["timing/download_bytes"][:][own].sum(), len(velocities))

    def test_refusals(self):
        for layout, options, status, message in [
            ("split", {"component": 3}, 2, "an index from 0 to 2"),
            ("split", {"range": [2, 1]}, 2, "the lower first"),
            ("split", {"range": [1, 1 + 1e-15]}, 2, "cannot tell 100 bins apart"),
            ("overflowed", {}, 1, "source/value has overflowed"),
        ]:
            source = self.feeder("source", np.ones((1, 4, 3)), layout)
            done = self.run_job([source, histogram("h", "source/value", **options)], status=status)
            self.assertIn(message, done.stderr)


if __name__ == "__main__":
    harness.main()
