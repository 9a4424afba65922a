"""Scripts whose output is compared with LAMMPS'."""

# Hot enough to cross faces and ranks, with a net drift. Some atoms keep an fcc shell.
ALLOY = """
units metal
lattice fcc 3.7
region box prism 0 6 0 3 0 3 1 -1 1
create_box 3 box
create_atoms 1 box
region left block INF 2.2 INF INF INF INF
region low block INF INF INF INF INF 1.2
region nowhere sphere 100 100 100 1
set region left type 2
group low region low
group none type 3
mass * 30
mass 2 70
velocity all create 1500 4928 loop geom
velocity all set 9 -7 5 sum yes units box
pair_style lj/cut 5.2
pair_coeff * * 0.25 2.35
neighbor 1 bin
neigh_modify every 1 delay 0
timestep 0.003
fix move all nve
"""

SHEET = """
dimension 2
lattice hex 0.85
region box prism 0 12 0 5 -0.1 0.1 0 0 0
create_box 3 box
create_atoms 1 box
region left block INF 4.2 INF INF INF INF
region low block INF INF INF 2.2 INF INF
region nowhere sphere 100 100 0 1
set region left type 2
group low region low
group none type 3
mass * 1
mass 2 3
velocity all create 1 4928 loop geom
pair_style lj/cut 2.5
pair_coeff * * 1 1
neigh_modify every 1 delay 0
fix move all nve
"""

SYSTEMS = {"alloy": (ALLOY, 3.2), "sheet": (SHEET, 1.5)}

# Each is (group, words, columns).
PER_ATOM = {
    "ke": ("all", "ke/atom", 0),
    "pe": ("all", "pe/atom", 0),
    "virial": ("all", "stress/atom NULL virial", 6),
    "low_ke": ("low", "ke/atom", 0),
    "low_pe": ("low", "pe/atom pair bond", 0),
    "no_pe": ("all", "pe/atom kspace fix", 0),
    "stress": ("low", "stress/atom NULL", 6),
    "thermal": ("all", "stress/atom drifting ke", 6),
    "mass": ("low", "property/atom mass", 0),
    "properties": ("low", "property/atom id type xu yu zu vy fx", 7),
    "moved": ("low", "displace/atom", 4),
    "near": ("all", "coord/atom cutoff {shell}", 0),
    "kinds": ("low", "coord/atom cutoff {shell} 1 2* 3", 3),
    "near_low": ("all", "coord/atom cutoff {shell} group low 2", 0),
    "fcc": ("all", "centro/atom fcc", 0),
    "six": ("low", "centro/atom 6 axes no", 0),
    "too_few": ("all", "centro/atom 100", 0),
    "cna": ("low", "cna/atom {shell}", 0),
}
# LAMMPS 22 Jul 2025 gets sumabs, aveabs and minabs wrong.
MODES = ["sum", "min", "max", "ave", "sumsq", "avesq", "maxabs"]
# Each is (group, words, length), where 0 stands for a scalar.
GLOBAL = {
    **{mode: ("low", f"reduce {mode} vx c_pe c_virial[4] v_spin", 4) for mode in MODES},
    **{f"no_{mode}": ("none", f"reduce {mode} vx", 0) for mode in MODES},
    "all_columns": ("all", "reduce sum c_virial[*] inputs peratom", 6),
    "where": ("all", "reduce max c_ke vx c_properties[1] fy replace 2 1 replace 3 1", 4),
    "coldest": ("low", "reduce min vy c_ke replace 1 2", 2),
    "inside": ("low", "reduce/region left ave c_ke vy", 2),
    "outside": ("all", "reduce/region nowhere max c_ke", 0),
    "com": ("low", "com", 3),
    "radius": ("low", "gyration", 0),
    "tensor": ("all", "gyration", 6),
    "msd": ("all", "msd", 4),
    "relative": ("low", "msd com yes", 4),
    # In a triclinic box, LAMMPS 22 Jul 2025 gets only x right.
    "wobble": ("low", "msd average yes com yes", 1),
    "no_msd": ("none", "msd", 4),
    "vacf": ("low", "vacf", 4),
    "flux": ("low", "heat/flux ke pe virial", 6),
}
# Each is (group, words, rows, columns).
ARRAYS = {
    "rdf": ("all", "rdf 7", 7, 3),
    "partial": ("low", "rdf 4 1 1 1 2 *2 2 3 * 1 3 cutoff {shell}", 4, 11),
}


def references(name, count):
    return [f"c_{name}[{k + 1}]" for k in range(count)] or [f"c_{name}"]


def columns():
    """Thermo's columns."""
    found = [word for name, (*_, count) in GLOBAL.items() for word in references(name, count)]
    for name, (*_, rows, count) in ARRAYS.items():
        found += [f"{row}[{k + 1}]" for row in references(name, rows) for k in range(count)]
    return found


def computes(system):
    text = "variable spin atom vx*fy\ncompute drifting all temp/com\n"
    for name, (group, words, *_) in {**PER_ATOM, **GLOBAL, **ARRAYS}.items():
        text += f"compute {name} {group} {words.format(shell=SYSTEMS[system][1])}\n"
    return text


def atom_columns():
    return [word for name, (*_, count) in PER_ATOM.items() for word in references(name, count)]


def script(system):
    return f"""{SYSTEMS[system][0]}
run 10
{computes(system)}
thermo_style custom step {" ".join(columns())}
thermo_modify format float %.15g
thermo 20
dump atoms all custom 60 atoms.dump id {" ".join(atom_columns())}
dump_modify atoms sort id format float %.15g
run 50
"""


def digest(log, folder):
    """The last thermo row, and for each per-atom column a sum that tells the atoms apart."""
    lines = log.splitlines()
    end = max(k for k, line in enumerate(lines) if line.startswith("Loop time"))
    found = dict(zip(columns(), map(float, lines[end - 1].split()[1:]), strict=True))
    frame = (folder / "atoms.dump").read_text().split("ITEM: ATOMS")[-1]
    rows = [list(map(float, line.split())) for line in frame.splitlines()[1:]]
    for k, name in enumerate(atom_columns(), 1):
        found[name] = sum(row[k] * (1 + row[0] * 0.618 % 1) for row in rows) / len(rows)
    return found


def ask(lammps):
    digests = {system: digest(lammps.run(script(system)), lammps.folder) for system in SYSTEMS}
    return {name: [float(f"{x:.11g}") for x in found.values()] for name, found in digests.items()}
