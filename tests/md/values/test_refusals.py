"""Mistakes in references and formulas are named before the first step."""

import harness
from test_values import TILTED

HEAD = TILTED + "compute t all temp\nvariable k atom x\nvariable l vector [1,2]\nrun 0\n"
DUMP = "\ndump 1 all custom 5 d v_a\nrun 5"

MISTAKES = {
    "thermo_style custom c_tt": "there is no compute 'tt'; the nearest is 't'",
    "thermo_style custom c_t[7]": "c_t[7] is out of range: 't' has 6 elements",
    "thermo_style custom c_t[0]": "'c_t[0]' is malformed",
    "thermo_style custom c_t[1][2]": "but 't' gives a scalar and a vector",
    "thermo_style custom v_l[*]": "give the last index",
    "thermo_style custom v_k\nrun 5": "v_k must stand for one number here",
    "dump 1 all custom 5 d c_t": "c_t must stand for a number for each atom here",
    "print $(vx)": "vx differs from atom to atom",
    "print $(gmask(two))": "gmask() differs from atom to atom",
    "print $(v_l[3])": "v_l[3] is out of range",
    "print $(sum(x))": "the argument must be c_ID, f_ID or v_name",
    "variable a vector 1+2\nprint $a": "uses no vector",
    "variable m vector [3]\nvariable a vector v_l+v_m\nprint $a": "of 2 and 1 elements",
    "variable a vector [1,2\nprint $a": "a list must have the form",
    "variable a atom x*c_none" + DUMP: "there is no compute 'none'",
    "variable a atom v_a+x" + DUMP: "depends on itself",
    "variable a atom rmask(none)" + DUMP: "there is no region 'none'",
}


class Refusals(harness.Case):
    def test_mistakes(self):
        for commands, message in MISTAKES.items():
            with self.subTest(commands):
                self.write("in.test", HEAD + commands + "\n")
                done = self.run_input("in.test", status=2)
                self.assertIn(message, done.stderr)
                self.assertNotIn("Step", done.stdout)

    def test_a_missing_atom(self):
        self.write("in.test", TILTED + "print $(x[109])\n")
        self.assertIn("no atom with the id 109", self.run_input("in.test", status=2).stderr)

    def test_a_formula_that_has_no_value_yet_is_not_refused(self):
        late = "variable a atom x/v_s\nvariable s equal 1/step\ndump 1 all custom 5 d v_a\n"
        self.write("in.test", TILTED + late + "dump_modify 1 delay 5\nrun 5\n")
        self.run_input("in.test")


if __name__ == "__main__":
    harness.main()
