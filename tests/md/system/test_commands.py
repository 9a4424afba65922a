"""Lattices, regions, groups, set, velocity and replicate against first principles."""

import itertools
import math
from collections import Counter

import harness
from systems import CUBE, SystemCase

BOLTZMANN, ENERGY_PER_MVV = 8.617343e-5, 1.0364269e-4  # in metal units


def closest_pair(data):
    lengths = [high - low for low, high in zip(data.low, data.high)]
    return min(
        math.hypot(*map(math.remainder, map(float.__sub__, a.position, b.position), lengths))
        for a, b in itertools.combinations(data.atoms.values(), 2)
    )


class Lattices(SystemCase):
    def test_sites_per_cell_and_nearest_neighbours(self):
        for style, sites, distance in [
            ("sc 2", 1, 2),
            ("bcc 2", 2, 3**0.5),
            ("fcc 2", 4, 2**0.5),
            ("hcp 2", 4, 2),
            ("diamond 2", 8, 3**0.5 / 2),
            ("fcc 2 orient x 1 1 0 orient y -1 1 0", 8, 2**0.5),
        ]:
            with self.subTest(style):
                data = self.build(CUBE.replace("sc 1", style).replace("0 4", "-1 1"))
                self.assertEqual(sorted(data.atoms), list(range(1, 8 * sites + 1)))
                self.assertAlmostEqual(closest_pair(data), distance)

    def test_reduced_units_give_the_density(self):
        data = self.build(CUBE.replace("metal", "lj").replace("sc 1", "hcp 0.7"))
        self.assertAlmostEqual(len(data.atoms) / math.prod(data.high), 0.7)

    def test_a_shrink_wrapped_face_keeps_its_sites(self):
        self.assertEqual(len(self.build("boundary p f s" + CUBE).atoms), 4 * 4 * 5)

    def test_random_atoms_keep_their_distance(self):
        data = self.build(CUBE + "create_atoms 2 random 60 7 NULL overlap 0.5", ranks=2)
        self.assertEqual(len(data.atoms), 124)
        self.assertGreaterEqual(closest_pair(data), 0.5)

    def test_atoms_that_do_not_fit_are_reported(self):
        self.build(CUBE + "create_atoms 2 random 5 7 NULL overlap 1\ncreate_atoms 1 single 9 0 0")
        self.assertIn("Only inserted 0 particles out of 5", self.done.stderr)
        self.assertIn("outside the box along x", self.done.stderr)


class RegionsAndGroups(SystemCase):
    def test_each_shape_holds_the_points_of_its_equation(self):
        shapes = {
            "block INF 1 EDGE 2 -1 INF": lambda x, y, z: x <= 1 and y <= 2 and z >= -1,
            "sphere 1 0 0 3": lambda x, y, z: (x - 1) ** 2 + y * y + z * z <= 9,
            "sphere 0 0 0 2 side out": lambda x, y, z: x * x + y * y + z * z > 4,
            "cylinder y 1 -1 2 0 3": lambda x, y, z: math.hypot(x - 1, z + 1) <= 2 and 0 <= y <= 3,
            "cone z 0 0 0 4 -2 2": lambda x, y, z: math.hypot(x, y) <= z + 2 and z <= 2,
            "ellipsoid 0 0 0 4 2 1": lambda x, y, z: x * x + 4 * y * y + 16 * z * z <= 16,
            "plane 0.5 0 0 1 2 -1": lambda x, y, z: x + 2 * y - z >= 0.5,
            "prism 0 2 0 2 0 1 2 0 0": lambda x, y, z: 0 <= x - y <= 2
            and 0 <= y <= 2
            and 0 <= z <= 1,
            "union 2 left top": lambda x, y, z: x <= -2 or z >= 3,
            "intersect 2 left top": lambda x, y, z: x <= -2 and z >= 3,
        }
        script = CUBE.replace("0 4", "-5 5")
        script += "region left plane -2 0 0 -1 0 0\nregion top block INF INF INF INF 3 INF\n"
        for shape in shapes:
            script += f"""
            region r {shape}
            group inside region r
            variable before equal $(count(all))
            create_atoms 1 region r
            print "@ $(count(inside)) $(count(all)-v_before)"
            group inside delete
            region r delete
            """
        self.build(script, ranks=2)
        sites = list(itertools.product(range(-5, 5), repeat=3))
        present = Counter(sites)
        self.assertEqual(len(self.printed()), len(shapes))
        for (shape, holds), found in zip(shapes.items(), self.printed()):
            inside = [site for site in sites if holds(*site)]
            self.assertEqual(found, [sum(present[site] for site in inside), len(inside)], shape)
            present.update(inside)

    def test_group_styles(self):
        ids = set(range(1, 65))
        odd, low = set(range(1, 65, 2)), set(range(1, 11))
        rules = {
            "id 40 2 5:20:5": {40, 2, 5, 10, 15, 20},
            "id < 10": low - {10},
            "id >= 10": ids - low | {10},
            "id == 7": {7},
            "id != 7": ids - {7},
            "id <> 3 5": {3, 4, 5},
            "type > 1": low,
            "subtract all odd low": ids - odd - low,
            "union odd low": odd | low,
            "intersect odd low": odd & low,
            "empty": set(),
        }
        # The mean of velocities that are distinct powers of two tells the members.
        script = CUBE + "set atom *10 type 2\ngroup odd id 1:64:2\ngroup low id <= 10\n"
        script += "".join(f"set atom {id} v{'xy'[id > 32]} {2 ** (id % 32)}\n" for id in ids)
        for rule in rules:
            script += f'group g {rule}\nprint "@ $(count(g)) $(vcm(g,x)) $(vcm(g,y))"\n'
            script += "group g clear\n"
        self.build(script)
        self.assertEqual(len(self.printed()), len(rules))
        for members, (count, vx, vy) in zip(rules.values(), self.printed()):
            sums = [sum(2 ** (id % 32) for id in members if (id > 32) == k) for k in (0, 1)]
            self.assert_all_close([count, vx * count, vy * count], [len(members), *sums], 1e-3)

    def test_group_functions(self):
        self.build(
            CUBE
            + """
            mass 2 3
            set atom 2 type 2 image 1 0 0 vy 4
            group two id 1 2
            region first block INF 0.5 INF INF INF INF
            print "@ $(mass(two)) $(xcm(two,x)) $(vcm(two,y)) $(gyration(two)) $(bound(two,xmax))"
            print "@ $(count(all,first)) $(xcm(all,y,first))"
            """,
            ranks=2,
        )
        self.assert_all_close(self.printed()[0], [4, 3.75, 3, (75 / 16) ** 0.5, 1])
        self.assert_all_close(self.printed()[1], [16, 1.5])


class Changes(SystemCase):
    def test_set_chooses_its_atoms_once(self):
        data = self.build(CUBE + "variable a equal 1/4\nset type 1 type 2 vz v_a image NULL 2 0")
        for atom in data.atoms.values():
            self.assertEqual((atom.type, atom.velocity, atom.image), (2, [0, 0, 0.25], [0, 2, 0]))

    def test_subsets_have_their_exact_size(self):
        data = self.build(CUBE + "set type 1 type/ratio 2 0.4 1\nset type 1 type/subset 3 38 2", 2)
        self.assertEqual(Counter(atom.type for atom in data.atoms.values()), {1: 1, 2: 25, 3: 38})

    def test_created_velocities_have_the_temperature_and_no_momenta(self):
        script = CUBE + "mass 2 5\nset atom 9*30 type 2\nvelocity all create 300 1 rot yes"
        atoms = self.build(script, ranks=2).atoms.values()
        rows = []
        for atom in atoms:
            (x, y, z), (u, v, w) = atom.position, atom.velocity
            values = u, v, w, y * w - z * v, z * u - x * w, x * v - y * u, u * u + v * v + w * w
            rows.append([(5 if atom.type == 2 else 1) * value for value in values])
        *momenta, mvv = map(math.fsum, zip(*rows))
        self.assert_all_close(momenta, [0] * 6, 1e-9)
        self.assertAlmostEqual(mvv * ENERGY_PER_MVV / (3 * 63 * BOLTZMANN), 300)

    def test_a_line_of_atoms_stops_turning(self):
        script = "group line id 1:4\nvelocity line ramp vy 0 3 x 0 3\nvelocity line zero angular"
        data = self.build(CUBE + script)
        self.assert_all_close([data.atoms[id].velocity[1] for id in range(1, 6)], [1.5] * 4 + [0])

    def test_replicating_one_atom_gives_the_lattice(self):
        lattice = self.build(CUBE)
        replicated = self.build(CUBE.replace("0 4", "0 1") + "replicate 4 4 4", ranks=3)
        self.assertEqual(vars(replicated), vars(lattice))

    def test_random_streams_follow_ids_after_a_run_has_moved_atoms_among_ranks(self):
        run = "pair_style lj/cut 1.1\npair_coeff * * 0 1\nrun 0\n"
        draws = "set atom 5*50 type/subset 2 20 3\ngroup g type 2\nvelocity g create 9 1 loop local"
        before, after = self.build(CUBE + draws), self.build(CUBE + run + draws, ranks=3)
        for id, atom in before.atoms.items():
            self.assertEqual(after.atoms[id].type, atom.type)
            self.assert_all_close(after.atoms[id].velocity, atom.velocity)


if __name__ == "__main__":
    harness.main()
