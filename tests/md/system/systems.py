"""Builds a system from a script, and reads it back from write_data."""

from dataclasses import dataclass, field

import harness

# 4 x 4 x 4 sites one unit apart, from 0 to 3.
CUBE = """
units metal
lattice sc 1
region box block 0 4 0 4 0 4
create_box 3 box
create_atoms 1 box
mass * 1
"""


@dataclass
class Atom:
    type: int
    position: list
    image: list
    velocity: list = field(default_factory=list)


class Data:
    """A data file as write_data lays it out."""

    def __init__(self, text):
        self.low, self.high, self.tilts = [], [], [0, 0, 0]
        self.atoms = {}
        section = "header"
        for words in filter(None, map(str.split, text.splitlines()[1:])):
            if words[0][0].isalpha():
                section = words[0]
            elif words[-1] in ("xhi", "yhi", "zhi"):
                self.low.append(float(words[0]))
                self.high.append(float(words[1]))
            elif words[-1] == "yz":
                self.tilts = list(map(float, words[:3]))
            elif section == "Atoms":
                position, image = list(map(float, words[2:5])), list(map(int, words[5:]))
                self.atoms[int(words[0])] = Atom(int(words[1]), position, image)
            elif section == "Velocities":
                self.atoms[int(words[0])].velocity = list(map(float, words[1:]))

    def unwrapped(self, atom):
        lx, ly, lz = (high - low for low, high in zip(self.low, self.high))
        (x, y, z), (i, j, k), (xy, xz, yz) = atom.position, atom.image, self.tilts
        return [x + i * lx + j * xy + k * xz, y + j * ly + k * yz, z + k * lz]


class SystemCase(harness.Case):
    def execute(self, script, **options):
        self.write("in.test", script)
        return self.run_input("in.test", **options)

    def build(self, script, ranks=1):
        self.done = self.execute(script + "\nwrite_data out.data\n", ranks=ranks)
        return Data((self.folder / "out.data").read_text())

    def printed(self):
        """The numbers of each line that the latest script printed after an @."""
        lines = self.done.stdout.splitlines()
        return [list(map(float, line.split()[1:])) for line in lines if line.startswith("@")]

    def assert_refused(self, script, *parts, ranks=1):
        message = self.execute(script, status=2, ranks=ranks).stderr
        for part in parts:
            self.assertIn(part, message)
