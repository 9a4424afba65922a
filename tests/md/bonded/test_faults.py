"""Bonds that are too long or lose an atom, and commands that are refused."""

from math import log

from harness import Case, main, thermo_tables

DATA = """Two atoms with a bond

2 atoms
1 bonds
1 atom types
2 bond types
0 80 xlo xhi
0 8 ylo yhi
0 8 zlo zhi

Atoms

7 1 1 39.5 4 4
9 1 1 {x} 4 4

Velocities

7 0 0 0
9 {speed} 0 0

Bonds

1 1 7 9
"""
FENE = "bond_style fene\nbond_coeff * 30 1.5 1 1\n"
LOOSE = "bond_style harmonic\nbond_coeff * 0 1\n"


class Faults(Case):
    def run_bond(self, commands, length=1, speed=0, steps=0, **options):
        self.write("two.data", DATA.format(x=39.5 + length, speed=speed))
        self.write(
            "in.two",
            "atom_style bond\nboundary f p p\nread_data two.data\nmass 1 1e12\n"
            "pair_style zero 1\npair_coeff * *\nfix 1 all nve\ntimestep 0.01\n"
            "thermo_style custom step ebond\nthermo_modify norm no\n"
            f"{commands}\nrun {steps}\n",
        )
        return self.run_input("in.two", **options)

    def test_overstretched_fene_bond_warns_and_stiffens_no_further(self):
        done = self.run_bond(FENE, length=1.005, speed=1, steps=60)
        self.assertIn("the bond of atoms 7 and 9 is overstretched at step 42", done.stderr)
        energy = thermo_tables(done.stdout)[0][-1]["E_bond"]
        self.assertAlmostEqual(energy, -15 * 1.5**2 * log(0.1), places=4)

    def test_broken_fene_bond_ends_the_run(self):
        done = self.run_bond(FENE, length=1.005, speed=1, steps=300, ranks=2, status=1)
        self.assertIn("atoms 7 and 9 is overstretched beyond repair at step 200", done.stderr)

    def test_missing_atom(self):
        done = self.run_bond(LOOSE, length=30, ranks=2, status=1)
        self.assertIn("the bond of atoms 7 and 9 misses an atom at step 0", done.stderr)

    def test_lost_bond_may_be_allowed(self):
        lenient = "bond_coeff * 1e-3 0\nthermo_modify lost ignore lost/bond warn"
        done = self.run_bond(f"{LOOSE}comm_modify cutoff 45\n{lenient}", 40, speed=10, steps=20)
        self.assertIn("miss an atom", done.stderr)
        first, last = thermo_tables(done.stdout)[0]
        self.assertAlmostEqual(first["E_bond"], 1.6, places=5)
        self.assertEqual(last["E_bond"], 0)

    def test_refusals(self):
        for commands, message in [
            ("bond_coeff 1 1 1", "bond_style must come first"),
            ("bond_style harmonic\nbond_coeff 1 1 1", "bond type 2 has no coefficients"),
            ("bond_style hybrid fene zero\nbond_coeff 1 morse 1 1 1", "sub-style.*'morse'"),
            ("angle_style harmonic", "atom_style bond has no angles"),
        ]:
            with self.subTest(commands):
                self.assertRegex(
                    self.run_bond(commands, status=2).stderr, rf"in.two:\d+: .*{message}"
                )


if __name__ == "__main__":
    main()
