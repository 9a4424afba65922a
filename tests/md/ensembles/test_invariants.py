"""What must hold whatever LAMMPS prints."""

import numpy as np
from ensembles import EnsembleCase
from harness import main
from scenarios import FORCES, TILTED

LANGEVIN = "fix move all nve\nfix f all langevin 1 1.2 0.5 77 tally yes zero yes"
NVT = "fix f all nvt temp 1 1.2 0.3"
NPT = "fix f all npt temp 1 1.2 0.3 tri 1 1 1"
EXACT = "thermo_modify format float %.17g"


def column(table, name):
    return np.array([row[name] for row in table])


class Invariants(EnsembleCase):
    def test_bits_do_not_depend_on_output(self):
        biased = "compute a all temp/profile 1 0 0 y 2\n{}\nfix_modify f temp a"
        fixes = [NVT, NPT, LANGEVIN, biased.format(NPT), biased.format(LANGEVIN)]
        fixes.append(NVT + "\nfix g all deform 1 xy erate 1 remap v")
        fixes.append("fix f all nve\nfix g all press/berendsen iso 1 1 1")
        style = f"thermo_style custom step temp pe press pxy econserve vol fnorm\n{EXACT}"
        often = "thermo 1\ndump d all custom 3 out.dump id x vx fx"
        scripts = [
            f"{TILTED}{fix}\n{style}\n{output}\n{link}\nrun 40"
            for fix in fixes
            for link in ["thermo_modify temp a" if "compute a" in fix else ""]
            for output in ("", often)
        ]
        tables = self.tables(*scripts)
        for fix, seldom, written in zip(fixes, tables[::2], tables[1::2], strict=True):
            with self.subTest(fix):
                self.assertEqual((len(seldom), len(written)), (2, 41))
                self.assertEqual(seldom[-1], written[-1])

    def test_pairs_are_seen_as_the_forces_saw_them_when_a_step_ends_with_a_new_box(self):
        look = f"compute g all group/group all\nthermo_style custom pe c_g vol\n{EXACT}\nrun 5"
        fixes = "deform 1 x erate 1", "press/berendsen iso 1 1 1"
        scripts = [f"{TILTED}fix f all nve\nfix g all {fix}\n{look}" for fix in fixes]
        for first, last in self.tables(*scripts):
            self.assertNotAlmostEqual(first["Volume"], last["Volume"], places=2)
            self.assertAlmostEqual(last["c_g"], last["PotEng"], delta=1e-11)

    def test_the_reservoirs_account_for_the_energy(self):
        fixes = [
            "fix f all nvt temp 2 2 0.3",
            "fix f all npt temp 2 2 0.3 aniso 1 1 1",
            "fix f all nph tri 1 1 1",
            "fix move all nve\nfix f all langevin 2 2 0.5 77 tally yes",
            "fix move all nve\nfix f all temp/berendsen 2 2 0.3",
            "fix move all nve\nfix f all temp/rescale 10 2 2 0 0.5",
        ]
        run = "pair_modify shift yes\ntimestep 0.002\nthermo 20\n"
        run += "thermo_style custom step etotal econserve\nrun 200"
        tables = self.tables(*(f"{TILTED}{fix}\n{run}" for fix in fixes))
        for fix, table in zip(fixes, tables, strict=True):
            with self.subTest(fix):
                self.assertGreater(np.ptp(column(table, "TotEng")), 0.1)
                self.assertLess(np.ptp(column(table, "Econserve")), 0.005)

    def test_langevin_does_not_depend_on_the_ranks(self):
        script = f"""{TILTED}
variable t atom 1+0.1*type
fix move all nve
fix f all langevin v_t 0 0.5 77 tally yes zero yes
variable drift equal vcm(all,x)
thermo_style custom step temp pe pxy ecouple v_drift
{EXACT}
run 30"""
        (one,), (three,) = (self.tables(script, ranks=ranks) for ranks in (1, 3))
        for name, value in one[-1].items():
            self.assertAlmostEqual(three[-1][name], value, delta=1e-10, msg=name)

    def test_zero_cancels_the_random_force(self):
        script = TILTED + "mass 2 1\nvelocity all zero linear\nfix move all nve\n"
        script += "fix f all langevin 1 1 0.5 77 zero {}\nvariable drift equal vcm(all,x)\n"
        script += "thermo_style custom step v_drift\nrun 20"
        zeroed, free = self.tables(script.format("yes"), script.format("no"))
        self.assertLess(abs(zeroed[-1]["v_drift"]), 1e-13)
        self.assertGreater(abs(free[-1]["v_drift"]), 1e-3)

    def test_a_flip_under_npt_changes_only_the_description(self):
        script = TILTED + "change_box all xy final 2.3 remap\n"
        script += "fix f all npt temp 1 1 0.3 tri 1 1 1 flip {}\n"
        script += "variable centre equal xcm(heavy,x)\n"
        script += f"thermo_style custom step pe v_centre xy lx\n{EXACT}\nrun 40"
        flipped, kept = (t[-1] for t in self.tables(script.format("yes"), script.format("no")))
        self.assertGreater(kept["Xy"], 0.6 * kept["Lx"])
        self.assertAlmostEqual(flipped["Xy"], kept["Xy"] - kept["Lx"], delta=1e-6)
        self.assertAlmostEqual(flipped["PotEng"], kept["PotEng"], delta=1e-6)
        self.assertAlmostEqual(flipped["v_centre"], kept["v_centre"], delta=1e-6)

    def test_a_restart_continues_the_chains_and_the_deformation(self):
        fixes = "fix f all npt temp 1 1 0.3 y 1 1 1 z 2 2 1\nfix g all deform 1 x erate 0.1\n"
        fixes += f"thermo_style custom step temp pe lx ly f_f f_f[1]\n{EXACT}\n"
        half = "run 20 start 0 stop 40\n"
        _, whole, resumed = self.tables(
            f"{TILTED}{fixes}{half}write_restart half.h5\n{half}",
            f"read_restart half.h5\n{FORCES}{fixes}{half}",
        )
        for name, value in whole[-1].items():
            self.assertAlmostEqual(resumed[-1][name], value, delta=1e-10, msg=name)


if __name__ == "__main__":
    main()
