"""msd under md, against the unwrapped positions of a dump."""

import h5py
import harness
import numpy as np
from numpy.testing import assert_allclose

SCRIPT = """
    lattice fcc 0.6
    region box prism 0 4 0 3 0 3 1 0 -1
    create_box 1 box
    create_atoms 1 box
    mass 1 1
    velocity all create 4 5
    pair_style lj/cut 2
    pair_coeff 1 1 1 1
    neigh_modify every 1 delay 0 check yes
    fix 1 all nve
    run 20
    reset_timestep 0
"""
DUMP = """
    dump 1 all custom 20 dump xu yu zu ix
    dump_modify 1 header no format float %.17g
    run 100
    run 60
"""
JOB = """
    stages:
      - use: md
        script: in.gas
        each:
          - {use: msd, every: 20}
"""
ATOMS = 144


class Msd(harness.Case):
    def sample(self, script, ranks=1):
        self.write("in.gas", script)
        self.write("job.yaml", JOB)
        self.run_input("job.yaml", "-o", "out.h5", "--force", ranks=ranks)
        return h5py.File(self.folder / "out.h5")

    def test_values_equal_those_of_a_dump(self):
        for ranks in 1, 3:
            with self.subTest(ranks=ranks):
                with self.sample(SCRIPT.split("run 20")[0] + DUMP, ranks) as file:
                    dump = np.loadtxt(self.folder / "dump").reshape(9, ATOMS, 4)
                    self.assertTrue(dump[-1, :, 3].any())  # atoms have crossed the box
                    squares = ((dump - dump[0])[:, :, :3] ** 2).sum(axis=2)
                    assert_allclose(file["msd/value"], squares.mean(axis=1), rtol=1e-12)
                    assert_allclose(file["msd/time"], np.arange(9) * 0.1)
                    self.assertEqual(
                        dict(file["msd"].attrs),
                        {"NX_class": "NXdata", "signal": "value", "axes": "time"},
                    )
                    self.assertEqual(file["msd/value"].attrs["units"], "sigma2")
                    self.assertEqual(file["msd/time"].attrs["units"], "tau")

    def test_nothing_of_an_atom_crosses_to_the_host(self):
        with self.sample(SCRIPT + "    run 40\n") as file:
            regions = file["timing/region"].asstr()[:]
            own = ["/msd" in name for name in regions]
            self.assertTrue(any(own))
            self.assertLess(file["timing/download_bytes"][:][own].sum(), 4 * ATOMS)
            assert_allclose(file["msd/time"], [0, 0.1, 0.1, 0.2, 0.3])

    def test_it_needs_md_as_its_parent(self):
        self.write("job.yaml", "stages:\n  - use: msd\n")
        self.assertIn("position", self.run_input("job.yaml", status=2).stderr)


if __name__ == "__main__":
    harness.main()
