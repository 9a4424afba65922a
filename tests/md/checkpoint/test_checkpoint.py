"""Jobs that are stopped and restarted leave what uninterrupted ones leave."""

import gzip
import itertools
import re

import h5py
import harness
import numpy as np
import scripts

STOPPED = 75
TIMED = re.compile(rb".*(CPU =|Loop time|Performance:|Per MPI rank|Total wall time).*\n")


def datasets(path):
    found = {}

    def note(name, item):
        if isinstance(item, h5py.Dataset) and not name.startswith(("run/", "timing/")):
            found[name] = item[()]

    with h5py.File(path) as file:
        file.visititems(note)
    return found


def contents(path):
    data = path.read_bytes()
    return TIMED.sub(b"", gzip.decompress(data) if path.suffix == ".gz" else data)


class Case(harness.Case):
    def enter(self, name, files):
        """Make a folder with the job's files, and work there."""
        self.top = getattr(self, "top", self.folder)
        self.folder = self.top / name
        for file, text in files.items():
            self.write(file, text)
        self.job = "job.yaml" if "job.yaml" in files else "in.test"
        return self.folder

    def run_job(self, *words, restart=False, **options):
        words += ("--restart", "out.h5") if restart else ()
        return self.run_input(self.job, "-o", "out.h5", *words, **options)

    def run_in_pieces(self, stops, ranks, *words):
        ranks = itertools.cycle(ranks)
        for piece, stop in enumerate(stops):
            flags = (*words, "--stop-after", stop)
            self.run_job(*flags, restart=piece > 0, ranks=next(ranks), status=STOPPED)
        return self.run_job(*words, restart=True, ranks=next(ranks))

    def assert_same_files(self, found, expected):
        names = [
            sorted(path.relative_to(top) for path in top.rglob("*") if path.is_file())
            for top in (found, expected)
        ]
        self.assertEqual(*names)
        for name in names[0]:
            if not h5py.is_hdf5(found / name):
                lines = (contents(top / name).splitlines() for top in (found, expected))
                for one, other in itertools.zip_longest(*lines):
                    self.assertEqual(one, other, name)
                continue
            ours, theirs = datasets(found / name), datasets(expected / name)
            self.assertEqual(list(ours), list(theirs))
            for path, values in ours.items():
                np.testing.assert_array_equal(values, theirs[path], f"{name}: {path}")

    def check(self, files, *stops, ranks=1):
        """A stop counts steps and the starts of runs, from the one before it."""
        whole = self.enter("whole", files)
        self.run_job(ranks=ranks)
        pieces = self.enter("pieces", files)
        done = self.run_in_pieces(stops, [ranks])
        self.assert_same_files(pieces, whole)
        return done

    def check_on_other_ranks(self, files, *stops):
        whole = self.enter("whole", files)
        self.run_job("--precision", "double", ranks=2)
        pieces = self.enter("pieces", files)
        self.run_in_pieces(stops, [2, 3, 1], "--precision", "double")
        ours, theirs = datasets(pieces / "out.h5"), datasets(whole / "out.h5")
        self.assertEqual(list(ours), list(theirs))
        for path, values in ours.items():
            if np.asarray(values).dtype.kind in "fiu":
                np.testing.assert_allclose(values, theirs[path], 1e-8, 1e-8, err_msg=path)


class Quick(Case):
    def test_thermostat_with_msd_under_it(self):
        done = self.check(scripts.NVT, 12, 15, ranks=2)
        rows = harness.thermo_tables(done.stdout)[0]
        self.assertEqual([row["Step"] for row in rows], [28, 32, 36])

    def test_loops_branches_and_includes(self):
        self.check(scripts.STEERED, 6, 9, 3, 7, 5)

    def test_files_are_cut_back_to_the_restart_commands_checkpoint(self):
        whole = self.enter("whole", scripts.DOOMED)
        self.run_job()
        self.assertEqual(
            sorted(path.name for path in whole.glob("*state*")),
            ["first.state", "second.state", "state.10", "state.20", "state.30", "state.40"],
        )
        pieces = self.enter("pieces", scripts.DOOMED)
        self.write("mishap", "")
        self.assertIn("step 27", self.run_job(status=1).stderr)
        (pieces / "mishap").unlink()
        self.assertNotIn("WARNING", self.run_job(restart=True).stderr)
        self.assert_same_files(pieces, whole)

        self.write("in.read", "read_restart state.*\nrun 0\nprint '=> $(step) $(ke:%.12g)'")
        step, energy = self.run_input("in.read").stdout.split("=> ")[1].split()[:2]
        thermo = datasets(whole / "out.h5")
        self.assertEqual(step, "40")
        self.assertAlmostEqual(
            float(energy), thermo["md/thermo/etotal"][-1] - thermo["md/thermo/epair"][-1]
        )

    def test_frequent_restart_files_bring_few_checkpoints_and_hide_no_point(self):
        self.enter("eager", scripts.melt("fix move all nve\nrestart 1 state\nrun 30"))
        done = self.run_job("--stop-after", 9, status=STOPPED, ranks=2)
        self.assertEqual(len(list(self.folder.glob("state.*"))), 8)
        self.assertIn(done.stderr.count("wrote out.h5.checkpoint"), range(2, 8))

    def test_another_jobs_files_are_not_cut(self):
        script = """
            variable seed index 1
            velocity all create 1 ${seed}
            fix move all nve
            dump packed all atom 2 atoms.gz
            run 8
        """
        self.enter("shared", scripts.melt(script))
        self.run_job("--stop-after", 4, status=STOPPED)
        self.run_input(self.job, "-var", "seed", 2)
        theirs = contents(self.folder / "atoms.gz")
        self.assertIn("atoms.gz has been rewritten", self.run_job(restart=True).stderr)
        self.assertTrue(contents(self.folder / "atoms.gz").startswith(theirs))


class Thorough(Case):
    def test_langevin(self):
        self.check(scripts.LANGEVIN, 1, 7, 11, ranks=3)

    def test_barostat(self):
        self.check(scripts.NPT, 10, 11, 6, ranks=2)

    def test_box_pulled_under_a_barostat(self):
        self.check(scripts.PULLED, 8, 9)

    def test_shrinking_box_that_loses_atoms(self):
        self.check(scripts.SURFACE, 14, 13, ranks=2)

    def test_atoms_on_the_faces(self):
        self.check(scripts.COLD, 4, 4, 3)

    def test_water(self):
        self.check(scripts.WATER, 9, 12, ranks=2)

    def test_coefficients_of_a_data_file(self):
        self.check(scripts.CHAINS, 9, ranks=3)

    def test_minimisations(self):
        self.check(scripts.MINIMISED, 5, 5, 6, ranks=2)

    def test_rerun(self):
        self.check(scripts.RERUN, 13, 4)

    def test_every_point_of_a_steered_script(self):
        self.check(scripts.STEERED, *[1] * 33)

    def test_checkpoints_do_not_change_the_trajectory(self):
        for name in ("NPT", "WATER"):
            whole = self.enter(name, getattr(scripts, name))
            self.run_job(ranks=2)
            watched = self.enter(name + ".watched", getattr(scripts, name))
            self.run_job("--checkpoint-every", 0, ranks=2)
            self.assert_same_files(watched, whole)

    def test_thermostat_on_other_ranks(self):
        self.check_on_other_ranks(scripts.NVT, 12, 15)

    def test_water_on_other_ranks(self):
        self.check_on_other_ranks(scripts.WATER, 9, 12)

    def test_reproducible_bits_on_other_ranks(self):
        whole = self.enter("whole", scripts.NVE)
        self.run_job("--reproducible")
        pieces = self.enter("pieces", scripts.NVE)
        self.run_in_pieces([9, 11], [2, 3, 1], "--reproducible")
        self.assertEqual(contents(pieces / "atoms.txt"), contents(whole / "atoms.txt"))

    def test_a_changed_potential_is_refused(self):
        potential = scripts.THREE_BODY["x.sw"]
        self.enter("changed", scripts.THREE_BODY)
        self.run_job("--stop-after", 1, status=STOPPED)
        self.write("x.sw", potential.replace("20", "21"))
        self.assertIn("potential file has changed", self.run_job(restart=True, status=2).stderr)
        self.write("x.sw", potential)
        self.run_job(restart=True)

    def test_a_loop_does_not_fill_the_checkpoint(self):
        loop = """
            variable round loop 50
            label again
            region slab block INF INF INF INF 0 $(v_round/10)
            compute warmth all temp/region slab
            fix 1 all nvt temp 1 1 1
            fix_modify 1 temp warmth
            fix 2 all vector 1 c_warmth
            run 0
            unfix 1
            uncompute warmth
            region slab delete
            next round
            jump SELF again
        """
        self.enter("loop", scripts.melt(loop))
        self.run_job("--stop-after", 45, status=STOPPED)
        self.assertLess(datasets(self.folder / "out.h5.checkpoint")["state/md/journal/count"], 20)
        self.run_job(restart=True)


if __name__ == "__main__":
    harness.main()
