"""The Triplet Finder against known helices, against brute force, and against itself."""

import json
import unittest

import h5py
import numpy as np
import tracker
from harness import DEVICE, Case, main

LIFETIME = 210


def random_particles(count, seed, least_radius):
    random = np.random.default_rng(seed)
    curvature = random.choice([-1, 1], count) * random.uniform(0.002, 1 / least_radius, count)
    return np.c_[curvature, random.uniform(-np.pi, np.pi, count), random.uniform(-0.7, 0.7, count)]


def crowded_stream(count):
    """Overlapping collisions with noise, and with circles that turn back inside the tracker."""
    starts = np.sort(np.random.default_rng(1).uniform(0, 60 * count, count))
    return tracker.make_stream(random_particles(count, 2, 12), starts, noise=8 * count)[:2]


def hit_lists(tracks):
    return np.split(tracks["hit_index"], tracks["hit_offset"][1:-1])


class TripletCase(Case):
    def save(self, tube, time):
        names = ",".join(tracker.TUBES.dtype.names)
        np.savetxt(self.folder / "tubes.csv", tracker.TUBES, "%.8g", ",", header=names, comments="")
        with h5py.File(self.folder / "hits.h5", "w") as file:
            file["tube_id"], file["time"] = tube + 1, time

    def run_variants(self, *variants, **options):
        common = {"use": "track", "method": "triplet", "tubes": "tubes.csv", "hits": "hits.h5"}
        common |= {"field": 1, "drift_curve": tracker.DRIFT, "hit_lifetime": LIFETIME}
        if DEVICE == "check":
            common["team_size"] = 128
        stages = [{**common, "name": f"v{k}", **variant} for k, variant in enumerate(variants)]
        self.write("job.yaml", json.dumps({"stages": stages}))
        return self.run_input("job.yaml", "-o", "out.h5", "--force", **options)

    def find(self, *variants):
        if len(variants) > 4:  # a rank has streams for only so many stages
            return self.find(*variants[:4]) + self.find(*variants[4:])
        self.run_variants(*variants)
        with h5py.File(self.folder / "out.h5") as file:
            groups = [file[f"v{k}"] for k in range(len(variants))]
            return [{key: group[key][()] for key in group if key != "display"} for group in groups]

    def assert_same(self, results, variants):
        for result, variant in zip(results, variants):
            for name, values in results[0].items():
                np.testing.assert_array_equal(result[name], values, f"{name} with {variant}")


class Sameness(TripletCase):
    def test_bunches_strategies_and_association_do_not_matter(self):
        self.save(*crowded_stream(40 if DEVICE == "check" else 200))
        variants = [
            {},
            {"association": "every-hit"},
            {"bunch_length": 700, "bunching": "host", "strategy": "streams", "bunch_streams": 2},
            {"bunch_length": 450, "strategy": "threads"},
        ]
        if DEVICE != "check":
            variants += [{"bunch_length": n} for n in (1, 97, 60000)] + [{"chunk_hits": 1000}]
        if DEVICE == "cuda":
            variants += [{"strategy": "device", "bunch_length": n} for n in (10, 1000)]
        results = self.find(*variants)
        self.assertGreater(len(results[0]["pt"]), 25)
        self.assert_same(results, variants)


@unittest.skipIf(DEVICE == "check", "too slow there")
class Tracks(TripletCase):
    def test_lone_helices_are_measured(self):
        particles, starts = random_particles(60, 3, 40), 3.6e12 + 1000 * np.arange(60)
        tube, time, particle = tracker.make_stream(particles, starts)
        self.save(tube, time)
        tracks, mirrored = self.find({}, {"field": -2})
        self.assertEqual(
            [set(particle[hits]) for hits in hit_lists(tracks)], [{k} for k in range(60)]
        )
        self.assertGreater(len(tracks["hit_index"]), 0.9 * len(tube))
        curvature, azimuth, slope = particles.T
        has_pz = np.isfinite(tracks["pz"])  # the corners between sectors have no skewlets
        self.assertGreater(has_pz.sum(), 52)
        for error, most in (
            (-tracks["charge"] * tracker.PT_PER_CM / tracks["pt"] - curvature, 0.002),
            (np.angle(np.exp(1j * (tracks["azimuth"] - azimuth))), 0.025),
            ((tracks["pz"] / tracks["pt"] - slope)[has_pz], 0.1),
            (tracks["time"] - starts, 20),  # the mean of some 20 drift times that spread by 58 ns
            (np.mean(tracks["chi2"] / tracks["ndf"]) - 1, 0.25),
        ):
            self.assertLess(np.sqrt(np.mean(error**2)), most)
        np.testing.assert_array_equal(mirrored["charge"], -tracks["charge"])
        np.testing.assert_allclose(mirrored["pt"], 2 * tracks["pt"], rtol=1e-6)

    def test_axial_hits_are_those_of_brute_force(self):
        tube, time = crowded_stream(120)
        self.save(tube, time)
        for own_hits, tracks in zip((0, 6), self.find({"own_hits": 0}, {})):
            found = {frozenset(hits[tracker.TILTS[tube[hits]] == 0]) for hits in hit_lists(tracks)}
            expected = tracker.find_axial_tracks(tube, time, LIFETIME, own_hits)
            self.assertGreater(len(expected), 80)
            # Rounding may decide between two candidates of almost the same merit.
            self.assertLessEqual(len(found ^ expected), 2)

    def test_sector_rows_miss_nothing_on_any_circle(self):
        random = np.random.default_rng(4)
        tube = random.integers(len(tracker.TUBES), size=3000)
        self.save(tube, np.sort(random.uniform(0, 1500, len(tube))))
        loose = {"triplet_hits": 1, "pair_angles": [180] * 3, "axial_hits": [3] * 3}
        loose |= {"duplicate_share": 1, "own_hits": 0}
        for band in 0.6, 2.5:
            ways = "sector-rows", "every-hit"
            variants = [{**loose, "axial_band": band, "association": way} for way in ways]
            results = self.find(*variants)
            self.assertGreater(len(results[0]["pt"]), 3000)
            self.assert_same(results, variants)

    def test_a_straight_track_has_a_finite_momentum(self):
        tube = np.flatnonzero((abs(tracker.WIRES.imag) < 0.55) & (tracker.WIRES.real > 0))
        self.save(tube, np.zeros(len(tube)))
        (tracks,) = self.find({})
        self.assertEqual(len(tracks["pt"]), 1)
        self.assertTrue(10 < tracks["pt"][0] < np.inf)
        self.assertAlmostEqual(tracks["azimuth"][0], 0, 4)

    def test_a_burst_makes_the_workspace_grow(self):
        tube, time = crowded_stream(100)
        self.save(tube, time / 10)
        variants = [{"bunch_length": 60000}, {"bunch_length": 500}]
        variants.append({"bunch_length": 500, "strategy": "streams"})
        self.assert_same(self.find(*variants), variants)


@unittest.skipIf(DEVICE == "check", "too slow there")
class Refusals(TripletCase):
    def test_too_dense_a_burst_is_refused_with_the_remedy(self):
        tubes = np.flatnonzero((tracker.TUBES["sector"] == 0) & (tracker.TUBES["row"] < 8))
        self.save(np.resize(tubes, 12000), np.zeros(12000))
        self.assertRegex(
            self.run_variants({}, status=2).stderr, "pairs of triplets.*`bunch_length`"
        )

    def test_bad_options_are_named(self):
        self.save(np.arange(3), np.zeros(3))
        cases = [
            ({"pair_angles": [10, 20]}, "job.yaml:1: `pair_angles` needs 3 numbers"),
            ({"axial_hits": [16, "many", 7]}, "`axial_hits` needs 3 numbers"),
        ]
        if DEVICE != "cuda":
            cases.append(({"strategy": "device"}, "cannot launch kernels from the device; choose"))
        for variant, message in cases:
            self.assertIn(message, self.run_variants(variant, status=2).stderr)


if __name__ == "__main__":
    main()
