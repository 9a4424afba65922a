"""lj/cut against sums over all pairs that are written out here, and fix nve against free flight."""

import itertools
import math
import random

from harness import main
from scripting import ScriptCase

EDGE = 7.5
PRESSURE_UNIT = {"lj": 1, "metal": 1.6021765e6, "real": 68568.415}
TABLE = "thermo_style custom step pe etail pxx pxy\nthermo_modify norm no format float %.15g\n"


def mix(rule, a, b):
    """(epsilon, sigma, cutoff) of an unlike pair."""
    epsilon = math.sqrt(a[0] * b[0])
    if rule == "geometric":
        return epsilon, math.sqrt(a[1] * b[1]), math.sqrt(a[2] * b[2])
    if rule == "arithmetic":
        return epsilon, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2
    sigma, cutoff = (((a[k] ** 6 + b[k] ** 6) / 2) ** (1 / 6) for k in (1, 2))
    return epsilon * (a[1] * b[1]) ** 3 / sigma**6, sigma, cutoff


def energy(epsilon, sigma, r):
    return 4 * epsilon * ((sigma / r) ** 12 - (sigma / r) ** 6)


def expected_row(atoms, parameters, modifier=None, units="lj"):
    total = tail = xx = xy = 0
    for (i, p), (j, q) in itertools.combinations(atoms, 2):
        epsilon, sigma, cutoff = parameters(min(i, j), max(i, j))
        d = [math.remainder(a - b, EDGE) for a, b in zip(p, q)]
        r = math.hypot(*d)
        if r < cutoff:
            total += energy(epsilon, sigma, r)
            total -= energy(epsilon, sigma, cutoff) if modifier == "shift" else 0
            push = 24 * epsilon * (2 * (sigma / r) ** 12 - (sigma / r) ** 6) / r**2
            xx, xy = xx + push * d[0] ** 2, xy + push * d[0] * d[1]
    if modifier == "tail":  # as in Allen and Tildesley, summed over all ordered pairs
        for (i, _), (j, _) in itertools.product(atoms, repeat=2):
            epsilon, sigma, cutoff = parameters(min(i, j), max(i, j))
            scale, x = math.pi * epsilon * sigma**3 / EDGE**3, (sigma / cutoff) ** 3
            tail += 8 / 3 * scale * (x**3 / 3 - x)
            xx += 16 / 3 * scale * (2 * x**3 / 3 - x)
    pressure = PRESSURE_UNIT[units] / EDGE**3
    return {"PotEng": total + tail, "E_tail": tail, "Pxx": xx * pressure, "Pxy": xy * pressure}


class Pairs(ScriptCase):
    def make(self, types, units="lj"):
        """A jittered cubic lattice of random types, and like pairs with random parameters."""
        chance = random.Random(types)
        self.atoms = [
            (chance.randint(1, types), [1.5 * (c + 0.5) + chance.uniform(-0.2, 0.2) for c in cell])
            for cell in itertools.product(range(5), repeat=3)
        ]
        self.like = {
            i: (chance.uniform(0.5, 2), chance.uniform(0.8, 1.2), chance.uniform(2, 3))
            for i in range(1, types + 1)
        }
        lines = [f"units {units}", f"region box block 0 {EDGE} 0 {EDGE} 0 {EDGE}"]
        lines += [f"create_box {types} box", "mass * 1", "pair_style lj/cut 2.5"]
        lines += [f"create_atoms {i} single {x} {y} {z}" for i, (x, y, z) in self.atoms]
        lines += [f"pair_coeff {i} {i} {e} {s} {c}" for i, (e, s, c) in self.like.items()]
        return "\n".join(lines) + "\n" + TABLE

    def mixed(self, rule):
        return lambda i, j: mix(rule, self.like[i], self.like[j])

    def assert_row(self, table, expected):
        for column, value in expected.items():
            self.assert_close(table[0][column], value)

    def test_mixing_with_shift_and_tail(self):
        cases = list(
            itertools.product(("geometric", "arithmetic", "sixthpower"), ("shift", "tail"))
        )
        runs = [f"pair_modify mix {r} shift no tail no {m} yes\nrun 0\n" for r, m in cases]
        for types, ranks in ((3, 1), (40, 2)):
            tables = self.tables(self.make(types), *runs, ranks=ranks)
            self.assertEqual(len(tables), len(cases))
            for table, (rule, modifier) in zip(tables, cases):
                with self.subTest(types=types, rule=rule, modifier=modifier):
                    self.assert_row(table, expected_row(self.atoms, self.mixed(rule), modifier))

    def test_units(self):
        for units in ("metal", "real"):
            (table,) = self.tables(self.make(3, units), "run 0")
            self.assert_row(table, expected_row(self.atoms, self.mixed("geometric"), units=units))

    def test_ranges_exclusions_and_a_new_cutoff(self):
        given, excluded, recut, none = self.tables(
            self.make(3),
            """
            pair_coeff 1 2* 0.3 1.1
            pair_coeff 3 2 0.7 0.9 1.8
            run 0
            neigh_modify exclude type 3 1
            run 0
            neigh_modify exclude none
            pair_style lj/cut 2.2
            run 0
            pair_style none
            run 0
            """,
        )
        table = {(i, i): values for i, values in self.like.items()}
        table |= {(1, 2): (0.3, 1.1, 2.5), (1, 3): (0.3, 1.1, 2.5), (2, 3): (0.7, 0.9, 1.8)}
        without = table | {(1, 3): (0, 1, 0)}
        self.assert_row(given, expected_row(self.atoms, lambda *pair: table[pair]))
        self.assert_row(excluded, expected_row(self.atoms, lambda *pair: without[pair]))
        self.assert_row(recut, expected_row(self.atoms, lambda *pair: (*table[pair][:2], 2.2)))
        self.assert_row(none, {"PotEng": 0, "Pxx": 0})

    def test_coefficients_survive_a_data_file(self):
        (before,) = self.tables(self.make(3), "run 0\nwrite_data all.data pair ij")
        (after,) = self.tables("pair_style lj/cut 1\nread_data all.data\n", TABLE, "run 0")
        self.assert_row(after, before[0])

    def test_nve_moves_its_group_alone(self):
        first, second = self.tables(
            """
            region box block 0 10 0 10 0 10
            create_box 2 box
            create_atoms 1 single 1 1 1
            create_atoms 2 single 1 5 5
            mass * 1
            velocity all set 2 0 0
            group one type 1
            group two type 2
            variable a equal xcm(one,x)
            variable b equal xcm(two,x)
            thermo_style custom step v_a v_b
            fix 1 one nve
            run 100
            unfix 1
            fix 2 two nve
            timestep 0.1
            run 100
            """
        )
        self.assertEqual(first[-1], {"Step": 100, "v_a": 2, "v_b": 1})
        self.assertEqual(second[-1], {"Step": 200, "v_a": 2, "v_b": 21})


if __name__ == "__main__":
    main()
