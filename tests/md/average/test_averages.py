"""The averaging fixes: their text files, their datasets, and results as other stages' buffers."""

import re

import h5py
import numpy as np
import oracle
from harness import SOURCE, Case
from scenarios import SCENARIOS, ask, files_in, melt

# Extremes are printed to the last bit, in which two trajectories differ.
LONG_NUMBER = re.compile(r"(\.\d{9})\d{4,}")


class AverageCase(Case):
    def script(self, text, **options):
        self.write("in.test", text)
        return self.run_input(
            "--precision", "double", "in.test", "-o", "out.h5", "--force", **options
        )

    def output(self):
        file = h5py.File(self.folder / "out.h5")
        self.addCleanup(file.close)
        return file


class TextFiles(AverageCase):
    maxDiff = None

    def compare(self, names, ranks):
        answers = oracle.answers(__file__)
        parts = (
            f'shell mkdir "{name}"\nshell cd "{name}"\n{SCENARIOS[name]}shell cd ..\nclear\n'
            for name in names
        )
        self.script("".join(parts), ranks=ranks)
        for name in names:
            found = files_in(self.folder / name)
            self.assertEqual(found.keys(), answers[name].keys())
            for file, answer in answers[name].items():
                with self.subTest(f"{name}/{file}"):
                    self.assertEqual(
                        LONG_NUMBER.sub(r"\1", found[file]), LONG_NUMBER.sub(r"\1", answer)
                    )

    def test_one_rank(self):
        self.compare(list(SCENARIOS), 1)

    def test_three_ranks(self):
        self.compare(["time", "atoms", "chunks", "molecules"], 3)

    def test_a_full_disk_is_reported(self):
        done = self.script(melt() + "fix a all ave/time 1 1 1 v_s file /dev/full", status=1)
        self.assertIn("cannot write /dev/full", done.stderr)


class Datasets(AverageCase):
    def test_every_output_is_stored(self):
        self.script(
            melt()
            + """
            variable y atom y
            compute layers all chunk/atom bin/1d x lower 1
            fix a all ave/time 1 2 5 v_s c_thermo_temp v_s off 3
            fix b all ave/chunk 5 1 5 layers density/mass c_ke file b.out format " %.17g"
            fix c all ave/histo 5 1 5 0 20 4 c_ke mode vector
            fix d all ave/atom 5 1 5 v_y c_ke
            thermo 5
            run 10
            reset_timestep 0
            run 5
            fix a all ave/time 5 1 5 v_s
            run 5
            """
        )
        md = self.output()["md"]
        self.assertEqual(list(md["f_a/step"]), [5, 10, 5])
        self.assertEqual(list(md["f_a/v_s"]), [4.5, 9.5, 4.5])
        self.assertEqual(list(md["f_a/v_s.3"]), [5, 10, 5])
        self.assertEqual(md["f_a/c_thermo_temp"].attrs["units"], "epsilon kB-1")
        self.assertEqual(list(md["f_a.2/v_s"]), [5, 10])

        chunks = md["f_b"]
        self.assertEqual(chunks.attrs["NX_class"], "NXdata")
        self.assertEqual(chunks[chunks.attrs["signal"]].shape, (6, 3))
        self.assertEqual([len(chunks[axis]) for axis in chunks.attrs["axes"]], [6, 3])
        names = list(chunks["columns"].asstr())
        self.assertEqual(names, ["Coord1", "Ncount", "density/mass", "c_ke"])
        last = np.loadtxt((self.folder / "b.out").read_text().splitlines()[-3:])
        np.testing.assert_allclose(chunks["axis"], last[:, 1], rtol=1e-5)
        np.testing.assert_array_equal(chunks["c_ke"][-1], last[:, 4])

        self.assertEqual(list(md["f_d/step"]), [10, 5, 10])
        self.assertEqual(sorted(md["f_d/id"][-1]), list(range(1, 109)))
        energies = md["f_d/values"][-1, :, 1]
        self.assertAlmostEqual(energies.sum(), chunks["c_ke"][-1] @ chunks["Ncount"][-1], 10)
        np.testing.assert_array_equal(md["f_c/Count"][-1], np.histogram(energies, 4, (0, 20))[0])
        self.assertEqual(md["f_c/Max-value"][-1], energies.max())

    def test_sums_by_chunk_are_exact_on_any_ranks(self):
        text = (
            melt()
            + """
            variable wide atom 2^36*((id==3)-(id==108))+id/2^16
            compute whole all chunk/atom bin/1d x lower 1 units reduced
            fix a all ave/chunk 1 1 1 whole v_wide norm none
            run 0
            """
        )
        sums = []
        for ranks in (1, 2):
            self.script(text, ranks=ranks)
            with h5py.File(self.folder / "out.h5") as file:
                sums.append(file["md/f_a/v_wide"][0, 0])
        self.assertEqual(sums, [108 * 109 / 2**17] * 2)

    def test_looking_on_leaves_the_trajectory_alone(self):
        watchers = """
            compute flow all temp/profile 1 1 1 y 2
            compute types all chunk/atom type
            fix a all ave/chunk 1 1 1 types temp bias flow
            fix b all ave/atom 3 1 3 c_ke
            """
        end = 'run 20\nprint "=> $(ke:%.17g) $(pe:%.17g)"\nclear\n'
        done = self.script(melt() + end + melt() + watchers + end)
        plain, watched = re.findall("^=> .*", done.stdout, re.MULTILINE)
        self.assertEqual(plain, watched)


class Buffers(AverageCase):
    SCRIPT = (
        melt()
        + """
        variable line equal 3+2*step
        run 4
        fix slow all ave/atom 10 1 10 vx vy
        fix curve all vector 5 v_s v_line
        run 16
        unfix curve
        unfix slow
        run 10
        """
    )

    def job(self, stages, **options):
        self.write("in.test", self.SCRIPT)
        self.write("job.yaml", "stages:\n- use: md\n  script: in.test\n" + stages)
        return self.run_input("job.yaml", "-o", "out.h5", **options)

    def test_children_and_later_stages_read_results(self):
        self.job(
            """  each:
  - {use: histogram, name: often, every: 5, buffer: md/c_ke, range: [0, 1000], bins: 1}
  - {use: histogram, name: seldom, every: 10, buffer: md/f_slow, range: [-99, 99], bins: 1}
  - {use: histogram, name: scalar, every: 10, buffer: md/c_thermo_temp, range: [0, 9], bins: 1}
- {use: histogram, name: tensor, buffer: md/c_thermo_temp.table, range: [-999, 999], bins: 1}
- use: fit
  columns: {x: "md/f_curve[1]", y: "md/f_curve[2]"}
  y: y
  model: a + b*x
  parameters: {a: 1, b: 1}
""",
            ranks=2,
        )
        out = self.output()
        counts = [out[name]["count"][0] for name in ("often", "seldom", "scalar", "tensor")]
        self.assertEqual(counts, [7 * 108, 2 * 2 * 108, 4, 6])
        np.testing.assert_allclose(out["fit/value"], [3, 2], atol=1e-6)

    def test_a_later_stage_reads_the_results_of_a_minimisation(self):
        self.SCRIPT = melt() + "minimize 0 0 2 9\n"
        self.job("- {use: histogram, buffer: md/c_ke, range: [0, 1000], bins: 1}\n")
        self.assertEqual(self.output()["histogram/count"][0], 108)

    def test_an_unknown_id_is_refused_before_the_run(self):
        done = self.job("- {use: histogram, buffer: md/c_none}\n", status=2)
        self.assertIn("md/c_none", done.stderr)
        self.assertNotIn("Step", done.stdout)

    def test_the_example_is_valid(self):
        self.yoke("check", "--device", "cpu", SOURCE / "inputs" / "expansion.yaml")


class Refusals(AverageCase):
    def test_mistakes_show_in_the_rehearsal(self):
        chunks = "compute c all chunk/atom "
        for line, message in {
            "fix a all ave/time 2 6 10 v_s": "do not fit into 10 steps",
            "fix a all ave/time 1 1 1 v_s format %s": "needs one conversion for a real",
            "fix a all ave/time 1 1 1 v_s file no/such/file": "cannot write no/such/file",
            "fix a all ave/time 1 1 4 v_s\nfix b all vector 2 f_a": "only every 4 steps",
            'fix a all print 5 "${none}"': "none",
            "fix a all ave/histo 1 1 1 1 1 5 v_s": "upper bound",
            "fix a all ave/chunk 1 1 1 ke vx": "must have the style chunk/atom",
            chunks + "type compress yes": "compress",
            chunks + "bin/1d x lower 1e-9": "check their width",
        }.items():
            with self.subTest(line):
                done = self.script(f"{melt()}{line}\nrun 1\n", status=2)
                self.assertIn(message, done.stderr)
                self.assertNotIn("Step", done.stdout)


if __name__ == "__main__":
    oracle.main(__file__, ask)
