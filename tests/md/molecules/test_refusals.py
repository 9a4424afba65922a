"""Bad topology is named by its file and line."""

import harness
import samples
from molecular import MolecularCase

DATA = """title
3 atoms
2 bonds
1 atom types
1 bond types
Masses
1 1
Atoms
1 1 1 0 0 0
2 1 1 0.1 0 0
5 1 1 0.2 0 0
Bonds
1 1 1 2
2 1 2 5
"""
READ = "atom_style bond\nread_data bad\n"
LOAD = "molecule m bad\n"


class Refusals(MolecularCase):
    def assert_refused(self, script, text, part, ranks=1):
        with self.subTest(part):
            done = self.execute(script, files={"bad": text}, status=2, ranks=ranks)
            self.assertIn(part, done.stderr)

    def test_data_files(self):
        for old, new, part in [
            ("2 1 2 5", "2 1 5 5", "bad:14: Bonds: atom 5 is in this bond twice"),
            ("2 1 2 5", "2 2 2 5", "bad:14: Bonds: the type must be"),
            ("2 1 2 5", "2 1 2", "bad:14: Bonds: found 3 values"),
            ("Bonds\n1 1 1 2\n2 1 2 5\n", "", "ends without a Bonds section"),
            ("2 bonds", "2 angles", "bad:3: header: atom_style bond has no angles"),
            ("5 1 1 0.2", "5 1 0.2", "bad:11: Atoms: found 5 values"),
            ("Atoms", "Bond Coeffs\n1 1 1\nAtoms", "bad:8: Bond Coeffs: put bond_style before"),
        ]:
            self.assert_refused(READ, DATA.replace(old, new), part)

    def test_unknown_atom_on_several_ranks(self):
        part = "bad:14: Bonds: the atom id 4 is not in the Atoms section"
        self.assert_refused(READ, DATA.replace("2 1 2 5", "2 1 2 4"), part, ranks=2)

    def test_too_many_partners(self):
        count = 2000
        lines = [f"star\n{count} atoms\n{count - 1} bonds\n1 atom types\n1 bond types\nAtoms"]
        lines += [f"{id} 1 1 0 0 0" for id in range(1, count + 1)]
        lines += ["Bonds", *(f"{id} 1 {id} 1" for id in range(2, count + 1))]
        self.assert_refused(READ, "\n".join(lines), "atom 1 has more than the 1024 bonded partners")

    def test_templates(self):
        template = samples.TEMPLATE
        self.assert_refused(
            LOAD, template.replace("3 1 3 4", "3 1 3 5"), "bad:32: Bonds: an atom id"
        )
        self.assert_refused(LOAD, template.replace("4 2 1.2", "1 2 1.2"), "atom 1 comes twice")
        self.assert_refused(samples.CHAINS + "create_atoms 2 box mol m 1", "", "the atom type 4")
        self.assert_refused(
            samples.EMPTY + "molecule m chain.mol aoff 1\ncreate_atoms 0 box mol m 1",
            "",
            "'angle/types'",
        )

    def test_commands(self):
        self.assert_refused("special_bonds lj 0 2 0", "", "from 0 to 1")
        self.assert_refused(READ + "write_dump all custom d id q", DATA, "bond has no charges")


if __name__ == "__main__":
    harness.main()
