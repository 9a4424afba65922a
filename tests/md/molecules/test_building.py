"""Commands that build molecular systems give LAMMPS' systems, on any number of ranks."""

import harness
import samples
from molecular import MolecularCase

STYLES = """pair_style zero 2
bond_style harmonic
angle_style charmm
dihedral_style opls
improper_style harmonic
"""
COEFFICIENTS = """pair_coeff * *
bond_coeff * 30 1.25
angle_coeff * 5 100 2 1.5
dihedral_coeff * 1 2 3 4
improper_coeff * 7 10
"""


class Building(MolecularCase):
    def build_all(self, ranks):
        scripts = enumerate(samples.BUILDS.values())
        stages = [f"clear\n{script}\nwrite_data {k}.data nocoeff\n" for k, script in scripts]
        self.execute("".join(stages), ranks=ranks)
        return [self.text_of(f"{k}.data") for k in range(len(stages))]

    def test_as_lammps_on_any_ranks(self):
        alone = self.build_all(1)
        for name, text, shared in zip(samples.BUILDS, alone, self.build_all(3)):
            with self.subTest(name):
                self.assert_as_lammps("build " + name, samples.fingerprint(text))
                self.assertEqual(text, shared)

    def test_files_keep_everything(self):
        self.execute(
            f"{samples.TANGLE}{STYLES}{COEFFICIENTS}special_bonds amber\n"
            "write_data a.data\nwrite_restart state\nclear\n"
            f"{samples.FULL}{STYLES}read_data a.data\nwrite_data b.data\n"
            "write_dump all custom atoms.dump id mol type q modify sort id\nclear\n"
            "read_restart state\nwrite_data c.data\n"
        )
        first = self.text_of("a.data")
        self.assertIn("Angle Coeffs # charmm\n\n1 5 100 2 1.5\n", first)
        self.assertEqual(self.text_of("b.data"), first)
        self.assertEqual(self.text_of("c.data"), first)
        dumped = [
            list(map(float, line.split())) for line in self.text_of("atoms.dump").splitlines()[9:]
        ]
        given = samples.sections(samples.FILES["tangle.data"])["Atoms"]
        self.assertEqual(dumped, sorted(row[:4] for row in given))

    def test_columns_of_each_style(self):
        lines = {"charge": "7 1 -0.5", "bond": "7 3 1", "angle": "7 3 1", "molecular": "7 3 1"}
        head = "title\n1 atoms\n1 atom types\nMasses\n1 1\nAtoms\n"
        self.execute(
            "".join(f"clear\natom_style {s}\nread_data {s}\nwrite_data {s}.out\n" for s in lines),
            files={style: f"{head}{line} 0 0.25 0\n" for style, line in lines.items()},
        )
        for style, line in lines.items():
            self.assertIn(
                f"Atoms # {style}\n\n{line} 0 0.25 0 0 0 0\n", self.text_of(style + ".out")
            )


if __name__ == "__main__":
    harness.main()
