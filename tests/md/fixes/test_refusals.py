"""Bad fixes are refused with their line, and an atom behind a wall is named."""

from harness import Case, main

BOX = """\
boundary p p f
region box block 0 9 0 9 0 9
create_box 1 box
create_atoms 1 single 1 1 5
create_atoms 1 single 8 8 1
mass 1 1
fix move all nve
"""

REFUSED = {
    "enforce2d": "needs 'dimension 2'",
    "setforce 0 0": "fz",
    "addforce 1 0 NULL": "NULL",
    "addforce 1 0 0 energy v_e": "has its own energy",
    "aveforce 0 0 0 region nowhere": "nowhere",
    "wall/reflect xlo EDGE": "periodic across xlo",
    "wall/reflect zlo EDGE zlo 1": "zlo is given twice",
    "wall/reflect units box": "a face such as",
    "wall/lj93 zlo EDGE 1 1 0": "cutoff must be positive",
    "wall/lj126 zlo EDGE 1 1 2 fld yes": "only 'fld no'",
    "indent 1 cone z 0 0 1 2 0 1": "'cone' is not supported",
    "indent 1 side in": "'plane' is missing",
    "spring couple all 1 0 0 0 0": "must differ",
    "spring/self -1": "must be positive",
    "momentum 1 rescale": "'angular' is missing",
    "dt/reset 1 0.1 0.01 1": "less than Tmax",
    "halt 1 bondmax > 1": "bondmax",
    "thermal/conductivity 1 z 5": "must be even",
    "move rotate 0 0 0 0 0 0 1": "no length",
    "nvt/sllod temp 1 1 1\nunfix move": "remap v",
    "viscous 1 scale 2 1": "the type",
}


class Refusals(Case):
    def test_commands(self):
        for fix, message in REFUSED.items():
            with self.subTest(fix):
                self.write("in.test", f"{BOX}fix f all {fix}\nrun 0\n")
                error = self.yoke("check", "--device", "cpu", "in.test", status=2).stderr
                self.assertIn("in.test:8: ", error)
                self.assertIn(message, error)

    def fails(self, commands, message, **options):
        self.write("in.test", BOX + commands)
        self.assertIn(message, self.run_input("in.test", status=1, **options).stderr)

    def test_an_atom_on_a_wall(self):
        self.fails(
            "fix f all wall/lj93 zhi 5 1 1 2\nrun 0",
            "in.test:8: fix f: atom 1 is on or behind the wall zhi at step 0",
        )

    def test_an_atom_that_crosses_a_wall_is_named_before_it_is_lost(self):
        self.fails(
            "fix f all wall/harmonic zlo EDGE 1e-6 1 1\nvelocity all set 0 0 -30\n"
            "neigh_modify every 20 check no\nrun 100",
            "atom 2 is on or behind the wall zlo at step 7",
            ranks=2,
        )

    def test_a_variable_that_turns_negative(self):
        self.fails(
            "variable e equal 2.5-step\nfix f all wall/lj93 zlo EDGE v_e 1 2\nrun 9",
            "v_e is -0.5 at step 3",
        )


if __name__ == "__main__":
    main()
