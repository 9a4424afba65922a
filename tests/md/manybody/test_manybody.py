"""Many-body forces against LAMMPS' answers."""

import numpy as np
import oracle
from derivatives import assert_derivatives, data_file
from harness import Case, thermo_tables
from potentials import FILES, STYLES, stillinger_weber

SAMPLED_ATOMS = slice(0, 36, 12)


def script(styles):
    return "".join(
        f"""
clear
units metal
read_data system.data
mass * 28
{STYLES[name]}
fix 1 all nve
compute pe all pe/atom
compute stress all stress/atom NULL pair
thermo_style custom step pe ke pxx pyy pzz pxy pxz pyz
thermo_modify format float %.15g
dump 1 all custom 10 {index}.dump id fx fy fz c_pe c_stress[*]
dump_modify 1 sort id format float %.15g
run 5
"""
        for index, name in enumerate(styles)
    )


def prepare(folder, styles):
    for name, text in {**FILES, "system.data": data_file(), "in.test": script(styles)}.items():
        (folder / name).write_text(text)


def results(folder, log, styles):
    """The last thermo row, and some atoms' forces, energies and stresses at the first."""
    found = {}
    for index, (name, table) in enumerate(zip(styles, thermo_tables(log), strict=True)):
        atoms = np.loadtxt(folder / f"{index}.dump", skiprows=9)[SAMPLED_ATOMS]
        row = list(table[-1].values())
        parts = row[1:3], row[3:], atoms[:, 1:4], atoms[:, 4], atoms[:, 5:]
        found[name] = [np.ravel(part).tolist() for part in parts]
    return found


class ManyBody(Case):
    def compare(self, styles, precision, ranks, tolerance):
        prepare(self.folder, styles)
        done = self.run_input("in.test", "--precision", precision, ranks=ranks)
        found = results(self.folder, done.stdout, styles)
        oracle.assert_parts(self, found, oracle.answers(__file__), tolerance)

    def test_double_precision_on_three_ranks(self):
        self.compare(list(STYLES), "double", 3, 1e-9)

    def test_mixed_precision(self):
        self.compare(["eam/fs", "tersoff", "sw"], "mixed", 1, 5e-5)

    def test_forces_and_virial_are_derivatives(self):
        prepare(self.folder, [])
        assert_derivatives(self, STYLES)

    def test_overlapping_atoms_in_double_precision(self):
        prepare(self.folder, [])
        place = "".join(f"create_atoms 1 single {x} 5 5\n" for x in (5, 5.01))
        box = f"units metal\nregion box block 0 9 0 9 0 9\ncreate_box 3 box\n{place}mass * 1\n"
        self.write("in.close", f"{box}{STYLES['sw']}\nthermo_style custom step fmax\nrun 0")
        ((row,),) = thermo_tables(self.run_input("in.close", "--precision", "double").stdout)
        epsilon, sigma, a, _, _, _, big_a, big_b, p, q, _ = stillinger_weber(1, 1, 1)
        r = 0.01 + 1e-30j
        energy = big_a * epsilon * (big_b * (sigma / r) ** p - (sigma / r) ** q)
        slope = (energy * np.exp(sigma / (r - a * sigma))).imag / r.imag
        self.assertAlmostEqual(row["Fmax"] / -slope, 1, places=6)

    def refuse(self, style, file, text, message):
        prepare(self.folder, [style])
        (self.folder / file).write_text(text)
        self.assertRegex(self.run_input("in.test", status=2).stderr, message)

    def test_a_file_for_another_style_is_told_by_its_name(self):
        prepare(self.folder, [])
        self.write("in.test", script(["eam/fs"]).replace("style eam/fs", "style eam/alloy"))
        self.assertIn("is for pair_style eam/fs", self.run_input("in.test", status=2).stderr)

    def test_broken_files_are_named_by_line(self):
        alloy, entries = FILES["ab.eam.alloy"], FILES["ab.tersoff"].splitlines(keepends=True)
        cut = "".join(alloy.splitlines(keepends=True)[:70])
        self.refuse("eam/alloy", "ab.eam.alloy", cut, r"ab.eam.alloy:70: .*a density")
        self.refuse("eam/alloy", "ab.eam.alloy", FILES["ab.eam.fs"], r"ab.eam.alloy:\d+: ")
        self.refuse("eam/alloy", "ab.eam.alloy", alloy.replace("B A", "B C"), r":4: .*'A'")
        self.refuse("tersoff", "ab.tersoff", "".join(entries[:-1]), "no entry for B B B")
        self.refuse("tersoff", "ab.tersoff", "".join(entries + entries[:1]), ":9: .*second entry")
        self.refuse("sw", "ab.sw", FILES["ab.tersoff"], "ab.sw:1: .*too many")


def ask(lammps):
    prepare(lammps.folder, STYLES)
    return results(lammps.folder, lammps.run(script(STYLES)), STYLES)


if __name__ == "__main__":
    oracle.main(__file__, ask)
