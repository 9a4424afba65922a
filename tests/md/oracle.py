"""LAMMPS' answers, which each folder keeps in lammps_answers.json so that tests need no LAMMPS.

`TEST.py --record LMP`, in CTest's environment, has the program LMP give them anew.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import harness

VERSION = "22 Jul 2025"
END = "the scenario ends"


class Lammps:
    """Runs scripts in a scratch folder."""

    def __init__(self, program, folder):
        self.program, self.folder = program, folder

    def run(self, script):
        """What it prints."""
        (self.folder / "in.test").write_text(script)
        screen = subprocess.check_output(
            [self.program, "-in", "in.test"], cwd=self.folder, text=True
        )
        if VERSION not in screen:
            sys.exit(f"{self.program} is not LAMMPS {VERSION}: {screen.splitlines()[0]}")
        return screen


def path_beside(file):
    return Path(file).with_name("lammps_answers.json")


def answers(file):
    """Those of the folder that holds `file`, by name."""
    return json.loads(path_beside(file).read_text())


def main(file, ask):
    """Runs the tests of `file`, or records the answers that `ask` gets from a Lammps."""
    if sys.argv[1:2] != ["--record"]:
        return harness.main()
    with tempfile.TemporaryDirectory() as scratch:
        given = ask(Lammps(sys.argv[2], Path(scratch)))
    lines = (f" {json.dumps(name)}: {json.dumps(answer)}" for name, answer in given.items())
    path_beside(file).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def in_turn(scenarios, names):
    """One script for these scenarios, since each start of a program takes time."""
    return "".join(f'{scenarios[name]}\nprint "{END}"\nclear\n' for name in names)


def outputs(screen, names):
    """What each scenario of such a script printed."""
    return dict(zip(names, screen.split(END + "\n")[:-1], strict=True))


def assert_row(case, row, answer, tolerance):
    """`row` maps columns to numbers. The tolerance is relative for those beyond 1."""
    for (column, found), expected in zip(row.items(), answer, strict=True):
        case.assertAlmostEqual(found, expected, delta=tolerance * max(1, abs(expected)), msg=column)


def assert_parts(case, found, expected, tolerance):
    """Each name has some lists of numbers. The tolerance is relative to a list's largest."""
    for name, parts in found.items():
        for part, answer in zip(parts, expected[name], strict=True):
            with case.subTest(name):
                limit = tolerance * max(map(abs, answer))
                for value, number in zip(part, answer, strict=True):
                    case.assertAlmostEqual(value, number, delta=limit)
