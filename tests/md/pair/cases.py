"""Pair styles on one small system."""

import numpy as np
import oracle
from derivatives import data_file
from harness import Case, thermo_tables

SAMPLED_ATOMS = slice(0, 36, 18)


def section(keyword, heading, distances):
    """A Morse potential."""
    decay = np.exp(-1.3 * (distances - 2.6))
    rows = zip(distances, 0.3 * decay * (decay - 2), 0.78 * decay * (decay - 1))
    lines = "".join(f"{k + 1} {r:.16e} {e:.16e} {f:.16e}\n" for k, (r, e, f) in enumerate(rows))
    return f"\n{keyword}\nN {len(distances)} {heading}\n\n{lines}"


TABLES = (
    "# UNITS: metal\n"
    + section("EVEN", "R 1.5 5.0 FPRIME -30 0.04", np.linspace(1.5, 5, 40))
    + section("SQUARES", "RSQ 1.5 4.5", np.linspace(1.5**2, 4.5**2, 30) ** 0.5)
    + section("LISTED", "", np.geomspace(1.5, 5, 25))
    + section("FINE", "R 1.5 5.0", np.linspace(1.5, 5, 1000))
)


def table(method):
    return f"""
        pair_style table {method} 30
        pair_coeff * * morse.table EVEN
        pair_coeff 1 2 morse.table SQUARES
        pair_coeff 1 3 morse.table LISTED
        pair_coeff 2 2 morse.table EVEN 3.9"""


# Every style in one kernel, which keeps the test short.
EVERYTHING = """
    pair_style hybrid/overlay lj/cut 5 morse 4.5 buck 5 soft 3 zbl 2.4 3.7 zero 6 &
        lj/cut 4 table lookup 50 table linear 30 table spline 30
    pair_coeff * * none
    pair_coeff 1 * lj/cut 1 0.1 2.2
    pair_coeff 2 2*3 lj/cut 2 0.2 2.1 3.8
    pair_coeff 1*2 2 morse 0.3 1.3 2.6
    pair_coeff 1 3 buck 900 0.3 7
    pair_coeff 1 1 soft 0.8
    pair_coeff 2 3 zbl 14 6
    pair_coeff 1 1 zero
    pair_coeff 1 2 table 1 morse.table LISTED
    pair_coeff 1 3 table 2 morse.table SQUARES
    pair_coeff 2 2 table 3 morse.table EVEN
    pair_coeff 2 3 table 3 morse.table LISTED 4
    pair_modify pair buck tail yes
    group low id <= 14
    group odd id 1:36:2
    compute a all pair lj/cut 2
    compute b all pair hybrid/overlay evdwl
    compute c low group/group odd"""
COMPUTES = {"everything": "c_a c_b c_c c_c[*]", "excluded": "c_a c_b c_c c_c[*]"}

CASES = {
    "everything": EVERYTHING,
    "excluded": EVERYTHING + "\nneigh_modify exclude group low odd exclude type 3 2",
    "morse": "pair_style morse 5\npair_coeff * * 0.3 1.3 2.6\npair_modify shift yes",
    "buck": "pair_style buck 5\npair_coeff * * 900 0.3 7\npair_coeff 1 2 400 0.35 3 4\n"
    "pair_modify shift yes",
    "soft": "pair_style soft 3\npair_coeff 1 1 1\npair_coeff 2 2 2 4\npair_coeff 3 3 3 3.5\n"
    "pair_modify mix arithmetic shift yes",
    "zbl": "pair_style zbl 2.4 3.7\npair_coeff 1 1 14 14\npair_coeff 2 2 6 6\npair_coeff 3 3 73 73",
    "lookup": table("lookup"),
    "linear": table("linear"),
    "spline": table("spline"),
    "hybrid": """
        pair_style hybrid lj/cut/opt 5 morse 4
        pair_coeff 1 1 lj/cut/opt 0.1 2.2
        pair_coeff 2 2 lj/cut/opt 0.2 2.0 4
        pair_coeff * 3 lj/cut/opt 1 1
        pair_coeff * 3 morse 0.3 1.3 2.6
        pair_coeff 2 3 none
        pair_modify mix sixthpower
        pair_modify pair lj/cut/opt shift yes""",
}


def prepare(folder, names, cases=CASES):
    script = "".join(
        f"""
clear
units metal
read_data system.data
mass * 28
{cases[name]}
fix 1 all nve
neigh_modify every 2 check no
thermo_style custom step pe etail ke pxx pyy pzz pxy pxz pyz {COMPUTES.get(name, "")}
thermo_modify format float %.15g
dump 1 all custom 10 {name}.dump id fx fy fz
dump_modify 1 sort id format float %.15g
run 5
"""
        for name in names
    )
    files = {"morse.table": TABLES, "system.data": data_file(), "in.test": script}
    for name, text in files.items():
        (folder / name).write_text(text)
    return script


def results(folder, log, names):
    """Parts of the last thermo row, and some atoms' forces at the first."""
    found = {}
    for name, rows in zip(names, thermo_tables(log), strict=True):
        atoms = np.loadtxt(folder / f"{name}.dump", skiprows=9)[SAMPLED_ATOMS]
        row = list(rows[-1].values())
        found[name] = [row[1:4] + row[10:], row[4:10], atoms[:, 1:].ravel().tolist()]
    return found


class PairCase(Case):
    def results(self, names, cases=CASES, precision="double", **options):
        prepare(self.folder, names, cases)
        done = self.run_input("in.test", "--precision", precision, **options)
        return results(self.folder, done.stdout, names)

    def assert_like_lammps(self, names, tolerance=1e-12, **options):
        found = self.results(names, **options)
        oracle.assert_parts(self, found, oracle.answers(__file__), tolerance)


def ask(lammps):
    return results(lammps.folder, lammps.run(prepare(lammps.folder, CASES)), CASES)
