"""Formulas, regions, thermo columns and dump columns, against LAMMPS' answers."""

import math
import struct

import h5py
import harness
import numpy as np
import oracle


TILTED = """
atom_modify map yes
lattice fcc 0.8442
region box prism 0 3 0 3 0 3 0.5 0.25 -0.5
create_box 2 box
create_atoms 1 box
mass 1 1
mass 2 2.5
region ball sphere 1.5 1.5 1.5 1
set region ball type 2
group two type 2
velocity all create 3.0 87287 loop geom
pair_style lj/cut 2.5
pair_coeff * * 1 1
"""

MEASURES = """
count(all,ball) count(all,cone) count(all,egg) count(all,half) count(all,slab) count(all,rod)
count(all,skew) count(all,rest) count(all,cut) xcm(two,x) vcm(two,y,slab) fcm(all,z,skew)
mass(all,rod) ke(two) bound(two,ymax) bound(all,xmin,ball) gyration(two) angmom(two,x)
torque(two,y) omega(two,z) inertia(two,xz) inertia(two,yz) inertia(all,yy,ball)
""".split()

# Lattice sites lie on the surfaces of most of these regions.
EVERYTHING = (
    TILTED
    + """
region cone cone y 1 1 0.3 1.4 0 2
region egg ellipsoid 2 2 1 1.6 0.55 1.1 side out
region half plane 1 1 1 1 2 -1
region slab block 0.5 2 INF 2 EDGE 1.5
region rod cylinder z 2 1 1 INF INF
region skew prism 0 2 0 2 0 2 0.5 0 0.5
region rest union 3 ball cone rod side out
region cut intersect 3 rest egg half
fix move all nvt temp 2 2 0.5
compute t two temp
compute kinetic two ke

variable list vector [1,3.5,7,-2]
variable mixed vector v_list*2+sort(v_list)/3-sum(v_list)*rsort(v_list)
variable tensor vector c_t/vol
variable i equal 2
variable k atom mass*(vx^2+vy^2+vz^2)/2
variable m atom v_k*gmask(two)+rmask(cut)*x+grmask(two,slab)*id%7+ternary(type==1,fx,-fy)/vol&
+vdisplace(z,2)+swiggle(0,1,3)+round(y)+(x>1|^y>1)+v_list[v_i]*ramp(1,2)
variable r equal random(0,1,123)
variable n equal normal(1,2,77)
print "=> $r $r $n $n $n $r"
print "=> $(slope(v_list)) $(trap(v_list)) $(ave(v_list)) $(min(v_mixed)) $(max(v_mixed))"
variable lone vector [3.5]
print "=> $(slope(v_lone)) $(trap(v_lone)) $(ave(v_lone)) $(min(v_lone)) $(max(v_lone))"
print "=> $(is_defined(fix,move)) $(is_defined(region,no)) $(is_active(pair_style,lj/cut))"
print "=> $(extract_setting(ntypes)) $(is_file(in.test)) $(is_available(fix,nve))"

variable atom equal x[5]+vy[7]+fz[100]+mass[55]+id[3]+type[55]+v_m[66]
variable of_t equal c_t+c_t[v_i]+sum(c_t)+f_move+f_move[2]
"""
    + "".join(f"variable g{k} equal {formula}\n" for k, formula in enumerate(MEASURES))
    + f"""
thermo_style custom step c_t c_t[*] c_kinetic f_move f_move[2*3] v_atom v_of_t v_mixed[*5] &
v_tensor[4] {" ".join(f"v_g{k}" for k in range(len(MEASURES)))}
thermo_modify format float %.12g
thermo 20
dump 1 all custom 20 dump.test id v_m v_k
dump_modify 1 sort -3 thresh v_k > 1 region egg format float %.12g
run 40
thermo_modify norm no
undump 1
run 0

compute s all stress/atom NULL
compute e two ke/atom
compute g all rdf 5 1 1 1 2
compute q all property/atom id type mass xu ys iz vy
compute r all reduce sum c_s[2*3] v_m fx
variable p atom (c_s[1]+c_s[v_i]+c_s[3])*c_e
variable peak vector c_g[2]*c_g[5]
variable picked equal C_s[7][4]+C_e[55]+sum(c_g[3])+trap(v_peak)+v_peak[4]+c_g[3][2]
thermo_style custom step c_g[3][2] c_r[*] v_picked
thermo_modify format float %.12g
dump 1 two custom 10 dump.stress id c_s[*] c_e c_q[*] v_p
dump_modify 1 sort id thresh c_s[1] < 0 format float %.12g
run 10
undump 1

variable fine equal logfreq3(2,9,60)
variable even equal logfreq2(3,7,3)
variable twice equal stride2(4,70,10,25,32,3)
thermo_style custom step v_fine v_even v_twice
thermo 1
reset_timestep 0
run 55

clear
dimension 2
lattice hex 0.8
region box block 0 5 0 3 -0.1 0.1
create_box 1 box
create_atoms 1 box
mass 1 1
velocity all create 1.0 87287 loop geom
pair_style lj/cut 2.5
pair_coeff * * 1 1
region disc sphere 2 1.5 0 1.3
fix move all npt temp 1 1 0.5 iso 3 3 1
variable flat equal omega(all,z,disc)+count(all,disc)
dump 1 all custom 20 dump.flat id xsu z zs yu
dump_modify 1 sort id format float %.12g
thermo_modify format float %.12g
thermo 20
run 40
print "=> $(v_flat) $(vol) $(ramp(3,4)) $(vdisplace(1,2))"
"""
)


def fingerprint(path):
    """A dump's words, and a sum of its numbers in which each has a weight of its own."""
    words, total = [], 0
    for place, word in enumerate(path.read_text().split()):
        try:
            total += math.sin(place) * float(word)
        except ValueError:
            words.append(word)
    return [" ".join(dict.fromkeys(words)), total]


def observe(folder, screen):
    found = {name: fingerprint(folder / name) for name in ("dump.test", "dump.stress", "dump.flat")}
    lines = [line.split()[1:] for line in screen.splitlines() if line.startswith("=> ")]
    found["printed"] = ["", *(float(word) for line in lines for word in line)]
    for number, table in enumerate(harness.thermo_tables(screen)):
        values = (value for row in table for value in row.values())
        found[f"table {number}"] = [" ".join(table[0]), *values]
    return found


def ask(lammps):
    return observe(lammps.folder, lammps.run(EVERYTHING))


def dump_frames(path):
    frames = path.read_text().split("ITEM: TIMESTEP\n")[1:]
    return np.array([np.loadtxt(frame.splitlines()[8:]) for frame in frames])


def fortran_records(path):
    data, at = path.read_bytes(), 0
    while at < len(data):
        (length,) = struct.unpack_from("i", data, at)
        assert data[at : at + 4] == data[at + 4 + length : at + 8 + length]
        yield data[at + 4 : at + 4 + length]
        at += length + 8


class Values(harness.Case):
    def script(self, text, *flags, **options):
        self.write("in.test", text)
        flags = "--precision", "double", "in.test", "-o", "out.h5", "--force", *flags
        return self.run_input(*flags, **options)

    def test_the_answers_are_those_of_lammps(self):
        answers = oracle.answers(__file__)
        for ranks in (1, 3) if harness.DEVICE == "cpu" else (1,):
            found = observe(self.folder, self.script(EVERYTHING, ranks=ranks).stdout)
            self.assertEqual(list(found), list(answers))
            for name, (words, *numbers) in answers.items():
                with self.subTest(name, ranks=ranks):
                    self.assertEqual(found[name][0], words)
                    np.testing.assert_allclose(found[name][1:], numbers, rtol=1e-8, atol=1e-8)
        with h5py.File(self.folder / "out.h5") as file:
            thermo = file["md/thermo"]
            self.assertEqual(thermo["c_t"].attrs["units"], "epsilon kB-1")
            self.assertEqual(thermo["c_t[1]"].attrs["units"], "epsilon")
            self.assertAlmostEqual(thermo["c_t[1]"][0], answers["table 0"][3])

    def test_random_numbers_depend_on_atom_and_step_alone(self):
        def draws(every, ranks):
            self.script(
                TILTED
                + f"""
                variable a atom random(2,4,5)-random(2,4,5)
                variable b atom normal(1,2,5)
                variable c equal random(0,1,5)
                variable d atom v_c
                dump 1 all custom {every} dump.test v_a v_b v_d
                run 20
                """,
                ranks=ranks,
            )
            return dump_frames(self.folder / "dump.test")

        often = draws(1, 1)
        np.testing.assert_array_equal(often[::10], draws(10, 2))
        a, b, d = often.reshape(-1, 3).T
        np.testing.assert_allclose([a.mean(), a.var()], [0, 2 / 3], atol=0.07)
        np.testing.assert_allclose([b.mean(), b.std()], [1, 2], atol=0.15)
        self.assertLess(abs(np.corrcoef(a, b)[0, 1]), 0.08)
        self.assertEqual(len(set(d)), 21)

    def test_dcd_and_h5md_follow_a_changing_box(self):
        self.script(
            TILTED
            + """
            fix move all npt temp 2 2 0.5 tri 1 1 2
            variable odd equal step==10
            dump 1 all dcd 5 test.dcd
            dump_modify 1 unwrap yes skip v_odd
            run 20
            """,
            "--set",
            "trajectory=5",
            ranks=2,
        )
        with h5py.File(self.folder / "out.h5") as file:
            frames = file["particles/trajectory"]
            edges, position, image = (
                frames[f"{name}/value"][[0, 1, 3, 4]] for name in ("box/edges", "position", "image")
            )
        self.assertGreater(abs(edges[-1] - edges[0]).max(), 1e-3)
        header, _, atoms, *records = fortran_records(self.folder / "test.dcd")
        self.assertEqual(struct.unpack_from("4s4i", header), (b"CORD", 4, 0, 5, 20))
        self.assertEqual(struct.unpack("i", atoms), (108,))
        self.assertEqual(len(records), 16)
        for k, cell in enumerate(edges):
            a, b, c = np.linalg.norm(cell, axis=1)
            cosines = cell @ cell.T / np.outer([a, b, c], [a, b, c])
            expected = [a, cosines[0, 1], b, cosines[0, 2], cosines[1, 2], c]
            np.testing.assert_allclose(np.frombuffer(records[4 * k]), expected)
            xyz = [np.frombuffer(axis, np.float32) for axis in records[4 * k + 1 : 4 * k + 4]]
            np.testing.assert_allclose(np.transpose(xyz), position[k] + image[k] @ cell, atol=1e-6)

    def test_next_reads_a_file_to_its_end(self):
        self.write("numbers", "3\n4.5\n")
        done = self.script("""
            variable f file numbers
            variable n equal next(f)
            variable v vector [1,0.1,1/3]
            print "=> $n $(is_defined(variable,f)) $n $(is_defined(variable,f)) $v"
            """)
        self.assertIn("=> 3 1 4.5 0 [1,0.1,0.3333333333333333]\n", done.stdout)


if __name__ == "__main__":
    oracle.main(__file__, ask)
