"""Real runs: what is read, drawn and exported must agree with the log and with physics."""

import re
import shlex
import shutil
import sys

import h5py
import harness
import numpy as np
import package
from package import yoke
from yoke.plots import _muon

INPUTS = harness.SOURCE / "inputs"

LIQUID = """
    lattice fcc 0.8442
    region cell prism 0 4 0 4 0 4 1 0 0
    create_box 2 cell
    create_atoms 1 box basis 4 2
    mass * 1.0
    velocity all create 3 2718 loop geom
    pair_style lj/cut 2.5
    pair_coeff * * 1.0 1.0
    compute g all rdf 50
    fix move all nve
    fix g all ave/time 10 5 50 c_g[*] mode vector
    thermo 20
    run 100
"""


def line(axes, label):
    return next(line for line in axes.lines if line.get_label() == label).get_xydata().T


class Md(package.Case):
    def setUp(self):
        super().setUp()
        self.write("in.liquid", LIQUID)
        stage = "{use: md, script: in.liquid, trajectory: 50, each: [{use: msd, every: 10}]}"
        self.write("melt.yaml", f"stages: [{stage}]")
        (self.thermo,) = harness.thermo_tables(self.run_input("melt.yaml").stdout)

    def test_arrays_figures_and_exports(self):
        output = self.open("melt.h5")
        temperature = output["md/thermo/temp"]
        self.assertEqual((output.status, temperature.units), ("complete", "epsilon kB-1"))
        for row in self.thermo:
            self.assertAlmostEqual(temperature.sel(step=row["Step"]).item(), row["Temp"], 6)
        self.check_figures(temperature)
        self.assertIn("type 2", self.command("export", "melt.h5", "--elements", "Ar", status=2))
        self.command("export", "melt.h5", "--elements", "Ar,Kr", "--force")
        self.check_xyz(output)
        title, *rows = self.table("melt-export/md.f_g.csv")
        self.assertEqual(title[:2] + [len(rows)], ["step", "axis (sigma)", 2 * 50])
        column = [float(row[title.index("c_g[2]")]) for row in rows]
        self.assertEqual(column, output["md/f_g/c_g[2]"].values.ravel().tolist())
        self.check_manual()
        version = f'version = "{output["run/versions/yoke"].item()}"'
        self.assertIn(version, (package.FOLDER / "pyproject.toml").read_text())

    def check_figures(self, temperature):
        figures = self.figures("melt.h5")
        self.assertEqual(list(figures), ["md/thermo", "md/f_g", "msd", "timing"])
        first = figures["md/thermo"].axes[0]
        self.assertEqual(first.get_ylabel(), "temperature (ε/kB)")
        np.testing.assert_array_equal(first.lines[0].get_ydata(), temperature)

        correlation, coordination = figures["md/f_g"].axes
        self.assertEqual((correlation.get_xlabel(), correlation.get_ylabel()), ("r (σ)", "g(r)"))
        r, g = line(correlation, "c_g[2]")
        neighbours = 0.8442 * np.sum(4 * np.pi * r**2 * g) * (r[1] - r[0])
        self.assertAlmostEqual(neighbours / line(coordination, "c_g[3]")[1, -1], 1, delta=0.01)

        stacked = sum(bar.get_height() for bar in figures["timing"].axes[0].patches)
        total = self.open("melt.h5")["timing/host"].sel(region="total").item()
        self.assertAlmostEqual(stacked, total, 6)

    def check_xyz(self, output):
        """Positions, images and the lattice must give the displacement that `msd` found."""
        lines = (self.folder / "melt-export/md.particles.trajectory.xyz").read_text().splitlines()
        self.assertEqual((lines[0], len(lines)), ("256", 3 * 258))
        unwrapped = []
        for frame in lines[:258], lines[-258:]:
            about = dict(word.split("=") for word in shlex.split(frame[1]))
            self.assertEqual(
                about["Properties"][:45], "species:S:1:pos:R:3:type:I:1:id:I:1:image:I:3"
            )
            cells = np.array([atom.split() for atom in frame[2:]])
            self.assertEqual(set(zip(cells[:, 0], cells[:, 4])), {("Ar", "1"), ("Kr", "2")})
            lattice = np.array(about["Lattice"].split(), float).reshape(3, 3)
            unwrapped.append(cells[:, 1:4].astype(float) + cells[:, 6:9].astype(int) @ lattice)
        moved = np.mean(np.sum((unwrapped[1] - unwrapped[0]) ** 2, axis=1))
        self.assertAlmostEqual(moved, output["msd/value"][-1].item(), 10)

    def check_manual(self):
        manual = (harness.SOURCE / "docs/python.md").read_text()
        self.write("manual.py", "".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)))
        self.yoke("manual.py", program=sys.executable, env={"PYTHONPATH": str(package.FOLDER)})
        self.assertEqual((self.folder / "thermo.pdf").read_bytes()[:4], b"%PDF")


class Reset(package.Case):
    def test_the_line_breaks_where_the_step_goes_back(self):
        self.write("in.twice", LIQUID + "unfix g\nreset_timestep 0\nrun 40")
        self.run_input("in.twice")
        steps = self.figures("twice.h5")["md/thermo"].axes[0].lines[0].get_xdata()
        np.testing.assert_array_equal(steps, [0, 20, 40, 60, 80, 100, np.nan, 0, 20, 40])
        temperature = self.open("twice.h5")["md/thermo/temp"]
        second = temperature.isel(step=temperature["run"] == 2)
        np.testing.assert_array_equal(second.sel(step=slice(0, 20)), temperature[6:8])


SCAN = """A scan
FITPARAMETER
1 <i>rate 0.4 0.01 none

THEORY
simplExpo 1

RUN run5 PIM3 PSI ASCII
fittype 8
xy-data 1 2
fit 0 7.5
packing 1

COMMANDS
MINIMIZE
"""


class Fits(package.Case):
    def test_a_fit_is_drawn_and_its_export_fits_again_to_the_same_values(self):
        self.run_input(INPUTS / "decay.yaml")
        top, bottom, words = (self.figures("decay.h5")["fit/data"].axes[k] for k in (0, 2, 1))
        t, voltage, sigma = np.loadtxt(INPUTS / "decay.csv", delimiter=",", skiprows=2).T
        a, tau, c = self.open("decay.h5")["fit/value"].sel(parameter=["a", "tau", "c"]).values
        model = a * np.exp(-t / tau) + c
        np.testing.assert_allclose(line(top, "fit"), [t, model])
        np.testing.assert_allclose(bottom.containers[0][0].get_ydata(), (voltage - model) / sigma)
        self.assertEqual(top.get_ylabel(), "U")
        self.assertIn("tau = 2.169 ± 0.044", words.texts[0].get_text())

        self.command("export", "decay.h5", "fit/data", "-o", ".")
        settings = ["data=fit.data.csv", "y=observed", "sigma=observed_errors"]
        job = shutil.copy(INPUTS / "decay.yaml", self.folder / "again.yaml")
        self.run_input(job, *(word for setting in settings for word in ("--set", setting)))
        # The stored errors come back from the weights, so their last bit may differ.
        np.testing.assert_allclose(self.open("again.h5")["fit/value"], [a, tau, c], rtol=1e-13)

    def test_muon_counts_become_the_asymmetry_and_the_field_that_were_simulated(self):
        self.run_input(INPUTS / "precession.msr", "--set", "mode=simulate")
        run = self.open("precession.h5")["musr/sets/run2"]
        t, observed, errors, _ = _muon.asymmetry(run)
        phase = 2 * np.pi * 1.355388 * t + np.radians(185)
        pulls = (observed - 0.24 * np.exp(-((0.35 * t) ** 2) / 2) * np.cos(phase)) / errors
        self.assertAlmostEqual(pulls.std(), 1, delta=0.1)
        ((_, figure),) = yoke.plots.figures(run)
        frequency, amplitude = line(figure.axes[1], "data")
        self.assertAlmostEqual(frequency[amplitude.argmax()], 1.355388, delta=0.03)

    def test_a_series_with_a_failed_run_is_drawn_reported_and_exported(self):
        rates = {5: 0.8, 10: 0.5, 15: 0.2}
        for kelvin, rate in rates.items():
            rows = "".join(f"{t} {np.exp(-rate * t)} 0.01\n" for t in range(9))
            self.write(f"run{kelvin}.dat", f"HEADER\nTEMP: {kelvin}\nDATA\n{rows}")
        self.write("scan.msr", SCAN)
        self.yoke("run", "scan.msr", "--set", "runs=[5, 10, 12, 15]", status=1)
        points = self.figures("scan.h5")["musr"].axes[0].containers[0][0]
        drawn = np.array(points.get_data(), float).T
        np.testing.assert_allclose(drawn, [*rates.items()], rtol=1e-4)

        self.command("export", "scan.h5", "-o", ".")
        titles, *rows = self.table("musr.csv")
        column = titles.index("value/<i>rate")
        np.testing.assert_allclose([float(row[column]) for row in rows], drawn[:, 1])
        self.command("report", "scan.h5")
        page = (self.folder / "scan.html").read_text()
        self.assertRegex(page, r"<th>&lt;i&gt;rate</th>(?s:.*)<td>0\.800 ± 0\.0\d\d</td>")
        self.assertIn("Failed: scan.msr:12", page)

    def test_alpha_and_beta_are_taken_out_of_an_asymmetry(self):
        t = np.linspace(0, 5, 200)
        wanted, alpha, beta = 0.2 * np.cos(3 * t), 1.3, 0.8
        forward, backward = 1 + wanted, alpha * (1 - beta * wanted)
        raw = (forward - backward) / (forward + backward)
        with h5py.File(self.folder / "out.h5", "w") as file:
            file.attrs.update(
                NX_class="NXdata", signal="observed", axes="t", alpha=alpha, beta=beta
            )
            file.update(t=t, observed=raw, curve=raw + 1e-7, observed_errors=0 * t + 1e-7)
        _, observed, errors, curve = _muon.asymmetry(self.open("out.h5"))
        np.testing.assert_allclose(observed, wanted, atol=1e-14)
        np.testing.assert_allclose(errors, curve - observed, rtol=1e-5)


class Tracks(package.Case):
    def test_drift_circles_touch_their_tracks_and_the_display_is_the_stream(self):
        self.write(
            "job.yaml",
            """
            stages:
              - use: straw-sim
                collisions: 110
                batch: 20
                store: true
                material: 0
                peak_pt: 0.5
                each:
                  - {use: track, each: [{use: track-quality}]}
            """,
        )
        self.run_input("job.yaml", ranks=2)
        output, figures = self.open("job.h5"), self.figures("job.h5")
        for name in "tube_id", "time":
            stream = output[f"straw-sim/{name}"]
            self.assertGreater(len(stream), 8192)
            np.testing.assert_array_equal(output[f"track/display/{name}"], stream[:8192])

        whole, gaps = figures["track/event1"].axes[0], []
        for path, circles in zip(whole.lines, whole.collections[4::2]):
            if "0.50 GeV/c" not in path.get_label():  # the finder's mistake, not the picture's
                continue
            points, wires = path.get_xydata() @ [1, 1j], np.array(circles.get_offsets()) @ [1, 1j]
            dense = np.interp(np.linspace(0, 1, 9000), np.linspace(0, 1, len(points)), points)
            gaps += [*np.abs(wires[:, None] - dense).min(axis=1) - circles._widths]
        self.assertGreater(len(gaps), 80)
        self.assertLess(np.quantile(np.abs(gaps), 0.8), 0.04)  # the tubes' radius is 0.5

        drawn = figures["track-quality/efficiency"].axes[0].containers[0][0].get_ydata()
        np.testing.assert_array_equal(drawn.astype(float), output["track-quality/by_pt/efficiency"])
        self.command("plot", "job.h5", "--format", "svg", "track-quality")
        names = sorted(path.name for path in (self.folder / "job-plots").iterdir())
        self.assertEqual(names, ["track-quality.efficiency.svg", "track-quality.residuals.svg"])


if __name__ == "__main__":
    harness.main()
