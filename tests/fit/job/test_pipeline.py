"""The inputs that come with yoke."""

import numpy as np
from fitting import FitCase, line_fit
from harness import DEVICE, SOURCE, main

INPUTS = SOURCE / "inputs"


class Inputs(FitCase):
    def test_examples_find_what_was_simulated(self):
        if DEVICE == "check":
            self.skipTest("they add no kernel of the plugin's own")
        truths = {"decay": [80, 2.2, 5], "peaks": [14.4, 400, 0.4, 4, 220, 0.7, 6, 130, 1.1, 9]}
        for name, truth in truths.items():
            group = self.run_job(INPUTS / f"{name}.yaml")["fit"]
            np.testing.assert_allclose((group["value"][:] - truth) / group["error"], 0, atol=3)

    def test_diffusion_on_one_and_four_ranks(self):
        if DEVICE == "check":
            self.skipTest("too many steps")
        one, four = (self.run_job(INPUTS / "diffusion.yaml", ranks=ranks) for ranks in (1, 4))
        time, value = one["msd/time"][:], one["msd/value"][:]
        self.assert_fit(one["fit"], line_fit(6 * time[time > 0.475], value[time > 0.475]))
        np.testing.assert_allclose(four["fit/value"], one["fit/value"], rtol=1e-3)
        np.testing.assert_allclose(four["fit/error"], one["fit/error"], rtol=1e-3)

    def test_no_atoms_cross_to_the_host(self):
        if DEVICE == "cpu":
            self.skipTest("the host is the device")
        downloads = []
        for cells in (4, 8):
            variables = f"variables={{cells: {cells}, T: 3.0, steps: 30}}"
            out = self.run_job(INPUTS / "diffusion.yaml", "--set", variables, "--set", "range={}")
            downloads.append(out["timing/download_bytes"][:].sum())
        # Flags and totals do cross, but less than one byte for each further atom.
        self.assertGreater(downloads[0], 0)
        self.assertLess(downloads[1] - downloads[0], 4 * (8**3 - 4**3))


if __name__ == "__main__":
    main()
