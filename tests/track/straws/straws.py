"""A small tracker that is unlike the built-in one, and ways to run the straw plugins."""

import json

import h5py
import numpy as np
from harness import BUILD, Case

PROBE = str(BUILD / "tests/track/straws/straws_probe.so")
PANDA_DRIFT = [-1793, 2424.8, -169.4, 146.3, -0.1014]
COLUMNS = ["tube_id", "x", "y", "z", "dx", "dy", "dz", "half_length", "row", "sector"]

TUBE = np.dtype(
    [(name, "f4") for name in ("x", "y", "slope_x", "slope_y", "z_low", "z_high")]
    + [("id", "i4"), ("row", "u1"), ("sector", "u1"), ("is_stereo", "u1"), ("pivot", "i1")]
)
SECTOR_ROW = np.dtype(
    [(name, "f4") for name in ("normal_x", "normal_y", "distance", "start", "step", "inverse")]
    + [("first", "i4"), ("count", "i4"), ("lean", "f4"), ("slack", "f4")]
    + [("row", "i4"), ("sector", "i4")]
)
BINS = np.dtype(
    [(name, "f4") for name in ("normal_x", "normal_y", "distance", "start", "width", "inverse")]
    + [(name, "i4") for name in ("first", "count", "inner_row", "outer_row", "end_row", "spare")]
)


def square_tracker():
    """Four sectors, numbered clockwise from 1, of eleven rows; ids fall along a row, with gaps."""
    leans = [0, 0, 0, 0, 0.04, 0.04, -0.04, -0.04, 0, 0, 0]
    tubes = []
    for row, lean in enumerate(leans):
        for sector in range(4):
            normal = np.exp(1j * (0.3 - sector * np.pi / 2))
            for k in range(15):
                at = normal * (14 + 1.2 * row + 1.2j * (k - 7 + row % 2 / 2))
                slope = 1j * normal * lean
                direction = np.array([slope.real, slope.imag, 1]) / np.hypot(lean, 1)
                cells = [9000 - 500 * row - 100 * sector - 3 * k, at.real, at.imag, 10]
                tubes.append(dict(zip(COLUMNS, [*cells, *direction, 50, row + 1, sector + 1])))
    return tubes


def read_group(group):
    return {name: item[()] for name, item in group.items() if isinstance(item, h5py.Dataset)}


class StrawCase(Case):
    def write_table(self, name, rows, columns=None):
        columns = columns or list(rows[0])
        lines = [columns] + [[f"{row[column]:.8g}" for column in columns] for row in rows]
        self.write(name, "".join(",".join(line) + "\n" for line in lines))
        return name

    def run_stages(self, *stages, output="out.h5", **how):
        self.write("job.yaml", json.dumps({"stages": stages}))
        return self.run_input("job.yaml", "-o", output, "--force", **how)

    def open(self, name="out.h5"):
        return h5py.File(self.folder / name)

    def refusal(self, *stages, **how):
        return self.run_stages(*stages, status=2, **how).stderr

    def geometry(self, **options):
        self.run_stages({"use": PROBE, "name": "probe", **options})
        with self.open() as out:
            tables = {
                name[len("straw_") :]: rows for name, rows in read_group(out["probe"]).items()
            }
        for name, kind in {"tubes": TUBE, "sector_rows": SECTOR_ROW, "skewlet_bins": BINS}.items():
            tables[name] = tables[name].view(kind).ravel()
        tables["isochrones"] = tables["isochrones"].view("f4")
        return tables

    def simulate(self, ranks=1, **options):
        self.run_stages({"use": "straw-sim", "store": True, **options}, ranks=ranks)
        with self.open() as out:
            return read_group(out["straw-sim"])


def neighbour_pairs(geometry):
    ids = geometry["tubes"]["id"]
    own = np.repeat(ids, np.diff(geometry["neighbour_offsets"]))
    return set(zip(own.tolist(), ids[geometry["neighbours"]].tolist()))


def pivot_rows(geometry):
    tubes = geometry["tubes"]
    return np.unique(tubes["row"][tubes["pivot"] >= 0]).tolist()
