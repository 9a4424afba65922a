"""Scripts with every fix, compute and solver that has state, stopped and restarted."""

import json

import numpy as np
from harness import SOURCE, main
from resuming import Case

MELT = """
units lj
boundary p p {z}
lattice fcc 0.8442
region box prism 0 4 0 4 0 5 0 0 0
create_box 1 box
region inner block INF INF INF INF 0.4 4.6
create_atoms 1 {filled}
mass 1 1
velocity all create 1.5 87287
pair_style lj/cut 2.5
pair_coeff 1 1 1 1
region low block INF INF INF INF INF 1.2
region high block INF INF INF INF 3.3 INF
group low region low
group high region high
group middle subtract all low high
"""
PERIODIC, SLAB = MELT.format(z="p", filled="box"), MELT.format(z="f", filled="region inner")


def runs(columns):
    """Two runs, with every step's numbers in the output and the atoms in a dump."""
    return f"""
thermo_style custom step temp pe press vol xy ecouple {columns}
thermo 1
dump all all custom 10 dump.txt id x y z vx vy vz ix iy iz
dump_modify all sort id format float %.17g
run 20
run 20
"""


AVERAGES = f"""{PERIODIC}
fix move all npt temp 1.5 1.2 0.5 x 1 2 2 y 1 1 2 z 2 1 2 xy 0 0.2 2 nreset 9
group moving dynamic all region low every 7
compute moving moving temp
compute msd all msd com yes average yes
compute vacf all vacf
compute gone all displace/atom
compute far all reduce max c_gone[4]
compute rdf all rdf 8
compute layers all chunk/atom bin/1d z lower 0.2 ids nfreq units reduced
compute first all chunk/atom bin/2d x center 0.3 y lower 0.5 ids once units reduced
variable t equal temp
variable p equal press
variable later equal stagger(10,3)
fix running all ave/time 2 3 10 v_t c_msd[4] c_vacf[4] ave running file running.txt
fix window all ave/time 3 2 6 c_rdf[*] mode vector ave window 2 file window.txt
fix latest all ave/time 1 5 5 v_p c_moving off 2 ave running overwrite file latest.txt
fix both all ave/correlate 2 4 8 v_t v_p type full file both.txt
fix long all ave/correlate 1 12 6 v_p ave running overwrite file long.txt
fix speeds all ave/histo 2 3 8 -3 3 6 vx mode vector ave window 2 file speeds.txt
fix heats all ave/histo 1 4 4 0 2 5 v_t ave running file heats.txt
fix layers all ave/chunk 2 4 10 layers vx density/number file layers.txt
fix first all ave/chunk 3 2 9 first temp ave running norm sample file first.txt
fix atoms all ave/atom 2 5 10 vx c_gone[1]
fix list all vector 3 v_t nmax 4
variable area equal trap(f_list)
fix note all print v_later "$(step) $(temp:%.17g)" file note.txt screen no
fix sum all print 6 "$(step) ${{area}}" file sum.txt screen no
variable step equal step
fix end all halt 1 v_step == 37 error continue
{runs("f_move f_move[*] c_far c_moving")}
print "$(f_list[2]:%.17g)" file after.txt
"""

FORCES = f"""{SLAB}
fix guide low move wiggle 0.1 NULL 0 0.7
fix limit middle nve/limit 0.01
fix plain high nve
fix bath middle langevin 1.5 1 0.5 48279 tally yes zero yes
fix scale high temp/rescale 3 1.5 1 0.01 0.5
fix slowly high temp/berendsen 1.5 1 0.5
fix tether high spring tether 5 3 3 NULL 0
fix home high spring/self 2
fix push middle addforce 0.1 0 0 every 4
fix mean high aveforce NULL 0.1 NULL
fix tip all indent 5 sphere 2 2 5 0.8
fix walls all wall/harmonic zlo EDGE 20 1 1 zhi EDGE 20 1 1
fix warm middle heat 6 2.0
fix heat all thermal/conductivity 4 z 4
fix shear all viscosity 5 x z 4
fix stay middle recenter INIT INIT NULL
fix pace all dt/reset 6 0.001 0.02 0.02 units box
fix_modify push energy yes virial yes
{runs("time dt f_limit f_bath f_scale f_slowly f_tether f_home f_push[1] f_mean[2] f_tip f_walls "
      "f_warm f_heat f_shear f_stay f_pace")}
"""

# The tilt flips at step 14.
SHEAR = f"""{PERIODIC}
change_box all xy final 1.8 remap
fix move all nvt/sllod temp 1.5 1.5 0.5 tchain 2
fix shear all deform 1 xy erate 0.75 x wiggle 0.05 0.3 z trate 0.1 y volume remap v
compute profile all temp/profile 1 0 0 y 3
compute region all temp/region low
{runs("f_move c_move_temp c_profile c_region")}
"""

BAROSTATS = f"""{PERIODIC}
fix relax all box/relax x 1 y 2 vmax 0.001
minimize 0 0 3 30
fix move all nph z 1 2 1 drag 0.2
{runs("f_move f_relax")}
unfix move
unfix relax
fix move all nve
fix squeeze all press/berendsen aniso 1 2 5
thermo_style custom step temp press vol
run 20
"""

WATER = f"""
units real
atom_style full
boundary p p {{z}}
lattice sc 3.107
region box block 0 4 0 4 -1 4
region inner block 0 3.9 0 3.9 0 3.1
create_box 2 box bond/types 1 angle/types 1 &
  extra/bond/per/atom 2 extra/angle/per/atom 1 extra/special/per/atom 2
molecule water "{SOURCE / "inputs/water.mol"}"
create_atoms 0 region inner mol water 2718
mass 1 15.9994
mass 2 1.008
pair_style lj/cut/coul/long 5.0
pair_coeff 1 1 0.1553 3.166
pair_coeff * 2 0.0 1.0
bond_style harmonic
bond_coeff 1 1000 1.0
angle_style harmonic
angle_coeff 1 100 109.47
velocity all create 300 2718
neighbor 0.5 bin
{{methods}}
compute stress all stress/atom NULL
compute sum all reduce sum c_stress[1]
compute molecules all chunk/atom molecule
compute msd all msd/chunk molecules
{runs("elong f_move c_sum c_msd[2][4]")}
"""

# The box shrinks so fast that a new run would choose another mesh. The group of the constraints
# is emptied once they are defined.
SHAKE = WATER.format(
    z="p",
    methods="""
kspace_style pppm 1e-4
group held type 1 2
fix rigid held shake 1e-8 50 0 b 1 a 1
group held clear
fix move all npt temp 300 300 50 iso 30000 30000 100
""",
)
RATTLE = WATER.format(
    z="f",
    methods="""
kspace_style ewald 1e-4
kspace_modify slab 3
fix move all nvt temp 300 300 50
fix rigid all rattle 1e-8 50 0 b 1 a 1
""",
)


class Scripts(Case):
    def job(self, script):
        self.write("in.test", script)
        children = [
            {"use": "msd", "every": 4},
            {"use": "histogram", "buffer": "md/velocity", "every": 6, "range": [-3, 3]},
        ]
        stages = [{"use": "md", "script": "in.test", "each": children}]
        return [self.write("job.yaml", json.dumps({"stages": stages}))]

    def assert_continues(self, script, stops, ranks=1):
        words = self.job(script)
        whole = self.run_whole(words, ranks, has_stdout=False)
        parts = self.run_parts(words, stops, [ranks] * (len(stops) + 1), has_stdout=False)
        self.assert_same(parts, whole)

    def assert_moves(self, script, stops):
        words = [*self.job(script), "--precision", "double"]
        whole = self.run_whole(words, has_stdout=False)
        parts = self.run_parts(words, stops, [1, 3, 2], has_stdout=False)
        for found in (whole, parts):  # a rank's atoms are in an order of its own
            for name in [name for name in found if name.endswith("/id")]:
                order = found[name].argsort(axis=1)
                for rows in (name, name.removesuffix("id") + "values"):
                    found[rows] = np.array([frame[k] for frame, k in zip(found[rows], order)])
        self.assert_same(parts, whole, 1e-7)


class Quick(Scripts):
    def test_a_barostat_and_averages(self):
        self.assert_continues(AVERAGES, [17, 10])


class Long(Scripts):
    def check(self, script):
        self.assert_continues(script, [1, 5, 7, 1, 9, 8])
        self.assert_continues(script, [13, 12], ranks=2)
        self.assert_moves(script, [9, 16])

    def test_averages(self):
        self.check(AVERAGES)

    def test_forces(self):
        self.check(FORCES)

    def test_shear(self):
        self.check(SHEAR)

    def test_barostats(self):
        self.check(BAROSTATS)
        self.assert_continues(BAROSTATS, [50])

    def test_shake_and_pppm(self):
        self.check(SHAKE)

    def test_rattle_and_ewald(self):
        self.check(RATTLE)

    def test_checkpoints_change_nothing(self):
        for script in (AVERAGES, FORCES):
            words = self.job(script)
            often = self.run_whole([*words, "--checkpoint-every", "0s"], 2, has_stdout=False)
            self.assert_same(often, self.run_whole(words, 2, has_stdout=False))


if __name__ == "__main__":
    main()
