"""The refined finder on known helices, in a tracker and a gas that are not PANDA's."""

import json
import sys

import h5py
import numpy as np
from harness import SOURCE, Case, main

sys.path.append(str(SOURCE / "tests/track/triplet"))
import tracker


def random_particles(count, seed):
    """Curvature, azimuth and slope."""
    random = np.random.default_rng(seed)
    curvature = random.choice([-1, 1], count) * random.uniform(1 / 150, 1 / 30, count)
    return np.c_[curvature, random.uniform(-np.pi, np.pi, count), random.uniform(-0.7, 0.7, count)]


class Refined(Case):
    def find(self, tube, time, *variants, status=0):
        """The datasets that each variant of the options gives."""
        names = ",".join(tracker.TUBES.dtype.names)
        np.savetxt(self.folder / "tubes.csv", tracker.TUBES, "%.8g", ",", header=names, comments="")
        with h5py.File(self.folder / "hits.h5", "w") as file:
            file["tube_id"], file["time"] = tube + 1, time
        common = {"use": "track", "tubes": "tubes.csv", "hits": "hits.h5", "field": 1}
        common["drift_curve"] = tracker.DRIFT
        stages = [common | {"name": f"t{k}"} | more for k, more in enumerate(variants)]
        self.write("job.yaml", json.dumps({"stages": stages}))
        self.done = self.run_input("job.yaml", "-o", "out.h5", "--force", status=status)
        if status:
            return None
        with h5py.File(self.folder / "out.h5") as out:
            self.regions = list(out["timing/region"].asstr())
            groups = [out[stage["name"]] for stage in stages]
            return [{key: group[key][()] for key in group if key != "display"} for group in groups]

    def test_helices_are_measured_an_hour_into_the_stream(self):
        particles, starts = random_particles(60, 1), 3.6e12 + 1000.0 * np.arange(60)
        tube, time, particle = tracker.make_stream(particles, starts)
        tracks, mirrored = self.find(tube, time, {}, {"field": -2})
        true = particle[tracks["hit_index"][tracks["hit_offset"][:-1]]]
        np.testing.assert_array_equal(true, np.arange(60))
        self.assertGreater(len(tracks["hit_index"]), 0.97 * len(tube))
        curvature, azimuth, slope = particles.T
        pt = tracker.PT_PER_CM / abs(curvature)
        np.testing.assert_array_equal(tracks["charge"], -np.sign(curvature))
        errors = {
            "pt": (tracks["pt"] / pt - 1, 0.01),
            "pz": (tracks["pz"] / pt - slope, 0.03),
            "azimuth": (np.angle(np.exp(1j * (tracks["azimuth"] - azimuth))), 0.003),
            "time": (tracks["time"] - starts, 1.5),
        }
        for name, (error, most) in errors.items():
            self.assertLess(np.quantile(abs(error), 0.9), most, name)
        np.testing.assert_array_equal(mirrored["charge"], -tracks["charge"])
        self.assertAlmostEqual(np.median(mirrored["pt"] / tracks["pt"]), 2, delta=0.01)

    def test_crowded_tracks_are_the_same_in_any_chunks(self):
        starts = np.sort(np.random.default_rng(2).uniform(0, 90, (4, 30)).ravel()) ** 2 * 20
        tube, time, _ = tracker.make_stream(random_particles(120, 3), starts, noise=2000)
        whole, *others = self.find(tube, time, {}, {"chunk_hits": 2500}, {"chunk_hits": 3333})
        self.assertGreater(len(whole["pt"]), 100)
        self.assertEqual(len(set(whole["hit_index"])), len(whole["hit_index"]))
        for other in others:
            np.testing.assert_equal(other, whole)

    def test_noise_and_cuts(self):
        starts = 1000.0 * np.arange(1, 21)
        tube, time, particle = tracker.make_stream(random_particles(20, 4), starts, noise=8000)
        cuts = {"min_hits": 60}, {"min_score": 500}, {"max_chi2": 0.01}
        tracks, long, likely, exact = self.find(tube, time, {}, *cuts)
        lists = np.split(particle[tracks["hit_index"]], tracks["hit_offset"][1:-1])
        found = [int(np.median(hits)) for hits in lists]
        self.assertEqual(sorted(k for k in found if k >= 0), list(range(20)))
        self.assertLessEqual(found.count(-1), 1)
        self.assertEqual((len(long["pt"]), len(likely["pt"])), (0, 0))
        self.assertGreater(max(tracks["chi2"] / tracks["ndf"]), 0.01)
        self.assertLessEqual(max(exact["chi2"] / exact["ndf"]), 0.01)

    def test_more_candidates_than_usual_get_their_room(self):
        """Six hits along a row are a track, which has a mirror image."""
        row = np.flatnonzero((tracker.TUBES["row"] == 20) & (tracker.TUBES["sector"] == 0))[:6]
        time = 1000.0 * np.arange(600)[:, None] + 400 * abs(0.06 * np.arange(6) - 0.1)
        [tracks] = self.find(np.tile(row, 600), time.ravel(), {"min_score": 10})
        self.assertTrue(any(region.endswith("/again") for region in self.regions))
        self.assertEqual(list(tracks["hit_count"]), [6] * 600)

    def test_a_burst_beyond_reach_is_refused(self):
        stereo = np.flatnonzero(tracker.TILTS)
        self.find(np.resize(stereo, 31000), np.linspace(0, 500, 31000), {}, status=2)
        self.assertRegex(self.done.stderr, "over 30000 hits lie within .* times are in ns")


if __name__ == "__main__":
    main()
