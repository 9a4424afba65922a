"""Jobs to interrupt, each as its files. `in.test` is the script."""

from harness import SOURCE

# A thin skin, so that lists are rebuilt every few steps.
MELT = """
lattice fcc 0.8442
region box block 0 5 0 4 0 4
create_box 2 box
create_atoms 1 box
set type 1 type/fraction 2 0.3 11
mass * 1
velocity all create 3.0 87287 loop geom
pair_style lj/cut 2.5
pair_coeff * * 1 1
neighbor 0.25 bin
"""
WATCHED = """
thermo 4
thermo_modify format float %.17g
dump atoms all custom 6 atoms.txt id x y z ix vx fx
dump_modify atoms format float %.17g
"""


def melt(text, **others):
    return {"in.test": MELT + WATCHED + text, **others}


NVT = melt(
    """
    fix heat all nvt temp 3 1 0.2
    compute moved all msd
    thermo_style custom step time temp pe press ecouple c_moved[4]
    thermo_modify format float %.17g
    dump packed all atom 10 atoms.gz
    dump binary all dcd 10 atoms.dcd
    run 36
    """,
    **{
        "job.yaml": """
        stages:
          - use: md
            script: in.test
            trajectory: 8
            each: [{use: msd, every: 3}]
        """
    },
)

LANGEVIN = melt("""
    neigh_modify every 5 check no
    fix move all nve
    fix bath all langevin 1 2 0.5 4711 tally yes zero yes
    thermo_style custom step temp pe f_bath
    thermo_modify format float %.17g
    run 30
""")

NPT = melt("""
    change_box all triclinic
    fix press all npt temp 2 2 0.2 tri 1 8 0.5
    run 20
    run 14 pre no
""")

PULLED = melt("""
    fix press all npt temp 2 2 0.2 y 1 1 0.5 z 1 1 0.5
    fix pull all deform 1 x erate 0.4
    run 30
""")

SURFACE = melt("""
    change_box all boundary p f s
    thermo_modify lost ignore
    fix move all nve
    run 40
""")

# Its atoms lie on the faces and move by rounding alone, so wrapping them twice would show.
COLD = melt("""
    velocity all set 0 0 0
    neigh_modify every 2 check no
    fix move all nve
    run 16
""")

WATER = {
    "in.test": (SOURCE / "inputs/in.water")
    .read_text()
    .replace("index 8", "index 4")
    .replace("inputs/water.mol", "water.mol")
    .replace("long 9.0", "long 5.0")
    .replace("nvt temp 300 300 50", "npt temp 300 300 50 iso 1 1 100")
    .replace("run             ${steps}", "neighbor 0.5 bin\n" + WATCHED + "run 30"),
    "water.mol": (SOURCE / "inputs/water.mol").read_text(),
}

# The coefficients come from a data file that the script then spoils.
CHAINS = {
    "in.test": """
    atom_style bond
    pair_style lj/cut 1.5
    bond_style harmonic
    read_data chains.data
    print spoilt append chains.data
    neighbor 0.1 bin
    neigh_modify exclude type 1 2
    fix move all nve
    """
    + WATCHED
    + "run 20",
    "chains.data": """pairs

    4 atoms\n2 bonds\n2 atom types\n1 bond types\n0 9 xlo xhi\n0 9 ylo yhi\n0 9 zlo zhi

    Masses\n\n1 1\n2 2

    Pair Coeffs\n\n1 1 1\n2 0.5 1.1

    Bond Coeffs\n\n1 30 2.2

    Atoms\n\n1 1 1 3 4 4\n2 1 2 5.9 4 4.1\n3 2 1 3.1 5 4\n4 2 2 5.7 5.1 4

    Bonds\n\n1 1 1 2\n2 1 3 4
    """,
}

STEERED = melt(
    """
    variable list index a b "c d"
    variable dice equal random(0,1,17)
    region low block INF INF INF INF INF 2
    group low dynamic all region low every 2
    compute warmth low temp
    fix move all nve
    fix hold low setforce NULL NULL 0
    thermo_style custom step temp pe c_warmth
    thermo_modify format float %.17g
    print "round temperature" file rounds.txt
    variable round loop 3
    label again
    print "variable aim equal $(temp*0.9:%.17g)" file aim.inc
    include aim.inc
    if "${round} == 2" then "print second" "include stretch.inc" "run 2" &
      elif "${round} == 3" "run 6 every 2 'print $(step)' 'fix hold low setforce 0 NULL NULL'" &
      else "include stretch.inc"
    uncompute warmth
    compute warmth low temp/com
    print "${round} ${list} ${dice} $(pe:%.17g)" append rounds.txt
    next list
    next round
    jump SELF again
    shell mkdir later
    shell cd later
    log second.log
    jump ../end.inc
    """,
    **{
        "stretch.inc": """
        fix cool all temp/rescale 1 ${aim} ${aim} 0 0.5
        fix note all print 2 "$(step) $(ke:%.17g)" append notes.txt screen no
        variable pass loop 2
        label pass
        pair_coeff 1 2 $(1+0.1*v_pass) 1
        run 3
        next pass
        jump SELF pass
        unfix cool
        unfix note
        """,
        "end.inc": """
        clear
        """
        + MELT
        + """
        fix move all nve
        run 4
        print "$(pe:%.17g)" append last.txt
        """,
    },
)

MINIMISED = melt("""
    displace_atoms all random 0.06 0.06 0.06 5
    fix relax all box/relax iso 0 vmax 0.01
    minimize 0 0 9 100
    unfix relax
    min_style fire
    minimize 0 0 9 100
    fix move all nve
    run 5
""")

RERUN = melt("""
    fix move all nve
    dump frames all custom 2 frames.txt id x y z
    run 10
    undump frames
    undump atoms
    thermo 2
    rerun frames.txt dump x y z
    print "$(pe:%.17g)"
""")

THREE_BODY = melt(
    """
    pair_style sw
    pair_coeff * * x.sw X X
    run 0
    """,
    **{"x.sw": "X X X 2 1 1.8 20 1 -0.3 7 0.6 4 0 0"},
)

NVE = melt("""
    fix move all nve
    run 30
""")

# It fails at step 27 while there is a file `mishap`, long after its checkpoint at step 20.
DOOMED = melt("""
    fix move all nve
    variable doomed equal step==27&&is_file(mishap)
    fix doom all halt 1 v_doomed == 1 error hard
    fix note all print 3 "$(step) $(ke:%.17g)" file notes.txt screen no
    dump packed all atom 2 atoms.gz
    restart 10 state
    restart 20 first.state second.state
    run 22
    print "$(step)" append between.txt
    run 18
""")
