"""straw-sim against helices, dead times and distributions that are worked out here."""

import numpy as np
from harness import main
from numpy.testing import assert_allclose, assert_array_equal
from straws import PANDA_DRIFT, StrawCase, square_tracker

MASS, LIGHT = 0.13957, 29.9792458
EXACT = {"material": 0, "resolution": 0, "dead_time": 0}


def passes(tubes, charge, momentum, vertex, field, turns):
    """Tube, distance and flight time wherever a finely sampled helix is nearest to a wire."""
    size = np.linalg.norm(momentum)
    turning = -0.00299792458 * field * charge / size
    path = np.arange(0, min(turns * 2 * np.pi / abs(turning), 400), 0.01)
    heading = complex(*momentum[:2]) / size
    at = complex(*vertex[:2]) + heading * (np.exp(1j * turning * path) - 1) / (1j * turning)
    points = np.column_stack([at.real, at.imag, vertex[2] + path * momentum[2] / size])
    points = points[np.logical_and.accumulate(abs(at) < 33)]
    coarse = points[::50]
    for tube in tubes:
        centre, along = ([tube[prefix + axis] for axis in "xyz"] for prefix in ("", "d"))
        if not (np.hypot(*(coarse[:, :2] - centre[:2]).T) < 3).any():
            continue
        height = (points - centre) @ along
        apart = np.sqrt(np.maximum(((points - centre) ** 2).sum(axis=1) - height**2, 0))
        for k in np.flatnonzero((apart[1:-1] < apart[:-2]) & (apart[1:-1] <= apart[2:])) + 1:
            if apart[k] < 0.5 and abs(height[k]) < tube["half_length"]:
                flight = np.linalg.norm(vertex) + path[k] * np.hypot(size, MASS) / size
                yield tube["tube_id"], apart[k], flight / LIGHT


def survivors(stream, dead_time):
    fired, rows = {}, []
    for row, (tube, time) in enumerate(zip(stream["tube_id"].tolist(), stream["time"].tolist())):
        if time - fired.get(tube, -np.inf) >= dead_time:
            fired[tube] = time
            rows.append(row)
    return rows


class Generated(StrawCase):
    def test_hits_lie_on_helices(self):
        tubes = square_tracker()
        options = {"field": -1.5, "mean_pt": 0.15, "displaced_share": 0.3, "turns": 1.5}
        stream = self.simulate(
            tubes=self.write_table("t.csv", tubes), collisions=10, **options, **EXACT
        )
        expected = []
        for particle, birth in enumerate(
            zip(stream["charge"], stream["momentum"], stream["vertex"])
        ):
            expected += [(particle, *hit) for hit in passes(tubes, *birth, -1.5, 1.5)]
        delay = stream["time"] - stream["collision_time"][stream["particle"]]
        flight = delay - np.maximum(np.polyval(PANDA_DRIFT, stream["isochrone"]), 0)
        found = np.column_stack(
            [stream["particle"], stream["tube_id"], stream["isochrone"], flight]
        )
        agree = (abs(np.array(expected)[:, None] - found) < [0.5, 0.5, 0.005, 0.01]).all(axis=2)
        self.assertGreater(len(found), 200)
        # The sampled helix may miss a grazed wall, or end a step sooner.
        self.assertLessEqual((~agree.any(axis=0)).sum() + (~agree.any(axis=1)).sum(), 2)

    def test_spectra_beam_and_noise(self):
        options = {"peak_pt": 3, "peak_width": 0.1, "peak_share": 0.25, "polar_angle": [2, 4]}
        beam = {"rate": 20, "burst": [1600, 400], "start": 3.6e12, "noise": 10, "dead_time": 0}
        stream = self.simulate(collisions=4000, multiplicity=3, **options, **beam)
        pt, charge = np.hypot(*stream["momentum"].T[:2]), stream["charge"]
        counts = np.bincount(stream["collision"])
        assert_allclose([counts.mean(), counts.var(), (pt > 2.5).mean()], [3, 3, 0.25], rtol=0.07)
        peak, rest = pt[pt > 2.5], pt[pt < 2.5]
        assert_allclose(
            [peak.mean(), peak.std(), rest.mean(), rest.std()], [3, 0.1, 0.35, 0.2475], 0.05
        )
        polar = np.degrees(np.arctan2(pt, stream["momentum"][:, 2]))
        assert_allclose([polar.min(), polar.max(), charge.mean()], [2, 4, 0], atol=0.03)

        since = stream["collision_time"] - 3.6e12
        self.assertLess((since % 2000).max(), 1600.001)
        clock = since - since // 2000 * 400
        waits = np.diff(clock)[np.diff(stream["collision"]) == 1]
        assert_allclose([waits.mean(), waits.std()], 50, rtol=0.07)
        self.assertTrue((stream["particle"] == -1).all(), "all particles go down the beam pipe")
        assert_allclose(len(stream["time"]), 4498 * 1e-5 * np.ptp(stream["time"]), rtol=0.04)

    def test_resolution_and_scattering(self):
        options = {**EXACT, "collisions": 150, "peak_pt": 1, "polar_angle": [90, 90], "rate": 0.01}

        def radii(**changes):
            stream = self.simulate(**{**options, **changes})
            return dict(
                zip(zip(stream["particle"], stream["tube_id"].tolist()), stream["isochrone"])
            )

        exact = radii()

        def spread(other, ids):
            shifts = [
                other[k] - r
                for k, r in exact.items()
                if k in other and k[1] in ids and 0.1 < r < 0.4
            ]
            return np.std(shifts)

        assert_allclose(spread(radii(resolution=0.015), range(5000)), 0.015, rtol=0.05)
        # Kicks in each of some 20 tubes over 20 cm shift a track by angle * length / sqrt(3).
        angle = 0.0112 * np.sqrt(20 * 0.00044)
        assert_allclose(
            spread(radii(material=0.00044), range(3600, 5000)), angle * 20 / 3**0.5, 0.3
        )

    def test_dead_time_on_any_ranks_and_batches(self):
        tubes = self.write_table("t.csv", square_tracker())
        # So busy that chains of lost hits reach back beyond the first window.
        options = {"tubes": tubes, "collisions": 200, "rate": 50, "noise": 10000, "seed": 7}
        options |= {"burst": [500, 100], "displaced_share": 0.2}
        raw = self.simulate(dead_time=0, **options)
        self.assertTrue((np.diff(raw["time"]) >= 0).all())
        rows = survivors(raw, 150)
        for ranks, batch in [(1, 40), (3, 11)]:
            stream = self.simulate(ranks, dead_time=150, batch=batch, **options)
            for name, column in raw.items():
                is_of_hits = len(column) == len(raw["time"])
                assert_array_equal(stream[name], column[rows] if is_of_hits else column, name)

    def test_empty_and_refused_streams(self):
        two = self.write_table("t.csv", square_tracker()[:2])
        long = {"collisions": 30, "batch": 25, "rate": 0.001}
        self.assertEqual(len(self.simulate(collisions=0)["time"]), 0)
        self.assertEqual(len(self.simulate(collisions=1, multiplicity=0)["time"]), 0)
        for options, message in [
            ({"burst": [1600]}, "burst is [beam, gap]"),
            ({"polar_angle": [0, 90]}, "from 1 to 179 degrees"),
            ({"collisions": 10**10, "rate": 0.001}, "the stream would last"),
            ({"noise": 1000, "rate": 0.001}, "lower batch or noise"),
            ({"noise": 10000, "dead_time": 5000, "tubes": two, **long}, "a tube gets no rest"),
        ]:
            self.assertIn(message, self.refusal({"use": "straw-sim", **options}))


class Mixed(StrawCase):
    NAMES = ["event", "particle", "tube_id", "isochrone", "mc_time"]
    HITS = [
        (7, 2, 10, 0.1, 1),
        (3, 0, 20, 0.7, 2),
        (7, 5, 30, 0.3, 9000),
        (7, 2, 11, 0.2, 3),
        (9, 0, 40, 0, 4),
    ]

    def events(self, hits):
        return self.write_table("events.csv", [dict(zip(self.NAMES, hit)) for hit in hits])

    def test_events_recur_in_turn(self):
        self.write("p.csv", "event,particle,px,py,pz,vx,vy,vz\n7,5,1,2,3,4,5,6\n8,0,0,0,0,0,0,0\n")
        options = {"events": self.events(self.HITS), "particles": "p.csv", "dead_time": 0}
        stream = self.simulate(collisions=30, batch=4, **options)
        self.assertEqual(len(stream["time"]), 50)
        collision = stream["collision"][stream["particle"]]
        delay = stream["time"] - stream["collision_time"][stream["particle"]]
        for _, _, tube, radius, flight in self.HITS:
            own = stream["tube_id"] == tube
            assert_array_equal(np.diff(collision[own]), [3] * 9)
            assert_allclose(
                delay[own], flight + max(np.polyval(PANDA_DRIFT, min(radius, 0.5)), 0), 1e-5
            )
            momentum = [1, 2, 3] if tube == 30 else [np.nan] * 3
            assert_array_equal(stream["momentum"][stream["particle"][own]], [momentum] * 10)
        assert_array_equal(*(stream["particle"][stream["tube_id"] == tube] for tube in (10, 11)))

    def test_an_unknown_tube_is_named(self):
        said = self.refusal(
            {"use": "straw-sim", "events": self.events([*self.HITS, (1, 1, 9999, 0, 0)])}
        )
        self.assertIn("events.csv:7: column 3 (tube_id): the tracker has no tube 9999", said)


if __name__ == "__main__":
    main()
