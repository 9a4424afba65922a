"""md's engine against brute force and against what physics requires."""

import numpy as np
from harness import Case, main, thermo_tables
from reference import random_system, read_dump

OUTPUT = """
fix move all nve
thermo_style custom step atoms pe ke etotal pxx pyy pzz pxy pxz pyz vol
thermo_modify norm no format float %.17g
dump last all custom 1000000 last.dump id xu yu zu vx vy vz fx fy fz
dump_modify last sort id format float %.17g
"""


class EngineCase(Case):
    def simulate(self, system, steps, *words, more="", precision="double", **options):
        self.write("system.data", system.data_file())
        every = f"dump_modify last every {max(steps, 1)}\n"
        self.write("in.test", f"{system.script()}{OUTPUT}{every}{more}\nrun {steps}\n")
        return self.run_input("in.test", "--precision", precision, *words, **options)

    def last_state(self):
        return np.hsplit(read_dump(self.folder / "last.dump"), 3)

    def assert_close(self, found, expected, tolerance):
        self.assertLessEqual(np.abs(found - expected).max(), tolerance * np.abs(expected).max())


class AgainstBruteForce(EngineCase):
    STEPS = 40

    def compare(self, system, *words, tolerance=1e-10, **options):
        row = thermo_tables(self.simulate(system, self.STEPS, *words, **options).stdout)[0][-1]
        positions, velocities, forces = self.last_state()
        expected = system.trajectory_end(self.STEPS, 0.005)
        self.assert_close(positions - system.positions, expected[0] - system.positions, tolerance)
        self.assert_close(velocities, expected[1], tolerance)

        expected_forces, energy, virial = system.interactions(positions)
        self.assert_close(forces, expected_forces, tolerance)
        self.assert_close(row["PotEng"], energy, tolerance)
        stress = virial + (system.masses[system.types] * velocities.T) @ velocities
        found = [row[name] * row["Volume"] for name in ("Pxx", "Pyy", "Pzz", "Pxy", "Pxz", "Pyz")]
        self.assert_close(found, stress[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]], tolerance)

    def test_periodic_box_with_and_without_ghosts(self):
        system = random_system(1, (7.5, 8, 9), types=2)
        self.compare(system)
        self.compare(system, "--set", "ghost_images=true")
        self.compare(system, precision="mixed", tolerance=2e-5, ranks=2)

    def test_tilted_box_with_many_types(self):
        system = random_system(2, (9.5, 9, 8), tilt=0.5, types=3)
        self.compare(system)
        self.compare(system, ranks=4)

    def test_box_smaller_than_the_cutoff(self):
        self.compare(random_system(3, (1.2, 2.4, 3.6), types=2), ranks=2)

    def test_subdomains_thinner_than_the_cutoff(self):
        self.compare(random_system(4, (5, 6, 7), types=2), ranks=5)

    def test_empty_subdomains(self):
        system = random_system(5, (6, 6, 60), types=2, fill=(1, 1, 0.1))
        self.compare(system, ranks=4)

    def test_fixed_and_shrink_wrapped_faces(self):
        self.compare(random_system(6, (8, 7, 9), "pfs", types=2), ranks=2)
        self.compare(random_system(7, (9, 8, 8), "smp", tilt=0.3, types=3), ranks=3)

    def test_lists_grow_as_two_slabs_pass_through_each_other(self):
        system = random_system(15, (7, 7, 30), types=2, fill=(1, 1, 0.4))
        system.types = (system.positions[:, 2] > 3).astype(int)
        system.epsilon[0, 1] = system.epsilon[1, 0] = 0
        system.velocities[:, 2] += np.where(system.types, -12, 12)
        self.compare(system)

    def test_cluster_in_a_vast_box(self):
        self.compare(random_system(8, (3000, 2000, 1000), types=2, fill=(0.002, 0.003, 0.006)))

    def test_mixed_precision_far_from_the_origin_of_a_long_box(self):
        system = random_system(9, (50000, 7.5, 7.5), types=2, fill=(0.0001, 1, 1), low=1e4)
        system.positions[:, 0] += 40000
        self.compare(system, precision="mixed", tolerance=2e-5)


class Invariants(EngineCase):
    def test_same_bits_however_the_run_is_cut(self):
        system = random_system(10, (8, 8, 9), types=2)
        dumps = []
        for more in ("", "", "thermo 7"):
            self.simulate(system, 60, more=more, precision="mixed", ranks=2)
            dumps.append((self.folder / "last.dump").read_text())
        self.assertEqual(len(set(dumps)), 1)

    def test_energy_and_momentum_are_conserved(self):
        system = random_system(11, (9, 9, 9), types=2)
        more = "pair_modify shift yes\ntimestep 0.002\nthermo 50"
        rows = thermo_tables(self.simulate(system, 400, more=more, precision="mixed").stdout)[0]
        total, potential = (np.ptp([row[name] for row in rows]) for name in ("TotEng", "PotEng"))
        self.assertLess(total, 2e-3 * potential)
        masses = system.masses[system.types]
        self.assert_close(masses @ self.last_state()[1], masses @ system.velocities, 1e-5)

    def test_a_pair_in_a_list_that_is_never_rebuilt_does_not_meet_again(self):
        system = random_system(16, (200, 200, 200), types=2, fill=(0.015, 0.006, 0.006))
        system.positions[:] = [[10, 10, 10], [12.4, 10, 10]]
        system.velocities[:] = [[0, 0, 0], [40, 0, 0]]
        more = "neigh_modify once yes\nthermo 5"
        rows = thermo_tables(self.simulate(system, 500, more=more).stdout)[0]
        self.assertEqual({row["PotEng"] for row in rows[1:]}, {0})

    def test_only_the_integrated_group_moves(self):
        system = random_system(12, (7.5, 8, 9), types=2)
        self.simulate(system, 20, more="unfix move\ngroup one type 1\nfix move one nve")
        moved = np.abs(self.last_state()[0] - system.positions).max(axis=1) > 1e-9
        np.testing.assert_array_equal(moved, system.types == 0)


class Trouble(EngineCase):
    def escaping_system(self):
        system = random_system(13, (7.5, 8, 12), "ppf", types=2, fill=(1, 1, 0.5))
        system.positions[4] = [0, 0, 8.9]
        system.velocities[4] = [0, 0, 40]
        return system

    def test_lost_atom_is_named(self):
        for ranks in 1, 2:
            done = self.simulate(self.escaping_system(), 10, ranks=ranks, status=1)
            self.assertEqual(done.stderr.count("lost atom 5 at step 1 "), 1, done.stderr)

    def test_lost_atom_is_dropped_on_request(self):
        system = self.escaping_system()
        done = self.simulate(system, 10, more="thermo_modify lost ignore", ranks=2)
        self.assertEqual(thermo_tables(done.stdout)[0][-1]["Atoms"], len(system.types) - 1)
        self.assertEqual(len(self.last_state()[0]), len(system.types) - 1)

    def test_force_that_is_not_finite_is_named(self):
        system = random_system(14, (7.5, 8, 9), types=2)
        system.positions[20] = system.positions[8]
        done = self.simulate(system, 10, ranks=2, status=1)
        self.assertEqual(done.stderr.count("force on atom 9 is not finite at step 0"), 1)


if __name__ == "__main__":
    main()
