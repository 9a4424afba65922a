"""The refined finder on simulated collisions, with scattering, resolution and dead time."""

import json

import h5py
from harness import Case, main

FIGURES = "efficiency", "half_complete", "ghosts", "clones", "wrong_charge"


class Quality(Case):
    def judge(self, simulation, finder=None):
        track = {"use": "track", "each": [{"use": "track-quality"}], **(finder or {})}
        stage = {"use": "straw-sim", "collisions": 250, "each": [track], **simulation}
        self.write("job.yaml", json.dumps({"stages": [stage]}))
        self.run_input("job.yaml", "-o", "out.h5", "--force")
        with h5py.File(self.folder / "out.h5") as out:
            quality = out["track-quality"]
            widths = {name: item.attrs["width"] for name, item in quality["residuals"].items()}
            return widths | {name: quality[name][()].item() for name in FIGURES}

    def test_primaries_at_2_tesla(self):
        figures = self.judge({"rate": 2})
        self.assertGreater(figures["efficiency"], 95)
        self.assertLess(figures["ghosts"], 3)
        self.assertLess(figures["clones"], 6)
        self.assertLess(figures["wrong_charge"], 8)
        self.assertLess(figures["relative_pt"], 0.02)
        self.assertLess(figures["time"], 1.5)

    def test_collisions_that_overlap(self):
        figures = self.judge({"rate": 20, "field": 1}, {"field": 1})
        self.assertGreater(figures["half_complete"], 85)
        self.assertLess(figures["ghosts"], 6)

    def test_tracks_that_start_elsewhere(self):
        figures = self.judge({"displaced_share": 1, "decay_length": 15})
        self.assertGreater(figures["efficiency"], 90)

    def test_loopers_are_merged(self):
        loopers = {"peak_pt": 0.1, "polar_angle": [60, 80], "multiplicity": 1, "rate": 0.1}
        self.assertGreater(self.judge(loopers, {"looper_radius": 0})["clones"], 50)
        self.assertLess(self.judge(loopers)["clones"], 20)


if __name__ == "__main__":
    main()
