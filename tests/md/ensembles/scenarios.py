"""Small scripts that yoke and LAMMPS both run."""

import textwrap

ATOMS = """
create_box 2 box
create_atoms 1 box
region left block INF 1.2 INF INF INF INF
set region left type 2
group heavy type 2
group light type 1
"""
FORCES = """
pair_style lj/cut 2.2
pair_coeff * * 1 1
neigh_modify every 1 delay 0
"""
LJ = "mass 1 1\nmass 2 2.5\nvelocity all create 1.5 4711 loop geom" + FORCES
# Where the atoms do not follow the box, it matters at which steps they are wrapped into it.
WRAP_ALWAYS = "neigh_modify check no\n"
CUBE = "lattice fcc 0.85\nregion box block 0 3 0 3 -1 2" + ATOMS + LJ
TILTED = "lattice fcc 0.85\nregion box prism 0 3 0 3 -1 2 1 -1 1" + ATOMS + LJ
PLANE = "dimension 2\nlattice sq 0.8\nregion box prism 0 9 0 8 -0.5 0.5 1 0 0" + ATOMS + LJ
METAL = (
    "units metal\nlattice fcc 5.3\nregion box prism 0 3 0 3 0 3 1 0 0"
    + ATOMS
    + """
mass 1 39.9
mass 2 83.8
velocity all create 80 4711 loop geom
pair_style lj/cut 7
pair_coeff * * 0.0104 3.4
neigh_modify every 1 delay 0
timestep 0.01
"""
)

STATE = "temp ke pe press pxx pyy pzz pxy pxz pyz enthalpy ecouple econserve"
BOX = "xlo xhi ylo yhi zlo zhi xy xz yz"


def scenario(system, commands, columns="", after="", run="run 100"):
    return "\n".join(
        [
            system,
            textwrap.dedent(commands),
            f"thermo_style custom step {STATE} {columns}",
            "thermo_modify format float %.13g",
            after,
            run,
            "",
        ]
    )


def barostat(system, keywords, after="", style="npt"):
    return scenario(system, f"fix f all {style} {keywords}", f"{BOX} f_f f_f[*]", after)


def deform(system, keywords, before="", columns="", **options):
    commands = f"{before}\nfix move all nve\nfix f all deform {keywords}"
    return scenario(system, commands, f"{BOX} {columns}", **options)


T = "temp 1.5 1.2 0.3"
THERMOMETERS = """
compute a heavy temp
compute b light temp/com
compute c all temp/partial 1 0 0
region moving sphere 1.5 1.5 0 1.3
compute d all temp/region moving
compute e all temp/profile 1 1 0 xy 2 3
compute f light temp/profile 1 0 0 y 3 out bin
compute g heavy ke
compute h all pe pair
compute i all pressure c
compute j all pressure NULL virial
compute k all pressure a ke
compute_modify a extra/dof 1.5 dynamic/dof yes
fix move all nve
"""
READINGS = " ".join(f"c_{c} c_{c}[*]" for c in "abcdeijk") + " c_f[2][1] c_f[3][2] c_g c_h"

SCENARIOS = {
    "computes": scenario(TILTED, THERMOMETERS, READINGS),
    "computes in a plane": scenario(PLANE, THERMOMETERS, READINGS, "thermo_modify temp c"),
    "nvt": scenario(
        METAL,
        """
        fix f heavy nvt temp 80 120 0.5 tchain 4 tloop 3 drag 0.3
        fix g light nvt temp 60 60 0.3 tchain 1
        """,
        "f_f f_f[*] f_g[*] c_f_temp",
        run="run 50 start 0 stop 100\nrun 50 start 0 stop 100",
    ),
    "nvt with biases": scenario(
        CUBE,
        f"""
        compute a light temp/profile 1 1 1 x 2
        compute b all temp/partial 0 1 1
        fix f light nvt {T}
        fix g heavy nvt {T}
        fix_modify f temp a
        fix_modify g temp b
        """,
        "f_f f_g c_a c_b",
    ),
    "nvt in a region": scenario(
        CUBE + WRAP_ALWAYS,
        f"""
        region slab block 0.1 1.7 INF INF INF INF
        compute a all temp/region slab
        fix f all nvt {T}
        fix_modify f temp a
        """,
        "f_f c_a",
    ),
    "npt iso": barostat(TILTED, f"{T} iso 1 3 1 drag 0.2 ploop 2 fixedpoint 0 1 2 scalexz no"),
    "npt aniso": barostat(METAL, "temp 80 90 0.5 aniso 100 500 2 pchain 0 mtk no"),
    "npt tri": barostat(TILTED, f"{T} tri 1 2 1 pchain 2"),
    "npt stress": barostat(
        TILTED, f"{T} x 1 2 1 y 2 1 2 z 0 0 1 xy 0.3 0.5 1 xz 0 -0.2 2 yz 0.1 0.1 1 nreset 30"
    ),
    "npt coupled": barostat(CUBE + WRAP_ALWAYS, f"{T} x 1 2 1 z 1 2 1 couple xz dilate heavy"),
    "npt in a plane": barostat(PLANE, f"{T} iso 1 2 1"),
    "npt sheared in a plane": barostat(PLANE, f"{T} x 1 2 1 y 2 2 1 xy 0.2 0.2 1"),
    "npt with other computes": scenario(
        CUBE,
        f"""
        compute a light temp/partial 1 1 0
        compute p all pressure a
        fix f light npt {T} iso 1 1 1
        fix_modify f temp a
        fix g heavy nve
        """,
        f"{BOX} f_f c_f_press",
        "thermo_modify temp a press p",
    ),
    "nph": barostat(CUBE, "y 1 2 1", style="nph"),
    "nph with ptemp": barostat(METAL, "tri 100 100 2 ptemp 200", style="nph"),
    "rescaling": scenario(
        METAL,
        """
        variable t equal 60+step/5
        compute a heavy temp/com
        fix move all nve
        fix f heavy temp/rescale 7 v_t 0 2 0.6
        fix_modify f temp a
        fix g light temp/berendsen 90 120 0.2
        """,
        "f_g",
    ),
    "press/berendsen": scenario(
        CUBE + WRAP_ALWAYS + "pair_modify tail yes",
        "fix move all nve\nfix f heavy press/berendsen x 1 2 1 y 1 2 1 z 0 0 2 couple xy "
        "modulus 30 dilate partial",
        BOX + " etail",
    ),
    "nve/limit": scenario(CUBE, "fix f light nve/limit 0.008", "f_f"),
    "friction": scenario(
        METAL,
        """
        compute a all temp/partial 1 1 0
        fix move all nve
        fix f light langevin 0 0 2 1 tally yes
        fix g heavy langevin 0 0 2 1 tally yes scale 2 0.5 zero yes
        fix_modify g temp a
        """,
        "f_f f_g",
    ),
    "deform lengths": deform(CUBE, "1 x final -0.1 3.2 y delta 0.1 0.05 z scale 1.1"),
    "deform rates": deform(
        METAL + WRAP_ALWAYS, "3 x vel 0.1 y erate -0.03 z trate 0.05 xy trate 0.1 remap none"
    ),
    "deform tilts": deform(TILTED, "1 xy final 0.5 xz delta 0.3 yz vel -0.4 x wiggle 0.1 0.3"),
    "deform at constant volume": deform(
        TILTED,
        "1 x variable v_d v_r y volume z volume xy wiggle 0.2 0.4 units box",
        "variable d equal 0.5*time^2\nvariable r equal time",
        run="run 50 start 0 stop 100\nrun 50 start 0 stop 100",
    ),
    "deform in a plane": deform(PLANE, "2 x erate 0.2 y volume xy erate 1.2"),
    "shear flow": deform(
        TILTED + WRAP_ALWAYS,
        "1 xy erate 0.9 xz erate -0.6 y vel 0.2 remap v",
        "compute a all temp/deform",
        "c_a c_a[*]",
    ),
    "thermostatted shear flow": scenario(
        PLANE,
        f"""
        compute a all temp/deform
        fix f all nvt {T}
        fix_modify f temp a
        fix g all deform 1 xy erate 1 remap v
        """,
        BOX,
        "thermo_modify temp a",
        "run 60\nrun 40",
    ),
    "flips of yz": deform(TILTED, "1 yz erate 0.8"),
    "stretching under npt": scenario(
        CUBE,
        f"fix f all npt {T} y 0 0 1 z 0 0 1\nfix g all deform 1 x erate 0.1",
        BOX + " f_f",
    ),
}
