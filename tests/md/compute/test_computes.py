"""The computes of md-compute against LAMMPS' answers, known crystals and sums that must agree."""

import numpy as np
import oracle
import scripts
from harness import thermo_tables
from script.scripting import MELT, ScriptCase

ALLOY = scripts.ALLOY

# A triclinic box, so that all tests share their kernels.
CRYSTAL = """
clear
lattice {lattice}
region box prism 0 {size[0]} 0 {size[1]} 0 {size[2]} 0 0 0
create_box 1 box
create_atoms 1 box
mass 1 1
pair_style lj/cut 2.2
pair_coeff 1 1 0.001 0.5
"""


def stacking(order):
    """A lattice of close-packed planes along z, with neighbours at 1."""
    shifts = [("ABC".index(letter) / 3, k / len(order)) for k, letter in enumerate(order)]
    basis = [f"basis 0 {y!r} {z!r} basis 0.5 {(y + 0.5) % 1!r} {z!r}" for y, z in shifts]
    edges = f"a2 0 {3**0.5!r} 0 a3 0 0 {len(order) * (2 / 3) ** 0.5!r}"
    return f"custom {2**0.5!r} {edges} {' '.join(basis)}"


def dump(name, *columns):
    return (
        f"write_dump all custom {name} id {' '.join(columns)} modify sort id format float %.17g\n"
    )


class ComputeCase(ScriptCase):
    def atoms(self, name):
        """The columns of a dump with one frame, but for the ids."""
        return np.loadtxt(self.folder / name, skiprows=9, unpack=True)[1:]

    def assert_all_close(self, found, expected, tolerance=1e-10):
        np.testing.assert_allclose(found, expected, rtol=tolerance, atol=tolerance)


class AgainstLammps(ComputeCase):
    def compare(self, system, ranks):
        found = scripts.digest(self.script(scripts.script(system), ranks=ranks).stdout, self.folder)
        answers = oracle.answers(__file__)[system]
        for (name, value), expected in zip(found.items(), answers, strict=True):
            with self.subTest(name):
                self.assert_close(value, expected, 1e-8)

    def test_a_triclinic_alloy(self):
        self.compare("alloy", 1)

    def test_the_alloy_on_three_ranks(self):
        self.compare("alloy", 3)

    def test_two_dimensions(self):
        self.compare("sheet", 1)


class Structures(ComputeCase):
    def test_crystals_and_their_defects(self):
        fcc = CRYSTAL.format(lattice=f"fcc {2**0.5!r}", size=(4, 4, 4))
        bcc = CRYSTAL.format(lattice=f"bcc {3**1.5 / 4!r}", size=(7, 3, 2))
        order = "ABCABABC"  # one C plane is missing
        faulted = CRYSTAL.format(lattice=stacking(order), size=(5, 3, 1))
        hcp = CRYSTAL.format(lattice=stacking("AB"), size=(8, 1, 2))
        vacancy = "group gone id 1\ndelete_atoms group gone\n"
        golden = (1 + 5**0.5) / 2
        corners = [
            np.roll([0, a, b * golden], k) for a in (-1, 1) for b in (-1, 1) for k in range(3)
        ]
        cluster = "delete_atoms group all\n" + "".join(
            "create_atoms 1 single {} {} {} units box\n".format(*(3 + corner / 1.9))
            for corner in [np.zeros(3), *corners]
        )

        def look(name, cutoff=1.2):
            return (
                f"compute cna all cna/atom {cutoff}\ncompute near all coord/atom cutoff {cutoff}\n"
                "compute centro all centro/atom fcc\ncompute cubic all centro/atom bcc axes yes\n"
                "run 0\n" + dump(name, "z c_cna c_near c_centro c_cubic[*]")
            )

        self.script(
            *(fcc, look("fcc"), bcc, look("bcc", 1.39), hcp, look("hcp"), faulted, look("fault")),
            *(fcc, vacancy, look("vacancy"), fcc, cluster, look("cluster")),
            ranks=2,
        )
        for name, expected in {"fcc": (1, 12, 0), "hcp": (2, 12, 1), "bcc": (3, 14)}.items():
            for column, value in zip(self.atoms(name)[1:], expected):
                self.assert_all_close(column, value)

        parameter, *axes = self.atoms("bcc")[4:]
        self.assert_all_close(parameter, 0)
        self.assert_all_close(np.abs(axes[:6]), 3**-0.5)  # two <111> directions
        self.assert_all_close(axes[6:], np.cross(axes[:3], axes[3:6], axis=0) * 3 / 8**0.5)

        z, cna, _, centro = self.atoms("fault")[:4]
        plane = np.rint(z / (2 / 3) ** 0.5).astype(int) % len(order)
        mirrored = np.array([order[k - 1] == order[(k + 1) % len(order)] for k in plane])
        self.assertEqual(mirrored.mean(), 1 / 4)
        self.assert_all_close(cna, 1 + mirrored)
        self.assert_all_close(centro, mirrored)

        _, cna, near, centro = self.atoms("vacancy")[:4]
        beside = near == 11
        self.assertEqual(beside.sum(), 12)
        self.assert_all_close(cna, np.where(beside, 5, 1))
        np.testing.assert_array_equal(centro > 0.1, beside)

        self.assertEqual(list(self.atoms("cluster")[1]), [4] + 12 * [5])


class Invariants(ComputeCase):
    def test_shares_add_up_and_magnitudes_reduce(self):
        done = self.script(
            ALLOY,
            """
            compute pe all pe/atom
            compute drifting all temp/com
            compute stress all stress/atom drifting
            compute pressure all pressure drifting
            compute sums all reduce sum c_stress[*] c_pe
            compute sumabs all reduce sumabs vx
            compute aveabs all reduce aveabs vx
            compute minabs all reduce minabs vx
            compute tie all reduce min type x replace 2 1
            thermo_style custom step pe vol c_pressure[*] c_sums[*] &
              c_sumabs c_aveabs c_minabs c_tie[2]
            thermo_modify format float %.15g
            run 20
            """,
            dump("atoms", "vx type x"),
            ranks=2,
        )
        row = thermo_tables(done.stdout)[0][-1]
        self.assert_close(row["c_sums[7]"], row["PotEng"])
        for k in range(1, 7):
            self.assert_close(-row[f"c_sums[{k}]"] / row["Volume"], row[f"c_pressure[{k}]"])
        vx, types, x = self.atoms("atoms")
        self.assert_close(row["c_sumabs"], abs(vx).sum())
        self.assert_close(row["c_aveabs"], abs(vx).mean())
        self.assert_close(row["c_minabs"], abs(vx).min())
        self.assert_close(row["c_tie[2]"], x[types == 1][0])

    def test_looking_changes_no_bit_of_the_trajectory(self):
        watched = scripts.script("alloy").replace("thermo 20", "thermo 7").replace("m 60", "m 9")
        state = "x y z vx vy vz"
        self.script(
            watched, dump("a", state), "clear\n", ALLOY, "run 10\nrun 50\n", dump("b", state)
        )
        np.testing.assert_array_equal(self.atoms("a"), self.atoms("b"))

    def test_origins_survive_flips_and_are_set_for_later_atoms(self):
        done = self.script(
            ALLOY,
            """
            pair_coeff * * 0 2.35
            velocity all set 30 0 0 units box
            displace_atoms all move 0 0.1 0
            set group all image 1 -2 1
            compute moved all displace/atom
            fix shear all deform 1 xy erate 3 remap none
            thermo_style custom step xy
            run 100
            unfix shear
            create_atoms 1 single 10 5 5 units box
            run 0
            """,
            dump("atoms", "c_moved[*]"),
            ranks=2,
        )
        self.assertLess(thermo_tables(done.stdout)[0][-1]["Xy"], 0)
        # The images two boxes down have moved with the shear.
        dx = 0.3 * (30 - 2 * 3 * 11.1)
        moved = self.atoms("atoms").T
        self.assert_all_close(moved[:-1] - [dx, 0, 0, -dx], 0)
        self.assert_all_close(moved[-1], 0)

    def test_origins_go_through_a_restart_file(self):
        moves = "compute moved all displace/atom\n"
        rest = """
            compute msd low msd com yes
            compute vacf all vacf
            thermo_style custom step c_msd[4] c_vacf[4]
            thermo_modify format float %.15g
            run 20
            """
        again = "neigh_modify every 1 delay 0\nfix move all nve\n" + moves
        unclaimed = "compute other all vacf\n"
        save = "write_restart state\nrun 20\n"
        whole = self.tables(ALLOY, moves, unclaimed, rest, save, dump("a", "c_moved[*]"), ranks=2)
        resumed = self.tables("read_restart state\n", again, rest, dump("b", "c_moved[*]"), ranks=3)
        self.assert_all_close(list(resumed[0][-1].values()), list(whole[1][-1].values()))
        self.assert_all_close(self.atoms("b"), self.atoms("a"))

    def test_rdf_with_more_bins_than_shared_memory_holds_in_mixed_precision(self):
        self.write(
            "in.test",
            MELT
            + "compute fine all rdf 20000 cutoff 3.1\ncompute near all coord/atom cutoff 1.55\n"
            "compute far all coord/atom cutoff 3.1\ncompute mean all reduce ave c_near c_far\n"
            "thermo_style custom step c_fine[10000][3] c_fine[20000][3] c_mean[*]\nrun 30\n",
        )
        _, *found = thermo_tables(self.run_input("in.test").stdout)[0][-1].values()
        self.assert_all_close(found[:2], found[2:], 1e-6)
        self.assertAlmostEqual(found[1], 0.8442 * 4 / 3 * np.pi * 3.1**3, delta=5)


class Refusals(ComputeCase):
    def test_each_names_its_line_and_cause(self):
        for lines, cause in {
            "compute a all reduce sum vx replace 1 1": "min or max",
            "compute a all reduce max vx inputs local": "peratom",
            "compute a all rdf 10 1": "in pairs",
            "compute a all centro/atom 7": "even",
            "compute a all coord/atom orientorder q 0.5": "orientorder",
            "compute a all stress/atom thermo_pe": "not a temperature",
            "compute a all stress/atom NULL\nfix w all wall/lj93 zlo 0 1 1 1 pbc yes\n"
            "fix_modify w virial yes": "virial of fix w",
            "compute a all heat/flux b b b\ncompute b all ke/atom": "pe-ID must name",
        }.items():
            with self.subTest(lines):
                done = self.script(MELT, lines + "\nrun 0\n", status=2)
                self.assertRegex(done.stderr, f"in.test:10: .*{cause}")


if __name__ == "__main__":
    oracle.main(__file__, scripts.ask)
