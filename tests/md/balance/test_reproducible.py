"""--reproducible: the same bits on any number of ranks, and a word where that does not hold."""

import math
import re

import h5py
import numpy as np
from harness import SOURCE, Case, main, thermo_tables

CRYSTAL = """
lattice fcc 0.8442
region box {box}
create_box 2 box
create_atoms 1 box basis 2 2
mass 1 1
mass 2 1.7
velocity all create 1.44 87287 rot yes
pair_style lj/cut 2.5
pair_coeff * * 1 1
"""
BLOCK = CRYSTAL.format(box="block 0 4 0 5 0 9")
WATCH = """
thermo_style custom step temp pe ke press pxy fnorm vol {more}
thermo_modify norm no format float %.17g
thermo 20
dump all all custom 20 {name}.dump id x y z ix vx vy vz fx fy fz {columns}
dump_modify all format float %.17g
run 60
"""


def watched(name, more="", columns=""):
    return WATCH.format(name=name, more=more, columns=columns)


class ReproducibleCase(Case):
    def results(self, ranks, *words):
        done = self.run_input("in.test", "--reproducible", "-o", f"{ranks}.h5", *words, ranks=ranks)
        self.assertNotIn("does not cover", done.stderr)
        found = {path.name: path.read_bytes() for path in self.folder.glob("*.dump")}
        found |= {f"table {k}": table for k, table in enumerate(thermo_tables(done.stdout))}

        def take(name, item):
            if isinstance(item, h5py.Dataset) and not re.match("run/|timing/", name):
                found[name] = np.asarray(item[()]).tolist()

        with h5py.File(self.folder / f"{ranks}.h5") as output:
            output.visititems(take)
        return found

    def compare(self, script, counts, *words):
        self.write("in.test", script)
        alone = self.results(1, *words)
        for ranks in counts:
            shared = self.results(ranks, *words)
            self.assertEqual([name for name in alone if alone[name] != shared[name]], [])
        return alone


class Promise(ReproducibleCase):
    def test_a_melt(self):
        script = f"{BLOCK}fix 1 all nve\n{watched('melt', columns='mass')}"
        found = self.compare(script, [3], "--set", "trajectory=30")
        self.assertTrue(any(name.endswith("position/value") for name in found))

        atoms = np.loadtxt(found["melt.dump"].decode().splitlines()[-720:])
        twice = math.fsum(atoms[:, -1] * (atoms[:, 5:8] ** 2).sum(axis=1))
        self.assertAlmostEqual(2 * found["table 0"][-1]["KinEng"] / twice, 1, places=14)

    def test_it_says_what_it_does_not_cover(self):
        self.write("in.test", f"{BLOCK}fix 1 all nve\nfix 2 all heat 1 1\nrun 0\nrun 0\n")
        stages = "stages:\n  - {use: md, script: in.test, each: [{use: msd, every: 1}]}\n"
        self.write("job.yaml", stages)
        said = self.run_input("job.yaml", "--reproducible").stderr
        self.assertEqual(said.count("--reproducible does not cover fix heat"), 1)
        self.assertIn("msd: --reproducible does not cover this stage", said)


def eam_file():
    """A made-up metal, as a setfl file."""
    rho, r = np.arange(500) * 0.1, np.arange(500) * 0.005
    fade = np.clip(1 - r / 2.4, 0, None) ** 3
    tables = [-np.sqrt(rho), 6 * fade, 400 * r * np.exp(-3 * r) * fade]
    head = "\n\n\n1 X\n500 0.1 500 0.005 2.4\n1 1.0 1.0 fcc\n"
    return "made up" + head + "\n".join(map(repr, np.concatenate(tables).tolist())) + "\n"


class Styles(ReproducibleCase):
    def test_boxes_and_forces(self):
        self.write("x.eam.alloy", eam_file())
        eam = "pair_style eam/alloy\npair_coeff * * x.eam.alloy X X\n"
        tersoff = f"""units metal\nlattice diamond 5.43\nregion box block 0 2 0 3 0 5
            create_box 1 box\ncreate_atoms 1 box\nmass 1 28\nvelocity all create 2000 3
            pair_style tersoff\npair_coeff * * {SOURCE}/inputs/Si_1989.tersoff Si\n"""
        cases = {
            "tilted": CRYSTAL.format(box="prism -2 4 0 6 0 7 1.5 -1 0.5"),
            "thin": CRYSTAL.format(box="block 0 1 0 2 0 12"),
            "long": CRYSTAL.format(box="block 0 40 0 2 0 2") + "neigh_modify every 20 check no\n",
            "lasting": BLOCK + "neigh_modify once yes\n",
            "open": "boundary s p m\n" + BLOCK,
            "eam": BLOCK + eam,
            "hybrid": BLOCK + "pair_style hybrid/overlay morse 2 eam/alloy\n"
            "pair_coeff * * morse 1 2 1.2\npair_coeff * * eam/alloy x.eam.alloy X X\n",
            "tersoff": tersoff,
            "sw": f"{tersoff}pair_style sw\npair_coeff * * {SOURCE}/tests/md/every_kernel/x.sw X\n",
            "built": BLOCK + "delete_atoms random fraction 0.2 yes all NULL 5\nreplicate 2 1 1\n"
            "create_atoms 2 random 9 9 NULL overlap 0.85 maxtry 9\nset type 1 type/ratio 2 0.3 4\n"
            "displace_atoms all random 0.02 0.02 0.02 3\nvelocity all create 1 3 dist gaussian\n"
            "velocity all zero angular\nwrite_data built.data\nclear\npair_style lj/cut 2.5\n"
            "read_data built.data\nvelocity all scale 2\n",
        }
        script = "".join(
            f"clear\n{lines}fix 1 all nve\n{watched(name)}" for name, lines in cases.items()
        )
        self.compare(script, [4])

    def test_double_precision(self):
        self.compare(f"{BLOCK}fix 1 all nve\n{watched('melt')}", [4], "--precision", "double")

    def test_fixes_and_computes(self):
        walled = "change_box all boundary p p f z delta -1.2 1.2 units box\n"
        fixes = [
            "fix 1 all nvt temp 1 1 0.5",
            "fix 1 all npt temp 1 1 0.5 aniso 1 1 2",
            "fix 1 all nph iso 1 1 2\nfix 2 all temp/rescale 5 1 1 0.01 1",
            "fix 1 all nve/limit 0.01\nfix 2 all langevin 1 1 0.5 7 zero yes tally yes",
            "fix 1 all nve\nfix 2 all temp/berendsen 1 1 0.5\nfix 3 all press/berendsen iso 1 1 9",
            "group few id 1:200\nfix 1 all nve\nfix 2 few setforce 0 NULL NULL\n"
            "fix 3 few addforce 0 1 0\nfix 4 few aveforce NULL NULL 1\nfix 5 all viscous 0.1\n"
            "fix 6 all gravity 0.1 vector 1 0 0\nfix 7 all momentum 5 linear 1 1 1 angular",
            *(
                f"{walled}fix 1 all nve\nfix 2 all wall/{wall} zlo EDGE 1 1 2.5\n"
                "fix_modify 2 energy yes\nfix 3 all wall/reflect zhi EDGE"
                for wall in ("lj93", "lj126", "harmonic")
            ),
        ]
        script = "".join(f"clear\n{BLOCK}{fix}\n{watched(k)}" for k, fix in enumerate(fixes))
        script += f"""clear\n{BLOCK}fix 1 all nve
            compute pe all pe/atom\ncompute ke all ke/atom\ncompute s all stress/atom NULL
            compute d all displace/atom\ncompute n all coord/atom cutoff 1.5
            compute p all property/atom vx\ncompute sum all reduce sum c_pe c_s[4]
            compute msd all msd com yes\ncompute vacf all vacf\ncompute com all com
            compute rdf all rdf 20\ncompute k all ke\ncompute t all temp/com
            compute u all temp/partial 1 0 1\nfix 2 all ave/time 5 4 20 c_rdf[*] mode vector
            variable gyration equal gyration(all)\nfix 3 all print 20 "$(temp)"
            """
        scalars = "c_sum[*] c_msd[4] c_vacf[4] c_com[1] c_k c_t c_u v_gyration"
        script += watched("computes", scalars, "c_pe c_ke c_s[*] c_d[4] c_n c_p")
        self.compare(script, [3])


if __name__ == "__main__":
    main()
