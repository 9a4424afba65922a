"""Ewald sums and PPPM against a converged sum in numpy, and against each other."""

import re

import numpy as np
import oracle
from charges import System, converged, scatter
from harness import Case, thermo_tables

CUBE = [[12, 0, 0], [0, 12, 0], [0, 0, 12]]
TILTED = [[15, 0, 0], [4, 10, 0], [-3, 4.5, 11.5]]
PRESSURES = ["Pxx", "Pyy", "Pzz", "Pxy", "Pxz", "Pyz"]
SHARES = """
compute energy all pe/atom
compute stress all stress/atom NULL virial
"""
# The edges, the boundary along z, and the words of kspace_style pppm.
CHOICES = {
    "cube": (CUBE, "p", "1e-4"),
    "tilted": (TILTED, "p", "1e-5"),
    "slab": (CUBE, "f", "1e-3\nkspace_modify slab 2"),
    "given mesh": (TILTED, "p", "1e-4\nkspace_modify mesh 14 9 10"),
    "given splitting": (CUBE, "p", "1e-4\nkspace_modify gewald 0.7"),
}
OTHER_ORDERS = {
    f"order {n}": (CUBE, "p", f"1e-3\nkspace_modify order {n}") for n in (2, 3, 4, 6, 7)
}


def choose(folder, choices, run):
    """The splitting and the mesh that each gets from `run`, which returns what a script prints."""
    script = ""
    for k, (edges, face, words) in enumerate(choices.values()):
        (folder / f"{k}.data").write_text(scatter(edges, [4, 4, 4]).data_file())
        script += f"clear\nboundary p p {face}\n{Refusals.HEAD.replace('0.data', f'{k}.data')}"
        script += f"kspace_style pppm {words}\nrun 0\n"
    found = re.findall(r"G vector.* = (.*)\n +grid = (.*)", run(script))
    return dict(zip(choices, map(list, found), strict=True))


def ask(lammps):
    return choose(lammps.folder, CHOICES | OTHER_ORDERS, lammps.run)


def rms(vectors):
    return np.sqrt((vectors**2).sum(1).mean())


class Solving(Case):
    def solve(self, jobs, precision="double", ranks=1, boundary="p p p", shares=False, steps=0):
        """For each system and its commands: the last thermo row, and the dump's columns."""
        script = ""
        for k, (system, commands) in enumerate(jobs):
            self.write(f"{k}.data", system.data_file())
            script += f"""
clear
atom_style charge
boundary {boundary}
read_data {k}.data
pair_style coul/long 4
pair_coeff * *
{commands}
{SHARES if shares else ""}
thermo_style custom step pe epair ecoul elong pxx pyy pzz pxy pxz pyz
thermo_modify norm no format float %.17g
dump last all custom {steps or 1} {k}.dump id x y z fx fy fz {"c_stress[*] c_energy" * shares}
dump_modify last sort id format float %.17g
run {steps}
"""
        self.write("in.lmp", script)
        self.done = self.run_input("--precision", precision, "--force", "in.lmp", ranks=ranks)
        results = []
        for k, table in enumerate(thermo_tables(self.done.stdout)):
            lines = (self.folder / f"{k}.dump").read_text().splitlines()
            results.append((table[-1], np.loadtxt(lines[-len(jobs[k][0].charges) :])[:, 1:]))
        self.assertEqual(len(results), len(jobs))
        return results

    def assert_choices(self, choices):
        def run(script):
            self.write("in.lmp", script)
            return self.run_input("in.lmp").stdout

        answers = oracle.answers(__file__)
        self.assertEqual(choose(self.folder, choices, run), {n: answers[n] for n in choices})


class Accuracy(Solving):
    def test_mesh_and_splitting_are_those_of_lammps(self):
        self.assert_choices(CHOICES)

    def test_a_long_box_gets_a_finer_mesh_than_in_lammps(self):
        system = scatter([[8, 0, 0], [0, 8, 0], [0, 0, 48]], [4, 4, 16])
        ((_, dump),) = self.solve([(system, "kspace_style pppm 1e-5")], "mixed")
        self.assertIn("departs from LAMMPS' choice", self.done.stdout)
        self.assertLess(rms(dump[:, 3:6] - converged(system)[0]), 2e-5)

    def test_the_force_error_is_within_twice_the_accuracy(self):
        system = scatter(TILTED, [8, 6, 6])
        forces, _ = converged(system)
        wishes = [(style, 10.0**-n) for style in ("pppm", "ewald") for n in (4, 5, 6)]
        jobs = [(system, f"kspace_style {style} {accuracy}") for style, accuracy in wishes]
        for (style, accuracy), (_, dump) in zip(wishes, self.solve(jobs, "mixed")):
            with self.subTest(style=style, accuracy=accuracy):
                error = rms(dump[:, 3:6] - forces) / accuracy
                print(f"{style} {accuracy}: {error:.2f} times the accuracy")
                self.assertLess(error, 2)
                self.assertGreater(error, 0.2, "it does needless work")


class Breadth(Solving):
    def assert_sum(self, system, row, dump, limit):
        forces, shares = converged(system)
        volume = np.linalg.det(system.edges)
        self.assertLess(rms(dump[:, 3:6] - forces), limit)
        np.testing.assert_allclose(dump[:, 12], shares[:, 6], atol=2 * limit, rtol=0)
        self.assertAlmostEqual(row["PotEng"], dump[:, 12].sum(), delta=limit)
        self.assertAlmostEqual(row["PotEng"], row["E_coul"] + row["E_long"], delta=1e-10)
        self.assertAlmostEqual(row["PotEng"], row["E_pair"], delta=1e-10)
        virial = np.array([row[name] for name in PRESSURES]) * volume
        np.testing.assert_allclose(virial, -dump[:, 6:12].sum(0), atol=limit, rtol=0)
        # The background has no virial, so that of a charged system depends on the splitting.
        if abs(system.charges.sum()) < 1e-9:
            np.testing.assert_allclose(-dump[:, 6:12], shares[:, :6], atol=20 * limit, rtol=0)

    def test_energy_virial_and_shares(self):
        systems = [scatter(TILTED, [5, 4, 4]), scatter(CUBE, [4, 4, 4], net=2.5)]
        jobs = [(s, f"kspace_style {style} 1e-6") for s in systems for style in ("ewald", "pppm")]
        for precision, ranks in (("double", 1), ("mixed", 3)):
            results = self.solve(jobs, precision, ranks, shares=True)
            for (system, commands), (row, dump) in zip(jobs, results):
                with self.subTest(commands, ranks=ranks):
                    self.assert_sum(system, row, dump, 2e-5)
            self.assertEqual(self.done.stderr.count("not charge neutral: its net charge is 2.5"), 2)

    def test_each_order_is_as_accurate_as_asked(self):
        system = scatter(CUBE, [6, 6, 6])
        forces, _ = converged(system)
        wishes = [(2, 2e-3), (3, 3e-4), (4, 1e-4), (6, 1e-5), (7, 1e-6)]
        jobs = [
            (system, f"kspace_style pppm 0.1\nkspace_modify order {order} force {accuracy}")
            for order, accuracy in wishes
        ]
        for (order, accuracy), (_, dump) in zip(wishes, self.solve(jobs)):
            self.assertLess(rms(dump[:, 3:6] - forces), 2 * accuracy, order)

    def test_other_orders_choose_as_in_lammps(self):
        self.assert_choices(OTHER_ORDERS)

    def test_ranks_agree_while_atoms_move_and_the_box_changes(self):
        """Also with fewer planes than ranks, ranks without atoms, and odd sizes."""
        full = scatter(TILTED, [5, 4, 4])
        corner = System(full.edges, full.places * 0.45, full.charges * 0.2)
        motion = """
velocity all create 2 5 loop geom
fix 1 all nve/limit 0.1
fix 2 all deform 1 x scale 1.05 xy delta 0.4 remap x
timestep 0.03
"""
        jobs = [
            (system, f"kspace_style {solver}{motion}")
            for system, solver in (
                (full, "pppm 1e-4"),
                (corner, "pppm 1e-4\nkspace_modify mesh 25 27 15"),
                (full, "pppm 1e-4\nkspace_modify mesh 5 3 2 gewald 0.3"),
                (full, "ewald 1e-4"),
            )
        ]
        for (row, dump), (other_row, other) in zip(
            self.solve(jobs, steps=8), self.solve(jobs, steps=8, ranks=4)
        ):
            np.testing.assert_allclose(other[:, 3:], dump[:, 3:], atol=1e-9, rtol=0)
            for name, value in row.items():
                self.assertAlmostEqual(other_row[name], value, delta=1e-9, msg=name)

    def test_the_solvers_follow_a_changing_box(self):
        system = scatter(CUBE, [4, 4, 4])
        squeeze = "fix 1 all deform 1 x scale 0.9 z scale 1.05 remap x"
        jobs = [(system, f"kspace_style {style} 1e-6\n{squeeze}") for style in ("ewald", "pppm")]
        # A step ends with its change of the box, so the last forces are of the box before.
        scale = 1 + np.array([-0.1, 0, 0.05]) * 3 / 4
        forces, _ = converged(System(system.edges * scale, system.places * scale, system.charges))
        for _, dump in self.solve(jobs, steps=4):
            self.assertLess(rms(dump[:, 3:6] - forces), 4e-6)

    def test_a_slab_does_not_depend_on_its_empty_space(self):
        """The reference is a periodic stack, less the field that its dipoles make."""
        system = scatter([[9, 0, 0], [2, 8, 0], [0, 0, 10]], [4, 4, 4])
        stack = System(system.edges * [1, 1, 4], system.places, system.charges)
        forces, shares = converged(stack)
        dipole, volume = system.charges @ system.places[:, 2], np.linalg.det(stack.edges)
        forces[:, 2] -= 4 * np.pi / volume * dipole * system.charges
        energy = shares[:, 6].sum() + 2 * np.pi / volume * dipole**2
        charged = scatter(system.edges, [4, 4, 4], net=1.5)
        jobs = [
            (own, f"kspace_style {style} 1e-6\nkspace_modify slab {factor}")
            for own in (system, charged)
            for style, factor in (("ewald", 5), ("pppm", 3.5))
        ]
        results = self.solve(jobs, boundary="p p f", shares=True, ranks=2)
        for row, dump in results[:2]:
            self.assertLess(rms(dump[:, 3:6] - forces), 4e-6)
            self.assertAlmostEqual(row["PotEng"], energy, delta=1e-4)
        for row, dump in results:
            self.assertAlmostEqual(row["PotEng"], dump[:, 12].sum(), delta=1e-9)
        self.assertLess(rms(results[2][1][:, 3:6] - results[3][1][:, 3:6]), 6e-6)

    def test_choices_are_kept_and_solvers_replaced(self):
        system = scatter(CUBE, [3, 3, 3])
        again = "kspace_style pppm 1e-3\nrun 0 post no\n" * 20
        given = "kspace_modify mesh 14 9 10 gewald 0.7"
        (row, _), (resting, _) = self.solve(
            [
                (system, f"kspace_style pppm 1e-4\n{given}"),
                (system, f"kspace_style pppm 1e-4\n{given} compute no"),
            ]
        )
        self.assertEqual(re.findall("grid = (.*)", self.done.stdout), ["15 9 10"] * 2)
        self.assertEqual((resting["E_coul"], resting["E_long"]), (row["E_coul"], 0))
        self.write("in.lmp", f"{Refusals.HEAD}{again}minimize 0 0 2 5\nrun 1\n")
        self.run_input("--force", "in.lmp")


class Refusals(Case):
    HEAD = "atom_style charge\nread_data 0.data\npair_style coul/long 4\npair_coeff * *\n"

    def test_mistakes_are_named(self):
        self.write("0.data", scatter(CUBE, [2, 2, 2]).data_file())
        solver = "kspace_style pppm 1e-4\n"
        for commands, message in (
            ("kspace_modify order 4", "no kspace_style yet"),
            ("kspace_style pppm 1e4", "at most 1"),
            (solver + "kspace_modify diff ad", "'ad'"),
            (solver + "kspace_modify slab 3", "p p f with kspace_modify slab"),
            (solver + "pair_style zero 4\npair_coeff * *", "long-range pair style"),
        ):
            with self.subTest(commands):
                self.write("in.lmp", f"{self.HEAD}{commands}\nrun 0\n")
                self.assertIn(message, self.run_input("--force", "in.lmp", status=2).stderr)


if __name__ == "__main__":
    oracle.main(__file__, ask)
