"""Thermo rows, on the screen and in the output file, and the keywords of `run`.

Numbers and lines marked LAMMPS come from running the same script with LAMMPS 22 Jul 2025.
"""

import unittest

from harness import main, thermo_tables
from scripting import MELT, ScriptCase, printed

try:
    import h5py
except ImportError:
    h5py = None

MIXTURE = """
units metal
lattice fcc 5.3
region box prism 0 3 0 3 0 4 1 -1 1
create_box 2 box
create_atoms 1 box basis 2 2
mass 1 39.948
mass 2 83.8
velocity all create 120 4711 loop all
pair_style lj/cut 7.5
pair_coeff 1 1 0.0104 3.4
pair_coeff 2 2 0.014 3.65 8.0
pair_modify tail yes mix arithmetic
neighbor 0.2 bin
fix 1 all nve
timestep 0.01
"""
MIXTURE_AT_STEP_20 = {  # LAMMPS
    "step": 20,
    "time": 0.2,
    "atoms": 144,
    "temp": 47.5566604188,
    "press": 3422.40232824,
    "pe": -12.4531537358,
    "ke": 0.879046857468,
    "etotal": -11.5741068784,
    "evdwl": -12.4531537358,
    "etail": -1.42558389988,
    "enthalpy": -0.125548188876,
    "econserve": -11.5741068784,
    "vol": 5359.572,
    "density": 2.27139711329,
    "xy": 5.3,
    "xz": -5.3,
    "yz": 5.3,
    "cella": 15.9,
    "cellb": 16.7600715989,
    "cellc": 22.4859956417,
    "cellalpha": 81.4268950006,
    "cellbeta": 103.633022225,
    "cellgamma": 71.5650511771,
    "xlat": 5.3,
    "pxx": 3332.41678715,
    "pyy": 3435.51483695,
    "pzz": 3499.27536064,
    "pxy": 5.46887292259,
    "pxz": 29.3585677503,
    "pyz": 138.973311877,
    "fmax": 0.134334124516,
    "fnorm": 1.02815771621,
    "nbuild": 6,
    "ndanger": 0,
}
LAYOUT_LINES = (  # LAMMPS
    "   Step          Temp          E_pair         E_mol          TotEng         Press     ",
    "         0   3             -6.7733681      0             -2.3150347     -3.7261673    ",
    "        40   1.6715806     -4.8086688      0             -2.3245143      5.6513933    ",
    "------------ Step             40 ----- CPU =            0 (sec) -------------",
    "TotEng   =        -2.3245 KinEng   =         2.4842 Temp     =         1.6716 ",
    "E_coul   =         0.0000 E_long   =         0.0000 Press    =         5.6514",
    "   Step        Atoms          T       ",
    " 40 108 1.67",
    "keywords: ['Step', 'Atoms', 'Temp', ]",
    "  - [ 40, 108, 1.67, ]",
    "...",
)


class Rows(ScriptCase):
    def test_keywords_in_rows_and_after_the_run(self):
        keywords = list(MIXTURE_AT_STEP_20)
        for ranks in (1, 3):
            done = self.script(
                MIXTURE,
                f"thermo_style custom {' '.join(keywords)}\n",
                "thermo_modify format float %.12g\nrun 20\n",
                *(f'print "=> $({keyword})"\n' for keyword in keywords),
                ranks=ranks,
            )
            row = thermo_tables(done.stdout)[0][-1].values()
            self.assertEqual((len(row), len(printed(done))), (len(keywords), len(keywords)))
            for keyword, in_row, after in zip(keywords, row, printed(done)):
                with self.subTest(keyword, ranks=ranks):
                    self.assert_close(in_row, MIXTURE_AT_STEP_20[keyword], 1e-9)
                    self.assert_close(float(after), MIXTURE_AT_STEP_20[keyword], 1e-9)

    def test_fixed_styles_show_a_volume_that_changes(self):
        first, second, custom = self.tables(
            "boundary p p s\n", MELT, "run 0\nrun 0\nthermo_style custom step temp\nrun 0"
        )
        self.assertEqual(list(first[0])[-2:], ["Press", "Volume"])
        self.assertEqual(second, first)
        self.assertNotIn("Volume", custom[0])

    def test_layouts(self):
        lines = self.script(
            MELT,
            """
            thermo 20
            run 40
            thermo_style multi
            run 0
            thermo_style custom step atoms temp
            thermo_modify format int %3d format 3 %.2f colname -1 T
            run 0
            thermo_modify line yaml colname default
            run 0
            """,
        ).stdout.splitlines()
        for line in LAYOUT_LINES:
            self.assertIn(line, lines)
        self.assertTrue(lines[lines.index("---") - 1].startswith("Per MPI rank memory allocation"))
        self.assertRegex(
            "\n".join(lines), r"Loop time of \S+ on 1 procs for 40 steps with 108 atoms"
        )

    def test_time_and_the_stretch_of_a_run(self):
        tables = self.tables(
            MELT,
            """
            thermo_style custom step time elapsed elaplong
            run 5
            timestep 0.01
            run 10 upto start 0 stop 20
            reset_timestep 100
            run 2
            reset_timestep 50
            run 1
            reset_timestep 0 time 7
            run 2
            """,
        )
        self.assertEqual(  # LAMMPS
            [list(table[-1].values()) for table in tables],
            [
                [5, 0.025, 5, 5],
                [10, 0.075, 5, 10],
                [102, 0.995, 2, 2],
                [51, 0.01, 1, 1],
                [2, 7.02, 2, 2],
            ],
        )

    def test_a_run_in_pieces_is_the_same_run(self):
        exact = "thermo_modify format float %.17g\n"
        (whole,) = self.tables(MELT, exact, "run 25")
        done = self.script(MELT, exact, """run 25 pre no post no every 10 'print "=> $(step)"'""")
        self.assertEqual(printed(done), ["10", "20", "25"])
        self.assertEqual(thermo_tables(done.stdout)[-1][-1], whole[-1])

    def test_pre_no_still_sees_changes(self):
        first, second = self.tables(MELT, "run 0\npair_coeff 1 1 2 1\nrun 0 pre no")
        self.assert_close(second[0]["E_pair"], 2 * first[0]["E_pair"], 1e-7)

    def test_atoms_lost_as_a_run_starts_take_their_degrees_of_freedom(self):
        _, (row,) = self.tables(
            "boundary f f f\n",
            MELT,
            """
            thermo_style custom step atoms temp ke
            thermo_modify lost ignore norm no
            run 1
            run 0
            """,
        )
        self.assertLess(row["Atoms"], 108)
        self.assert_close(row["Temp"], 2 * row["KinEng"] / (3 * row["Atoms"] - 3), 1e-7)

    def test_a_blow_up_is_not_blamed_on_faces(self):
        message = self.script(MELT, "timestep 0.5\nrun 50", status=1).stderr
        self.assertRegex(message, r"lost atom \d+ at step .*shorten the timestep")
        self.assertNotIn("fixed face", message)

    def test_lost_atoms(self):
        flight = """
            boundary f p p
            region box block 0 10 0 10 0 10
            create_box 1 box
            create_atoms 1 single 9.5 1 1
            create_atoms 1 single 1 5 5
            mass 1 1
            pair_style lj/cut 2.5
            pair_coeff 1 1 1 1
            velocity all set 2 0 0
            fix 1 all nve
            thermo_style custom step atoms
            """
        self.assertIn("atom 1", self.script(flight, "run 200", status=1).stderr)
        done = self.script(flight, "thermo_modify lost warn\nrun 200")
        self.assertIn("Lost atoms: original 2 current 1", done.stderr)
        self.assertEqual(thermo_tables(done.stdout)[0][-1]["Atoms"], 1)

    @unittest.skipUnless(h5py, "h5py is not installed")
    def test_rows_in_the_output_file(self):
        tables = self.tables(
            MIXTURE,
            """
            variable twice equal 2*temp
            thermo_style custom step temp vol v_twice temp
            thermo_modify format float %.17g
            thermo 2
            run 4
            run 1
            thermo_style custom pe
            run 0
            """,
            flags=["-o", "out.h5"],
            ranks=2,
        )
        rows = tables[0] + tables[1]
        with h5py.File(self.folder / "out.h5") as file:
            first, second = file["md/thermo"], file["md/thermo_2"]
            self.assertEqual(list(first["step"]), [0, 2, 4, 4, 5])
            self.assertEqual(list(first["run"]), [1, 1, 1, 2, 2])
            self.assertEqual(list(first["temp"]), [row["Temp"] for row in rows])
            self.assertEqual(list(first["v_twice"]), [2 * row["Temp"] for row in rows])
            self.assertEqual(first["vol"].attrs["units"], "Angstrom3")
            self.assertEqual((first.attrs["NX_class"], first.attrs["signal"]), ("NXdata", "temp"))
            self.assertEqual((list(second["step"]), second["pe"].attrs["units"]), ([5], "eV"))


if __name__ == "__main__":
    main()
