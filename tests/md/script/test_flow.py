"""Branches, loops, other files and `clear`, and how the rehearsal finds its way through them."""

import re

import h5py
from harness import main, thermo_tables
from scripting import MELT, ScriptCase, printed

# As LAMMPS 22 Jul 2025 judges them.
CONDITIONS = {
    "1<2<3": True,
    "3>2>1": False,
    "!0==1": True,
    "!!3": True,
    "2==2<3": False,
    "1||0&&0": True,
    "1|^1": False,
    "1|^1||1": True,
    "-1e-3 < .5": True,
    "lj/cut==lj/cut": True,
    "(a == ab) || !(c != d)": False,
    "$(2+2) >= 4.0 && 1 <= 0": False,
}

VALUES = """
variable a index x "y z" w
variable n loop 8 11 pad
label again
print "=> $a $n"
next a n
jump SELF again
variable a index fresh
variable third equal 1/3
variable s string "<${third}>"
variable f format third %6.3f
variable i internal 3
variable e getenv YOKE_TEST_WORD
variable w world alone
print "=> $a $n $s $f $(v_f+v_i) $e $w"
variable line file lines.txt
label lines
print "=> ${line} ${t}"
next line t
jump SELF lines
"""


class Flow(ScriptCase):
    def test_conditions(self):
        lines = [
            f'if "{text}" then "print \'=> 1\'" else "print \'=> 0\'"\n' for text in CONDITIONS
        ]
        found = printed(self.script(*lines))
        self.assertEqual(dict(zip(CONDITIONS, (word == "1" for word in found))), CONDITIONS)

    def test_variable_styles(self):
        self.write("lines.txt", "# speeds\n  slow one # first\n\nfast\r\n")
        done = self.script(
            VALUES, flags=["-var", "t", "-1", "-2.5", "3"], env={"YOKE_TEST_WORD": "hi"}, ranks=2
        )
        self.assertEqual(
            printed(done),
            ["x 08", "y z 09", "w 10", "fresh 11 <0.333333333333333>  0.333 3.3330000000000001847 "
             "hi alone", "slow one -1", "fast -2.5"],
        )  # fmt: skip

    def test_files_branches_and_quit(self):
        self.write(
            "inner",
            """
            variable j loop 3
            label top
            if "$j == 3" then "jump SELF out" "neb never" &
              elif "$j == $i" "print '=> same'" else "print '=> $i $j'"
            next j
            jump SELF top
            label out # comment
            variable j delete
            """,
        )
        self.write(
            "last", 'bond_style never\nlabel here\nprint "=> last"\nquit\nbond_style never\n'
        )
        done = self.script(
            """
            variable i loop 2
            include inner
            next i
            jump in.test
            print "print '=> written'" file made.in screen no
            include made.in
            info system groups variables out overwrite info.txt
            jump last here
            angle_style never
            """
        )
        self.assertEqual(printed(done), ["same", "1 2", "2 1", "same", "written", "last"])
        self.assertIn("Group[ 0]:     all", (self.folder / "info.txt").read_text())

    def test_a_loop_that_ends_on_a_result(self):
        done = self.script(
            MELT,
            """
            label cool
            run 2
            velocity all scale $(temp/2)
            if "$(temp) < 0.5" then "jump SELF cold"
            jump SELF cool
            label cold
            variable coulomb index no
            if "${coulomb} == yes" then "neb 0 1e-4"
            jump SELF end
            neb 0 1e-4
            label end
            print "=> $(step)"
            run 100 every 2 "if '$(step) == 10' then 'quit 3'"
            """,
            status=1,
        )
        self.assertEqual(printed(done), ["6"])
        self.assertEqual(thermo_tables(done.stdout)[-1][-1]["Step"], 10)
        self.assertIn("in.test:22: quit: the script ends with the status 3", done.stderr)

    def test_next_renews_the_results_of_computes(self):
        script = """
            variable a index 1 2
            variable each atom v_a
            compute most all reduce max v_each
            print "=> $(c_most)"
            next a
            print "=> $(c_most)"
        """
        self.assertEqual(printed(self.script(MELT, script)), ["1", "2"])

    def test_clear_starts_afresh(self):
        self.write("melt", MELT + "thermo_style custom step time pe press\nrun 5\n")
        self.write(
            "in.test",
            """
            include melt
            dump 1 all atom 1 first.dump
            clear
            units metal
            lattice sc 3
            region box block 0 4 0 4 0 4
            create_box 3 box
            create_atoms 2 box
            mass * 40
            pair_style lj/cut 5
            pair_coeff * * 0.01 3
            run 0
            clear
            include melt
            """,
        )
        done = self.run_input("in.test", "--set", "trajectory=5", "-o", "out.h5", ranks=2)
        first, _, third = thermo_tables(done.stdout)
        self.assertEqual(first, third)
        with h5py.File(self.folder / "out.h5") as file:
            self.assertEqual(file["md/thermo_2/temp"].attrs["units"], "K")
            self.assertEqual(file["particles/trajectory.2/position/value"].shape, (1, 64, 3))


class Rehearsal(ScriptCase):
    def faults(self, *parts):
        """The lines that `yoke check` finds fault with."""
        self.write("in.test", "".join(parts))
        done = self.yoke("check", "--device", "cpu", "in.test", status=2)
        return [int(line) for line in re.findall(r"in\.test:(\d+): ", done.stderr)]

    def test_all_that_is_lacking_and_nothing_that_follows(self):
        lines = """\
            atom_style sphere
            read_data missing.data
            pair_style gran/hooke 2000 NULL 50 NULL 0.5 0
            pair_coeff * * 1 2 3 4 5 6
            group grains property size
            velocity grains create 1 1
            fix 1 grains wall/gran hooke 2000 NULL 50 NULL 0.5 0 zplane 0 NULL
            unfix 1
            variable i loop 3
            label again
            neb 1.$i 0 5 1 1
            next i
            jump SELF again
            run 10
            """
        self.assertEqual(self.faults(lines), [1, 3, 5, 7, 11])

    def test_long_and_endless_loops_end(self):
        loops = "variable i loop 1000000000\nlabel a\nnext i\njump SELF a\nlabel b\njump SELF b\n"
        self.assertEqual(self.faults(loops, "neb 0 1\n"), [7])
        self.assertEqual(self.faults("include in.test\ninclude in.test\n"), [1])

    def test_a_mistake_in_a_late_turn(self):
        loop = "variable t index 1 2 hot\nlabel a\nvelocity all scale $t\nnext t\njump SELF a\n"
        self.assertEqual(self.faults(MELT, loop), [12])

    def test_branches_that_may_be_taken(self):
        watch = 'run 0\nif "$(temp) > 9" then "print hot" quit\n'
        self.assertEqual(self.faults(MELT, watch, "timestep fast\n"), [12])
        hidden = 'if "$(pe) > 0" then "jump SELF a"\nquit\nneb\nlabel a\nneb\n'
        self.assertEqual(self.faults(MELT, "run 0\n", hidden), [15])

    def test_a_box_that_a_fix_changes_is_not_known(self):
        strain = "variable l equal $(lx)\nfix 2 all deform 1 x scale 1.1\nrun 5\n"
        self.assertEqual(self.faults(MELT, strain, "print $(1/(lx-v_l))\nbalance\n"), [14])

    def test_malformed_flow(self):
        for line in ('if "1+1 == 2" then quit', "if a==1 then quit", "if 1 quit", "jump SELF no"):
            with self.subTest(line):
                self.assertEqual(self.faults(line), [1])


if __name__ == "__main__":
    main()
