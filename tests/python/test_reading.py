"""Unfinished runs, other plugins' groups, users' text and bad input."""

import html.parser
import io
import os
import shutil
import subprocess
import sys
import time
from unittest import mock

import h5py
import harness
import numpy as np
import package
from package import yoke

SAMPLE = harness.BUILD / "tests/store/store_sample"
OUTPUT = "50% out.h5"


def counting(array):
    """The sample's datasets count up from 0."""
    np.testing.assert_array_equal(array.values.ravel(), np.arange(array.size))
    return len(array)


def nxdata(file, path, signal, axes, arrays, **attrs):
    group = file.create_group(path)
    group.attrs.update(NX_class="NXdata", signal=signal, axes=axes, **attrs)
    for name, values in arrays.items():
        group[name] = values
    return group


class Unfinished(package.Case):
    def test_a_run_shows_its_committed_frames_while_it_goes_on_and_once_killed(self):
        for every in 100, 4:  # without segments, and with them
            words = [SAMPLE, f"{every}.h5", f"every={every}", "wait=7"]
            with subprocess.Popen(words, cwd=self.folder, stdin=subprocess.PIPE) as job:
                frames, deadline = 0, time.monotonic() + 60
                while frames < 7 and time.monotonic() < deadline:
                    time.sleep(0.05)
                    if (self.folder / words[1]).exists():
                        output = self.open(words[1])
                        frames = counting(output["job/frames"]) if "job/frames" in output else 0
                job.kill()
            killed = self.open(words[1])
            self.assertEqual(
                (frames, killed.status, counting(killed["job/frames"])), (7, "running", 7)
            )

    def test_arrays_outlive_the_segments_that_a_clean_end_removes(self):
        words = [SAMPLE, OUTPUT, "frames=9", "every=2", "stop=5"]
        self.yoke(*words[1:], program=SAMPLE, status=75)
        output = self.open(OUTPUT)
        self.assertEqual(
            (output.status, counting(output["job/100%/stream"]) > 0), ("stopped", True)
        )
        frames = output["job/frames"]
        self.yoke(*words[1:-1], program=SAMPLE)
        self.assertEqual(os.listdir(self.folder), [OUTPUT])
        self.assertEqual((counting(frames), counting(self.open(OUTPUT)["job/frames"])), (5, 9))

    def test_a_missing_segment_is_an_error_and_not_nan(self):
        self.yoke(OUTPUT, "every=2", "stop=5", program=SAMPLE, status=75)
        (self.folder / f"{OUTPUT}.segments/2.h5").unlink()
        frames = self.open(OUTPUT)["job/frames"]
        self.assertEqual(counting(frames[:2]), 2)
        with self.assertRaisesRegex(yoke.OutputError, "segments/2.h5 is missing"):
            frames.load()

    def test_no_index_reaches_past_the_frames_that_all_of_a_group_have_committed(self):
        values = np.arange(60.0).reshape(20, 3)
        with h5py.File(self.folder / "out.h5", "w") as file:
            file.attrs["format_version"], file["run/status"] = 1, "running"
            group = nxdata(
                file, "heat", "u", ["t", "."], {"u": values, "t": np.arange(20), "new": [1]}
            )
            group["u"].attrs["committed"], group["t"].attrs["committed"] = 12, 11
        heat, random = self.open("out.h5")["heat"], np.random.default_rng(1)
        self.assertEqual((heat["u"].sizes, heat["new"].size), ({"t": 11, "u_1": 3}, 0))
        keys = [-1, slice(None), slice(None, None, -1), slice(5, 99), [10, 2, 2], (-2, [2, 0])]
        keys += [slice(*random.integers(-14, 14, 2), random.integers(1, 4)) for _ in range(30)]
        for key in keys:
            np.testing.assert_array_equal(heat["u"][key], values[:11][key], str(key))

    def test_a_track_counts_once_its_hits_are_committed(self):
        with h5py.File(self.folder / "out.h5", "w") as file:
            file["run/status"] = "running"
            for name in "charge pt pz azimuth time chi2 ndf hit_count".split():
                file[f"track/{name}"] = np.ones(3)
            file["track/hit_offset"], file["track/hit_index"] = [0, 4, 8, 12], np.arange(12)
            file["track/hit_index"].attrs["committed"] = 10
        sizes = self.open("out.h5")["track"].to_xarray().sizes
        self.assertEqual(sizes, {"track": 2, "offset": 3, "hit": 8})


class Foreign(package.Case):
    def test_arrays_are_read_only_where_they_are_indexed(self):
        with h5py.File(self.folder / "out.h5", "w") as file:
            field = file.create_dataset("heat/u", (10**6, 10**6), "f8", chunks=(1, 100))  # 8 TB
            field[7, 3], field.attrs["units"] = 2.5, "K"
        with h5py.File(self.folder / "out.h5"), self.open("out.h5") as output:
            for field in output["heat/u"], output["heat"].to_xarray()["u"]:
                self.assertEqual((field[7, 3].item(), field.units), (2.5, "K"))

    def test_any_nxdata_is_drawn(self):
        x, image = np.linspace(0, 1, 5), np.arange(80.0).reshape(2, 5, 8)
        with h5py.File(self.folder / "out.h5", "w") as file:
            arrays = {"x": x, "y": x**2, "y_errors": x / 10, "z": -x}
            curve = nxdata(file, "a/curve", np.bytes_("y"), "x", arrays, auxiliary_signals=["z"])
            curve["x"].attrs.update(units="Angstrom-1", long_name="q")
            nxdata(file, "a/bins", "n", "x", {"x": x, "n": [3, 1, 4, 1]})
            nxdata(file, "a/film", "u", ["t", "x", "."], {"u": image, "t": [0, 9], "x": x})
            nxdata(file, "a/columns", "u", ".", {"u": image[0, :, :2]})
            nxdata(file, "a/empty", "y", "x", {"x": x[:0], "y": x[:0]})
            nxdata(file, "a/broken", "y", "x", {"x": x})
            file["a/loop"], file["a/lost"] = file["a"], h5py.SoftLink("/nowhere")
            file.create_group("a/bare").attrs.update(NX_class="NXdata", signal="y")
            file["a/bare/y"] = x
        with self.assertLogs("yoke") as logs:
            panels = {name: figure.axes[0] for name, figure in self.figures("out.h5").items()}
        self.assertIn("a/broken is not drawn, since it lacks its signal 'y'", logs.output[0])
        self.assertEqual(set(panels), {"a/curve", "a/bins", "a/film", "a/columns", "a/bare"})
        np.testing.assert_array_equal(panels["a/bare"].lines[0].get_xdata(), range(5))
        self.assertEqual(panels["a/curve"].get_xlabel(), "q (Å⁻¹)")
        np.testing.assert_array_equal(panels["a/curve"].containers[0][0].get_ydata(), x**2)
        np.testing.assert_array_equal(panels["a/curve"].lines[-1].get_ydata(), -x)
        np.testing.assert_array_equal(panels["a/bins"].patches[0].get_data().edges, x)
        np.testing.assert_array_equal(
            panels["a/film"].collections[0].get_array().ravel(), image[1].T.ravel()
        )
        self.assertEqual(panels["a/film"].get_title("left"), "t = 9")
        self.assertEqual(len(panels["a/columns"].lines), 2)

    def test_a_path_may_start_at_home(self):
        h5py.File(self.folder / "out.h5", "w").close()
        with mock.patch.dict(os.environ, HOME=str(self.folder)):
            self.assertEqual(len(yoke.open("~/out.h5")), 0)

    def test_the_main_table_keeps_its_name_whatever_else_a_group_has(self):
        with h5py.File(self.folder / "out.h5", "w") as file:
            fit = file.create_group("fit")  # too large for the covariance to become columns
            fit.update(name=[f"p{k}" for k in range(40)], value=np.ones(40), error=np.ones(40))
            fit.update(covariance=np.eye(40), ndf=[1], minimum=[1], iterations=[1])
        self.command("export", "out.h5", "-o", ".")
        self.assertEqual(self.table("fit.csv")[0], ["parameter", "value", "error"])


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.sources += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


class UsersText(package.Case):
    MARKUP, FORMULA, DOLLARS = '"><b>bold & more', "=1+1", r"$\cost_^$"

    def setUp(self):
        super().setUp()
        with h5py.File(self.folder / "out.h5", "w") as file:
            file["run/status"], file["run/error"] = "failed", self.MARKUP
            file["run/command"] = file["run/inputs/job.yaml"] = self.MARKUP
            notes = ["-2", "@x", " +y", 'a,"b"\nc']
            arrays = {self.FORMULA: [-1.5, 0.1, 1e300, 7], "note": notes, "x": [1, 2, 3, 4]}
            group = nxdata(file, f"../{self.MARKUP}", self.FORMULA, "x", arrays)
            group["x"].attrs["long_name"] = self.DOLLARS
            file[self.MARKUP] = group

    def test_it_stays_text_in_the_page(self):
        self.assertIn("'failed'", self.command("report", "out.h5"))
        page = Page((self.folder / "out.html").read_text())
        self.assertEqual(page.text.count(self.MARKUP), 5)  # three texts, a heading and its link
        self.assertFalse(page.tags & {"b", "script", "link"})
        self.assertIn("img", page.tags)
        self.assertTrue(all(source.startswith(("#", "data:image/png")) for source in page.sources))

    def test_it_stays_text_in_a_figure(self):
        (figure,) = self.figures("out.h5").values()
        picture = io.BytesIO()
        with yoke.plots.matplotlib.rc_context({"svg.fonttype": "none"}):
            yoke.plots.save(figure, picture, "svg")
        self.assertIn(f">{self.DOLLARS}</text>", picture.getvalue().decode())

    def test_it_stays_text_in_a_spreadsheet_and_in_a_file_name(self):
        self.command("export", "out.h5")
        (name,) = os.listdir(self.folder / "out-export")
        self.assertRegex(name, r"^\w+\.csv$")
        lines = [["x", "'=1+1", "note"], ["1", "-1.5", "'-2"], ["2", "0.1", "'@x"]]
        lines += [["3", "1e+300", "' +y"], ["4", "7.0", 'a,"b"\nc']]
        self.assertEqual(self.table(f"out-export/{name}"), lines)


class BadInput(package.Case):
    def test_the_message_names_the_cause_and_nothing_is_lost(self):
        with h5py.File(self.folder / "out.h5", "w") as file:
            file["heat/u"] = [1.0]
        with h5py.File(self.folder / "new.h5", "w") as file:
            file.attrs["format_version"] = 2
        self.write("job.yaml", "stages: []")
        mine = self.write("out-export/heat.csv", "mine")
        for words, message in [
            ("plot absent.h5", "absent.h5: no such file"),
            ("plot job.yaml", "cannot read job.yaml as HDF5"),
            ("plot new.h5", "has format 2"),
            ("plot out.h5", "nothing to plot"),
            ("plot out.h5 heat/v", "no v in /heat, which has u"),
            ("export out.h5 heat/u", "is an array"),
            ("export out.h5", "add --force"),
            ("plot out-export", "is a folder"),
            ("plot out.h5 -o heat.png", "-o names a folder"),
            ("export out.h5 -o job.yaml", "-o names a folder"),
            ("report out.h5 -o out.h5", "must end with .html"),
        ]:
            self.assertIn(message, self.command(*words.split(), status=2))
        self.assertEqual(mine.read_text(), "mine")
        words = ["-m", "yoke", "export", "out.h5", "--force"]
        self.yoke(*words, program=sys.executable, env={"PYTHONPATH": str(package.FOLDER)})
        self.assertEqual(self.table(mine), [["u"], ["1.0"]])

    def test_an_array_of_a_replaced_file_is_not_read_from_the_new_one(self):
        for name in "out.h5", "other.h5":
            with h5py.File(self.folder / name, "w") as file:
                file["u"] = [1.0]
        array = self.open("out.h5")["u"]
        os.utime(shutil.move(self.folder / "other.h5", self.folder / "out.h5"), (1, 1))
        with self.assertRaisesRegex(yoke.OutputError, "replaced"):
            array.load()


if __name__ == "__main__":
    harness.main()
