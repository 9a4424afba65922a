"""Bonded forces against LAMMPS' answers, which `test_answers.py --record LMP` renews."""

import numpy as np
import oracle
from chains import FIELDS, data_file
from derivatives import assert_derivatives
from harness import Case, thermo_tables

SAMPLED_ATOMS = slice(0, 36, 7)
ENERGIES = "pe ke evdwl ecoul emol ebond eangle edihed eimp c_some"


def script(names, halo=0):
    """The lists are rebuilt every few steps."""
    return "".join(
        f"""
clear
units metal
atom_style full
read_data system.data
mass * 28
{FIELDS[name]}
neighbor 0.05 bin
comm_modify cutoff {halo}
fix 1 all nve
compute some all pe angle improper
compute pe all pe/atom
compute stress all stress/atom NULL pair bond improper
compute twist all stress/atom NULL angle dihedral
thermo_style custom step pxx pyy pzz pxy pxz pyz {ENERGIES}
thermo_modify format float %.15g
dump 1 all custom 20 {index}.dump id fx fy fz c_pe c_stress[*] c_twist[*]
dump_modify 1 sort id format float %.15g delay 1
run 20
"""
        for index, name in enumerate(names)
    )


def results(folder, log, names):
    """Of the last step: the thermo row, and some atoms' forces, energies and stresses."""
    found = {}
    for index, (name, table) in enumerate(zip(names, thermo_tables(log), strict=True)):
        atoms = np.loadtxt(folder / f"{index}.dump", skiprows=9)[SAMPLED_ATOMS]
        row = list(table[-1].values())
        parts = row[1:7], row[7:], atoms[:, 1:4], atoms[:, 4], atoms[:, 5:]
        found[name] = [[float(f"{value:.12g}") for value in np.ravel(part)] for part in parts]
    return found


class Answers(Case):
    def compare(self, names, precision, ranks, tolerance):
        self.write("system.data", data_file())
        self.write("in.test", script(names))
        done = self.run_input("in.test", "--precision", precision, ranks=ranks)
        found = results(self.folder, done.stdout, names)
        oracle.assert_parts(self, found, oracle.answers(__file__), tolerance)

    def test_double_precision_on_four_ranks(self):
        self.compare(list(FIELDS), "double", 4, 1e-9)

    def test_mixed_precision(self):
        self.compare(list(FIELDS), "mixed", 1, 5e-5)

    def test_forces_and_virial_are_derivatives(self):
        # Where this pair style switches off, its force is not the slope of its energy.
        fields = {name: text.replace("charmm 6 8", "charmm 1 1.1") for name, text in FIELDS.items()}
        assert_derivatives(self, fields, system=data_file, atom_style="full")


def ask(lammps):
    """Unlike yoke's halo, LAMMPS' does not find its own reach."""
    (lammps.folder / "system.data").write_text(data_file())
    return results(lammps.folder, lammps.run(script(FIELDS, halo=6)), FIELDS)


if __name__ == "__main__":
    oracle.main(__file__, ask)
