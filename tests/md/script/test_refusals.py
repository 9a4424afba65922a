"""The rehearsal: what is wrong stops a script before its first step, and nothing else does."""

from harness import main, thermo_tables
from scripting import MELT, ScriptCase, printed

# Each follows a run, which must not start.
LATE_MISTAKES = {
    "thermo_stile one": "unknown command; the nearest supported name is 'thermo_style'",
    "neb 0 0 10 10 1 none": "does not support this LAMMPS command",
    "fix 2 all nvk": "fix style 'nvk'; the nearest supported name is 'nv",
    "fix 2 all nve 0.1": "'0.1' is not supported here",
    "pair_style lj/cutt 2.5": "the nearest supported name is 'lj/cut'",
    "pair_coeff 1 2 1 1": "within 1 to 1",
    "pair_coeff 1 1 1,5 1": "epsilon must be a number, not '1,5'",
    "pair_modify compute no": "unsupported keyword 'compute'",
    "units real": "before the box",
    "timestep nan": "must be a number",
    "neigh_modify exclude molecule/intra all": "has no molecule ids",
    "comm_modify group some": "unsupported group 'some'",
    "thermo_style custom step presss": "the nearest supported name is 'press'",
    "thermo_modify format float %s": "the format '%s'",
    "print $(1:%n)": "the format '%n'",
    "print ${missing}": "there is no variable 'missing'",
    "print $(1/0)": "in.test:11: column 2 of the formula '1/0': division by zero",
    "print $(cpu)": "only in a run",
    "print $(1": "never closed",
    "variable a equal is_os(Linux)": "is_os",
    "shell rm -r .": "only mkdir and cd",
    "shell cd nowhere": "there is no folder",
    "log in.test": "the script itself",
    "write_data in.test": "the script itself",
    "dump 1 all atom 5 test.h5": "test.h5 belongs to the run's own output",
    "write_restart ./test.h5.checkpoint": "the run's own output",
    "write_data results/end.data": "cannot write results/end.data: No such file",
    "write_data .": "Is a directory",
    "write_dump all atom in.test/end.dump": "Not a directory",
    "dump 1 all atom 5 frames/*.dump": "cannot write frames/*.dump",
    "print done file results/note": "cannot write results/note",
    "log results/log": "cannot write results/log",
    "unfix other": "there is no fix 'other'",
    "run 5 upto": "cannot go from step 10 to step 5",
    "run 1e3": "must be a whole number",
    "run 4 every 2 'run 1'": "cannot be a command after 'every'",
    "run 4 every 2 'thermo -1'": "at least 0",
}

# Each shows only at the run that follows it.
BAD_MODELS = {
    "pair_modify shift yes tail yes": "both shift and tail",
    "pair_style none\npair_style lj/cut 2": "type 1 has no pair coefficients",
    "fix again all nve": "twice in a step",
    "neigh_modify every 3 delay 10": "multiple",
    "thermo_style custom step v_later": "there is no variable 'later'",
    "variable a equal v_b\nvariable b equal v_a\nthermo_style custom v_a": "depends on itself",
}


class Refusals(ScriptCase):
    def assert_refused(self, ending, cause, **options):
        text = MELT + "run 10\n" + ending
        done = self.script(text, status=2, **options)
        self.assertIn(f"in.test:{len(text.splitlines())}: ", done.stderr)
        self.assertIn(cause, done.stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["in.test"])
        return done

    def test_late_mistakes(self):
        for command, cause in LATE_MISTAKES.items():
            with self.subTest(command):
                self.assert_refused(command, cause)

    def test_a_numbered_dump_spares_the_output(self):
        self.write("in.test", MELT + "dump 1 all atom 5 out*.h5\nrun 10")
        done = self.run_input("in.test", "-o", self.folder / "out5.h5", status=2, ranks=2)
        self.assertRegex(done.stderr, r"in.test:\d+: .*out5.h5 belongs to the run's own output")
        self.assertIn("failed", self.yoke("report", "out5.h5").stdout)

    def test_bad_models(self):
        for commands, cause in BAD_MODELS.items():
            with self.subTest(commands):
                self.assert_refused(commands + "\nrun 1", cause)

    def test_one_message_from_many_ranks(self):
        done = self.assert_refused("temper 100 10", "temper", ranks=3)
        self.assertEqual(done.stderr.count("in.test:"), 1)

    def test_unknown_values_do_not_hide_unknown_names(self):
        self.assert_refused("timestep $(0.01/temp)\nfix 2 all gle 4 1 1 7", "'gle'")

    def test_printing_unknown_values_hides_nothing(self):
        self.assert_refused('variable e equal $(pe)\nprint "$e"\ntimestep fast', "'fast'")

    def test_a_later_stage_is_rehearsed_again_with_its_data_file(self):
        self.write("in.first", MELT + "write_data state.data nocoeff\n")
        self.write("in.second", "read_data state.data\nrun 1\nmass 2 1\n")
        stages = [f"{{use: md, name: {name}, script: in.{name}}}" for name in ("first", "second")]
        self.write("job.yaml", f"stages: [{', '.join(stages)}]\n")
        done = self.run_input("job.yaml", status=2)
        self.assertIn("in.second:3: mass", done.stderr)
        self.assertNotIn("Step", done.stdout)

    def test_energy_before_a_run(self):
        self.assertIn("'run 0'", self.script(MELT, "print $(pe)", status=2).stderr)

    def test_bad_flags(self):
        for flags, cause in (("-vra a 1", "'-var'"), ("-var a", "a name and a value")):
            with self.subTest(flags):
                self.assertIn(cause, self.script("", flags=flags.split(), status=2).stderr)

    def test_overlapping_groups_name_an_atom(self):
        done = self.script(MELT, "group few id 7 9\nfix 2 few nve\nrun 1", status=2, ranks=2)
        self.assertIn("atom 7 ", done.stderr)
        self.assertIn("ERROR: in.test:12: ", (self.folder / "log.lammps").read_text())


class NoFalseRefusals(ScriptCase):
    def test_values_that_only_the_run_knows(self):
        done = self.script(
            MELT,
            """
            run 0
            variable ratio equal 1/(ke-pe)+ln(atoms-100)
            print "=> $(v_ratio>0)"
            variable n equal $(atoms-100)
            thermo $(v_n/2)
            region half block 0 $(count(all)/36-1.1) INF INF INF INF
            group half region half
            velocity half set 0 0 0
            run $n
            run 10 upto
            print "=> $(count(half)>0)"
            """,
        )
        self.assertEqual(printed(done), ["1", "1"])
        steps = [[row["Step"] for row in table] for table in thermo_tables(done.stdout)]
        self.assertEqual(steps, [[0], [0, 4, 8], [8, 10]])

    def test_files_in_and_beside_a_folder_that_the_script_makes(self):
        self.script(MELT, "write_data start.data")
        (rows,) = self.tables(
            """
            shell mkdir results/frames
            shell cd results
            pair_style lj/cut 2.5
            read_data ../start.data
            dump 1 all atom 1 frames/*.dump
            run 0
            """
        )
        self.assertEqual(rows[0]["Temp"], 3)
        self.assertTrue((self.folder / "results/frames/0.dump").exists())

    def test_a_data_file_that_the_script_writes(self):
        (rows,) = self.tables(
            '''
            print """made here

            1 atoms
            1 atom types
            0 9 xlo xhi
            0 9 ylo yhi
            0 9 zlo zhi

            Atoms

            1 1 1 1 1""" file one.data screen no
            read_data one.data
            mass 1 2
            thermo_style custom step atoms vol
            run 0
            '''
        )
        self.assertEqual(rows, [{"Step": 0, "Atoms": 1, "Volume": 729}])


if __name__ == "__main__":
    main()
