"""The examples, against exact answers."""

import re
import subprocess

import h5py
import numpy as np
from harness import BUILD, DEVICE, SOURCE, Case, main, thermo_tables
from numpy.testing import assert_allclose, assert_array_equal

EXAMPLES = SOURCE / "examples"


class Example(Case):
    plugins = BUILD / "examples"

    def run_example(self, name, *words, **options):
        words = [EXAMPLES / name / "job.yaml", "--plugin-path", self.plugins, *words]
        self.done = self.run_input(*words, "-o", "out.h5", "--force", **options)

    def read(self, path):
        with h5py.File(self.folder / "out.h5") as output:
            return output[path][()]


class Heat(Example):
    def test_each_cell_follows_the_difference_equation_on_any_ranks(self):
        # No multiple of an item's rows or planes; and slabs of one plane.
        for size, ranks in ((21, 1), (21, 3), (3, 3)):
            self.run_example("heat", "--set", f"size={size}", "--set", "steps=30", ranks=ranks)
            mode = np.sin(np.pi * np.arange(1, size + 1) / (size + 1))
            gain = 1 - 12 * 0.125 * np.sin(np.pi / 2 / (size + 1)) ** 2
            exact = gain**30 * np.einsum("i,j,k", mode, mode, mode)
            assert_allclose(self.read("heat/temperature"), exact, rtol=1e-12)

    def test_more_ranks_than_planes_are_refused(self):
        self.run_example("heat", "--set", "size=1", ranks=2, status=2)
        self.assertIn("each of 2 ranks needs a plane", self.done.stderr)


class Short(Example):
    def test_contacts_in_an_fcc_crystal(self):
        self.run_example("contacts")
        assert_array_equal(self.read("contacts/0/count"), np.full(256, 12))
        self.assertGreater(len(set(self.read("contacts/40/count"))), 1)

    def test_my_lj_gives_the_energy_of_the_crystal(self):
        self.run_example("my_lj")
        (rows,) = thermo_tables(self.done.stdout)
        squares = (4 / 0.8442) ** (2 / 3) / 2 * np.arange(1, 5)  # of the shells within the cutoff
        exact = 2 * np.dot([12, 6, 24, 12], squares**-6.0 - squares**-3.0)
        assert_allclose(rows[0]["E_pair"], exact, rtol=1e-6)

    def test_geometric_finds_the_ratio(self):
        self.run_example("geometric")
        assert_allclose(self.read("fit/value"), [16, 0.5], rtol=1e-8)


class Power(Example):
    def test_the_eigenvalue_and_its_vector(self):
        self.plugins = self.folder / "build"
        nvcc = re.search(r"NVCC_EXECUTABLE:FILEPATH=(.*)", (BUILD / "CMakeCache.txt").read_text())
        settings = [f"-Dyoke_ROOT={BUILD}", f"-DCMAKE_CUDA_COMPILER={nvcc[1]}"]
        subprocess.run(["cmake", EXAMPLES / "power", "-B", self.plugins, *settings], check=True)
        subprocess.run(["cmake", "--build", self.plugins], check=True)
        self.run_example("power")
        angle = np.pi / 2001
        vector = np.sin(angle * np.arange(1, 1001))
        assert_allclose(self.read("power/vector"), vector / np.linalg.norm(vector), rtol=1e-10)
        with h5py.File(self.folder / "out.h5") as output:
            eigenvalue = output["power/vector"].attrs["eigenvalue"]
        assert_allclose(eigenvalue, 1 / (2 * np.sin(angle / 2)) ** 2, rtol=1e-12)
        self.yoke("plugins", "--test", self.plugins / "power.so", "--device", DEVICE)


if __name__ == "__main__":
    main()
