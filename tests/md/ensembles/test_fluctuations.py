"""Thermostats and barostats sample the ensembles that they claim to."""

import numpy as np
from ensembles import EnsembleCase
from harness import main

LIQUID = """
lattice fcc 0.7
region box block 0 2 0 2 0 2
create_box 2 box
create_atoms 1 box
set atom 1*16 type 2
mass 1 1
mass 2 3
velocity all create 1.5 4711 loop geom
pair_style lj/cut 1.122462
pair_coeff * * 1 1
pair_modify shift yes
neigh_modify every 1 delay 0
timestep 0.003
"""

IDEAL_GAS = """
lattice sc 0.05
region box block 0 2 0 2 0 2
create_box 1 box
create_atoms 1 box
mass 1 1
velocity all create 1.5 4711 loop geom
pair_style lj/cut 0.1
pair_coeff * * 0 1
timestep 0.02
"""

BLOCKS = 40


class Fluctuations(EnsembleCase):
    def assert_gamma(self, script, keyword, shape, scale):
        """The samples have the mean and the variance of a gamma distribution."""
        script += f"\nrun 5000\nthermo_style custom step {keyword}\nthermo_modify norm no\n"
        _, table = self.tables(script + "thermo 10\nrun 400000")
        samples = np.array([list(row.values())[1] for row in table[1:]]) / scale
        moments = {"mean": (samples, 0.02), "variance": ((samples - shape) ** 2, 0.06)}
        for name, (terms, largest_error) in moments.items():
            ratios = terms.reshape(BLOCKS, -1).mean(axis=1) / shape
            error = ratios.std(ddof=1) / BLOCKS**0.5
            print(f"\n{keyword}: {name} / exact = {ratios.mean():.4f} +- {error:.4f}", end=" ")
            self.assertLess(error, largest_error)
            self.assertAlmostEqual(ratios.mean(), 1, delta=4 * error)

    def test_kinetic_energy_under_nvt(self):
        self.assert_gamma(LIQUID + "fix f all nvt temp 1.5 1.5 0.2", "ke", (3 * 32 - 3) / 2, 1.5)

    def test_kinetic_energy_under_langevin(self):
        fixes = "fix move all nve\nfix f all langevin 1.5 1.5 0.3 11 scale 2 2"
        self.assert_gamma(LIQUID + fixes, "ke", 3 * 32 / 2, 1.5)

    # The volume of N atoms has the density V^N exp(-PV / kT).
    def test_volume_of_an_ideal_gas_under_npt(self):
        fixes = "fix f all npt temp 1.5 1.5 1 iso 0.1 0.1 2\ncompute_modify f_temp extra/dof 0"
        self.assert_gamma(IDEAL_GAS + fixes, "vol", 8 + 1, 1.5 / 0.1)

    def test_volume_of_an_ideal_gas_under_nph_and_langevin(self):
        fixes = "fix f all nph z 0.1 0.1 2 pchain 0\nfix g all langevin 1.5 1.5 1 11"
        self.assert_gamma(IDEAL_GAS + fixes, "vol", 8 + 1, 1.5 / 0.1)


if __name__ == "__main__":
    main()
