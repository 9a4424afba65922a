"""Bonded forces against LAMMPS' answers, which `test_answers.py --record LMP` renews."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from chains import FIELDS, data_file
from derivatives import assert_derivatives
from harness import Case, main, thermo_tables

ANSWERS = Path(__file__).with_name("lammps_answers.json")
SAMPLED_ATOMS = slice(0, 36, 7)
ENERGIES = "pe ke evdwl ecoul emol ebond eangle edihed eimp c_some"


def script(names):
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
comm_modify cutoff ${{halo}}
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


def prepare(folder, names):
    (folder / "system.data").write_text(data_file())
    (folder / "in.test").write_text(script(names))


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
        """Unlike LAMMPS' halo, yoke's is left to find its own reach."""
        prepare(self.folder, names)
        done = self.run_input("in.test", "-var", "halo", 0, "--precision", precision, ranks=ranks)
        answers = json.loads(ANSWERS.read_text())
        for name, parts in results(self.folder, done.stdout, names).items():
            for part, (found, expected) in enumerate(zip(parts, answers[name], strict=True)):
                with self.subTest(field=name, part=part):
                    scale = np.abs(expected).max()
                    np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance * scale)

    def test_double_precision_on_four_ranks(self):
        self.compare(list(FIELDS), "double", 4, 1e-9)

    def test_mixed_precision(self):
        self.compare(list(FIELDS), "mixed", 1, 5e-5)

    def test_forces_and_virial_are_derivatives(self):
        # Where this pair style switches off, its force is not the slope of its energy.
        fields = {name: text.replace("charmm 6 8", "charmm 1 1.1") for name, text in FIELDS.items()}
        assert_derivatives(self, fields, system=data_file, atom_style="full")


def record(program):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        prepare(folder, FIELDS)
        command = [program, "-in", "in.test", "-var", "halo", "6"]
        answers = results(folder, subprocess.check_output(command, cwd=folder, text=True), FIELDS)
    lines = (f"{json.dumps(name)}: {json.dumps(parts)}" for name, parts in answers.items())
    ANSWERS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record(sys.argv[2]) if sys.argv[1:2] == ["--record"] else main()
