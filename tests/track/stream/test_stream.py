"""The stream around a finder so simple that NumPy can say what it must find."""

import json
import unittest

import h5py
import numpy as np
from harness import BUILD, DEVICE, Case, main

PLUGINS = {"YOKE_PLUGIN_PATH": f"{BUILD}/tests/track/stream:{BUILD}/bench/track"}
TICKS_PER_NS, BEFORE, AFTER, KINDS = 32, 20, 300, 5
HOUR = 3.6e12
not_on_check = unittest.skipIf(DEVICE == "check", "the other tests run the same device work")


def make_hits(count, seed=1, disorder=200):
    """Bursts with ties, gaps up to hours, from negative times on, and out of order."""
    random = np.random.default_rng(seed)
    gaps = np.rint(random.exponential(12, count))
    for gap, number in (2e3, count // 100), (2e7, 6), (5e7, 2), (3 * HOUR, 1):
        gaps[random.integers(count // 2, count, number)] = gap
    time = np.cumsum(gaps) - 5000 + random.choice([0, 0, 0.01, 0.5], count)
    order = np.argsort(time + random.uniform(0, disorder, count))
    return random.integers(1, 40, count).astype(np.int32), time[order]


def expected_tracks(tube_id, time):
    tick = np.floor(time * TICKS_PER_NS).astype(np.int64)
    order = np.lexsort((tube_id, tick))
    lists = {}
    for kind in range(KINDS):
        rows = order[(tube_id[order] - 1) % KINDS == kind]
        ends = np.searchsorted(tick[rows], tick[rows] + AFTER * TICKS_PER_NS, side="right")
        for k in np.flatnonzero(np.diff(tick[rows], prepend=-(2**60)) > BEFORE * TICKS_PER_NS):
            lists[rows[k]] = rows[k : ends[k]]
    firsts = np.repeat([row for row in order if row in lists], 2)
    counts = np.array([len(lists[row]) for row in firsts])
    return {
        "hit_index": np.concatenate([lists[row] for row in firsts]),
        "hit_offset": np.cumsum([0, *counts]),
        "hit_count": counts,
        "pt": counts,
        "charge": np.resize([-1, 1], len(firsts)),
        "ndf": tube_id[firsts] - 1,
        "time": tick[firsts] / TICKS_PER_NS - 4,
        "chi2": np.full(len(firsts), 1),
        "pz": np.full(len(firsts), 2),
        "azimuth": np.full(len(firsts), 3),
    }


def track(name="track", **options):
    return {"use": "toy_track", "name": name, **options}


def replay(name, batches, **options):
    return {"use": "hit_replay", "name": name, "hits": "hits.h5", "batches": batches, **options}


class StreamCase(Case):
    def save(self, tube_id, time):
        with h5py.File(self.folder / "hits.h5", "w") as file:
            file["tube_id"], file["time"] = tube_id, time
            file["run/straw"], file["run/time"] = tube_id, time
        rows = "".join(f"{tube},{float(ns)!r}\n" for tube, ns in zip(tube_id, time))
        self.write("hits.csv", "tube_id,time\n" + rows)

    def run_stages(self, *stages, **options):
        self.write("job.yaml", json.dumps({"stages": stages}))
        return self.run_input("job.yaml", "-o", "out.h5", "--force", env=PLUGINS, **options)

    def output(self):
        return h5py.File(self.folder / "out.h5")

    def assert_tracks(self, expected, *names):
        with self.output() as output:
            for name in names:
                self.assertEqual(set(output[name]) - {"display"}, set(expected))
                for column, values in expected.items():
                    np.testing.assert_array_equal(output[name][column], values, f"{name}/{column}")


class SameTracks(StreamCase):
    COUNT = 5000

    def setUp(self):
        super().setUp()
        hits = make_hits(self.COUNT)
        self.save(*hits)
        self.expected = expected_tracks(*hits)

    @not_on_check
    def test_files_in_any_chunks(self):
        for ranks in 1, 3:
            self.run_stages(
                track("text", hits="hits.csv"),
                track("small", hits="hits.h5", chunk_hits=2),
                track(
                    "tight",
                    **{"hits": "hits.h5", "from": "run", "columns": {"tube_id": "straw"}},
                    chunk_hits=500,
                    disorder=200,
                ),
                ranks=ranks,
            )
            self.assert_tracks(self.expected, "text", "small", "tight")

    def test_batches_and_whole_buffers(self):
        batches = [1, 0, 2, 1500, 7, 30, 2000, self.COUNT - 3540]
        for ranks, side in (1, "host"), (3, "device"):
            self.run_stages(
                replay("a", batches, side=side, each=[track("sliced", chunk_hits=400)]),
                replay("b", batches, side=side, replicated=True, each=[track("replicated")]),
                replay("c", [self.COUNT], side=side),
                track("whole", **{"from": "c"}, chunk_hits=600),
                ranks=ranks,
            )
            self.assert_tracks(self.expected, "sliced", "replicated", "whole")

    def test_children_see_every_track_whatever_is_stored(self):
        def counting(name, column, bins):
            options = {"buffer": f"{name}/{column}", "bins": bins, "range": [-0.5, bins - 0.5]}
            return [{"use": "histogram", "name": column, **options}]

        self.run_stages(
            track(
                hits="hits.h5", chunk_hits=900, hit_lists=False, each=counting("track", "pt", 50)
            ),
            replay(
                "source",
                [3000, self.COUNT - 3000],
                each=[
                    track("silent", store=False, each=counting("silent", "hit_index", self.COUNT))
                ],
            ),
            ranks=2,
        )
        with self.output() as output:
            self.assertEqual(len(output["silent"]), 0)
            self.assertEqual(output["silent"].attrs["tracks"], len(self.expected["pt"]))
            self.assertEqual(output["silent"].attrs["hits"], self.COUNT)
            for column in "pt", "hit_index":
                counts = output[column]["count"][:]
                wanted = np.bincount(self.expected[column], minlength=len(counts))
                np.testing.assert_array_equal(counts, wanted)
        del self.expected["hit_index"], self.expected["hit_offset"]
        self.assert_tracks(self.expected, "track")


class Extremes(StreamCase):
    def test_no_hit_and_one_hit(self):
        self.write("none.csv", "tube_id,time\n")
        self.save(np.array([7]), np.array([-HOUR]))
        self.run_stages(
            track("none", hits="none.csv"),
            replay("source", [0], each=[track("no_batch")]),
            track("one", hits="hits.csv"),
            ranks=2,
        )
        one = expected_tracks(np.array([7]), np.array([-HOUR]))
        self.assert_tracks(one, "one")
        self.assert_tracks({**dict.fromkeys(one, ()), "hit_offset": [0]}, "none", "no_batch")

    @not_on_check
    def test_memory_does_not_grow_with_the_stream(self):
        random = np.random.default_rng(2)
        self.save(random.integers(1, 40, 500), np.sort(random.uniform(0, 5000, 500)))
        self.run_stages(
            replay("a", [20_000], period=5000, each=[track("short", chunk_hits=2000)]),
            replay("b", [80_000], period=5000, each=[track("long", chunk_hits=2000)]),
        )
        with self.output() as output:
            memory = output["timing/memory"]
            owners = list(memory["owner"].asstr())
            for kind in "device_peak", "pinned_peak":
                short, long = (
                    memory[kind][owners.index(f"total/{n}"), 0] for n in ("short", "long")
                )
                self.assertLessEqual(long, 1.1 * short)


class Faults(StreamCase):
    def refusal(self, tube_id, time, *stages, **options):
        self.save(tube_id, time)
        return self.run_stages(*stages, status=2, **options).stderr

    def spoiled(self, row, tube=1, time=None):
        tubes, times = np.ones(6000, type(tube)), 10.0 * np.arange(6000)
        tubes[row], times[row] = tube, times[row] if time is None else time
        return tubes, times

    @not_on_check
    def test_tubes(self):
        message = self.refusal(*self.spoiled(4321, tube=99999), track(hits="hits.csv"))
        self.assertIn(
            "hits.csv:4323: column 1 (tube_id): row 4321 has the unknown tube 99999", message
        )
        message = self.refusal(*self.spoiled(17, tube=2.5), track(hits="hits.h5"))
        self.assertIn("hits.h5: tube_id[17]: row 17 has the unknown tube 2.5", message)

    @not_on_check
    def test_times(self):
        stage = track(hits="hits.h5", chunk_hits=1000)
        for row, time, text in (
            (2500, np.nan, "row 2500 has the time nan, which is no finite number"),
            (5999, np.inf, "row 5999 has the time inf"),
            (0, -1.7e18, "row 0 has the time -1.7e+18, too far from zero"),
            (3000, HOUR, "row 3001, at 30010 ns, is 3.6e+12 ns earlier than row 3000"),
        ):
            self.assertIn(text, self.refusal(*self.spoiled(row, time=time), stage))

    def test_disorder_just_beyond_the_window(self):
        for row in 2048, 4099:  # across the tiles of a team, and within one
            hits = self.spoiled(row, time=10.0 * (row - 1) - 1000.04)
            message = self.refusal(*hits, track(hits="hits.h5"))
            self.assertIn(f"is 1000.04 ns earlier than row {row - 1}; sort the hits", message)
        self.run_stages(track(hits="hits.h5", disorder=1000.05))
        self.assert_tracks(expected_tracks(*hits), "track")

    @not_on_check
    def test_disorder_between_ranks_and_batches(self):
        for row in 1000, 2000:
            stage = replay("source", [2000, 4000], side="device", each=[track()])
            message = self.refusal(*self.spoiled(row, time=0), stage, ranks=2)
            self.assertEqual(message.count(f"source/time[{row}]: row {row}, at 0 ns"), 1)

    @not_on_check
    def test_times_in_the_wrong_unit(self):
        hits = np.ones(20000), 1e-8 * np.arange(20000)
        self.assertIn("are the times in ns?", self.refusal(*hits, track(hits="hits.h5")))
        self.write("us.csv", "tube_id,time (us)\n1,2\n")
        message = self.run_stages(track(hits="us.csv"), status=2).stderr
        self.assertIn("time is in us; convert it to ns", message)

    @not_on_check
    def test_times_in_single_precision(self):
        tubes, times = np.ones(3, int), np.float32([0, 100, 2**24])
        self.save(tubes, times)
        with h5py.File(self.folder / "hits.h5", "a") as file:
            file["time"].attrs["units"] = "nanoseconds"
        self.run_stages(track(hits="hits.h5"))
        self.assert_tracks(expected_tracks(tubes, times.astype(float)), "track")
        message = self.refusal(tubes, 2 * times, track(hits="hits.h5"))
        self.assertIn("time[2]: at 3.35544e+07 ns, single precision has lost", message)

    @not_on_check
    def test_no_source(self):
        self.assertIn("track has no hits", self.run_stages(track(), status=2).stderr)


if __name__ == "__main__":
    main()
