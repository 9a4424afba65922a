"""read_data and write_data."""

import gzip

import harness
from systems import CUBE, Atom, SystemCase

FILE = """three atoms

3 atoms
2 atom types

0 10 xlo xhi
0 10 ylo yhi
-5 5 zlo zhi

Masses

1 1.5
2 4

Atoms # atomic

7 1 1 2 3
2 2 -1 22.5 0.5
900000000000 1 9 9 -5

Velocities

2 0.5 0 0
900000000000 0 0 -1
7 0 0.25 0
"""
ATOMS = {
    7: Atom(1, [1, 2, 3], [0, 0, 0], [0, 0.25, 0]),
    2: Atom(2, [9, 2.5, 0.5], [-1, 2, 0], [0.5, 0, 0]),
    900000000000: Atom(1, [9, 9, -5], [0, 0, 0], [0, 0, -1]),
}
COEFFICIENTS = "\nPair Coeffs # lj/cut\n\n1 1 1\n2 0.5 2\n"


class Reading(SystemCase):
    def test_atoms_are_wrapped_and_find_their_velocities(self):
        self.write("a.data", FILE)
        for ranks in 1, 4:
            self.assertEqual(self.build("read_data a.data", ranks).atoms, ATOMS)

    def test_the_file_as_people_save_it(self):
        typed = FILE.replace(" ", " \t").replace("\n", "  # remark\r\n").rstrip()
        (self.folder / "a.data.gz").write_bytes(gzip.compress(typed.encode("utf-8-sig")))
        self.assertEqual(self.build("read_data a.data.gz").atoms, ATOMS)

    def test_the_file_as_pasted_from_a_web_page(self):
        pasted = FILE.replace(" ", "\u00a0").replace("-", "\u2212")
        (self.folder / "a.data").write_bytes(pasted.encode())
        self.assertEqual(self.build("read_data a.data").atoms, ATOMS)

    def test_adding_a_second_file(self):
        self.write("a.data", FILE + COEFFICIENTS)
        data = self.build(
            """
            pair_style lj/cut 3
            read_data a.data extra/atom/types 2
            read_data a.data add 10 offset 2 0 0 0 0 shift 0 0 20 group new
            print "@ $(count(new)) $(mass(new))"
            """,
            ranks=2,
        )
        self.assertEqual(self.printed(), [[3, 7]])
        self.assertEqual((data.low, data.high), ([0, 0, -5], [10, 10, 25]))
        self.assertEqual(data.atoms[12], Atom(4, [9, 2.5, 20.5], [-1, 2, 0], [0.5, 0, 0]))
        self.assertIn("\n3 1 1\n4 0.5 2\n", (self.folder / "out.data").read_text())

    def test_ids_with_gaps_draw_velocities_in_their_order(self):
        self.write("a.data", FILE)
        dense = (
            FILE.replace("900000000000", "3").replace("\n2 2", "\n1 2").replace("\n2 0.", "\n1 0.")
        )
        self.write("b.data", dense.replace("\n7 ", "\n2 "))
        found, expected = (
            self.build(f"read_data {name}\nvelocity all create 1 5", ranks=2).atoms.values()
            for name in ("a.data", "b.data")
        )
        for a, b in zip(found, expected, strict=True):
            self.assert_all_close(a.velocity, b.velocity)

    def test_a_file_that_the_script_writes_first(self):
        script = CUBE + "write_data new.*.data\nread_data new.0.data add append shift 4 0 0"
        self.assertEqual(len(self.build(script).atoms), 128)


class RoundTrips(SystemCase):
    STATE = """
    create_atoms 2 random 3000 1 NULL
    velocity all create 300 5 dist gaussian
    set atom 10*20 image -3 0 700
    mass 3 0.1
    pair_style lj/cut 2
    pair_coeff * * 0.25 1
    pair_coeff 1 3 2 0.5 1.5
    write_data first.data pair ij
    """

    def test_an_orthogonal_box_to_the_letter(self):
        rotated = CUBE.replace("sc 1", "fcc 3 orient x 1 1 0 orient y -1 1 1 orient z 1 -1 2")
        self.execute(rotated + self.STATE)
        script = "units metal\npair_style lj/cut 2\nread_data first.data\nwrite_data again pair ij"
        self.execute(script, ranks=3)
        first, again = ((self.folder / name).read_text() for name in ("first.data", "again"))
        self.assertTrue(first == again)

    def test_a_triclinic_box_to_rounding(self):
        first = self.build(
            CUBE.replace("block 0 4 0 4 0 4", "prism 0 4 0 4 0 4 1 -2 1") + self.STATE
        )
        again = self.build("units metal\nread_data first.data nocoeff", ranks=2)
        self.assertEqual(again.tilts, [1, -2, 1])
        for id, atom in first.atoms.items():
            self.assert_all_close(again.unwrapped(again.atoms[id]), first.unwrapped(atom), 1e-12)
            self.assertEqual(again.atoms[id].velocity, atom.velocity)


class BadFiles(SystemCase):
    def test_faults_are_named_by_line(self):
        for old, new, message in [
            ("3 atoms", "4 atoms", ":21: Atoms: found 'Velocities' after 3 of the 4"),
            ("3 atoms", "2 atoms", ":19: Atoms: there are more lines"),
            ("3 atoms", "1000000000000 atoms", ":3: header: that makes about 1e+12 atoms"),
            (
                "3 atoms",
                "3 atom",
                ":3: header: cannot read '3 atom'; the nearest keyword is 'atoms'",
            ),
            ("3 atoms", "3 atoms\n2 bonds", ":4: header: atom_style atomic has no bonds"),
            ("0 10 ylo", "10 0 ylo", ":7: header: ylo must be less than yhi"),
            ("2 4\n", "1 4\n", ":13: Masses: type 1 comes twice"),
            ("2 4\n", "2 -4\n", ":13: Masses: the mass must be positive"),
            ("7 1 1 2 3", "7 3 1 2 3", ":17: Atoms: the atom type must be from 1 to 2"),
            ("7 1 1 2 3", "7 1 0.4 1 2 3", ":17: Atoms: found 6 values"),
            (
                "7 1 1 2 3",
                "7 1 1 2 3 0 0 0",
                ":18: Atoms: found 5 values, but the first atom has 8",
            ),
            ("7 1 1 2 3", "7 1 nan 2 3", ":17: Atoms: a coordinate must be a number"),
            ("7 1 1 2 3", "7 1 1e30 2 3", ":17: Atoms: atom 7 lies billions"),
            ("7 1 1 2 3", "7 1 1 2 5", ":17: Atoms: atom 7 lies outside the box"),
            ("7 0 0.25 0\n", "", "Velocities: the file ends after 2 of the 3"),
            ("7 0 0.25 0", "7 0 0.2", ":25: Velocities: found 3 values"),
            ("Velocities", "Velocity", ":21: read_data: unsupported section 'Velocity'"),
            ("\nAtoms", COEFFICIENTS + "Atoms", ":15: Pair Coeffs: put pair_style before"),
            (FILE[FILE.index("Atoms") :], "", "ends without an Atoms section"),
        ]:
            with self.subTest(new):
                self.write("a.data", FILE.replace(old, new))
                self.assert_refused("boundary p p f\nread_data a.data", "a.data:", message)

    def test_ids_are_checked_across_ranks(self):
        for old, new, script, message in [
            ("\n2 2 -1", "\n7 2 -1", "", ":18: Atoms: the atom id 7 is in use"),
            ("\n2 0.5", "\n3 0.5", "", ":23: Velocities: the atom id 3 comes twice, or is not"),
            ("\n2 0.5", "\n7 0.5", "", ":25: Velocities: the atom id 7 comes twice"),
            ("", "", "read_data a.data add 5", ":18: Atoms: the atom id 7 is in use"),
        ]:
            with self.subTest(message):
                self.write("a.data", FILE.replace(old, new))
                self.assert_refused("read_data a.data\n" + script, message, ranks=3)

    def test_check_reads_the_whole_file(self):
        self.write("a.data", FILE.replace("\n7 0 0.25", "\n8 0 0.25"))
        self.write("in.test", "read_data a.data")
        done = self.yoke("check", "--device", harness.DEVICE, "in.test", status=2)
        self.assertIn("a.data:25", done.stderr)


if __name__ == "__main__":
    harness.main()
