"""Bad commands stop the script before it does anything, with their line and the reason."""

import harness
from systems import CUBE, SystemCase

BEFORE_THE_BOX = {
    "dimension 2\nregion r block 0 1 0 1 0 1\ncreate_box 1 r": "zlo must be below 0",
    "boundary p p pf": "periodic at both faces or at neither",
    "atom_style sphere": "unsupported style 'sphere'",
    "atom_modify id no": "'id no' is not supported",
    "lattice fcc 1 orient x 1 1 0": "not orthogonal",
    "lattice fcc 1 orient z 0 0 -1": "right-handed",
    "lattice custom 1": "needs a 'basis' atom",
    "region r block INF 1 0 1 0 1": "need a box",
    "region r plane 0 0 0 1 0 0\ncreate_box 1 r": "unbounded",
    "mass 1 1": "no box yet",
    "read_data absent.data": "absent.data",
}
AFTER_THE_BOX = {
    "lattice hex 1": "needs 'dimension 2'",
    "change_box all xy final 1": "put 'triclinic' first",
    "change_box all x delta 3 -3": "the length -2 along x",
    "delete_atoms group all mol yes": "has no molecule ids",
    "boundary f f f": "the box exists already",
    "region box sphere 0 0 0 1": "'region box delete'",
    "region r sphere 0 0 0 1 move NULL NULL NULL": "unsupported keyword 'move'",
    "region r sphere 0 0 0 v_r": "${r}",
    "region r union 2 box box\nregion box delete\ngroup g region r": "has been deleted",
    "create_atoms 4 box": "from 1 to 3",
    "create_atoms 1 box overlap 1": "needs the style 'random'",
    "create_atoms 1 random 1000000000000 1 NULL": "1e+12 atoms",
    "lattice fcc 0.0001\ncreate_atoms 1 box": "2.56e+14 atoms",
    "replicate 100000 100000 100000": "1e+15 atoms",
    "group g id 1:2:3:4": "A:B:STRIDE",
    "group g dynamic all property d_x": "unsupported keyword 'property'",
    "group g empty\nfix f g nve\ngroup g delete": "unfix it first",
    "group g empty\ncompute c all group/group g\ngroup g delete": "uncompute it first",
    "group all clear": "always holds every atom",
    "group g empty\ndump d g atom 1 d.dump\ngroup g delete": "undump it first",
    "\n".join(f"group g{k} empty" for k in range(32)): "32 groups at most",
    "set atom 1 charge 1": "atom_style atomic has no charges",
    "velocity none create 1 1": "no group 'none'",
    "velocity all create 1 0": "the seed",
    "velocity all create 1 1 temp mine": "there is no compute 'mine'",
}
# These depend on the atoms, which a rehearsal lacks.
WITH_ATOMS = {
    "velocity all scale 1": "at rest",
    "group g id 1\nvelocity g create 1 1": "at least 2 atoms",
    "set type 1 type/subset 2 65 1": "cannot choose 65 out of 64",
}


class Refusals(SystemCase):
    def refuse_each(self, start, commands, rehearsed=True):
        for command, reason in commands.items():
            with self.subTest(command):
                script = f"print started file started.txt\n{start}{command}"
                line = len(script.splitlines())
                self.assert_refused(script, f"in.test:{line}: ", reason)
                self.assertNotEqual((self.folder / "started.txt").exists(), rehearsed)

    def test_before_the_box(self):
        self.refuse_each("", BEFORE_THE_BOX)

    def test_after_the_box(self):
        self.refuse_each(CUBE, AFTER_THE_BOX)

    def test_with_atoms(self):
        self.refuse_each(CUBE, WITH_ATOMS, rehearsed=False)

    def test_velocities_need_masses(self):
        script = CUBE.replace("mass * 1", "mass 1*2 1") + "velocity all create 1 1"
        self.assert_refused(script, "atom type 3 has no mass")


if __name__ == "__main__":
    harness.main()
