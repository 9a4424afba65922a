#!/usr/bin/env python3
"""Track finding from hits in pinned host memory to tracks in host memory, as two tables."""

import argparse
import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import h5py
import numpy as np
from melt import YOKE, execute, print_table, yoke

FINDERS = {
    "refined": {"method": "refined"},
    "team": {"method": "triplet", "strategy": "team"},
    "streams": {"method": "triplet", "strategy": "streams"},
    "threads": {"method": "triplet", "strategy": "threads"},
    "device": {"method": "triplet", "strategy": "device"},
}
DRIFT_NS = [-1793, 2424.8, -169.4, 146.3, -0.1014]  # a polynomial in the radius
DEAD_NS, LIGHT_CM_PER_NS = 250, 30
COLLISIONS = 20_000  # of the lap that is played over and over
WARM_UP_SHARE = 20
STEPS = ["order", "find", "pack"]


def mix_events(events: Path, rate_mhz: float) -> tuple[np.ndarray, np.ndarray]:
    """Tubes and times, in no order, of the file's events at random times."""
    sample = np.genfromtxt(events, delimiter=",", names=True)
    random = np.random.default_rng(1)
    flight = np.sqrt(sample["mc_x"] ** 2 + sample["mc_y"] ** 2 + sample["mc_z"] ** 2)
    drift = np.maximum(0, np.polyval(DRIFT_NS, np.clip(sample["isochrone"], 0, 0.5)))
    delay = flight / LIGHT_CM_PER_NS + drift
    rows_of = [np.flatnonzero(sample["event"] == event) for event in np.unique(sample["event"])]
    drawn = [rows_of[k] for k in np.resize(random.permutation(len(rows_of)), COLLISIONS)]
    starts = random.uniform(0, 1000 / rate_mhz * COLLISIONS, COLLISIONS)
    rows = np.concatenate(drawn)
    times = np.repeat(starts, [len(event) for event in drawn]) + delay[rows]
    return sample["tube_id"][rows].astype(np.int32), times


def survivors(tubes: np.ndarray, times: np.ndarray) -> list[int]:
    rows, fired = [], {}
    for row, (tube, time) in enumerate(zip(tubes.tolist(), times.tolist())):
        if time - fired.get(tube, -DEAD_NS) >= DEAD_NS:
            fired[tube] = time
            rows.append(row)
    return rows


class Bench:
    def __init__(self, folder: Path, options: argparse.Namespace, more: list[str]):
        self.folder, self.options, self.period = folder, options, 0.0
        plugins = Path(YOKE).resolve().parents[1] / "bench/track"
        self.command = yoke(options.device, "mixed", "--plugin-path", str(plugins), *more)
        self.detector = {"field": options.field}
        if options.tubes:
            self.detector["tubes"] = str(options.tubes.resolve())

    def run(self, stage: dict) -> h5py.File:
        (self.folder / "job.yaml").write_text(json.dumps({"stages": [stage]}))
        execute([*self.command, "job.yaml"], self.folder)
        return h5py.File(self.folder / "out.h5")

    def generate(self, rate_mhz: float) -> tuple[np.ndarray, np.ndarray]:
        stage = {"use": "straw-sim", "rate": rate_mhz, "collisions": COLLISIONS, "store": True}
        with self.run(stage | self.detector) as output:
            return output["straw-sim/tube_id"][:], output["straw-sim/time"][:]

    def make_lap(self, rate_mhz: float) -> None:
        events = self.options.events
        tubes, times = mix_events(events, rate_mhz) if events else self.generate(rate_mhz)
        self.period = 1000 / rate_mhz * COLLISIONS if events else times.max() + DEAD_NS
        times %= self.period
        order = np.argsort(times)
        order = order[survivors(tubes[order], times[order])]
        with h5py.File(self.folder / "lap.h5", "w") as lap:
            lap["tube_id"], lap["time"] = tubes[order], times[order]

    def track(self, finder: str, batches: list[int]) -> h5py.File:
        track = {"use": "track", "store": False, **self.detector, **FINDERS[finder]}
        source = {"use": "hit_replay", "hits": "lap.h5", "period": self.period, "batches": batches}
        return self.run({**source, "each": [track]})


def peaks(output: h5py.File) -> list[str]:
    memory = output["timing/memory"]
    row = list(memory["owner"].asstr()).index("total/track")
    return [f"{memory[kind][row, 0] / 1e6:.0f}" for kind in ("device_peak", "pinned_peak")]


def device_seconds(output: h5py.File, step: str) -> float:
    regions = list(output["timing/region"].asstr())
    return output["timing/device"][regions.index(f"total/hit_replay/run/track/run/{step}"), 0]


def speed_row(bench: Bench, finder: str, rate_mhz: float) -> tuple[str, ...]:
    """The first batch is the warm-up. The second is timed until its tracks are on the host."""
    hits = round(bench.options.hits)
    with bench.track(finder, [hits // WARM_UP_SHARE, hits]) as output:
        totals = output["track"].attrs
        costs = (1e9 * device_seconds(output, step) / totals["hits"] for step in STEPS)
        return (
            ", ".join(FINDERS[finder].values()),
            f"{rate_mhz:g}",
            f"{1e-6 * hits / output['hit_replay/seconds'][1]:.4g}",
            f"{totals['hits'] / max(totals['tracks'], 1):.1f}",
            *(f"{cost:.3f}" for cost in costs),
            *peaks(output),
        )


def speed_rows(bench: Bench, finders: list[str]) -> Iterator[tuple[str, ...]]:
    costs = (f"{step} ns/hit" for step in STEPS)
    yield "finder", "MHz", "M hits/s", "hits/track", *costs, "device MB", "pinned MB"
    for rate_mhz in bench.options.rates:
        bench.make_lap(rate_mhz)
        for finder in finders:
            yield speed_row(bench, finder, rate_mhz)


def memory_rows(bench: Bench, finder: str) -> Iterator[tuple[str, ...]]:
    """In equal batches, so that the source too needs the same memory for any length."""
    yield f"hits, {finder}", "device MB", "pinned MB", "resident MB"
    batch = round(bench.options.hits) // WARM_UP_SHARE
    for count in 2, WARM_UP_SHARE:
        with bench.track(finder, [batch] * count) as output:
            resident = output["hit_replay"].attrs["peak_resident_bytes"]
            yield f"{batch * count:,}", *peaks(output), f"{resident / 1e6:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to yoke.")
    parser.add_argument("--device", default="cuda")
    parser.add_argument(
        "--events", type=Path, help="to mix; else those of $YOKE_SHARED/stt, if any"
    )
    parser.add_argument("--tubes", type=Path, help="the geometry of the events")
    parser.add_argument("--field", type=float, default=1, help="tesla")
    parser.add_argument("--hits", type=float, default=2e8, help="that are timed")
    parser.add_argument("--rates", type=float, nargs="+", default=[2, 20], help="MHz")
    parser.add_argument("--finders", nargs="+", choices=FINDERS, help="refined, or strategies")
    parser.add_argument("--no-memory", action="store_true", help="leave out the second table")
    options, more = parser.parse_known_args()
    if not options.events and "YOKE_SHARED" in os.environ:
        shared = Path(os.environ["YOKE_SHARED"], "stt")
        options.events, options.tubes = shared / "pbarp1p5_hits.csv", shared / "tubes.csv"
    finders = options.finders or [f for f in FINDERS if f != "device" or options.device == "cuda"]
    with tempfile.TemporaryDirectory() as scratch:
        bench, rows = Bench(Path(scratch), options, more), []
        try:
            rows.extend(speed_rows(bench, finders))
        finally:  # a finder that fails should not cost the others' figures
            print_table(rows)
        if not options.no_memory:
            print()
            print_table(list(memory_rows(bench, finders[0])))


if __name__ == "__main__":
    main()
