"""A small hot system for the tests of output, and a reader of dumps."""

import itertools
import random

import harness
import numpy as np

SCRIPT = """\
units {units}
boundary {boundary}
read_data sample.data
pair_style lj/cut 2.0
pair_coeff * * {epsilon} 1.0
neighbor 0.6 bin
neigh_modify every 5 delay 0 check no
timestep {timestep}
group heavy type 2
region ball sphere 2 3 3 2.5 units box
fix 1 all nve
"""
ATOMS = 125


def data_file(tilts):
    """Atoms near a grid, in no order, with gaps in their ids and image flags of their own."""
    chance = random.Random(7)
    edges = np.array([[6, 0, 0], [tilts[0], 6.5, 0], [tilts[1], tilts[2], 7]])
    ids = chance.sample(range(1, 1000), ATOMS)
    lines = ["sample", "", f"{ATOMS} atoms", "2 atom types", "-1 5 xlo xhi", "0 6.5 ylo yhi"]
    lines += ["0.5 7.5 zlo zhi"] + ["{} {} {} xy xz yz".format(*tilts)] * any(tilts)
    lines += ["", "Masses", "", "1 1.0", "2 2.5", "", "Atoms # atomic", ""]
    for number, cell in zip(ids, itertools.product(range(5), repeat=3)):
        x, y, z = np.array([(c + chance.uniform(0.02, 0.12)) / 5 for c in cell]) @ edges
        images = f"{chance.randint(-2, 2)} {chance.randint(-2, 2)} 0"
        lines.append(f"{number} {chance.randint(1, 2)} {x - 1} {y} {z + 0.5} {images}")
    lines += ["", "Velocities", ""]
    lines += [f"{n} " + " ".join(str(chance.gauss(0, 2)) for _ in range(3)) for n in ids]
    return "\n".join(lines) + "\n"


class Case(harness.Case):
    def write_sample(self, commands, tilts=(0, 0, 0), boundary="p p p", units="lj"):
        epsilon = {"lj": 1, "metal": 1e-4, "real": 1e-2}[units]
        head = SCRIPT.format(units=units, boundary=boundary, epsilon=epsilon, timestep=0.005)
        self.write("sample.data", data_file(tilts))
        self.write("in.sample", head + "\n".join(map(str.strip, commands.splitlines())) + "\n")

    def run_sample(self, *words, **options):
        return self.run_input("--precision", "double", "in.sample", *words, **options)

    def frames(self, name):
        """A dump's frames as {step: rows}."""
        frames = {}
        for frame in (self.folder / name).read_text().split("ITEM: TIMESTEP\n")[1:]:
            lines = frame.splitlines()
            rows = [line.split() for line in lines[8 : 8 + int(lines[2])]]
            self.assertNotIn(int(lines[0]), frames)
            frames[int(lines[0])] = np.array(rows, dtype=float)
        return frames
