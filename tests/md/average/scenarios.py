"""Scripts whose files must be those of LAMMPS."""


def melt(region="block 0 3 0 3 0 3", lattice="fcc 0.8442"):
    """Two types that lie on no bin's edge, whatever the number of ranks."""
    return f"""
lattice {lattice}
region box {region}
create_box 2 box
create_atoms 1 box
region left block INF 1.2 INF INF INF INF
set region left type 2
group left region left
mass 1 1
mass 2 1.7
velocity all create 3.0 87287 loop geom
displace_atoms all move 0.031 0.017 0
pair_style lj/cut 2.5
pair_coeff * * 1 1
fix move all nve
compute ke all ke/atom
variable s equal step
"""


SCENARIOS = {
    "time": melt()
    + """
compute rdf all rdf 2
compute msd all msd
variable q equal step^2+1
variable soon equal logfreq(1,3,10)
variable grows vector f_steps^2
fix a all ave/time 2 2 6 v_s c_msd[3*] file plain.out
fix b all ave/time 6 1 6 c_rdf[*] mode vector file vectors.out ave window 2 off 3
fix c all ave/time 1 3 6 c_thermo_pe c_thermo_temp ave running off 2 start 10 &
    format ",%12.8f" title1 "a title" append running.out
fix d all ave/time 6 1 12 f_a[1] ave running overwrite file latest.out title2 "second"
fix e all ave/correlate 2 3 12 v_s v_q type full file full.out prefactor 0.5
fix f all ave/correlate 2 3 12 v_s v_q type auto/lower file lower.out ave running start 9
fix g all ave/correlate 2 2 6 v_s v_q c_msd[1] type lower file below.out overwrite ave running
fix h all ave/correlate 3 2 24 v_s v_q c_msd[1] type upper file above.out title3 "third"
fix steps all vector 6 v_s nmax 3
fix pairs all vector 3 v_s v_q
fix i all ave/time 12 1 12 v_grows mode vector file grows.out
fix j all print v_soon "$s $(temp:%.8f)" file soon.out screen no title "# soon"
fix k all print 12 "$s $(f_c[1]:%.8g) $(f_d) $(f_b[2][2]:%.8g) $(trap(f_e[4]):%.8g) &
$(f_pairs[1][2]) $(sum(f_pairs[2]))" file results.out
run 11
run 1
run 0
run 12
""",
    "atoms": melt()
    + """
variable x atom x
compute sum all reduce sum vx vy vz
fix a left ave/atom 2 3 10 vx c_ke v_x
fix b all ave/atom 10 1 20 f_a[2]
compute means all reduce sumsq f_a[*] f_b
fix c all ave/time 20 1 20 c_means[*] file means.out
fix d all ave/histo 5 2 20 0 4 2 c_ke file extra.out mode vector beyond extra ave running
fix e left ave/histo 5 1 10 -1 1 2 vx vy file window.out mode vector ave window 2
fix f all ave/histo 1 10 20 12 18 3 v_s file steps.out beyond end
fix g all ave/histo 20 1 20 0 5 2 c_thermo_press file global.out mode vector kind global start 5
run 13
run 7
""",
    "chunks": melt("block -1 2 0 3 0 3")
    + """
variable fast atom 1+2*abs(vx)
compute flow all temp/profile 1 0 0 y 2
compute layers all chunk/atom bin/1d x 0.2 1.5
compute pencils all chunk/atom bin/2d z lower 0.5 y center 0.7 units reduced
compute bricks left chunk/atom bin/3d x upper 3 y 1 9 z center 4 bound z 1 upper units box
compute slab all chunk/atom bin/1d y lower 1 bound y 1.1 2.2 discard no region left ids nfreq
compute types all chunk/atom type limit 3 exact
compute speeds all chunk/atom v_fast limit 3 max discard no
compute first all chunk/atom bin/1d y lower 0.5 units reduced ids once
compute ball all chunk/atom bin/sphere 0 0.5 1 0.3 1.4 2 discard yes pbc yes
compute pipe all chunk/atom bin/cylinder y lower 2 0 1 0 1 2
fix a all ave/chunk 2 3 20 layers vx fy density/number density/mass mass temp c_ke file all.out
fix b left ave/chunk 2 3 20 pencils vx density/mass temp norm sample cdof -1 file sample.out
fix c all ave/chunk 2 3 20 bricks v_fast density/number temp norm none file none.out
fix d all ave/chunk 5 4 20 slab vy file slab.out format " %.9f" title1 one title2 two title3 three
fix e all ave/chunk 5 1 10 types temp density/mass bias flow adof 2 ave running file types.out
fix f all ave/chunk 5 2 10 speeds c_ke ave window 2 file speeds.out
fix g all ave/chunk 20 1 20 first c_layers file first.out
fix h all ave/chunk 2 3 20 ball density/number file ball.out
fix i all ave/chunk 2 3 20 pipe density/number file pipe.out
fix j all print 20 "$(c_layers) $(f_a[2][3]:%.8g) $(f_a[9][3])" file results.out
run 17
run 3
""",
    "sheared sheet": "dimension 2\n"
    + melt("prism 0 8 0 8 -0.5 0.5 1 0 0", "sq 0.85")
    + """
fix flat all enforce2d
fix stretch all deform 1 x erate 0.5 xy erate 0.3
compute pencils all chunk/atom bin/2d x lower 0.5 y lower 0.5 units reduced
compute types all chunk/atom type
fix a all ave/chunk 5 2 20 pencils density/number temp file pencils.out
fix b all ave/chunk 5 2 20 types density/mass norm sample file types.out
run 20
""",
    "growing box": melt()
    + """
fix stretch all deform 1 x erate 2 y erate 0.5
compute free all chunk/atom bin/1d x lower 1.6
compute held all chunk/atom bin/1d x lower 1.6
fix a all ave/chunk 5 2 10 free density/number file free.out
fix b all ave/chunk 5 2 10 held density/number ave running overwrite file held.out
run 30
""",
    "molecules": "atom_style bond\n"
    + melt("prism 0 3 0 3 0 3 1 0 0")
    + """
variable molecule atom 2*floor(id/30)+1
set group all mol v_molecule
set atom 5*9 mol 0 image 1 -1 2
set atom 40*44 image 0 2 -1
compute all all chunk/atom molecule
compute some all chunk/atom molecule limit 4 max region left
compute com all com/chunk all
compute vcm left vcm/chunk all
compute radius all gyration/chunk all
compute tensor all gyration/chunk some tensor
compute msd all msd/chunk all
fix a all ave/time 10 1 10 c_com[*] c_vcm[*] c_radius c_msd[*] mode vector file all.out
fix b all ave/time 10 1 10 c_tensor[*] mode vector file some.out
fix c all ave/chunk 5 2 10 all temp file warmth.out
run 10
run 10
""",
    "rerun": melt()
    + """
dump frames all custom 5 frames.dump id x y z
dump_modify frames format float %.12g
run 20
undump frames
reset_timestep 0
fix a all ave/time 5 2 10 c_thermo_pe file energy.out
fix b all print 10 "$s" file steps.out
fix c all ave/correlate 5 2 20 v_s file products.out
rerun frames.dump dump x y z
""",
}


def files_in(folder):
    return {path.name: path.read_text() for path in sorted(folder.glob("*.out"))}


def ask(lammps):
    answers = {}
    for name, script in SCENARIOS.items():
        lammps.run(script)
        answers[name] = files_in(lammps.folder)
        for path in lammps.folder.iterdir():
            path.unlink()
    return answers
