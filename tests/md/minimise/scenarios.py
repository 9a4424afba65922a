"""Short minimisations, which end before rounding can part two programs."""

import re

FORCES = """\
mass 1 1
mass 2 2.5
group heavy id 1:200:3
set group heavy type 2
pair_style lj/cut 2.5
pair_coeff * * 1 1
pair_coeff 2 2 1.2 1.05
pair_modify shift yes
velocity all create 0.5 11 loop geom
displace_atoms all random 0.12 0.12 {depth} 23 units box
thermo_style custom step time dt temp pe fnorm press pxx pyy pxy pyz xlo lx ly lz xy xz yz
thermo_modify format float %.15g
"""

TILTED = """\
lattice fcc 1.0
region box prism 0 3 0 3 0 3 0.02 -0.03 0.04
create_box 2 box
create_atoms 1 box
""" + FORCES.format(depth=0.12)

FLAT = """\
dimension 2
lattice hex 0.9
region box prism 0 8 0 5 -0.1 0.1 0.05 0 0
create_box 2 box
create_atoms 1 box
""" + FORCES.format(depth=0)

WALL = """\
change_box all xz final 0 yz final 0 z final -1 6 boundary p p f units box
fix w all wall/harmonic zlo -0.5 20 1 1.5 units box
fix_modify w energy yes
"""

WITH_SCALAR = """\
thermo_style custom step pe f_r press pxx pyy pxy xlo ylo lx ly lz xy xz yz
thermo_modify format float %.15g
"""


def fire(options, limits="0 0 70 10"):
    return f"{TILTED}timestep 0.02\nmin_style fire\nmin_modify {options}\nminimize {limits}\n"


def relax(options, more="", system=TILTED, group="all"):
    return f"{system}fix r {group} box/relax {options}\n{WITH_SCALAR}{more}\nminimize 0 0 25 999\n"


SCENARIOS = {
    "cg": TILTED + "minimize 0 0 20 999\n",
    "cg to a force": TILTED + "neighbor 0.05 bin\nneigh_modify every 5\nminimize 0 0.01 999 999\n",
    "cg to an energy": TILTED + "thermo_modify norm no\nminimize 1e-6 0 999 999\n",
    "cg out of evaluations": FLAT + "minimize 0 0 999 15\n",
    "sd": TILTED + "min_modify dmax 9\nmin_style sd\nminimize 0 0 20 999\n",
    "backtrack": TILTED + "min_modify line backtrack norm max\nminimize 0 0.05 999 999\n",
    "forcezero": TILTED + "min_modify line forcezero norm inf dmax 0.05\nminimize 0 0.01 99 999\n",
    "frozen": TILTED + "fix f heavy setforce 0 NULL 0\nminimize 0 0 15 999\n",
    "wall": TILTED + WALL + "minimize 0 0 15 99\n",
    "time": TILTED + "fix n all nve\nrun 3\nminimize 0 0 4 99\nrun 2\nminimize 0 0 3 99\n",
    "fire": fire("dmax 0.1", "0 0.01 999 10"),
    "fire to an energy": fire("delaystep 5 initialdelay no", "1e-6 0 999 999"),
    "fire verlet": fire("integrator verlet dmax 0.01 tmax 4 halfstepback no"),
    "fire leapfrog": fire("integrator leapfrog delaystep 3 dtgrow 1.2 alpha0 0.1"),
    "fire explicit": fire("integrator eulerexplicit dtshrink 0.7 tmin 0.5 alphashrink 0.9"),
    "abcfire": fire("abcfire yes dmax 0.02 delaystep 4"),
    "abcfire verlet": fire("abcfire yes dmax 0.02 integrator verlet"),
    "abcfire explicit": fire("abcfire yes dmax 0.02 integrator eulerexplicit"),
    "fire stuck": fire("vdfmax 3\npair_coeff * * 0 1"),
    "no forces": TILTED + "pair_coeff * * 0 1\nminimize 0 0 9 9\n",
    "iso": relax("iso 2 vmax 0.001"),
    "aniso": relax("aniso 1 vmax 0.002 fixedpoint 0 1 2 scalexz no", "min_modify line backtrack"),
    "tri": relax("tri 1.5 vmax 0.001", "thermo_modify norm no"),
    "stress": relax("x 1 y 2 z 0.5 xy 0.3 xz -0.2 yz 0.4 vmax 0.002"),
    "nreset": relax("x 1 y 1 z 3 couple xy yz 0.5 vmax 0.002 nreset 4", "min_style sd"),
    "dilate": relax("y 1 dilate partial vmax 0.001", group="heavy"),
    "flat iso": relax("iso 1 vmax 0.001", "min_modify line forcezero", FLAT),
    "flat stress": relax("x 1 y 2 xy 0.2 vmax 0.001 nreset 10", system=FLAT),
    "two fixes": relax("x 1 vmax 0.001", "fix s all box/relax z 1 vmax 0.002"),
    "own pressure": relax("aniso 1", "fix_modify r press thermo_press"),
}


def outcome(output):
    """The last minimisation's stopping criterion, and the numbers of its last row and report."""
    lines = output.splitlines()
    end = max(k for k, line in enumerate(lines) if line.startswith("Loop time"))
    head = lines.index("Minimization stats:", end)
    report = re.findall(r"(?<= )-?\d\S*", "\n".join(lines[head + 2 : head + 8]))
    return {
        "criterion": lines[head + 1].split(" = ")[1],
        "row": [float(word) for word in lines[end - 1].split()],
        "report": [float(word) for word in report],
    }
