"""The tables that a tracker's description gives, and the descriptions that are refused."""

import random

import numpy as np
from harness import main
from numpy.testing import assert_allclose, assert_array_equal
from straws import (
    COLUMNS,
    PANDA_DRIFT,
    PROBE,
    StrawCase,
    neighbour_pairs,
    pivot_rows,
    square_tracker,
)


class Geometry(StrawCase):
    def assert_rows_place_their_tubes(self, geometry):
        rows, tubes = geometry["sector_rows"], geometry["tubes"]
        assert_array_equal(rows["first"], np.cumsum(rows["count"]) - rows["count"])
        row = np.repeat(rows, rows["count"])
        u = row["start"] + (np.arange(len(tubes)) - row["first"]) * row["step"]
        normal = row["normal_x"] + 1j * row["normal_y"]
        offsets = abs(tubes["x"] + 1j * tubes["y"] - normal * (row["distance"] + 1j * u))
        self.assertTrue((offsets <= row["slack"]).all() and row["slack"].max() < 1e-3)
        assert_allclose(
            tubes["slope_x"] + 1j * tubes["slope_y"], 1j * normal * row["lean"], atol=1e-6
        )
        assert_array_equal(tubes[["row", "sector"]].tolist(), row[["row", "sector"]].tolist())
        assert_array_equal(
            geometry["index_of_id"][tubes["id"] - tubes["id"].min()], range(len(tubes))
        )

    def test_built_in_layout_has_the_design_figures(self):
        geometry = self.geometry()
        self.assert_rows_place_their_tubes(geometry)
        tubes = geometry["tubes"]
        axial, stereo = tubes[tubes["is_stereo"] == 0], tubes[tubes["is_stereo"] == 1]
        assert_allclose(len(tubes), 4636, rtol=0.04)
        self.assertEqual(set(stereo["row"]), set(range(8, 16)))
        assert_allclose(
            np.hypot(stereo["slope_x"], stereo["slope_y"]), np.tan(np.radians(2.9)), 1e-5
        )
        assert_allclose(axial["z_high"] - axial["z_low"], 140)
        radii = np.hypot(axial["x"], axial["y"])
        self.assertTrue(radii.min() > 15.5 and radii.max() < 41.5 and abs(axial["x"]).min() > 2)
        self.assertEqual(pivot_rows(geometry), [1, 6, 17])
        self.assertEqual(geometry["skewlet_bins"]["outer_row"][::6].tolist(), [10, 12, 14])
        radius = geometry["isochrones"][1:, 0]
        assert_allclose(np.polyval(PANDA_DRIFT, radius), np.arange(1, 257) * 221.736 / 256, 1e-4)

    def test_other_ids_rows_and_orders(self):
        tubes = square_tracker()
        geometry = self.geometry(tubes=self.write_table("tubes.csv", tubes))
        self.assert_rows_place_their_tubes(geometry)
        self.assertEqual(pivot_rows(geometry), [1, 2, 9])
        first_row = geometry["sector_rows"][:4]
        assert_allclose(first_row["normal_y"], np.sin(0.3 + np.arange(4) * np.pi / 2), atol=1e-6)

        bins = geometry["skewlet_bins"]
        self.assertEqual(bins[["inner_row", "outer_row", "end_row"]].tolist(), [(4, 6, 8)] * 4)
        assert_allclose(bins["start"], -7 * 1.2 - 2 - 0.5, atol=0.61)
        self.assertTrue((bins["count"] == 10).all())

        z = np.linspace(-49.9, 49.9, 400)
        wires = np.array(
            [t["x"] + 1j * t["y"] + (t["dx"] + 1j * t["dy"]) / t["dz"] * z for t in tubes]
        )
        near = {
            (tube["tube_id"], tubes[other]["tube_id"])
            for own, tube in enumerate(tubes)
            for other in np.flatnonzero(abs(wires[:, 200] - wires[own, 200]) < 7)
            if other != own and abs(wires[own] - wires[other]).min() < 1.485 * 1.2
        }
        self.assertEqual(neighbour_pairs(geometry), near)

        random.Random(1).shuffle(tubes)
        again = self.geometry(tubes=self.write_table("tubes.csv", tubes, COLUMNS[::-1]))
        for name, table in geometry.items():
            assert_array_equal(again[name], table)

    def test_options_and_a_table_without_directions(self):
        tubes = [tube for tube in square_tracker() if tube["dz"] == 1]
        table = self.write_table("tubes.csv", tubes, [c for c in COLUMNS if c[0] != "d"])
        options = {"pivot_rows": [10, 2], "drift_curve": [0, 400], "resolution": [0.02, 0.01]}
        geometry = self.geometry(tubes=table, **options)
        self.assertEqual((pivot_rows(geometry), len(geometry["skewlet_bins"])), ([1, 5], 0))
        assert_allclose(geometry["isochrones"], np.linspace((0, 0.02), (0.5, 0.01), 257), atol=1e-6)
        bins = self.geometry(stereo_rows=[9, 10])["skewlet_bins"]
        self.assertEqual(bins[["inner_row", "outer_row", "end_row"]].tolist(), [(9, 10, 11)] * 6)

    def test_a_bad_tube_is_named(self):
        faults = [
            (5, {"tube_id": 9000}, "tube 9000 is listed twice"),
            (0, {"x": 0.06}, "tube 9000 lies 0.04"),
            (5, {"x": 3}, "tube 8985 lies 2.87 cm off its place"),
            (5, {"row": 2}, "tube 8985 lies 1.2 cm off its place"),
            (5, {"dz": 2}, "tube 8985 has a direction of length 2"),
            (5, {"dx": 0.05}, "tube 8985 does not lean as row 1"),
            (5, {"z": 1000}, "tube 8985 starts at z = 950 cm, far from its row"),
            (5, {"half_length": 0}, "tube 8985 needs a positive half_length"),
            (5, {"row": 1.5}, "column 9 (row): 1.5 is no whole number"),
        ]
        for place, change, message in faults:
            with self.subTest(message):
                tubes = square_tracker()
                for name, value in change.items():
                    tubes[place][name] = value + (tubes[place]["x"] if name == "x" else 0)
                said = self.refusal({"use": PROBE, "tubes": self.write_table("tubes.csv", tubes)})
                self.assertIn(f"tubes.csv:{place + 2}:", said)
                self.assertIn(message, said)
        tubes = square_tracker()
        del tubes[5]
        said = self.refusal({"use": PROBE, "tubes": self.write_table("tubes.csv", tubes)})
        self.assertIn("tube 8982 lies 2.4 cm from tube 8988", said)

    def test_bad_options(self):
        for options, message in [
            ({"pivot_rows": [1, 9]}, "row 9 is a stereo row"),
            ({"stereo_rows": [26]}, "no row '26'; its rows go from 0 to 25"),
            ({"drift_curve": PANDA_DRIFT}, "from the constant up"),
            ({"tube_radius": 0.6}, "tube 1 passes 1.01 cm from tube 2"),
        ]:
            self.assertIn(message, self.refusal({"use": PROBE, **options}))


if __name__ == "__main__":
    main()
