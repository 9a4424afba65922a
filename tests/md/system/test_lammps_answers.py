"""Ids, types, positions and velocities are those of one LAMMPS process, on any number of ranks."""

import math

import oracle
from systems import Data, SystemCase


BLOCK = """
lattice fcc 0.8442
region box block 0 4 0 3 0 5
create_box 3 box
create_atoms 1 box
mass * 1
mass 2 3.5
"""
PRISM = BLOCK.replace("block 0 4 0 3 0 5", "prism -1 4 0 3 0.5 5 1.5 -1 0.5")
# `loop geom` hashes positions, so it also shows a difference in their last bit.
GEOM = "velocity all create 3.0 87287 loop geom sum yes\n"
HALF = """
region half block INF 2 INF INF INF INF
group half region half
set group all type/fraction 2 0.3 99
set atom 3*9 image 1 -1 NULL
"""
PLANE = """
dimension 2
lattice hex 0.9 origin 0.1 0.2 0
region box block 0 6 0 4 -1.5 1.5
create_box 2 box
create_atoms 1 box
mass * 1
"""
CROWD = """
create_atoms 2 random 150 5 NULL
create_atoms 3 random 150 6 NULL
pair_style lj/cut 2
pair_coeff * * 1 1
"""
TILTED_FILE = """made for this test

3 atoms
1 atom types
-1.1 4.3 xlo xhi
0.2 5.9 ylo yhi
0 6.7 zlo zhi
1.3 -0.7 2.1 xy xz yz

Masses

1 2

Atoms

2 1 0.123456 1.7 3.3
3 1 -17.25 9.01 0.4
1 1 2.9 -0.3 14.77
"""

SCRIPTS = {
    "melt": BLOCK + GEOM,
    "loop all": "units real" + BLOCK + HALF + "velocity half create 300 11",
    "gaussian": "units metal" + BLOCK + HALF + "velocity all create 9 5 dist gaussian rot yes",
    "loop local": BLOCK + HALF + "velocity half create 2 11 loop local mom no",
    "set and ramp": BLOCK + "velocity all set 1 NULL 2\nvelocity all ramp vz -1 3 y 4 1 sum yes",
    "fixed prism": "boundary f f f" + PRISM + GEOM,
    "shrink-wrapped": "boundary m fs p" + BLOCK + "replicate 2 1 2\n" + GEOM,
    "replicated prism": PRISM + HALF + GEOM + "replicate 2 3 2\n" + GEOM,
    "tilted file": "read_data tilted.data\n" + GEOM,
    "subsets": BLOCK + HALF + "set group half type/ratio 3 0.4 123\nset type 1 type/subset 2 11 9",
    "lattices": BLOCK
    + """
    lattice hcp 1.2 origin 0.1 0.25 0.5
    create_atoms 2 box basis 3 3 ratio 0.3 991
    lattice diamond 0.7 orient x 1 1 0 orient y -1 1 1 orient z 1 -1 2
    create_atoms 3 box
    lattice custom 1.3 a1 1 0.1 0 a2 0.5 0.9 0.1 basis 0 0 0 basis 0.3 0.4 0.5 spacing 1 2 3
    region ball sphere 2 1 1 2
    create_atoms 1 region ball subset 17 4
    """
    + GEOM,
    "random": PRISM
    + """
    region cone cone y 1 2 2 0.5 EDGE 2
    create_atoms 2 random 50 5 cone
    create_atoms 3 random 400 77 NULL overlap 0.7 units box maxtry 3
    create_atoms 3 single 30.1 40.2 -7.3 remap yes
    """
    + GEOM,
    "sites on the faces of a region": BLOCK.replace(
        "0.8442", "0.9 orient x 1 -1 0 orient y 1 1 -2 orient z 1 1 1"
    ).replace("create_atoms 1 box", "create_atoms 1 region box"),
    "atoms that have drifted out of the box": BLOCK
    + """
    velocity all set -1 0 0 units box
    fix move all nve
    run 2
    region top block 3.9 INF INF INF INF INF
    set region top type 2
    group inside region box
    velocity inside set 0 1 0
    """,
    "plane": PLANE
    + """
    lattice sq2 0.3 orient x 1 1 0 orient y -1 1 0
    create_atoms 2 box
    create_atoms 2 random 30 7 NULL overlap 0.4 units box
    displace_atoms all random 0.1 0.2 0 4
    replicate 2 1 1
    velocity all create 2 5 dist gaussian rot yes
    change_box all triclinic xy final 0.5 x scale 1.2 y volume remap
    displace_atoms all rotate 1 1 0 0 0 1 10
    """,
    "changed box": BLOCK
    + HALF
    + """
    change_box half x delta -0.5 1 y volume z volume remap triclinic yz final 0.3 set &
      xy delta 1 z final 1 4 x volume remap
    change_box all boundary p f s y scale 1.1 xz final -2 units box
    """,
    "displaced": "boundary p p s"
    + PRISM
    + HALF
    + """
    variable d equal 0.3
    displace_atoms half random 0.1 0.2 0.3 87287
    displace_atoms all move 7 v_d -1
    displace_atoms half ramp y 0 1 x 0 3 units box
    displace_atoms half rotate 1 2 3 1 -1 2 70
    """,
    "deleted": BLOCK
    + HALF
    + """
    region ball sphere 2 1 1 1.2
    delete_atoms region ball
    delete_atoms random fraction 0.2 no all NULL 11
    delete_atoms random fraction 0.3 yes half box 12
    delete_atoms random count 7 no all NULL 13
    group two type 2
    delete_atoms group two compress no
    velocity all create 1 1 loop geom
    """,
    "sites that a variable allows": BLOCK
    + """
    variable a internal 0
    variable b internal 0
    variable wave equal v_b<2+sin(v_a)
    lattice bcc 2
    create_atoms 2 box var wave set x a set y b ratio 0.5 3
    create_atoms 3 random 20 7 NULL var wave set z a set y b
    """,
    "temperature computes": BLOCK
    + HALF
    + GEOM
    + """
    compute t all temp/partial 1 0 1
    velocity all create 2 5 temp t
    velocity half create 1 7 temp t bias yes
    velocity half scale 4 temp t bias yes
    velocity all create 1 9 temp t bias yes sum yes
    """,
    "atom-style variables": PRISM
    + """
    variable kind atom 1+id%3
    variable shift atom 0.1*sin(x)+0.01*y*type
    variable far atom x+y>7.1
    variable gap atom id%7==0
    set group all type v_kind
    set group all vz v_shift
    set type 2 x v_shift
    set type 3 image v_far NULL v_kind
    group far variable far
    velocity far set v_shift NULL v_kind sum yes
    displace_atoms all move v_shift v_shift 0.1
    delete_atoms variable gap
    """,
    "overlap": PRISM + CROWD + "delete_atoms overlap 0.8 all all\nvelocity all create 1 1",
    "overlap of groups": BLOCK
    + CROWD
    + "group a type 1 2\ngroup b type 2 3\ndelete_atoms overlap 0.9 a b",
}


def fingerprint(text):
    """The count, the box, and sums in which each id has a weight of its own."""
    data = Data(text)
    rows = [
        [math.sin(id) * value for value in (atom.type, *data.unwrapped(atom), *atom.velocity)]
        for id, atom in data.atoms.items()
    ]
    return [len(rows), *data.low, *data.high, *data.tilts, *map(math.fsum, zip(*rows))]


def ask(lammps):
    (lammps.folder / "tilted.data").write_text(TILTED_FILE)
    answers = {}
    for name, script in SCRIPTS.items():
        lammps.run(script + "\nwrite_data out.data\n")
        numbers = fingerprint((lammps.folder / "out.data").read_text())
        answers[name] = [round(number, 11) for number in numbers]
    return answers


class Answers(SystemCase):
    def compare(self, ranks):
        self.write("tilted.data", TILTED_FILE)
        answers = oracle.answers(__file__)
        stages = [
            f"clear\n{script}\nwrite_data {k}.data\n" for k, script in enumerate(SCRIPTS.values())
        ]
        self.execute("".join(stages), ranks=ranks)
        for k, name in enumerate(SCRIPTS):
            with self.subTest(name):
                found = fingerprint((self.folder / f"{k}.data").read_text())
                self.assert_all_close(found, answers[name], delta=1e-9)

    def test_one_rank(self):
        self.compare(1)

    def test_three_ranks(self):
        self.compare(3)


if __name__ == "__main__":
    oracle.main(__file__, ask)
