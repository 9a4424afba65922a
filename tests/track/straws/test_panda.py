"""PandaRoot's own geometry and events."""

import numpy as np
from harness import find_shared, main
from numpy.testing import assert_allclose
from straws import StrawCase, neighbour_pairs, pivot_rows

STT = find_shared("stt") / "stt"
TUBES = str(STT / "tubes.csv")


class Panda(StrawCase):
    def test_geometry(self):
        geometry = self.geometry(tubes=TUBES)
        tubes = geometry["tubes"]
        self.assertEqual((len(tubes), tubes["is_stereo"].sum()), (4542, 1744))
        self.assertEqual(pivot_rows(geometry), [1, 6, 17])
        listed = np.loadtxt(STT / "tube_neighbours.csv", delimiter=",", skiprows=1, dtype=int)
        found, listed = neighbour_pairs(geometry), set(map(tuple, listed.tolist()))
        self.assertLessEqual(listed, found)
        stereo = set(tubes["id"][tubes["is_stereo"] == 1].tolist())
        self.assertTrue(all(stereo & set(pair) for pair in found - listed))

    def test_an_event_fires_its_distinct_tubes(self):
        events = str(STT / "pbarp1p5_hits.csv")
        table = np.genfromtxt(events, delimiter=",", names=True)
        count = len(set(table["event"]))
        stream = self.simulate(tubes=TUBES, events=events, rate=0.001, collisions=count)
        assert_allclose(
            len(stream["time"]), len(set(zip(table["event"], table["tube_id"]))), atol=3
        )


if __name__ == "__main__":
    main()
