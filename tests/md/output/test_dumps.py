"""Dump files. One test needs a LAMMPS of 2025 or later: $LAMMPS, or `lmp` on the path."""

import gzip
import os
import re
import shutil
import subprocess

import harness
import numpy as np
import sample

LAMMPS = shutil.which(os.environ.get("LAMMPS", "lmp"))

EVERY_FEATURE = """
    variable later equal step+7
    dump 1 all atom 10 dump.atom
    dump_modify 1 sort id
    dump 2 heavy atom 10 dump.flags
    dump_modify 2 sort id scale no image yes time yes units yes first yes flush no
    dump 3 all atom 10 dump.*.step
    dump_modify 3 sort id pad 4 units yes format line "%4d  %d at %.4f %.4f %.4f 100%%"
    dump 4 all custom 4 dump.all id type mass element x y z xs ys zs xu yu zu xsu ysu zsu &
    ix iy iz vx vy vz fx fy fz
    dump_modify 4 sort id element Ar Kr colname 1 ID colname mass M colname -1 last
    dump 5 all custom 10 dump.formats id type element x vx fx
    dump_modify 5 sort -5 format line "%3d  %d %-3s %f %f %f" format float %10.3f format 6 %+.2e
    dump 6 all custom 3 dump.some id x y z ix
    dump_modify 6 sort 2 region ball thresh vx > 0 thresh type != 2 delay 5 format int %05d
    dump 7 all custom 3 dump.none id
    dump_modify 7 thresh x > 100
    dump 8 all custom 3 dump.wrapped id x y z ix iy iz
    dump_modify 8 sort id pbc yes
    dump 9 heavy xyz 10 dump.xyz
    dump 10 all xyz 10 dump.named
    dump_modify 10 element Ar Kr time yes format line "%-3s %8.4f %8.4f %8.4f" every v_later
    dump 11 all custom 10 dump.bare id x
    dump_modify 11 sort id header no
    run 15
    undump 1
    dump_modify 2 every 4
    dump 1 heavy atom 10 dump.atom
    dump_modify 1 sort id append yes first yes
    run 15
    run 0
    write_dump all custom dump.last id xu vy fz modify sort id time yes
    write_dump heavy xyz dump.last*
"""


class Dumps(sample.Case):
    def take_dumps(self):
        files = {path.name: path.read_text() for path in self.folder.glob("dump.*")}
        for name in files:
            (self.folder / name).unlink()
        return files

    def assert_same_dumps(self, found, expected):
        self.assertEqual(sorted(found), sorted(expected))
        for name, text in expected.items():
            for lines in zip(found[name].split("\n"), text.split("\n"), strict=True):
                self.assertEqual(*lines, name)

    def test_the_bytes_are_those_of_lammps(self):
        usage = subprocess.check_output([LAMMPS, "-h"], text=True) if LAMMPS else ""
        year = re.search(r"Simulator - \d+ \w+ (\d+)", usage)
        if not year or int(year[1]) < 2025:
            self.skipTest("there is no recent LAMMPS")
        for tilts, ranks in ((0, 0, 0), 1), ((1.5, -0.5, -1.25), 3):
            with self.subTest(tilts=tilts):
                self.write_sample(EVERY_FEATURE, tilts)
                command = [LAMMPS, "-in", "in.sample", "-screen", "none"]
                subprocess.run(command, cwd=self.folder, check=True)
                expected = self.take_dumps()
                self.assertEqual(len(expected), 16)
                self.run_sample(ranks=ranks)
                self.assert_same_dumps(self.take_dumps(), expected)

    def test_the_number_of_ranks_does_not_show(self):
        self.write_sample(EVERY_FEATURE)
        self.run_sample()
        expected = self.take_dumps()
        self.run_sample(ranks=4)
        self.assert_same_dumps(self.take_dumps(), expected)

    def test_layouts(self):
        self.write(
            "in.two",
            """
            boundary p p f
            region box prism 0 4 0 5 -1 1 -1 0 0
            create_box 2 box
            create_atoms 2 single 1 2.5 0 units box
            create_atoms 1 single 2 0 -0.5 units box
            mass * 1
            write_dump all atom dump.atom modify image yes units yes
            write_dump all xyz dump.xyz.gz modify element C O
            """,
        )
        self.run_input("in.two", ranks=3)
        self.assertEqual(
            (self.folder / "dump.atom").read_text(),
            "ITEM: UNITS\nlj\nITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\n"
            "ITEM: BOX BOUNDS xy xz yz pp pp ff\n"
            "-1.0000000000000000e+00 4.0000000000000000e+00 -1.0000000000000000e+00\n"
            "0.0000000000000000e+00 5.0000000000000000e+00 0.0000000000000000e+00\n"
            "-1.0000000000000000e+00 1.0000000000000000e+00 0.0000000000000000e+00\n"
            "ITEM: ATOMS id type xs ys zs ix iy iz\n"
            "1 2 0.375 0.5 0.5 0 0 0\n2 1 0.5 0 0.25 0 0 0\n",
        )
        self.assertEqual(
            gzip.decompress((self.folder / "dump.xyz.gz").read_bytes()),
            b"2\n Atoms. Timestep: 0\nO 1 2.5 0\nC 2 0 -0.5\n",
        )

    def test_when_frames_are_due_and_in_what_order(self):
        self.write_sample("""
            run 3
            dump a all custom 5 a id proc
            dump b all custom 5 b vx
            dump_modify b first yes sort -1
            dump c all atom 5 c
            dump_modify c delay 7
            run 7
            run 0
            dump_modify a every 4
            run 6
        """)
        self.run_sample(ranks=3)
        self.assertEqual(list(self.frames("a")), [5, 10, 12, 16])
        self.assertEqual(list(self.frames("b")), [3, 5, 10, 15])
        self.assertEqual(list(self.frames("c")), [10, 15])
        ids, owners = self.frames("a")[16].T
        self.assertEqual(len(ids), sample.ATOMS)
        self.assertTrue(all(np.diff(ids) > 0))
        self.assertEqual(set(owners), {0, 1, 2})
        self.assertTrue(all(np.diff(self.frames("b")[15][:, 0]) <= 0))

    def test_refusals_come_before_the_first_step(self):
        custom = "dump 1 all custom 5 d id x\ndump_modify 1 "
        for commands, message in {
            "dump 1 all h5md 5 d.h5 position": "--set trajectory=N",
            "dump 1 all custon 5 d id": "custom",
            "dump 1 all custom 5 d id c_pe": "there is no compute 'pe'",
            "dump 1 all custom 5 d id d_q": "'d_q' is not supported",
            "dump 1 all dcd 5 d.*": "one file",
            "dump 1 all custom 5 d": "attribute",
            "dump 1 all atom 0 d": "interval",
            "dump 1 all atom 5 d.%": "each rank",
            "write_dump all atom d.bin": "'.bin' files",
            "undump 1": "no dump '1'",
            "dump 1 all atom 5 d\ndump 1 all xyz 5 e": "undump it first",
            "dump 1 all atom 5 d\ndump 2 all xyz 5 d": "writes to",
            "dump 1 all atom 5 d\nrun 5\nreset_timestep 0": "undump it first",
            "dump 1 all atom 5 d\ndump_modify 1 format line '%d %d %g'\nrun 0": "attribute ys",
            custom + "nfile 2": "nfile",
            custom + "scale no": "does not apply",
            custom + "format float %n": "one conversion for a real",
            custom + "format line '%d %s'": "one conversion for a real",
            custom + "format 1 %999d": "above 99",
            custom + "element Ar": "element of type 2",
            custom + "thresh x != LAST": "LAST",
            custom + "sort 3": "sort column",
            custom + "every v_no\nrun 1": "no",
        }.items():
            with self.subTest(commands):
                self.write_sample("run 1\n" + commands)
                done = self.run_sample(status=2)
                self.assertIn(f"in.sample:{13 + commands.count(chr(10))}: ", done.stderr)
                self.assertIn(message, done.stderr)
                self.assertNotIn("Step", done.stdout)
                self.assertFalse(list(self.folder.glob("d*")))

    def test_failed_writes_end_the_run(self):
        self.write_sample("dump 1 all atom 5 missing/d\nrun 5")
        self.assertIn("missing/d: No such file", self.run_sample(status=2, ranks=2).stderr)
        for flush in "yes", "no":
            self.write_sample(f"dump 1 all xyz 5 /dev/full\ndump_modify 1 flush {flush}\nrun 0")
            self.assertIn("/dev/full: No space left", self.run_sample(status=1, ranks=2).stderr)


if __name__ == "__main__":
    harness.main()
