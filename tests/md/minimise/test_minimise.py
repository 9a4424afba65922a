"""The minima that are found, what is written on the way, and what is refused."""

import re

import h5py
import numpy as np
from harness import Case, main

CUTOFF = 2.05  # between the third and the fourth shell of neighbours


def crystal(spacing):
    """108 atoms, of which some lie on the box's faces. It is triclinic, to share its kernels."""
    return f"""\
lattice fcc {4 / spacing**3}
region box prism 0 3 0 3 0 3 0 0 0
create_box 2 box
create_atoms 1 box
mass * 1
pair_style lj/cut {CUTOFF}
pair_coeff * * 1 1
thermo_modify norm no
"""


def lattice_sums():
    """The sums of r^-12 and r^-6 over three shells of an fcc lattice with spacing 1."""
    counts, squares = np.array([12, 6, 24]), np.array([0.5, 1, 1.5])
    return (counts / squares**6).sum(), (counts / squares**3).sum()


REPULSION, ATTRACTION = lattice_sums()
SPACING = (2 * REPULSION / ATTRACTION) ** (1 / 6)
VACANCY = crystal(SPACING) + "group gone id 1\ndelete_atoms group gone\n"
SHAKEN = "displace_atoms all random 0.05 0.05 0.05 7 units box\nneighbor 0.02 bin\n"


def energy_and_forces(positions, length):
    apart = positions[:, None] - positions
    apart -= length * np.rint(apart / length)
    squares = (apart**2).sum(axis=2) + np.diag(np.full(len(positions), np.inf))
    inverse6 = np.where(squares < CUTOFF**2, squares**-3, 0)
    forces = ((48 * inverse6**2 - 24 * inverse6) / squares)[:, :, None] * apart
    return 2 * (inverse6**2 - inverse6).sum(), forces.sum(axis=1)


def relaxed_vacancy_energy():
    """By small steps along the forces."""
    grid = np.indices((6, 6, 6)).reshape(3, -1).T
    positions = grid[grid.sum(axis=1) % 2 == 0][1:] * SPACING / 2
    for _ in range(300):
        energy, forces = energy_and_forces(positions, 3 * SPACING)
        positions += 0.002 * forces
    return energy


class Minimise(Case):
    def script(self, text, *flags, **options):
        self.write("in.test", text)
        return self.run_input("in.test", *flags, **options)

    def printed(self, text, *flags, **options):
        output = self.script(text, *flags, **options).stdout
        self.criteria = set(re.findall("Stopping criterion = (.*)", output))
        return np.array([line.split() for line in re.findall("^=> (.*)", output, re.M)], float)

    def test_all_styles_relax_a_vacancy_to_the_same_energy(self):
        styles = "cg", "sd", "fire", "cg\nmin_modify line forcezero"
        work = 'minimize 0 1e-5 999 9999\nprint "=> $(pe)"\nclear\n'
        text = "".join(f"{VACANCY}{SHAKEN}min_style {style}\n{work}" for style in styles)
        energies = self.printed(text, ranks=2)
        self.assertEqual(self.criteria, {"force tolerance"})
        np.testing.assert_allclose(energies, [[relaxed_vacancy_energy()]] * 4, rtol=1e-11)

    def test_mixed_precision_goes_on_where_the_energy_is_only_noise(self):
        text = f'{VACANCY}{SHAKEN}minimize 0 1e-3 99 999\nprint "=> $(pe)"\n'
        energy = self.printed(text, "--precision", "mixed")
        self.assertEqual(self.criteria, {"force tolerance"})
        np.testing.assert_allclose(energy, [[relaxed_vacancy_energy()]], rtol=1e-6)

    def test_rounding_takes_no_atom_of_a_perfect_crystal_across_a_face(self):
        text = f"""{crystal(1.55)}minimize 0 0 3 99
            region half block -0.1 1.2 -0.1 1.2 -0.1 1.2
            print "=> $(count(all,half))"
        """
        self.assertEqual(self.printed(text).tolist(), [[14]])

    def test_the_box_finds_the_lattice_constant(self):
        text = "".join(
            f"{crystal(1.6)}{start}fix r all box/relax {goal} 0 vmax 0.01\n"
            'minimize 0 1e-7 999 9999\nprint "=> $(lx/3) $(ly/3) $(lz/3) $(xy)"\nclear\n'
            for goal, start in (("iso", ""), ("tri", "change_box all xy final 0.1 remap\n"))
        )
        np.testing.assert_allclose(self.printed(text), [[SPACING] * 3 + [0]] * 2, atol=1e-8)

    def test_output_leaves_the_path_alone_and_ends_with_the_minimum(self):
        work = 'minimize 0 1e-3 999 999\nprint "=> $(step) $(pe) $(fnorm)"\n'
        watched = "thermo 1\ndump d all custom 10 d.dump id x\n"
        quiet, loud = self.printed(
            f"{VACANCY}{SHAKEN}{work}clear\n{VACANCY}{SHAKEN}{watched}{work}"
        )
        np.testing.assert_array_equal(quiet, loud)
        last = int(loud[0])
        frames = re.findall(r"TIMESTEP\n(\d+)", (self.folder / "d.dump").read_text())
        self.assertEqual(list(map(int, frames)), [*range(0, last, 10), last])

    def test_the_trajectory_keeps_its_time_in_order(self):
        text = f"{VACANCY}{SHAKEN}minimize 0 0 4 99\nminimize 0 0 2 99\nrun 4\n"
        self.script(text, "--precision", "double", "--set", "trajectory=2", "-o", "out.h5")
        with h5py.File(self.folder / "out.h5") as file:
            times = file["particles/trajectory/position/time"]
            np.testing.assert_allclose(times, 0.01 * np.arange(6))

    def test_stages_under_each_wait_for_the_next_run(self):
        self.write("in.test", f"{VACANCY}{SHAKEN}minimize 0 0 4 99\nfix n all nve\nrun 4\n")
        self.write("job.yaml", "stages: [{use: md, script: in.test, each: [{use: msd, every: 2}]}]")
        self.run_input("job.yaml", "-o", "out.h5")
        with h5py.File(self.folder / "out.h5") as file:
            np.testing.assert_allclose(file["msd/time"], [0, 0.01, 0.02])

    def test_a_rehearsal_does_not_take_the_last_step_for_known(self):
        text = VACANCY + "minimize 0 1e-3 999 999\nminimize 0 0 $(step-1) 0\n"
        self.script(text)

    def test_overlapping_atoms_are_named(self):
        text = crystal(SPACING) + "create_atoms 1 single 0 0 0\nminimize 0 0 9 9\n"
        self.assertIn("the force on atom 1 is not finite", self.script(text, status=1).stderr)

    def test_mistakes_are_named_with_their_line(self):
        mistakes = {
            "minimize -1 0 9 9": "must not be negative",
            "min_style hftn": "unsupported style 'hftn'",
            "min_modify line spin_cubic": "spin_cubic",
            "min_style fire\nfix r all box/relax iso 0\nminimize 0 0 9 9": "use cg or sd",
            "fix r all box/relax vmax 0.1": "a pressure is missing",
            "fix r all box/relax x 1 y 2 couple xy": "x and y are coupled",
            "fix r all box/relax tri 0 scalexy yes": "xy cannot both",
            "change_box all boundary p p f\nfix r all box/relax iso 0": "periodic in z",
        }
        for commands, cause in mistakes.items():
            with self.subTest(commands):
                text = crystal(SPACING) + commands + "\n"
                message = self.script(text, status=2).stderr
                self.assertIn(f"in.test:{len(text.splitlines())}: ", message)
                self.assertIn(cause, message)


if __name__ == "__main__":
    main()
