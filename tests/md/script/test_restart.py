"""write_restart, read_restart and rerun: a state that comes back gives the same rows."""

import h5py
from harness import main, thermo_tables
from scripting import MELT, ScriptCase, printed

MIXTURE = """
units metal
lattice fcc 5.3
region box prism 0 3 0 3 0 3 0.5 0 0
create_box 2 box
create_atoms 1 box
mass 1 40
mass 2 84
group gone id 1
group heavy id 2:108:3
group gone delete
set group heavy type 2
velocity all create 300 7
timestep 0.004
"""
PAIRS = """
pair_style lj/cut 7
pair_coeff 1 1 0.0103123456789 3.4
pair_coeff 2 2 0.014 3.6 6.5
pair_modify mix arithmetic shift yes
"""
FIX = "fix move all npt temp 300 300 0.1 iso 0 0 1\n"
RUN = """
thermo_style custom step time pe ke pxy vol econserve
run 20
print "=> $(count(heavy)) $(xcm(heavy,x):%.9f)"
"""


class Restart(ScriptCase):
    def test_a_run_goes_on_with_other_ranks(self):
        whole = self.script(MIXTURE, PAIRS, FIX, RUN, "write_restart state.*\n", RUN, ranks=3)
        (self.folder / "state.3").write_text("an earlier step")
        rest = self.script("read_restart state.*\n", FIX, RUN, ranks=2)
        self.assertEqual(printed(rest), printed(whole)[1:])
        for found, expected in zip(thermo_tables(rest.stdout)[0], thermo_tables(whole.stdout)[1]):
            for name in expected:
                self.assert_close(found[name], expected[name], 1e-7)
        self.assertEqual(
            sorted(path.name for path in self.folder.glob("state*")), ["state.20", "state.3"]
        )
        with h5py.File(self.folder / "state.20") as file:
            self.assertEqual(file["format_version"][0], 1)
            self.assertEqual(sorted(file["atoms/id"]), list(range(1, 109)))

    def test_within_a_script_and_in_two_dimensions(self):
        self.script(
            """
            dimension 2
            lattice hex 0.9
            region box block 0 4 0 3 -0.5 0.5
            create_box 1 box
            write_restart empty
            create_atoms 1 box
            mass 1 1
            velocity all create 1 5
            set atom 3 image 2 -1 0
            write_restart plane.%
            write_data before
            clear
            read_restart empty
            clear
            read_restart plane.%
            write_data after
            lattice sq 1
            """
        )
        self.assertEqual((self.folder / "before").read_text(), (self.folder / "after").read_text())

    def test_files_that_are_refused(self):
        self.script(MELT, "write_restart good\n")
        good = (self.folder / "good").read_bytes()
        with h5py.File(self.folder / "good", "r+") as file:
            place = file["atoms/position"].id.get_chunk_info(0).byte_offset + 100
            file["format_version"][0] = 3
        for contents, cause in (
            (b"LammpS RestartT\0\1\0\0\0", "lmp -restart2data"),
            (b"a data file\n", "needs read_data"),
            ((self.folder / "good").read_bytes(), "format version 3"),
            (good[: len(good) // 2], "truncated"),
            (good[:place] + bytes([good[place] ^ 1]) + good[place + 1 :], "atoms/position"),
        ):
            with self.subTest(cause):
                (self.folder / "bad").write_bytes(contents)
                done = self.script("read_restart bad\n", status=2)
                self.assertRegex(done.stderr, f"in.test:1: read_restart: .*{cause}")


class Rerun(ScriptCase):
    def test_frames_give_the_rows_of_their_run(self):
        done = self.script(
            MELT.replace("block 0 3 0 3 0 3", "prism 0 3 0 3 0 3 1 -1 0"),
            """
            thermo_style custom step temp pe press xy
            thermo 5
            dump 1 all custom 5 a.dump.gz id type xsu ysu zsu vz vy vx
            dump_modify 1 format float %.17g time yes
            run 30
            undump 1
            change_box all xy final 0 x scale 1.1
            velocity all set 0 0 0
            rerun a.dump.gz dump x y z vx vy vz
            thermo 0
            rerun a.dump.gz first 8 every 10 skip 2 last 29 dump x y z vx vy vz box yes
            timer timeout 0
            run 10
            print "=> $(step)"
            """,
            ranks=2,
        )
        run, every, some = thermo_tables(done.stdout)
        self.assertEqual(every, run)
        self.assertEqual(some, [run[2], run[4]])
        self.assertEqual(printed(done), ["20"])

    def test_a_cut_file(self):
        self.script(MELT, "write_dump all atom cut.dump\n")
        lines = (self.folder / "cut.dump").read_text().splitlines(keepends=True)
        self.write("cut.dump", "".join(lines[:50]))
        for fields, cause in (("vx", ":9: .*no column 'vx'"), ("x y z", ":50: .*cut short")):
            done = self.script(MELT, f"rerun cut.dump dump {fields}\n", status=2)
            self.assertRegex(done.stderr, "cut.dump" + cause)


if __name__ == "__main__":
    main()
