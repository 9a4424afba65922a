"""straw-sim, track and track-quality together."""

import collections

import numpy as np
from harness import main
from numpy.testing import assert_allclose, assert_array_equal
from straws import StrawCase, read_group

SIM = {"use": "straw-sim", "collisions": 400, "rate": 10, "noise": 20, "displaced_share": 0.2}
QUALITY = {"use": "track-quality"}


def score(stream, tracks):
    """PANDA's counts, the reconstructible particles, and the best track of each that is found."""
    sizes = collections.Counter(stream["particle"].tolist())
    findable = {particle for particle, size in sizes.items() if size >= 6 and particle >= 0}
    finders, total = collections.defaultdict(list), 0
    for track, rows in enumerate(np.split(tracks["hit_index"], tracks["hit_offset"][1:-1])):
        if len(rows) < 6:
            continue
        total += 1
        particle, shared = collections.Counter(stream["particle"][rows].tolist()).most_common(1)[0]
        if particle >= 0 and shared > 0.7 * len(rows):
            finders[particle].append((-shared, track))
    best = {particle: min(finders[particle]) for particle in findable & set(finders)}
    matched = sum(map(len, finders.values()))
    counts = {
        "efficiency": (len(best), len(findable)),
        "half_complete": (sum(-2 * best[p][0] > sizes[p] for p in best), len(findable)),
        "ghosts": (total - matched, total),
        "clones": (matched - len(finders), total),
    }
    return counts, sorted(findable), {particle: track for particle, (_, track) in best.items()}


class Quality(StrawCase):
    def assert_curves(self, quality, stream, findable, best):
        px, py, pz = stream["momentum"][findable].T.astype(float)
        is_found = np.isin(findable, list(best))
        for name, values, limits in [
            ("pt", np.hypot(px, py), (0, 1.8)),
            ("polar_angle", np.degrees(np.arctan2(np.hypot(px, py), pz)), (0, 180)),
            ("azimuth", np.degrees(np.arctan2(py, px)), (-180, 180)),
        ]:
            curve = quality[f"by_{name}"]
            total, found = (np.histogram(v, 36, limits)[0] for v in (values, values[is_found]))
            self.assertEqual(curve.attrs["NX_class"], "NXdata")
            assert_array_equal(curve["reconstructible"], total)
            assert_allclose(curve["efficiency"], 100 * found / np.where(total, total, np.nan))

    def assert_residuals(self, quality, stream, tracks, best):
        primaries = [p for p in best if np.linalg.norm(stream["vertex"][p]) < 0.1]
        own = {
            name: tracks[name][[best[p] for p in primaries]]
            for name in ("pt", "pz", "azimuth", "time")
        }
        px, py, pz = stream["momentum"][primaries].T
        for name, residuals in {
            "relative_pt": own["pt"] / np.hypot(px, py) - 1,
            "azimuth": np.angle(np.exp(1j * own["azimuth"]) / (px + 1j * py)),
            "pz": own["pz"] - pz,
            "time": own["time"] - stream["collision_time"][primaries],
        }.items():
            group = quality[f"residuals/{name}"]
            low, median, high = np.nanquantile(residuals, [0.16, 0.5, 0.84])
            step = np.diff(group["residual"][:2])[0]
            self.assertEqual(group.attrs["total"], np.isfinite(residuals).sum())
            assert_allclose(
                [group.attrs["median"], group.attrs["width"]],
                [median, (high - low) / 2],
                0.02,
                step,
            )

    def test_quality_agrees_with_a_scorer_however_the_hits_arrive(self):
        track = {"use": "track", "method": "triplet", "chunk_hits": 5000}
        judged = {**track, "each": [QUALITY]}
        self.run_stages({**SIM, "store": True, "batch": 60, "each": [judged]}, output="sim.h5")
        with self.open("sim.h5") as out:
            stream, tracks, quality = (
                read_group(out["straw-sim"]),
                read_group(out["track"]),
                out["track-quality"],
            )
            counts, findable, best = score(stream, tracks)
            for name, (count, total) in counts.items():
                self.assertGreater(count, 0, name)
                self.assertEqual(
                    (quality[name].attrs["count"], quality[name].attrs["total"]), (count, total)
                )
                assert_allclose(quality[name], 100 * count / total)
            self.assert_curves(quality, stream, findable, best)
            self.assert_residuals(quality, stream, tracks, best)
            figures = read_group(quality)

        later = {**judged, "from": "straw-sim"}
        for ranks, stages in [
            (3, [{**SIM, "batch": 30, "each": [judged]}]),
            (2, [{**SIM, "batch": 70, "keep": "host"}, later]),
            (1, [SIM, later]),
            (1, [{**track, "hits": "sim.h5"}]),
        ]:
            self.run_stages(*stages, ranks=ranks)
            with self.open() as out:
                assert_array_equal(out["track/hit_index"], tracks["hit_index"])
                if stages[0]["use"] == "straw-sim":
                    self.assertEqual(read_group(out["track-quality"]), figures)

    def test_quality_needs_truth(self):
        self.write("hits.csv", "tube_id,time\n1,0\n")
        said = self.refusal(
            {"use": "track", "method": "triplet", "hits": "hits.csv", "each": [QUALITY]}
        )
        self.assertIn("the truth comes from straw-sim", said)


if __name__ == "__main__":
    main()
