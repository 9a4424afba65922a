"""What passes between `track` and the stages around it."""

import numpy as np
from harness import main
from numpy.testing import assert_equal
from straws import StrawCase, read_group, square_tracker

SIM = {"use": "straw-sim", "collisions": 60, "batch": 25}


def track(name="track", **options):
    return {"use": "track", "method": "triplet", "name": name, **options}


class Jobs(StrawCase):
    def tracks(self, *names):
        with self.open() as out:
            return [read_group(out[name]) for name in names]

    def test_the_tracker_is_that_of_the_stage_that_makes_the_hits(self):
        tubes = self.write_table("tubes.csv", square_tracker())
        tracker = {"tubes": tubes, "field": -1, "drift_curve": [0, 300], "tube_radius": 0.55}
        cuts = {"axial_hits": [5, 5, 5], "own_hits": 0}
        children = [
            track("told", **tracker | {"field": -1.0}, **cuts),
            track("child", **cuts, rounds=2),
            track("doubled", field=-2, **cuts),
        ]
        later = track("later", **{"from": "straw-sim"}, **cuts)
        said = self.run_stages({**SIM, **tracker, "keep": "host", "each": children}, later).stderr
        told, child, later, doubled = self.tracks("told", "child", "later", "doubled")
        self.assertGreater(len(told["pt"]), 20)
        assert_equal(child, told)
        assert_equal(later, told)
        assert_equal(doubled["pt"], 2 * told["pt"])
        self.assertIn("doubled: job.yaml:1: 'field' is not as in straw-sim", said)
        self.assertIn("'rounds' has no effect without `method: refined`", said)
        self.assertEqual(said.count("job.yaml:1"), 2)

    def test_no_field_gives_no_momenta(self):
        self.run_stages({**SIM, "field": 0, "each": [track()]})
        (tracks,) = self.tracks("track")
        self.assertGreater(np.isfinite(tracks["azimuth"]).sum(), 100)
        self.assertFalse(tracks["charge"].any())
        self.assertTrue(np.isnan([tracks["pt"], tracks["pz"]]).all())

    def test_later_stages_see_all_hits_and_tracks(self):
        def count(name, buffer):
            return {"use": "histogram", "name": name, "buffer": buffer, "bins": 9, "range": [0, 2]}

        for ranks in 1, 2:
            self.run_stages(
                {**SIM, "each": [track(chunk_hits=1500, each=[count("child", "track/pt")])]},
                track("whole", **{"from": "straw-sim"}),
                count("of_batches", "track/pt"),
                count("of_whole", "whole/pt"),
                ranks=ranks,
            )
            tracks, *counted = self.tracks("track", "child", "of_batches", "of_whole")
            expected = np.histogram(tracks["pt"], 9, (0, 2))[0]
            self.assertGreater(expected.sum(), 100)
            for histogram in counted:
                assert_equal(histogram["count"], expected)

    def test_stages_that_would_miss_hits_or_tracks_are_refused(self):
        def count(buffer):
            return {"use": "histogram", "buffer": buffer}

        for text, *stages in [
            ("nothing in track/pt", {**SIM, "each": [track(), count("track/pt")]}),
            ("nothing in track/hit_offset", {**SIM, "each": [track()]}, count("track/hit_offset")),
            ("nothing in straw-sim/isochrone", SIM, count("straw-sim/isochrone")),
            ("leave out `keep: none`", {**SIM, "keep": "none"}, track(**{"from": "straw-sim"})),
            ("track needs all batches", {**SIM, "each": [track(every=2)]}),
        ]:
            self.assertIn(text, self.refusal(*stages))


if __name__ == "__main__":
    main()
