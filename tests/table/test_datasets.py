"""HDF5 files as tables."""

import h5py
import harness
import numpy as np
from reading import Reading


class Datasets(Reading):
    def create(self, name="data.h5", **options):
        return h5py.File(self.folder / name, "w", **options)

    def test_types_shapes_and_layouts(self):
        random = np.random.default_rng(3)
        kinds = ["i1", "u2", ">i4", "u8", "f2", "f4", ">f8", "bool"]
        data = {}
        with self.create("data.csv", userblock_size=512) as file:
            for index, kind in enumerate(kinds):
                shape = (11, 3, 2)[: index % 3 + 1]
                data[f"d{index}"] = values = random.uniform(0, 100, shape).astype(kind)
                packing = {"chunks": (4, *shape[1:]), "compression": "gzip"} if index % 2 else {}
                file.create_dataset(f"d{index}", data=values, **packing)
            file["text"], file["scalar"], file["group/x"] = ["a"], 1, [1]
            file["broken"] = h5py.SoftLink("/nothing")
        for precision, kind in ("double", "f8"), ("mixed", "f4"):
            [columns] = self.read_files({"data.csv": []}, "--precision", precision)
            self.assertEqual(list(columns), list(data))
            self.assert_values(columns, [v.astype(kind).ravel().tolist() for v in data.values()])
            for name, values in data.items():
                self.assertEqual(columns[name]["shape"], [*values.shape, 0, 0][:3])

    def test_names_and_units(self):
        units = {"a": "µs", "Run/Counts": np.bytes_("keV"), "c": 1, "d": ["m", "s"]}
        with self.create() as file:
            for name, unit in units.items():
                file[name] = [1.0, np.inf]
                file[name].attrs["units"] = unit
        [columns] = self.read_files({"data.h5": ["/a", "run/counts", "c", "d"]})
        self.assert_values(columns, [[1, np.inf]] * 4)
        self.assertEqual([column["unit"] for column in columns.values()], ["µs", "keV", "1", ""])
        self.assertEqual(columns["run/counts"]["last"], "data.h5: Run/Counts[1]")

    def test_refusals(self):
        with self.create() as file:
            file["text"], file["deep"], file["scan/energy"] = ["a"], np.ones((1, 1, 1, 1)), [1]
            file["records"] = np.zeros(2, [("x", "f8")])
            file["ab"], file["AB"] = [1], [2]
        refusals = {
            "text": "'text' holds no numbers",
            "deep": "1 to 3 dimensions",
            "records": "holds records",
            "energy": "did you mean 'scan/energy'?",
            "scan": "has no dataset 'scan'",
            "Ab": "could be the dataset 'AB' or 'ab'",
        }
        files = {"./" * k + "data.h5": [name] for k, name in enumerate(refusals)}
        for message, result in zip(refusals.values(), self.read_files(files)):
            self.assertIn(message, result)

        (self.folder / "cut.h5").write_bytes((self.folder / "data.h5").read_bytes()[:900])
        with self.create("open.h5") as file:
            file.flush()
            cut, busy = self.read_files({"cut.h5": [], "open.h5": []})
        self.assertIn("cut.h5: cannot read it as HDF5: truncated file", cut)
        self.assertIn("open.h5 is still being written", busy)

    def test_an_earlier_output_while_the_next_is_written(self):
        self.write("x.csv", "1\n")
        self.read_files({"x.csv": []}, "-o", "first.h5", ballast=50)
        names = [["reader/ballast"], ["absent"]]
        files = {"./" * k + "first.h5": names[k % 2] for k in range(30)}
        results = self.read_files(files, "-o", "second.h5", ballast=150000)
        for columns, message in zip(results[::2], results[1::2]):
            self.assert_values(columns, [[0] * 50])
            self.assertIn("has no dataset 'absent'", message)
        with h5py.File(self.folder / "second.h5") as file:
            self.assertEqual(file["reader/ballast"].shape, (30 * 150000,))
            self.assertEqual(file["run/status"].asstr()[()], "complete")


if __name__ == "__main__":
    harness.main()
