"""How scripts are read: quotes, variables, formulas, flags, files and folders."""

import gzip
import math

import h5py
from harness import main, thermo_tables
from scripting import MELT, ScriptCase, printed


class Reading(ScriptCase):
    def test_comments_quotes_and_continuation(self):
        done = self.script(
            '''
            variable x equal 1/4  # it's a comment
            variable long index "two words"
            print "=> a # b"
            print '=> "$x" $x'
            print &
              "=> ${long} $(1e3:%.2f) $(v_x*2)"
            # a comment that goes on &
            print "=> hidden"
            print """=> first
            => second $x"""
            '''
        )
        expected = ["a # b", '"$x" 0.25', "two words 1000.00 0.5", "first", "second 0.25"]
        self.assertEqual(printed(done), expected)

    def test_files_as_users_save_them(self):
        plain = 'variable a equal &\n -2\nprint "=> $a"\n'
        variants = {
            "crlf": plain.replace("\n", "\r\n").encode(),
            "bom": plain.encode("utf-8-sig"),
            "tabs": plain.replace("variable a ", "\tvariable\ta\t").replace("&", "& \t").encode(),
            "unfinished": plain.rstrip().encode(),
            "latin1": ("# \u00c5ngstr\u00f6m\n" + plain).encode("latin-1"),
            "pasted": "variable\u00a0a equal \u22122\nprint \u201c=> $a\u201d\n".encode(),
            "gz": gzip.compress(plain.encode()),
        }
        for name, content in variants.items():
            with self.subTest(name):
                (self.folder / f"in.{name}").write_bytes(content)
                self.assertEqual(printed(self.run_input(f"in.{name}")), ["-2"])

    def test_the_stored_script_is_utf8_whatever_its_comments_hold(self):
        # Latin-1, valid characters, then an overlong one, a surrogate and one beyond Unicode.
        text = b"# \xc5 \xb5m " + "µ€𝜏".encode() + b" \xe0\x80\x80 \xed\xa0\x80 \xf4\x90\x80\x80\n"
        (self.folder / "in.old").write_bytes(text)
        self.run_input("in.old")
        with h5py.File(self.folder / "old.h5") as file:
            self.assertEqual(
                file["run/inputs/md/script"].asstr()[()], text.decode(errors="replace")
            )

    def test_files_that_cannot_be_read_are_named(self):
        variants = {
            "UTF-16": "units lj\n".encode("utf-16"),
            "carriage return": b"# melt\runits lj\r",
            "longer than": b"print " + b"x" * 70000,
            "cannot read": gzip.compress(b"units lj\n" * 1000)[:-12],
            "never closed": b'print """a\n',
        }
        for cause, content in variants.items():
            with self.subTest(cause):
                (self.folder / "in.bad").write_bytes(content)
                self.assertIn(cause, self.run_input("in.bad", status=2).stderr)

    def test_a_script_longer_than_the_readers_window(self):
        lines = "variable n equal ${n}+1  # " + "x" * 300 + "\n"
        done = self.script("variable n equal 0\n", lines * 5000, 'print "=> $n"', ranks=2)
        self.assertEqual(printed(done), ["5000"])

    def test_scripts_are_claimed_by_content_but_logs_are_not(self):
        self.write("liquid.txt", 'units metal\nprint "=> $(dt:%g)"\n')
        self.assertEqual(printed(self.run_input("liquid.txt")), ["0.001"])
        log = (self.folder / "log.lammps").read_text()
        self.run_input("log.lammps", status=2)
        self.assertEqual((self.folder / "log.lammps").read_text(), log)


class Variables(ScriptCase):
    def test_styles_and_flags(self):
        done = self.script(
            """
            variable a index 1 2 3
            variable a index 4
            variable b index 5
            variable s string one
            variable s string two
            variable e equal v_a + v_b
            variable f equal $e
            variable a delete
            variable a index 10
            print "=> $a $b $s $e $f"
            """,
            flags=["-var", "b", "-7", "8", "-sf", "kk", "-k", "on", "g", "1", "-nocite"],
        )
        self.assertEqual(printed(done), ["10 -7 two 3 -6"])

    def test_lammps_grammar(self):
        done = self.script('print "=> $(-2^2) $(2^3^2) $(5%3) $(log(100)) $(yes&&!off) $(PI:%.5f)"')
        self.assertEqual(printed(done), ["4 64 2 2 1 3.14159"])

    def test_group_functions(self):
        done = self.script(
            """
            region box block 0 10 0 10 0 10
            create_box 2 box
            region left block 0 2 INF INF INF INF
            create_atoms 1 single 1 1 1
            create_atoms 2 single 5 1 1
            mass 1 1
            mass 2 3
            velocity all set 0 2 0
            print "=> $(count(all)) $(count(all,left)) $(mass(all)) $(xcm(all,x)) $(vcm(all,y))"
            print "=> $(bound(all,xmax)) $(gyration(all)^2:%.6f)"
            """,
            ranks=2,
        )
        self.assertEqual(printed(done), ["2 1 4 4 2", "5 3.000000"])

    def test_functions_of_the_step(self):
        (rows,) = self.tables(
            MELT,
            """
            variable next equal logfreq(2,3,10)
            variable a equal ramp(1,2)
            variable b equal swiggle(1,2,0.4)
            variable c equal stagger(10,3)
            variable d equal stride(5,100,4)
            thermo_style custom step v_a v_b v_c v_d
            thermo v_next
            run 45 stop 100
            """,
        )
        self.assertEqual([row["Step"] for row in rows], [0, 2, 4, 6, 20, 40, 45])
        self.assertEqual([row["v_c"] for row in rows], [3, 3, 10, 10, 23, 43, 50])
        self.assertEqual([row["v_d"] for row in rows], [5, 5, 5, 9, 21, 41, 49])
        for row in rows:
            self.assert_close(row["v_a"], 1 + row["Step"] / 100, 1e-7)
            self.assert_close(row["v_b"], 1 + 2 * math.sin(math.pi * row["Step"] / 40), 1e-7)


class Files(ScriptCase):
    def read(self, name):
        return (self.folder / name).read_text()

    def test_log_echo_and_screen(self):
        done = self.script(
            """
            variable a equal 2
            timestep $a # why
            log second.log
            echo screen
            print "=> b" file out.txt screen no
            print "=> c" append out.txt
            """,
            flags=["-log", "first.log", "-screen", "screen.txt"],
        )
        self.assertNotIn("=>", done.stdout)
        self.assertTrue(self.read("first.log").startswith("LAMMPS ("))
        self.assertIn("yoke", self.read("first.log").splitlines()[0])
        self.assertIn("timestep $a # why\ntimestep 2", self.read("first.log"))
        self.assertRegex(self.read("second.log"), r"\Aecho screen\n=> c\nTotal wall time: 0:00:")
        self.assertIn('print "=> c" append out.txt\n=> c\n', self.read("screen.txt"))
        self.assertEqual(self.read("out.txt"), "=> b\n=> c\n")
        self.assertFalse((self.folder / "log.lammps").exists())

    def test_a_full_disk_fails_the_run(self):
        done = self.script("print hello file /dev/full", status=1, ranks=2)
        self.assertIn("cannot write /dev/full", done.stderr)

    def test_shell_moves_only_the_scripts_own_files(self):
        self.script(
            """
            shell mkdir a/b c
            shell cd a/b
            print inner file note
            shell cd ../../c
            print other file note
            """,
            flags=["-o", "out.h5"],
            ranks=2,
        )
        self.assertEqual((self.read("a/b/note"), self.read("c/note")), ("inner\n", "other\n"))
        self.assertTrue((self.folder / "out.h5").exists())

    def test_check_writes_nothing(self):
        self.write("in.test", MELT + "shell mkdir a\nprint x file b\nrun 10\nwrite_data c\n")
        done = self.yoke("check", "--device", "cpu", "in.test")
        self.assertNotIn("Step", done.stdout)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["in.test"])

    def test_a_stage_reads_what_an_earlier_one_writes_beside_the_job_file(self):
        self.write("job/in.first", MELT + "run ${steps}\nwrite_data state.data\n")
        self.write("job/in.second", "pair_style lj/cut 2.5\nread_data state.data\nrun 0\n")
        self.write(
            "job/job.yaml",
            """
            stages:
              - {use: md, name: first, script: in.first, variables: {steps: 5}}
              - {use: md, name: second, script: in.second, arguments: [-log, none]}
            """,
        )
        first, second = thermo_tables(
            self.run_input("--precision", "double", "job/job.yaml").stdout
        )
        self.assertEqual(first[-1]["Step"], 5)
        self.assertEqual(first[-1]["TotEng"], second[0]["TotEng"])
        self.assertIn("write_data", self.read("job/log.lammps"))

    def test_tuning_changes_nothing(self):
        tuning = """
            package kokkos neigh full newton off
            suffix gpu
            newton off on
            processors * 2 * grid numa map xyz
            comm_modify mode single vel yes cutoff 5.0
            neigh_modify one 4000 page 100000 binsize 2.8
            run_style verlet/kk
            atom_style atomic/kk
            """
        accelerated = MELT.replace("lj/cut", "lj/cut/gpu").replace("nve", "nve/kk/device")
        done = self.script(tuning, accelerated, "run 10", ranks=2)
        self.assertEqual(thermo_tables(done.stdout), self.tables(MELT, "run 10"))
        self.assertIn("1 by 2 by 1 MPI processor grid", done.stdout)


if __name__ == "__main__":
    main()
