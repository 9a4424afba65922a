"""Each Coulomb style alone, on several ranks, in mixed precision, and through files."""

import math

import numpy as np
from charged import CASES, SYSTEM, ChargedCase, molecules
from derivatives import assert_derivatives
from harness import main, thermo_tables

COULOMB = 14.399645


class Breadth(ChargedCase):
    def test_each_style(self):
        self.assert_like_lammps(CASES)

    def test_four_ranks(self):
        self.assert_like_lammps(["all_cut", "all_long", "excluded", "water"], ranks=4)

    def test_mixed_precision(self):
        self.assert_like_lammps(["all_cut", "all_long", "water", "coul_long"], "mixed", 2e-5)

    def test_forces_and_virial_are_derivatives(self):
        assert_derivatives(self, {"born": CASES["born"]})

    def test_the_fit_errs_by_under_a_millionth_of_the_bare_force(self):
        """Pairs of unit charges, each out of the others' reach, from g r = 0.05 to 6."""
        apart = np.linspace(0.05, 6, 400)
        pairs = "".join(
            f"create_atoms 1 single 1 1 {10 * k}\ncreate_atoms 1 single {1 + r} 1 {10 * k}\n"
            for k, r in enumerate(apart)
        )
        script = f"""
            units metal
            atom_style charge
            region box block 0 20 0 20 0 4000
            create_box 1 box
            {pairs}
            mass 1 1
            set type 1 charge 1
            pair_style coul/long 6.5
            pair_coeff * *
            neighbor 0 bin
            kspace_style ewald 1e-1
            kspace_modify gewald 1 compute no
            compute each all pe/atom pair
            dump 1 all custom 1 pairs.dump id fx c_each
            dump_modify 1 sort id format float %.15g
            run 0"""
        self.write("in.test", script)
        self.run_input("in.test", "--precision", "mixed")
        _, force, half_energy = np.loadtxt(self.folder / "pairs.dump", skiprows=9)[1::2].T
        erfc = np.array([math.erfc(r) for r in apart])
        screened = erfc + 2 / math.sqrt(math.pi) * apart * np.exp(-(apart**2))
        # A site's tick of 2e-8 shows in the distance of the closest pairs.
        limit = 1e-6 + 4e-8 / apart
        np.testing.assert_array_less(np.abs(force * apart**2 / COULOMB - screened), limit)
        np.testing.assert_array_less(np.abs(2 * half_energy * apart / COULOMB - erfc), limit)

    def test_coefficients_come_back_from_data_and_restart_files(self):
        self.write("system.data", molecules())
        report = "\nthermo_style custom step evdwl ecoul\nthermo_modify format float %.15g\nrun 0\n"
        for name in ("coul_cut", "lj_cut", "charmm"):
            lines = CASES[name].splitlines()
            settings = "\n".join(line for line in lines if "pair_coeff" not in line)
            script = SYSTEM + CASES[name] + report + "write_data a.data pair ij\n"
            script += f"write_restart a.restart\nclear\nread_restart a.restart{report}clear"
            script += SYSTEM.replace(
                "read_data system", f"{settings}\nbond_style zero\nread_data a"
            )
            self.write("in.test", script + report)
            log = self.run_input("in.test", "--precision", "double", "--force").stdout
            first, *others = (list(rows[0].values()) for rows in thermo_tables(log))
            with self.subTest(case=name):
                np.testing.assert_allclose(others, [first, first], rtol=1e-12)


if __name__ == "__main__":
    main()
