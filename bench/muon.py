#!/usr/bin/env python3
"""A global fit of 16 muon histograms with 66 parameters, beside Minuit2 driving DKS's way."""

import argparse
import ctypes
import importlib.util
import json
import os
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import h5py
import numpy as np
from melt import ROOT, YOKE, execute, print_table, yoke

HISTOGRAMS, BIN_WIDTH = 16, 2.44e-5
MODEL = "N0*exp(-t/2.19703)*(1 + A*exp(-(rate*t)^2/2)*cos(2*pi*nu*t + phi)) + B"
SHARED, OWN = ("rate", "nu"), ("N0", "A", "phi", "B")
NAMES = [*SHARED, *(f"h{h}.{name}" for h in range(HISTOGRAMS) for name in OWN)]


@dataclass
class Fit:
    seconds: float
    calls: int
    minimum: float
    values: np.ndarray
    errors: np.ndarray


def rows_of(values: np.ndarray) -> np.ndarray:
    """The six parameters of each histogram."""
    return np.hstack([np.tile(values[:2], (HISTOGRAMS, 1)), values[2:].reshape(HISTOGRAMS, -1)])


def simulate(path: Path, bins: int) -> tuple[np.ndarray, np.ndarray]:
    """Writes the data, and returns the counts and the start values."""
    random = np.random.default_rng(1)
    own = [(900, 0.2, 2 * np.pi * h / HISTOGRAMS, 20) for h in range(HISTOGRAMS)]
    truth = np.concatenate([(0.3, 135.5), *own])
    t = BIN_WIDTH * np.arange(bins)
    rate, nu, n0, asymmetry, phase, background = rows_of(truth).T[..., None]
    signal = asymmetry * np.exp(-((rate * t) ** 2) / 2) * np.cos(2 * np.pi * nu * t + phase)
    counts = random.poisson(n0 * np.exp(-t / 2.19703) * (1 + signal) + background).astype(float)
    with h5py.File(path, "w") as data:
        data["t"], data["truth"] = t, truth
        columns = [counts, 1 / np.maximum(1, counts), np.broadcast_to(t, counts.shape)]
        data["points"] = np.stack(columns, axis=-1).reshape(-1, 3)
        for h in range(HISTOGRAMS):
            data[f"h{h}"] = counts[h]
    starts = truth * (1 + random.choice([-0.05, 0.05], len(truth)))
    starts[1] = truth[1] + truth[0] / (2 * np.pi)  # one line width off
    return counts, starts


def run_job(stage: dict[str, object], folder: Path, device: str) -> h5py.File:
    (folder / "job.yaml").write_text(json.dumps({"stages": [stage]}))
    plugins = str(Path(YOKE).parents[1] / "bench/muon")
    execute(yoke(device, "double", "--plugin-path", plugins, "job.yaml"), folder)
    return h5py.File(folder / "out.h5")


def fit_with_yoke(folder: Path, device: str, starts: np.ndarray, covariance: str) -> Fit:
    sets = [
        {"name": f"h{h}", "columns": {"n": f"h{h}"}, "parameters": dict(zip(OWN, row[2:]))}
        for h, row in enumerate(rows_of(starts).tolist())
    ]
    parameters = {**dict(zip(SHARED, starts)), **{name: {"start": 0, "own": True} for name in OWN}}
    stage = {"use": "fit", "data": "data.h5", "y": "n", "sigma": "sqrt(max(1, n))", "model": MODEL}
    more = {"parameters": parameters, "sets": sets, "covariance": covariance}
    with run_job({**stage, **more}, folder, device) as output:
        regions = list(output["timing/region"].asstr())
        seconds = output["timing/host"][regions.index("total/fit/run/minimise"), 0]
        fit = output["fit"]
        order = [list(fit["name"].asstr()).index(name) for name in NAMES]
        values, errors = fit["value"][:][order], fit["error"][:][order]
        return Fit(
            seconds, fit["evaluations"][()].item(), fit["minimum"][()].item(), values, errors
        )


def fit_with_minuit(folder: Path, counts: np.ndarray, starts: np.ndarray) -> Fit:
    from iminuit import Minuit

    source = str(ROOT / "bench/muon/dks_way.cu")
    flags = ["-O3", "-arch=native", "-shared", "-Xcompiler=-fPIC", "-lcublas"]
    execute(["nvcc", source, *flags, "-o", "baseline.so"], folder)
    library = ctypes.CDLL(str(folder / "baseline.so"))
    array, handle = np.ctypeslib.ndpointer(float, flags="C"), ctypes.c_void_p
    library.baseline_open.argtypes = [ctypes.c_int, ctypes.c_int, ctypes.c_double, array, array]
    library.baseline_open.restype = handle
    library.baseline_chi_square.argtypes = [handle, array]
    library.baseline_chi_square.restype = ctypes.c_double
    baseline = library.baseline_open(*counts.shape, BIN_WIDTH, counts, 1 / np.maximum(1, counts))
    if not baseline:
        raise SystemExit("the baseline could not set up the GPU")

    # Only the time within the calls counts, so that Python's does not.
    spent = []

    def chi_square(values: np.ndarray) -> float:
        rows, start = rows_of(values), time.perf_counter()
        result = library.baseline_chi_square(baseline, rows)
        spent.append(time.perf_counter() - start)
        return float(result)

    library.baseline_chi_square(baseline, rows_of(starts))
    minuit = Minuit(chi_square, starts)
    minuit.errors = [0.01, 0.001, *[10, 0.01, 0.05, 1] * HISTOGRAMS]
    minuit.migrad().hesse()
    return Fit(
        sum(spent), len(spent), minuit.fval, np.array(minuit.values), np.array(minuit.errors)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--bins", type=int, default=426_601, help="of each histogram")
    about = "a built fit_probe, to run beside yoke (default: $FIT_PROBE)"
    parser.add_argument("--probe", type=Path, default=os.environ.get("FIT_PROBE"), help=about)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if options.probe:
            print(execute([str(options.probe.resolve())], folder))
        counts, starts = simulate(folder / "data.h5", options.bins)
        stage: dict[str, object] = {"use": "muon_pass", "data": "data.h5", "model": MODEL}
        with run_job(stage, folder, options.device) as output:
            for name, (seconds, chi_square) in output["muon_pass"].attrs.items():
                print(f"yoke, one pass ({name}): {1e6 * seconds:.1f} us, chi2 {chi_square:.4f}")
        fits = {
            f"yoke, covariance: {kind}": fit_with_yoke(folder, options.device, starts, kind)
            for kind in ("normal", "hessian")
        }
        if options.device == "cuda" and importlib.util.find_spec("iminuit"):
            fits["DKS's way, MIGRAD and HESSE"] = fit_with_minuit(folder, counts, starts)
        else:
            print("SKIPPED: the baseline needs a GPU and iminuit")

    first = next(iter(fits.values()))
    rows = [("Whole fit", "ms", "passes", "chi2", "values off (sigma)", "errors off")]
    for name, fit in fits.items():
        apart = np.abs((fit.values - first.values) / first.errors).max()
        errors = np.abs(fit.errors / first.errors - 1).max()
        cost = f"{1e3 * fit.seconds:.1f}", str(fit.calls)
        rows.append((name, *cost, f"{fit.minimum:.4f}", f"{apart:.4f}", f"{errors:.2%}"))
    print_table([*rows])


if __name__ == "__main__":
    main()
