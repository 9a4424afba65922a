"""Load balancing: who holds the atoms afterwards, and that it changes no result."""

import re

import numpy as np
from harness import SOURCE, Case, main, thermo_tables

LIQUID = """
clear
lattice fcc 0.8442
region box {box}
create_box 2 box
region part block {part}
create_atoms 1 region part
mass * 1
displace_atoms all random 0.05 0.05 0.05 7
velocity all create 1 5 mom no
pair_style lj/cut 2.5
pair_coeff * * 1 1
fix move all nve
"""
HALF_EMPTY = LIQUID.format(box="block 0 5 0 5 0 24", part="INF INF INF INF 0 11.9")

# A cold disc flies through a plane, far from the middle.
DISC = """
clear
dimension 2
boundary f s p
lattice hex 0.85
region box block 0 60 0 30 -0.5 0.5
create_box 1 box
region disc sphere 12 8 0 10 units lattice
create_atoms 1 region disc
mass 1 1
velocity all create 0.3 11
velocity all set 4 0 0 sum yes
pair_style lj/cut 2.5
pair_coeff * * 5 1
fix move all nve
fix flat all enforce2d
"""


def frame(name, columns="proc"):
    return f"write_dump all custom {name}.dump {columns} modify format float %.17g\n"


class BalanceCase(Case):
    def simulate(self, script, *words, ranks=4, **options):
        self.write("in.test", script)
        return self.run_input("in.test", *words, ranks=ranks, **options)

    def read(self, name):
        return np.loadtxt(self.folder / f"{name}.dump", skiprows=9, ndmin=2)

    def shares(self, name, ranks=4):
        """Of the atoms, or of the weights in the second column, over the mean."""
        rank, *weight = self.read(name).T
        loads = np.bincount(rank.astype(int), *weight, minlength=ranks)
        return loads / loads.mean()


class Loads(BalanceCase):
    def test_styles_and_weights_on_a_half_empty_box(self):
        cases = {
            "none": "",
            "cuts": "balance 1 z 0.125 0.25 0.375",
            "uniform": "balance 1 rcb\nbalance 1 z uniform",
            "shift": "balance 1.1 shift xyz 10 1.05 out mesh.txt",
            "idle": "balance 2.1 rcb",
            "rcb": "comm_style tiled\nbalance 1.1 rcb",
            "fix": "fix even all balance 5 1.02 rcb\nthermo_style custom step f_even f_even[*]",
            "group": "group heavy id 1:300\nbalance 1 shift z 5 1 weight group 1 heavy 4",
            "var": "balance 1 rcb weight var w",
        }
        weights = {"group": "1+3*(id<=300)", "var": "1+z*x"}
        script = "".join(
            f"{HALF_EMPTY}variable w atom {weights.get(name, 1)}\n{lines}\nrun 10\n"
            + frame(name, "proc v_w")
            for name, lines in cases.items()
        )
        log = self.simulate(script).stdout
        for name in cases:
            with self.subTest(name):
                busiest = self.shares(name).max()
                if name in ("none", "uniform", "idle"):
                    self.assertGreater(busiest, 1.9)
                else:
                    self.assertLess(busiest, 1.05)

        first, last = thermo_tables(log)[list(cases).index("fix")]
        self.assertGreater(first["f_even[3]"], 1.9)
        self.assertEqual(last["f_even[1]"], np.bincount(self.read("fix")[:, 0].astype(int)).max())
        self.assertAlmostEqual(first["f_even"], first["f_even[1]"] / 300, places=6)

        cuts = np.array(
            re.findall(r"z cuts: (.*)", log.split("Loop time")[3])[0].split(), dtype=float
        )
        nodes = np.loadtxt(self.folder / "mesh.txt", skiprows=9, max_rows=32)
        np.testing.assert_allclose(np.unique(nodes[:, 4]) / nodes[:, 4].max(), cuts, atol=1e-5)

    def test_unequal_ranks_and_neighbours(self):
        gas = "region gas block INF INF INF INF 14 22\nlattice sc 0.15\ncreate_atoms 1 region gas\n"
        script = f"""{HALF_EMPTY}run 0\n{frame("speeds")}
            {gas}run 0\nbalance 1 rcb weight neigh 1\nrun 0\n{frame("neigh", "proc x y z")}"""
        self.simulate(script, "--set", "rank_speeds=[1, 2.5]", ranks=3)
        due = np.array([1, 2.5, 1]) / 1.5
        np.testing.assert_allclose(self.shares("speeds", 3), due, rtol=0.01)

        atoms, edges = self.read("neigh"), (4 / 0.8442) ** (1 / 3) * np.array([5, 5, 24])
        apart = atoms[:, None, 1:] - atoms[None, :, 1:]
        apart -= edges * np.rint(apart / edges)
        work = np.bincount(atoms[:, 0].astype(int), ((apart**2).sum(axis=2) < 2.8**2).sum(axis=1))
        np.testing.assert_allclose(work / work.mean(), due, rtol=0.01)


class Refusals(BalanceCase):
    def test_mistakes(self):
        for line, message in {
            "balance 1 z 0.6 0.4": "must rise",
            "balance 1 z 0.5": "has 0 cuts along z, not 1",
            "balance 1 shift xw 5 1": "'w' is none of the axes",
            "fix 2 all balance 10 1 x uniform": "unsupported style 'x'",
            "variable w atom z-3\nbalance 1 rcb weight var w": "v_w must be positive",
        }.items():
            with self.subTest(line):
                self.assertIn(message, self.simulate(HALF_EMPTY + line, ranks=1, status=2).stderr)
        done = self.simulate(HALF_EMPTY, "--set", "rank_speeds=[1, 0]", ranks=1, status=2)
        self.assertIn("rank_speeds takes numbers", done.stderr)


class Systems(BalanceCase):
    STATE = "id x y z vx vy vz fx fy fz"

    def test_trajectories_keep_their_bits(self):
        tilted = LIQUID.format(box="prism 0 12 0 9 0 8 2 -3 1", part="2 7 1 6 0 4")
        lonely = LIQUID.format(box="block 0 9 0 9 0 9", part="0 0.6 0 0.6 0 0.1")
        nobody = "clear\nregion box block 0 9 0 9 0 9\ncreate_box 1 box\nmass 1 1\n"
        cases = {
            "disc": f"{DISC}fix even all balance 10 0.9 rcb",
            "planes": f"{DISC}fix even all balance 0 1.02 shift xy 5 1",
            "tilted": f"{tilted}fix even all balance 10 1 rcb",
            "timed": f"{tilted}fix even all balance 10 1 rcb weight time 1 weight neigh 0.8",
            "lonely": f"{lonely}fix even all balance 10 0.9 rcb",
            "nobody": f"{nobody}fix even all balance 10 0.9 rcb weight time 1",
        }
        script = "".join(
            f"{lines}\nrun 60\n{frame(name, self.STATE)}{frame(name + '.ranks')}"
            for name, lines in cases.items()
        )
        states = []
        for ranks in (1, 5):
            self.simulate(script, "--reproducible", ranks=ranks)
            states.append({name: (self.folder / f"{name}.dump").read_text() for name in cases})
        for name in cases:
            self.assertTrue(states[0][name] == states[1][name], name)
        for name in ("disc", "planes", "tilted"):
            self.assertLess(self.shares(name + ".ranks", 5).max(), 1.1, name)

    def test_a_restart_goes_on_with_the_same_subdomains(self):
        script = f"""{HALF_EMPTY}balance 1 shift z 5 1\nrun 10\n{frame("static", "proc x")}
            {DISC}fix even all balance 10 1.02 rcb out mesh.txt\nfix later all balance 0 1.01 rcb
            thermo_style custom step f_even f_even[*] f_later[3]\nthermo 5
            run 40\n{frame("ranks")}{frame("disc", self.STATE)}"""
        names = ["static.dump", "ranks.dump", "mesh.txt", "disc.dump"]

        def run(output, *words, **options):
            done = self.simulate(script, "--reproducible", "-o", output, *words, **options)
            files = [self.folder / name for name in names if not done.returncode]
            return thermo_tables(done.stdout), [path.read_text() for path in files]

        tables, files = run("whole.h5", ranks=3)
        run("out.h5", "--stop-after", 5, ranks=3, status=75)
        run("out.h5", "--stop-after", 31, "--restart", "out.h5", ranks=3, status=75)
        last_tables, last_files = run("out.h5", "--restart", "out.h5", ranks=3)
        self.assertTrue(last_files == files)
        self.assertEqual(last_tables[-1], tables[-1][-len(last_tables[-1]) :])

        run("other.h5", "--stop-after", 45, ranks=3, status=75)
        self.assertTrue(run("other.h5", "--restart", "other.h5", ranks=2)[1][-1] == files[-1])
        self.assertLess(self.shares("ranks", 2).max(), 1.1)

    def test_a_slab_of_rigid_water_with_pppm(self):
        water = (SOURCE / "inputs/in.water").read_text().replace("run             ${steps}", "")
        script = water.replace("region          cube", "region half")
        script = script.replace("create_box ", "region cube prism 0 5 0 5 -1 14 1 0 0\ncreate_box ")
        script = script.replace("0 box mol", "0 region half mol")
        script += f"fix even all balance 4 1 rcb\nrun 20\n{frame('water', self.STATE)}"
        script += frame("ranks")
        words = ["-var", "cells", 5, "-var", "template", SOURCE / "inputs/water.mol"]
        states = []
        for ranks in (1, 4):
            self.simulate(script, *words, "--precision", "double", ranks=ranks)
            states.append(self.read("water"))
        np.testing.assert_allclose(*states, atol=1e-6)
        self.assertLess(self.shares("ranks").max(), 1.05)


if __name__ == "__main__":
    main()
