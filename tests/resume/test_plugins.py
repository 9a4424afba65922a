"""Track streams, batches of fits and series of muSR fits, stopped and restarted."""

import json
import sys

import h5py
import numpy as np
from harness import SOURCE, main
from resuming import STOPPED, Case

sys.path.append(str(SOURCE / "tests/musr/fitting"))
from test_musr import BINS, INPUT, WIDTH, expected_counts

SIM = {"use": "straw-sim", "collisions": 200, "rate": 10, "noise": 20, "batch": 20}
TRACK = {"use": "track", "method": "triplet", "chunk_hits": 2500}
QUALITY = {"use": "track-quality"}
BATCH = {"use": "fit", "mode": "batch", "model": "a * exp(-ix / t)", "chunk": 7}
BATCH |= {"objective": "poisson", "parameters": {"a": "data_max", "t": 5}}
SPOTS = {"use": "spots", "count": 61, "side": 5}
OF_SPOTS = {**BATCH, "columns": {"y": "spots/image"}}


def histogram(buffer, **options):
    return {"use": "histogram", "name": buffer.replace("/", "_"), "buffer": buffer, **options}


class Jobs(Case):
    def job(self, *stages):
        return [self.write("job.yaml", json.dumps({"stages": stages}))]

    def assert_continues(self, words, stops, ranks, **options):
        whole = self.run_whole(words, **options)
        self.assert_same(self.run_parts(words, stops, ranks, **options), whole)
        return whole

    def write_decays(self):
        counts = np.random.default_rng(1).poisson(200 * np.exp(-np.arange(12) / 4), (100, 12))
        with h5py.File(self.folder / "decays.h5", "w") as file:
            file["y"] = np.where(np.arange(100)[:, None] == 3, np.nan, counts)

    def write_series(self):
        for run in range(1, 7):
            text = INPUT.format(commands="MINIMIZE").replace("RUN counts", f"RUN lem_{run}")
            self.write(f"{run}.msr", text)
            mean = expected_counts(0.2, 0.2 + 0.1 * run, 1.3, 40, 3000, 4)
            rows = "".join(f"{count}\n" for count in np.random.default_rng(run).poisson(mean))
            header = f"Temp: {run}\nField: 96\nGroups: 1\nChannels: {BINS}\nResolution: {WIDTH}\n"
            self.write(f"lem_{run}.nemu", f"{header}\n{rows}")
        return [f"{run}.msr" for run in range(1, 7)]


class Quick(Jobs):
    def test_a_simulated_stream(self):
        track = {**TRACK, "each": [QUALITY, histogram("track/pt", range=[0, 2])]}
        words = self.job({**SIM, "store": True, "each": [track]}, histogram("track/chi2"))
        whole = self.assert_continues(words, [3, 2], [1, 2, 1])
        self.assertGreater(len(whole["track/pt"]), 100)

    def test_a_batch_whose_results_are_kept(self):
        self.write_decays()
        words = self.job({**BATCH, "data": "decays.h5"}, histogram("fit/iterations"))
        self.assert_continues(words, [2, 1], [1, 3, 1])


class Long(Jobs):
    def test_a_stream_from_a_file(self):
        self.run_input(
            *self.job({**SIM, "collisions": 500, "rate": 0.5, "noise": 1, "store": True}),
            "-o",
            "hits.h5",
        )
        for method in ("triplet", "refined"):
            track = {**TRACK, "method": method, "hits": "hits.h5"}
            words = self.job({**track, "each": [histogram("track/hit_count", range=[0, 40])]})
            whole = self.assert_continues(words, [1, 1, 1], [1, 2, 3, 1])
            self.assert_same(self.run_whole([*words, "--checkpoint-every", "0s"], 2), whole)

    def test_truth_that_waits_for_a_later_stage(self):
        words = self.job(SIM, {**TRACK, "from": "straw-sim", "each": [QUALITY]})
        for stop in (4, 10):  # within the first stage, and between the two
            self.assert_continues([*words, "--set", "straw-sim.keep=device"], [stop], [1, 2])

    def test_the_momentum_peak(self):
        words = [SOURCE / "inputs/momentum-peak.yaml", "--set", "straw-sim.batch=200"]
        whole = self.assert_continues(words, [3, 7], [1, 1, 1])
        self.assert_same(self.run_parts(words, [2, 1], [2, 3, 1]), whole)

    def test_a_histogram_keeps_the_range_of_its_first_samples(self):
        words = self.job({**SIM, "each": [histogram("straw-sim/tube_id", bins=1000, every=2)]})
        self.assert_continues(words, [1, 2], [1, 1, 1])

    def test_batches_from_a_file(self):
        self.write_decays()
        for keep in (0, 1):
            words = self.job({**BATCH, "data": "decays.h5", "keep_mb": keep})
            whole = self.assert_continues(words, [1, 2, 1], [2, 1, 4, 3])
            self.assert_same(self.run_whole([*words, "--checkpoint-every", "0s"], 2), whole)

    def test_a_batch_of_an_earlier_stage(self):
        with h5py.File(self.folder / "guesses.h5", "w") as file:
            file["guess"] = np.linspace(4, 6, SPOTS["count"])
        fit = {**OF_SPOTS, "data": "guesses.h5", "parameters": {"a": "data_max", "t": "guess"}}
        words = self.job(SPOTS, fit, histogram("fit/minimum"))
        self.assert_continues(words, [3], [2, 3])

    def test_batches_under_each(self):
        spots = {**SPOTS, "batches": ["host", "device", "host", "host"]}
        words = self.job({**spots, "each": [{**OF_SPOTS, "every": 2}]}, histogram("fit/minimum"))
        self.assert_continues(words, [1, 2], [1, 2, 1])

    def test_series(self):
        files = self.write_series()
        self.assert_continues(files, [1, 1], [2, 3, 1], texts="*.fit.msr")
        self.assert_continues([*files, "--set", "chain=on"], [2, 1], [1, 2, 2], texts="*.fit.msr")

    def test_a_series_may_be_mended_only_where_it_has_not_been(self):
        words = [*self.write_series(), "-o", "out.h5"]
        (self.folder / "lem_1.nemu").unlink()
        self.run_input(*words, "--stop-after", 3, status=STOPPED)
        second = (self.folder / "2.msr").read_text()
        self.write("2.msr", second.replace("nu 1.29", "nu 1.28"))
        refusal = self.run_input(*words, "--restart", "out.h5", status=2).stderr
        self.assertIn("an .msr file that has been fitted", refusal)
        self.write("2.msr", second)
        self.write("5.msr", second.replace("nu 1.29", "nu 1.28"))
        done = self.run_input(*words, "--restart", "out.h5", status=1)
        self.assertIn("1 of the 6 fits failed, first 1.msr", done.stderr)


if __name__ == "__main__":
    main()
