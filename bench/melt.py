"""Runs bench/in.lj and reads its results."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
SCRIPT = ROOT / "bench/in.lj"
YOKE = os.environ.get("YOKE", str(ROOT / "build/bin/yoke"))
RUN = re.compile(r"Step.*\n([-+.e\d\s]*\n)Loop time of (\S+) on .* for (\d+) steps with (\d+)")
CHECKED = {"every": 1, "check": "yes"}


@dataclass
class Result:
    atoms: int
    rate: float  # million atom-steps per second
    thermo: np.ndarray  # the rows of the last run
    log: str


def execute(command: list[str], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout[-1000:]}{done.stderr[-2000:]}")
    return done.stdout


def yoke(device: str, precision: str, *more: str) -> list[str]:
    """The command without its input. It writes out.h5."""
    options = ["--device", device, "--precision", precision, "-o", "out.h5", "--force"]
    return [YOKE, "run", *options, *more]


def variable_flags(**variables: object) -> list[str]:
    return [word for name, value in variables.items() for word in ("-var", name, str(value))]


def peak_resident_bytes(command: list[str], folder: Path) -> int:
    """Runs it. The system reports the largest of the processes that a launcher waited for."""
    with open(folder / "screen", "w") as screen:
        process = subprocess.Popen(command, cwd=folder, stdout=screen, stderr=screen)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{(folder / 'screen').read_text()[-2000:]}")
    return 1024 * usage.ru_maxrss


def melt(program: list[str], folder: Path, script: Path = SCRIPT, **variables: object) -> Result:
    """`program` is LAMMPS or yoke: they take the same flags."""
    flags = variable_flags(**variables)
    log = execute([*program, "-in", str(script), "-log", "none", *flags], folder)
    rows, seconds, steps, atoms = RUN.findall(log)[-1]
    rate = 1e-6 * int(atoms) * int(steps) / float(seconds) if int(steps) else 0.0
    return Result(int(atoms), rate, np.loadtxt(rows.splitlines(), ndmin=2), log)


def print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    for name, *cells in rows:
        padded = (cell.rjust(width) for cell, width in zip(cells, widths[1:]))
        print(name.ljust(widths[0]), *padded, sep="  ")
