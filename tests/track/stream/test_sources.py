"""Both methods give the same bits for any source, chunk size, number of ranks and start time."""

import json

import h5py
import numpy as np
from harness import Case, main

SIMULATION = {"use": "straw-sim", "collisions": 150, "rate": 10}
HOURS = 5 * 3.6e12


class Sources(Case):
    def run_stages(self, output, *stages, ranks=1):
        self.write("job.yaml", json.dumps({"stages": stages}))
        self.run_input("job.yaml", "-o", output, ranks=ranks)

    def tracks(self, output, name):
        with h5py.File(self.folder / output) as file:
            columns = [*file[name]]
            if "display" in columns:
                columns.remove("display")
                columns += ["display/tube_id", "display/time"]
            return {column: file[name][column][:] for column in columns}

    def save_hours_later(self):
        """Times in whole ticks, which the shift leaves exact."""
        hits = self.tracks("first.h5", "straw-sim")
        times = np.floor(32 * hits["time"]) / 32 + HOURS
        rows = "".join(f"{tube},{ns:.5f}\n" for tube, ns in zip(hits["tube_id"], times))
        self.write("later.csv", "tube_id,time\n" + rows)

    def compare(self, method):
        def track(name, **options):
            return {"use": "track", "method": method, "name": name, **options}

        self.run_stages("first.h5", {**SIMULATION, "store": True, "each": [track("track")]})
        self.save_hours_later()
        self.run_stages(
            "second.h5",
            {**SIMULATION, "batch": 20, "keep": "host", "each": [track("batches")]},
            track("whole", **{"from": "straw-sim"}, chunk_hits=2000),
            track("file", hits="first.h5", chunk_hits=1000, disorder=0),
            track("later", hits="later.csv", chunk_hits=3000),
            ranks=2,
        )
        first = self.tracks("first.h5", "track")
        self.assertGreater(len(first["pt"]), SIMULATION["collisions"])
        for name in "batches", "whole", "file":
            np.testing.assert_equal(self.tracks("second.h5", name), first, name)
        later = self.tracks("second.h5", "later")
        np.testing.assert_allclose(later.pop("time") - HOURS, first.pop("time"), rtol=0, atol=0.01)
        ticks = np.floor(32 * first.pop("display/time")) / 32
        np.testing.assert_equal(later.pop("display/time") - HOURS, ticks)
        np.testing.assert_equal(later, first)

    def test_triplet(self):
        self.compare("triplet")

    def test_refined(self):
        self.compare("refined")


if __name__ == "__main__":
    main()
