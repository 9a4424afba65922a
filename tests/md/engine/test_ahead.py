"""Running ahead of the check of the lists changes neither a bit nor a rebuild."""

import re

import h5py
from harness import Case, main

# The engine does not run ahead where it may drop atoms. The second run has longer lives of lists,
# and something that looks at the atoms between steps.
SCRIPT = """
    lattice fcc 0.8442
    region box block 0 6 0 6 0 6
    create_box 1 box
    create_atoms 1 box
    mass 1 1
    velocity all create 8 5 loop geom
    pair_style lj/cut 1.5
    pair_coeff 1 1 1 1
    neigh_modify every 1 delay 0 check yes
    thermo_modify lost ${lost}
    fix move all nve
    run 40
    neigh_modify every 2 delay 4
    timestep 0.001
    fix still all momentum 17 linear 1 1 1
    run 60
    write_dump all custom atoms.txt id x y z vx vy vz fx fy fz modify sort id format float %.17g
"""


class Ahead(Case):
    def melt(self, lost):
        """The last state, the counts of rebuilds, and how often the host waited for the check."""
        self.write("in.melt", SCRIPT)
        done = self.run_input("in.melt", "-o", "out.h5", "--force", "-var", "lost", lost)
        with h5py.File(self.folder / "out.h5") as output:
            regions = zip(output["timing/region"].asstr(), output["timing/calls"][:, 0])
            looks = sum(calls for name, calls in regions if name.endswith("/list check"))
        builds = [int(count) for count in re.findall(r"builds = (\d+)", done.stdout)]
        return (self.folder / "atoms.txt").read_text(), builds, looks

    def test_same_bits(self):
        waited, builds, looks = self.melt("warn")
        self.assertGreater(builds[0], 5)
        self.assertGreater(builds[2], 1)
        atoms, builds_ahead, looks_ahead = self.melt("error")
        self.assertEqual(builds_ahead, builds)
        self.assertLess(looks_ahead, 0.6 * looks)
        self.assertTrue(atoms == waited)


if __name__ == "__main__":
    main()
