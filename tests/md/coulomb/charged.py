"""Coulomb styles and special pairs, and how they are compared with LAMMPS' answers."""

import numpy as np
import oracle
from derivatives import data_file
from harness import Case, thermo_tables

SAMPLED_ATOMS = slice(0, 36, 17)


def molecules():
    """The sample of `derivatives` with charges, and with six chains of four atoms in a U."""
    head, atoms = data_file().split("Atoms\n\n")
    charges = np.random.default_rng(8).uniform(-1, 1, 36)
    rows = zip(map(str.split, atoms.splitlines()), charges - charges.mean())
    chains = [(k, k + 3, k + 15, k + 12) for k in (1, 2, 3, 7, 8, 9)]
    molecule = {atom: chain[0] for chain in chains for atom in chain}
    bonds = [pair for chain in chains for pair in zip(chain, chain[1:])]
    lines = [head.replace("3 atom types", f"{len(bonds)} bonds\n3 atom types\n1 bond types")]
    lines += [
        "Atoms\n",
        *(f"{w[0]} {molecule.get(int(w[0]), 0)} {w[1]} {q} {' '.join(w[2:])}" for w, q in rows),
    ]
    lines += ["\nBonds\n", *(f"{k + 1} 1 {i} {j}" for k, (i, j) in enumerate(bonds))]
    return "\n".join(lines) + "\n"


# The solver only supplies g.
LONG = """
    kspace_style ewald 1e-3
    kspace_modify gewald 0.5 compute no
    pair_modify table 0"""
BY_TYPE = "\nset type 1 charge 0.7\nset type 2 charge -0.4\nset type 3 charge -0.2"
LIKE_PAIRS = "\npair_coeff 1 1 0.1 2.2\npair_coeff 2 2 0.2 2.0 4\npair_coeff 3 3 0.15 2.3"
CHARMM = """
    pair_coeff 1 1 0.1 2.2
    pair_coeff 2 2 0.2 2.0 0.1 1.9
    pair_coeff 3 3 0.15 2.3
    pair_modify shift yes"""

ANALYSIS = """
    dielectric 1.7
    group low id <= 14
    group odd id 1:36:2
    compute d low group/group odd
    compute f low group/group odd molecule inter
    compute g low group/group all molecule intra
    compute each all pe/atom pair
    compute e low reduce sum c_each"""
EXCLUSIONS = "\nneigh_modify exclude group low odd exclude type 3 2"

# Many styles in one kernel, which keeps the test short. LAMMPS does not join these two.
ALL_CUT = f"""
    pair_style hybrid/overlay coul/cut 4 lj/cut/coul/cut 4.5 3.8 buck/coul/cut 4.4 &
        lj/charmm/coul/charmm 3 4.5 2.8 4.8 morse 4
    pair_coeff 1 1 lj/cut/coul/cut 0.1 2.2 4.1
    pair_coeff 2 2 lj/cut/coul/cut 0.1 2.2
    pair_coeff 1 2 coul/cut 3.7
    pair_coeff * 3 lj/charmm/coul/charmm 0.1 2.1
    pair_coeff 2 3 buck/coul/cut 900 0.3 7 4.3 4.9
    pair_coeff 1*2 2 morse 0.3 1.3 2.6 {ANALYSIS}
    compute a all pair lj/cut/coul/cut ecoul
    compute b all pair buck/coul/cut evdwl
    compute c all pair lj/charmm/coul/charmm"""
ALL_LONG = f"""
    pair_style hybrid/overlay coul/long 5 lj/cut/coul/long 4.2 5 buck/coul/long 5 &
        born/coul/long 4.6 5 lj/charmm/coul/long 3.2 4.4 5 morse 4
    pair_coeff 1 1 coul/long
    pair_coeff 1 1 morse 0.3 1.3 2.6
    pair_coeff 1 2 lj/cut/coul/long 0.1 2.2
    pair_coeff 1 3 buck/coul/long 900 0.3 7 4.3
    pair_coeff 2 2 born/coul/long 0.3 0.3 2.4 7 5
    pair_coeff 2*3 3 lj/charmm/coul/long 0.1 2.2
    pair_modify pair born/coul/long tail yes {LONG} {ANALYSIS}
    compute a all pair coul/long ecoul
    compute b all pair born/coul/long evdwl
    compute c all pair hybrid/overlay ecoul"""
COMPUTES = dict.fromkeys(["all_cut", "all_long", "excluded"], "c_a c_b c_c c_d c_d[*] c_e c_f c_g")

CASES = {
    "all_cut": ALL_CUT,
    "all_long": ALL_LONG,
    "excluded": ALL_LONG + EXCLUSIONS + BY_TYPE,
    "apart": ALL_CUT + "\nneigh_modify exclude molecule/intra low exclude molecule/inter odd",
    "coul_cut": "pair_style coul/cut 5\npair_coeff 1 1\npair_coeff 2 2 4\npair_coeff 3 3 3.5",
    "coul_long": "pair_style coul/long 9\npair_coeff * *" + LONG,
    "lj_cut": f"pair_style lj/cut/coul/cut 4.5 5{LIKE_PAIRS} 3.9 4.7\npair_modify shift yes",
    "lj_long": f"pair_style lj/cut/coul/long 5{LIKE_PAIRS}\npair_modify tail yes" + LONG,
    "water": "special_bonds lj/coul 0 0 0\npair_style lj/cut/coul/long 5\npair_coeff * * 0.1 2.2"
    + LONG
    + BY_TYPE,
    "again": f"pair_style lj/cut/coul/cut 3{LIKE_PAIRS}\npair_style lj/cut/coul/cut 4.4 5.2",
    "buck": "pair_style buck/coul/long 4 5\npair_coeff * * 900 0.3 7\npair_modify shift yes" + LONG,
    "born": "pair_style born 5\npair_coeff * * 0.3 0.3 2.4 7 5\npair_modify shift yes",
    "charmm": "pair_style lj/charmm/coul/charmm 3 5" + CHARMM,
    "charmm_long": f"pair_style lj/charmm/coul/long 3 5{CHARMM}\npair_modify mix geometric" + LONG,
    "uncharged": """
        special_bonds lj 0.3 1 0
        pair_style hybrid/overlay lj/cut 5 soft 4 buck 4
        pair_coeff * * lj/cut 0.1 2.2
        pair_coeff * * soft 0.8
        pair_coeff * * buck 900 0.3 7""",
}

SYSTEM = """
units metal
atom_style full
special_bonds lj 0 0.3 0.5 coul 0.1 0 0.8
read_data system.data
mass * 28
bond_style zero
bond_coeff *
"""


def prepare(folder, names):
    """Writes the data file, and returns the script."""
    script = "".join(
        f"""
clear {SYSTEM}
{CASES[name]}
fix 1 all nve
neigh_modify every 2 check no
thermo_style custom step evdwl ecoul etail ke pxx pyy pzz pxy pxz pyz {COMPUTES.get(name, "")}
thermo_modify format float %.15g
dump 1 all custom 10 {name}.dump id fx fy fz
dump_modify 1 sort id format float %.15g
run 5
"""
        for name in names
    )
    (folder / "system.data").write_text(molecules())
    return script


def results(folder, log, names):
    """Parts of the last thermo row, and some atoms' forces at the first."""
    found = {}
    for name, rows in zip(names, thermo_tables(log), strict=True):
        atoms = np.loadtxt(folder / f"{name}.dump", skiprows=9)[SAMPLED_ATOMS]
        row = list(rows[-1].values())
        found[name] = [row[1:5] + row[11:], row[5:11], atoms[:, 1:].ravel().tolist()]
    return found


class ChargedCase(Case):
    def assert_like_lammps(self, names, precision="double", tolerance=1e-12, **options):
        self.write("in.test", prepare(self.folder, names))
        done = self.run_input("in.test", "--precision", precision, **options)
        found = results(self.folder, done.stdout, names)
        oracle.assert_parts(self, found, oracle.answers(__file__), tolerance)


def ask(lammps):
    return results(lammps.folder, lammps.run(prepare(lammps.folder, CASES)), CASES)
