"""Small molecular systems, and scripts whose answers come from LAMMPS."""

import itertools
import math
import random

TERM_SECTIONS = ("Bonds", "Angles", "Dihedrals", "Impropers")

TEMPLATE = """A bent chain of four
4 atoms
3 bonds
2 angles
1 dihedrals

Coords

1 0 0 0
2 1 0 0 # a remark
4 2 1.2 0.5
3 1.3 0.9 0

Types

1 1
2 2
3 2
4 1

Charges

1 0.5
2 -0.25
3 -0.5
4 0.25

Bonds

1 1 1 2
2 2 3 2
3 1 3 4

Angles

1 1 1 2 3
2 1 2 3 4

Dihedrals

1 1 1 2 3 4
"""


def tangle(tilted, kinds=TERM_SECTIONS, bonds_per_molecule=9, molecules=8, size=7):
    """Random graphs with rings, on scattered ids, that reach across the faces of the box."""
    chance = random.Random(5)
    ids = chance.sample(range(1, 200), molecules * size)
    atoms, terms = [], {name: [] for name in TERM_SECTIONS}
    for m in range(molecules):
        own = ids[m * size : (m + 1) * size]
        corner = [5 * (m >> axis & 1) - 1.2 for axis in range(3)]
        for k, id in enumerate(own):
            x, y, z = (corner[a] + 1.3 * (k >> a & 1) + 0.4 * chance.random() for a in range(3))
            atoms.append(
                f"{id} {m} {1 + k % 2} {chance.uniform(-1, 1):.3f} {x:.4f} {y:.4f} {z:.4f}"
            )
        bonds = chance.sample(list(itertools.combinations(own, 2)), bonds_per_molecule - m % 4)
        terms["Bonds"] += bonds
        joined = set(map(frozenset, bonds))
        for name, length, share in (
            ("Angles", 3, 0.3),
            ("Dihedrals", 4, 0.1),
            ("Impropers", 4, 0.05),
        ):
            for path in itertools.permutations(own, length):
                connected = all(frozenset(pair) in joined for pair in zip(path, path[1:]))
                if connected and chance.random() < share:
                    terms[name].append(path)
    terms = {name: terms[name] for name in kinds}
    atoms.sort(key=lambda line: int(line.split()[0]))
    lines = ["A tangle", f"{len(atoms)} atoms", "2 atom types"]
    for name, found in terms.items():
        lines += [f"{len(found)} {name.lower()}", f"2 {name.lower()[:-1]} types"]
    lines += [f"0 10 {axis}lo {axis}hi" for axis in "xyz"] + ["1 -1.5 0.5 xy xz yz"] * tilted
    lines += ["", "Masses", "", "1 1", "2 3", "", "Atoms # full", "", *atoms]
    for name, found in terms.items():
        lines += ["", name, ""]
        lines += [f"{k + 1} {1 + k % 2} {' '.join(map(str, t))}" for k, t in enumerate(found)]
    return "\n".join(lines) + "\n"


FILES = {
    "chain.mol": TEMPLATE,
    "tangle.data": tangle(False),
    "tilted.data": tangle(True),
    # With `angle yes`, LAMMPS links atoms 2 and 4 of a dihedral in one direction only.
    "angles.data": tangle(True, TERM_SECTIONS[:2]),
}

FULL = "atom_style full\natom_modify sort 0 0\n"
TANGLE = FULL + "read_data tangle.data\n"
TILTED = FULL + "read_data tilted.data\n"
ANGLES = FULL + "read_data angles.data\n"
ROOM = " ".join(f"extra/{kind}/per/atom 30" for kind in ("bond", "angle", "dihedral", "special"))
EMPTY = f"""{FULL}lattice sc 4
region box block 0 3 0 2 0 2
create_box 3 box bond/types 3 angle/types 1 dihedral/types 1 {ROOM}
mass * 1
"""
CHAINS = EMPTY + "molecule m chain.mol\n"
OVERLAP = "pair_style zero 3\npair_coeff * *\ndelete_atoms overlap 2.1 all all bond yes"

# Each is judged by the data file that it leaves.
BUILDS = {
    "read": TILTED,
    "append": TANGLE.rstrip() + f" extra/bond/types 1 {ROOM}\n"
    "read_data tangle.data add append offset 0 1 0 0 0 shift 0.5 0 0",
    "offsets": TANGLE.rstrip() + f" {ROOM}\nread_data tangle.data add 500 20",
    "replicate": TILTED + "replicate 2 3 1",
    "replicate periodic": TANGLE + "replicate 3 1 2 bond/periodic",
    "set": TANGLE + "set mol 2*4 charge 0.75 bond 2 angle 1 dihedral 2 improper 1\n"
    "set type 1 mol 11 bond 1",
    "groups": TANGLE + "region r block 0 5 0 5 0 1 units box\ngroup a region r\n"
    "group a include molecule\ngroup b molecule < 3\ngroup c molecule 5:7:2\n"
    "set group a charge 2\nset group b type 2\nset group c mol 9",
    "delete bonds": TANGLE + "region r block 0 5 0 10 0 4.5\ndelete_atoms region r bond yes",
    "delete molecules": TANGLE + "region r block 3 6 0 10 0 1\ndelete_atoms region r mol yes",
    "overlap of 1-4": TANGLE + OVERLAP,
    "overlap of 1-3": TANGLE + "special_bonds dreiding\n" + OVERLAP,
    "overlap of angles": ANGLES + "special_bonds charmm angle yes\n" + OVERLAP,
    "lattice": CHAINS + "create_atoms 0 box mol m 71\ncreate_atoms 3 single 0.5 0.5 0.5",
    "single": EMPTY + "molecule m chain.mol toff 1 boff 1 scale 1.5\n"
    "create_atoms 0 single 0 1 1 mol m 3 rotate 40 1 2 3\ncreate_atoms 0 single 1 1 1 mol m 3",
    "random": CHAINS + "create_atoms 1 random 9 12 NULL mol m 34",
    "random apart": CHAINS + "create_atoms 0 random 20 12 NULL mol m 34 overlap 1.5 units box",
    "restart": TILTED + "write_restart state\nclear\nread_restart state",
}

PAIRS = """pair_style lj/cut/coul/cut 4.5
pair_coeff * * 1 1
thermo_style custom step evdwl ecoul
"""
ENERGIES = 'run 0\nprint "@ $(evdwl:%.14g) $(ecoul:%.14g)"\n'


def weighed(*commands, system=TILTED):
    return "".join(f"{system}{PAIRS}{command}\n{ENERGIES}clear\n" for command in commands)


# Each is judged by what it prints after an @.
RUNS = {
    "special bonds": weighed(
        "",
        "special_bonds amber",
        "special_bonds fene",
        "special_bonds dreiding\ndielectric 2.5",
        "special_bonds lj 0.1 0.2 0.3 coul 1 1 0.7",
        "special_bonds lj/coul 0.1 0.4 0.7 dihedral yes",
    ),
    "angle yes": weighed(
        "special_bonds lj/coul 0.1 0.4 0.7 angle yes",
        "special_bonds lj/coul 0.1 0.4 1 angle yes",
        system=ANGLES,
    ),
    "exclusions": weighed(
        "special_bonds amber\nneigh_modify exclude molecule/intra all",
        "group g type 1\nneigh_modify exclude molecule/inter g",
    ),
    "restart": f"{TILTED}special_bonds amber\nwrite_restart state\nclear\n"
    f"read_restart state\n{PAIRS}{ENERGIES}",
    "attributes": TILTED
    + """\
group g type 2
region r block 0 5 0 10 0 10
variable a atom q*mol+x
compute p all property/atom q mol
compute r g reduce sum v_a c_p[1] c_p[2]
thermo_style custom step c_r[*]
run 0
print "@ $(c_r[1]) $(c_r[2]) $(c_r[3]) $(charge(g)) $(charge(all,r))"
print "@ $(bonds) $(angles) $(dihedrals) $(impropers)"
""",
}


def sections(text):
    """The rows of numbers under each name in a data file."""
    found, rows = {}, []
    for words in filter(None, map(str.split, text.splitlines()[1:])):
        if words[0][0].isalpha():
            rows = found[words[0]] = []
        elif found:
            rows.append(list(map(float, words)))
    return found


def fingerprint(text):
    """Counts, and sums in which each atom and each term has a weight of its own."""
    found = sections(text)
    atoms = [[math.sin(row[0]) * value for value in row[1:]] for row in found["Atoms"]]
    numbers = [len(atoms), *map(math.fsum, zip(*atoms))]
    for name in TERM_SECTIONS:
        terms = found.get(name, [])
        keys = (sum(value * math.sqrt(2 + k) for k, value in enumerate(row[1:])) for row in terms)
        numbers += [len(terms), math.fsum(map(math.sin, keys))]
    return numbers


def printed(output):
    lines = [line.split()[1:] for line in output.splitlines() if line.startswith("@")]
    return [float(word) for line in lines for word in line]


def ask(lammps):
    answers = {}
    for name, text in FILES.items():
        (lammps.folder / name).write_text(text)
    for name, script in BUILDS.items():
        lammps.run(script + "\nwrite_data out.data nocoeff\n")
        answers["build " + name] = fingerprint((lammps.folder / "out.data").read_text())
    for name, script in RUNS.items():
        answers["run " + name] = printed(lammps.run(script))
    return {name: [round(x, 11) for x in row] for name, row in answers.items()}
