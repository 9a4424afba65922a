"""What passes between `track` and the stages around it."""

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
            track("child", **cuts),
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
        self.assertEqual(said.count("is not as in"), 1)


if __name__ == "__main__":
    main()
