"""Table files as people have them, coefficients in other files, and mistakes in pair commands."""

import gzip

from cases import TABLES, PairCase, table
from derivatives import data_file
from harness import main, thermo_tables

START = "units metal\nread_data system.data\nmass * 28\n"
REPORT = "\nthermo_style custom step pe press\nthermo_modify format float %.15g\nrun 0\n"
LINES = TABLES.splitlines(keepends=True)
TABLE = "pair_style table linear 30\npair_coeff * * "

FILES = {
    "cut.table": "".join(LINES[:20]),
    "word.table": "".join(LINES[:9]) + "5 1.9 0,3 1\n" + "".join(LINES[10:]),
    "falling.table": "A\nN 2\n1 2 0 0\n2 1 0 0\n",
    "huge.table": "A\nN 99999999999\n",
    "bitmap.table": "A\nN 4 BITMAP 1 2\n",
    "lj.table": TABLES.replace("metal", "lj"),
    "empty.table": "",
}
MISTAKES = {
    TABLE + "cut.table EVEN": "cut.table:20: pair_coeff: the file ends before",
    TABLE + "word.table EVEN": "word.table:10: pair_coeff: the energy must be a number, not '0,3'",
    TABLE + "falling.table A": "falling.table:4: pair_coeff: the distances must",
    TABLE + "huge.table A": "huge.table:2: pair_coeff: N must be",
    TABLE + "bitmap.table A": "bitmap.table:2: pair_coeff: BITMAP",
    TABLE + "lj.table EVEN": "lj.table:1: pair_coeff: the file is for 'units lj'",
    TABLE + "empty.table A": "the file is empty",
    TABLE + "absent.table A": "no file 'absent.table'",
    TABLE + "morse.table ODD": "no table 'ODD', only: EVEN SQUARES LISTED FINE",
    TABLE + "morse.table EVEN 5.1": "outside the table",
    "pair_style morse 3\npair_coeff 1 * 1 1 1\npair_coeff 2 2 1 1 1\npair_coeff 3 3 1 1 1": (
        "types 2 and 3 have no pair coefficients, and morse does not mix"
    ),
    "pair_style hybrid soft 3 zero 3\npair_coeff * * soft 1": "no pair of types has the sub-style",
    "pair_style hybrid soft 3 soft 2\npair_coeff * * soft 3 1": "the sub-style's number",
    'pair_style formula 3 "a*(s/r)^30" a s\npair_coeff * * 1 30': "not finite in mixed precision",
    'pair_style formula 3 "eps/r" epsilon': "column 1 of the formula 'eps/r': unknown name",
    "pair_style formula 3 1/r^6\npair_coeff * *\npair_modify tail yes": "has no tail corrections",
    'pair_style formula 3 "a/r" a b': "does not use the parameter 'b'",
}


class Inputs(PairCase):
    def setUp(self):
        super().setUp()
        self.write("system.data", data_file())
        self.write("morse.table", TABLES)

    def rows(self, scripts, **options):
        self.write("in.test", "".join(f"clear\n{script}{REPORT}" for script in scripts))
        done = self.run_input("in.test", "--precision", "double", **options)
        rows = [rows[0] for rows in thermo_tables(done.stdout)]
        self.assertEqual(len(rows), len(scripts))
        return rows

    def test_files_as_people_have_them(self):
        typed = TABLES.replace("e-", "D-").replace("e+", "d+").replace("\n1 ", "\n# note\n1\t")
        typed = "\ufeff" + typed.replace("\n", " # note\r\n").rstrip()
        (self.folder / "library").mkdir()
        (self.folder / "library/typed.gz").write_bytes(gzip.compress(typed.encode()))
        script = START + table("spline")
        plain, found, real = self.rows(
            [script, script.replace("morse.table", "typed.gz"), script.replace("metal", "real")],
            env={"LAMMPS_POTENTIALS": "absent:library"},
        )
        self.assertEqual(found, plain)
        self.assertAlmostEqual(real["PotEng"] / plain["PotEng"], 23.060549, delta=1e-11)

    def test_coefficients_survive_data_and_restart_files(self):
        names = "A:geometric rho:arithmetic C:geometric x=exp(-r/rho)"
        style = f'pair_style formula 4 "A*x - C/r^6" {names}'
        like = "".join(f"pair_coeff {k} {k} {300 * k} 0.{30 + k} {k} 4.{k}\n" for k in (1, 2, 3))
        first, data, restart = self.rows(
            [
                f"{START}{style}\n{like}write_data all.data pair ij\nwrite_restart all.restart",
                f"units metal\n{style}\nread_data all.data",
                "read_restart all.restart",
            ]
        )
        for name, value in first.items():
            self.assertAlmostEqual(data[name], value, delta=1e-12 * abs(value))
            self.assertAlmostEqual(restart[name], value, delta=1e-12 * abs(value))

    def test_mistakes(self):
        for name, text in FILES.items():
            self.write(name, text)
        for commands, message in MISTAKES.items():
            with self.subTest(commands=commands):
                self.write("in.test", START + commands + REPORT)
                self.assertIn(message, self.run_input("in.test", status=2).stderr)

    def test_a_pair_below_its_table_stops_the_run(self):
        self.write("far.table", "A\nN 2\n1 3 1 1\n2 4 0 1\n")
        self.write(
            "in.test", START + "pair_style table spline 30\npair_coeff * * far.table A" + REPORT
        )
        done = self.run_input("in.test", "--precision", "double", status=1)
        self.assertIn("is not finite at step 0", done.stderr)


if __name__ == "__main__":
    main()
