"""The timeline of a real run, as `yoke report --trace` writes it."""

import json
from collections import defaultdict

import h5py
import harness
from test_report import MELT

STEPS = 12


def tracks_of(events):
    """Maps (rank, track's name) to its spans (start, end, name), in ns, outer ones first."""
    names = {
        (event["name"], event["tid"]): event["args"]["name"]
        for event in events
        if event["ph"] == "M"
    }
    tracks = defaultdict(list)
    for event in events:
        if event["ph"] == "X":
            rank = int(names["process_name", event["pid"]].split()[1])
            start, length = round(1000 * event["ts"]), round(1000 * event["dur"])
            span = start, start + length, event["name"]
            tracks[rank, names["thread_name", event["tid"]]].append(span)
    return {key: sorted(spans, key=lambda s: (s[0], -s[1])) for key, spans in tracks.items()}


def named(spans, name):
    return [span for span in spans if span[2] == name]


class Trace(harness.Case):
    def trace(self):
        return json.loads(self.yoke("report", "--trace", "melt.h5").stdout)["traceEvents"]

    def assert_nested(self, spans, deepest):
        ends = []
        for start, end, name in spans:
            ends = [outer for outer in ends if outer > start]
            self.assertTrue(start <= end <= min(ends, default=end), name)
            self.assertLess(len(ends), deepest, name)
            ends.append(end)

    def check_tracks(self, tracks, calls):
        for (_, track), spans in tracks.items():
            self.assert_nested(spans, 20 if track == "host" else 1)
        for rank in 0, 1:
            host = tracks[rank, "host"]
            halos = sum(row[rank] for name, row in calls.items() if name.endswith("/halo"))
            self.assertEqual(len(named(host, "halo")), halos)
            self.assertGreaterEqual(halos, STEPS - 2)
            # The device works only between a stage's start and its end.
            md, kernels = named(host, "md"), tracks[rank, "main stream"]
            self.assertGreater(len(kernels), STEPS)
            self.assertTrue(md[0][0] < kernels[0][0] and kernels[-1][1] < md[-1][1] + 1e6)
            if harness.DEVICE != "cpu":
                self.assertTrue(named(tracks[rank, "stream 2"], "download"))

    def test_all_ranks_regions_and_kernels_are_there(self):
        self.write("in.melt", MELT)
        words = "--trace", "--transport", "staging", "-var", "steps", STEPS
        self.run_input("in.melt", *words, ranks=2)
        with h5py.File(self.folder / "melt.h5") as file:
            calls = dict(zip(file["timing/region"].asstr(), file["timing/calls"][:]))
        self.check_tracks(tracks_of(self.trace()), calls)

        with h5py.File(self.folder / "melt.h5", "r+") as file:
            file["timing/trace/names"][0] = 'a"b\\c\n\x01é%s'.encode() + b"\xe2\x82"
        self.assertIn('a"b\\c\n\x01é%s\ufffd\ufffd', {event["name"] for event in self.trace()})
        with h5py.File(self.folder / "melt.h5", "r+") as file:
            file["timing/trace/name"][3] = 10**6
        self.assertIn("do not fit", self.yoke("report", "--trace", "melt.h5", status=2).stderr)
        with h5py.File(self.folder / "melt.h5", "r+") as file:
            del file["timing/trace"]
        self.assertIn("with --trace", self.yoke("report", "--trace", "melt.h5", status=2).stderr)


if __name__ == "__main__":
    harness.main()
