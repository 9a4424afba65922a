"""Small scripts that yoke and LAMMPS both run."""

ATOMS = """
create_box 2 box
create_atoms 1 region filled
region left block INF 1.2 INF INF INF INF
set region left type 2
group heavy type 2
group light type 1
region ball sphere 1.6 1.4 0.1 1.3
mass 1 1
mass 2 2.5
velocity all create 2.5 4711 loop geom mom no
pair_style lj/cut 2.2
pair_coeff * * 1 1
neigh_modify every 1 delay 0
variable swell equal 1+step/100
variable wave atom 0.3*sin(x)+0.1*y
fix move all nve
"""
FILLED = "region filled block -99 99 -99 99 -99 99"
# Its atoms start in several images of the box.
TILTED = f"""lattice fcc 0.85
region box prism 0 3 0 3 -1 2 1 -1 1
{FILLED}{ATOMS}
set region ball image 1 -1 1
"""
PLANE = f"dimension 2\nlattice sq 0.8\nregion box prism 0 9 0 8 -0.5 0.5 1 0 0\n{FILLED}{ATOMS}"
DROP = f"""boundary f f f
lattice fcc 0.85
region box block -0.6 3.1 -0.7 3.2 -0.65 2.15
region filled block -0.1 2.6 -0.1 2.6 -0.1 1.6{ATOMS}"""
# The three spacings of its lattice differ.
STRIP = f"""dimension 2
boundary p f p
lattice hex 0.8
region box block 0 9 -0.6 5.1 -0.25 0.25
region filled block -99 99 -0.1 4.6 -99 99{ATOMS}"""

COUNTED = "\nfix_modify f energy yes"
VIRIAL = COUNTED + " virial yes"
FORCE = "f_f[1] f_f[2] f_f[3]"
BOTH = "f_f " + FORCE


def scenario(system, commands, columns="", runs="run 30"):
    return f"""{system}
{commands}
variable centre equal xcm(heavy,x)+2*xcm(heavy,y)+3*xcm(heavy,z)
thermo_style custom step ke pe pxx pyy pzz pxy pxz pyz fnorm v_centre {columns}
thermo_modify format float %.15g
{runs}
"""


SCENARIOS = {
    "enforce2d": scenario(PLANE, "fix g all addforce 0 0 1\nfix f all enforce2d", "f_g[3]"),
    "setforce": scenario(TILTED, "fix f heavy setforce 0.5 NULL 0", FORCE),
    "setforce variables": scenario(
        TILTED, "fix f all setforce v_wave v_swell NULL region ball", FORCE
    ),
    "addforce": scenario(TILTED, "fix f heavy addforce 0.5 -1 2" + VIRIAL, BOTH),
    "addforce every": scenario(TILTED, "fix f all addforce 1 v_swell 0 every 4 region ball", BOTH),
    "addforce field": scenario(TILTED, "fix f light addforce v_wave 1 v_swell" + VIRIAL, BOTH),
    "addforce energy": scenario(
        TILTED, "fix f light addforce 0 v_wave 0 energy v_wave" + COUNTED, BOTH
    ),
    "aveforce": scenario(TILTED, "fix f heavy aveforce 0 NULL v_swell", FORCE),
    "aveforce region": scenario(TILTED, "fix f light aveforce 1 -1 NULL region ball", FORCE),
    "viscous": scenario(TILTED, "fix f all viscous 0.7 scale 2 3"),
    "noforce": scenario(TILTED, "fix move light nve\nfix f heavy nve/noforce", runs="run 10"),
    "gravity": scenario(
        TILTED,
        "fix f all gravity v_swell vector 1 -2 2\nfix g heavy gravity 2 chute 20\n"
        "fix h light gravity 3 spherical 40 v_swell" + COUNTED,
        "f_f f_g f_h",
    ),
    "gravity in a plane": scenario(
        PLANE,
        "fix f all gravity 1 vector 1 -2 2\nfix g heavy gravity 2 chute 20\n"
        "fix h light gravity 3 spherical 40 70",
        "f_f f_g f_h",
    ),
    "momentum": scenario(TILTED, "fix f heavy momentum 4 linear 1 0 1"),
    "momentum rescale": scenario(TILTED, "fix f light momentum 3 linear 0 1 1 angular rescale"),
    "momentum in a plane": scenario(PLANE, "fix f light momentum 1 angular"),
    "reflect": scenario(
        DROP,
        "variable lid equal 1.52-step/1000\n"
        "fix f all wall/reflect xlo -0.02 yhi 2.52 zhi v_lid zlo EDGE",
    ),
    "lj93": scenario(
        DROP,
        "fix f all wall/lj93 zhi EDGE 1 1 2.5 xlo -0.5 v_swell 0.9 2 zlo EDGE 2 v_swell 3" + VIRIAL,
        BOTH,
    ),
    "lj126": scenario(
        STRIP,
        "variable floor equal -0.55+step/500\n"
        "fix f all wall/lj126 ylo v_floor 1 1 2.5 yhi 5.05 0.5 0.9 1.2" + VIRIAL,
        "f_f f_f[1] f_f[2]",
    ),
    "harmonic": scenario(
        STRIP,
        "fix f heavy wall/harmonic xhi 30 0.01 0 29 ylo -0.5 5 1 2 units box pbc yes" + VIRIAL,
        "f_f f_f[1] f_f[2]",
    ),
    "indent sphere": scenario(
        TILTED, "fix f all indent 10 sphere 7.1 v_swell 1.9 0.9" + COUNTED, BOTH
    ),
    "indent inside": scenario(
        DROP, "fix f light indent 3 sphere 2 2 1 v_swell side in units box", BOTH
    ),
    "indent cylinder": scenario(
        TILTED.replace("1 -1 1\n", "0 0 0\n", 1),
        "fix f all indent 10 cylinder y 0.1 0.2 0.9\nfix g all indent 1 cylinder z 1 2 1 side in\n"
        "fix h all indent 5 cylinder x 2.9 1.9 v_swell",
        BOTH + " f_g f_g[1] f_h f_h[1] f_h[3]",
    ),
    "indent in a plane": scenario(
        STRIP,
        "fix f all indent 10 sphere 0.2 4.1 0 1.5\nfix g all indent 5 plane y 0.6 lo\n"
        "fix h all indent 0.1 plane x v_swell hi side in",
        BOTH + " f_g f_g[2] f_h f_h[1]",
    ),
    "tether": scenario(
        TILTED, "fix f heavy spring tether 20 1 NULL 3 0.5" + COUNTED, BOTH + " f_f[4]"
    ),
    "couple": scenario(TILTED, "fix f heavy spring couple light 20 1 -1 NULL 6", BOTH + " f_f[4]"),
    "spring/self": scenario(
        TILTED,
        "fix f heavy spring/self 8\nvariable k atom type+step/10\nfix g all spring/self v_k xz\n"
        "fix h light spring/self v_swell y" + COUNTED,
        "f_f f_g f_h",
    ),
    "recenter": scenario(
        TILTED, "fix f heavy recenter INIT NULL INIT shift all", BOTH, "run 9\nrun 21"
    ),
    "recenter lattice": scenario(STRIP, "fix f all recenter 6 2.3 NULL", BOTH),
    "recenter fraction": scenario(TILTED, "fix f all recenter 0.4 0.6 INIT units fraction", BOTH),
    "dt/reset": scenario(
        TILTED,
        "fix f all dt/reset 2 1e-4 0.02 0.01 emax 0.5\nfix g heavy heat 3 -2 region ball",
        "time dt f_f f_g",
    ),
    "halt": scenario(
        STRIP,
        "fix f all halt 5 v_swell > 1.07 error continue\nfix g light heat 1 v_swell\nthermo 5",
        runs="run 100\nfix f all halt 1 v_swell >= 1.15\nrun 100\nrun 100",
    ),
    "exchanges": scenario(
        DROP,
        """fix f all thermal/conductivity 3 x 4 swap 2
        fix g light viscosity 5 x y 4
        fix h all viscosity 2 y z 4 swap 3 vtarget 1.5""",
        "f_f f_g f_h",
    ),
    "move": scenario(
        STRIP,
        """unfix move
        group a id 1:9
        group b id 37:45
        group c id 60:62
        group d id 82:90
        variable shift equal step/1000
        fix a a move linear 0.5 NULL 0
        fix b b move wiggle NULL 0.1 0 0.4 units box
        fix c c move transrot 0.1 0 0 4 3 0 0 0 1 20
        fix d d move variable v_shift NULL NULL NULL v_wave NULL""",
        runs="run 10\nrun 20",
    ),
    "dynamic groups": scenario(
        TILTED,
        """variable forwards atom vx>0
        fix f all addforce 0 0.5 0
        group inside dynamic all region ball
        group ahead dynamic light var forwards every 4
        fix f ahead addforce 0 0.5 0
        compute t inside temp""",
        "c_t f_f[2]",
        "run 20\ngroup ahead static\nrun 10",
    ),
    "sllod": scenario(
        TILTED,
        """unfix move
        neigh_modify check no
        fix f all nvt/sllod temp 1 1 0.5
        fix g all deform 1 xy erate 0.3 y erate 0.1 remap v""",
        "c_f_temp f_f",
    ),
    "minimisation": scenario(
        STRIP,
        """displace_atoms all move v_wave 0 0 units box
        fix a all enforce2d
        fix b heavy setforce NULL 0 0
        fix c light addforce 0.1 0.2 0
        fix d all wall/lj93 yhi EDGE 1 1 2.5
        fix e all indent 2 sphere 4 2.1 0 1
        fix f heavy spring tether 5 1 NULL NULL 0
        fix g light spring/self 0.5
        fix idle all gravity 9 chute 0
        """
        + "".join(f"fix_modify {fix} energy yes\n" for fix in "cdefg"),
        "f_b[2] f_c f_d f_e f_f f_g",
        "minimize 0 0 6 100",
    ),
    "damped minimisation": scenario(
        TILTED,
        "fix f heavy aveforce 1 NULL 0\nfix g all viscous 2\n"
        "fix h light addforce v_wave 0 0 energy v_wave",
        FORCE,
        "min_style fire\nminimize 0 0 20 100",
    ),
}
