"""Neither the transport nor the overlap of the halo with the pair forces changes a bit."""

import h5py
import numpy as np
from harness import DEVICE, Case, main

# Wide enough to need no images, and long enough for each of two ranks to have an interior.
SCRIPT = """
    lattice fcc 0.8442
    region box block 0 6 0 6 0 16
    create_box 1 box
    create_atoms 1 box
    mass 1 1
    velocity all create 1.44 5 loop geom
    pair_style lj/cut 2.5
    pair_coeff 1 1 1 1
    neigh_modify every 1 delay 0 check yes
    thermo 5
    fix move all nve
    run 12
    unfix move
    fix move all nvt temp 1 1 0.1
    run 12
    write_dump all custom atoms.txt id x y z vx vy vz fx fy fz modify sort id format float %.17g
"""
# The timeline of the cpu back end has regions, but no kernels.
SPLIT = ["interior"] if DEVICE == "cpu" else ["step", "step_and_sum"]


class Overlap(Case):
    def melt(self, *options):
        """The last state, what the file says of the transport, and the launches of pair kernels."""
        self.write("in.melt", SCRIPT)
        self.run_input("in.melt", "-o", "out.h5", "--force", "--trace", *options, ranks=2)
        with h5py.File(self.folder / "out.h5") as output:
            trace = output["timing/trace"]
            spans = list(trace["names"].asstr()[:][trace["name"][:].astype(int)])
            launches = np.array([spans.count(name) for name in SPLIT])
            notes = [output[f"run/transport{end}"].asstr()[()] for end in ("", "_reason")]
        return (self.folder / "atoms.txt").read_text(), notes, launches

    def test_same_bits(self):
        plain, notes, whole = self.melt("--transport", "staging", "--set", "overlap=false")
        self.assertEqual(notes, ["staging", "--transport: staging; staging: passed its trial"])
        atoms, notes, split = self.melt()
        self.assertIn(f"{notes[0]}: passed its trial", notes[1])
        self.assertGreaterEqual(min(split - whole), 2 * 9)  # both ranks, in most steps of a run
        self.assertTrue(atoms == plain)

    def test_a_forced_transport_never_falls_back(self):
        if DEVICE != "cpu":
            self.skipTest("only the cpu back end is sure to lack one")
        self.write("in.melt", SCRIPT)
        done = self.run_input("in.melt", "--transport", "ipc", ranks=2, status=1)
        self.assertEqual(done.stderr.count("--transport ipc does not work here"), 1)
        done = self.run_input("in.melt", "--transport", "pigeon", status=2)
        self.assertIn("must be auto, staging", done.stderr)


if __name__ == "__main__":
    main()
