"""Checks that a force term's forces and virial are the derivatives of its energy."""

import numpy as np
from harness import thermo_tables

EDGES = np.array([[10.4, 0, 0], [1.1, 7.8, 0], [-0.6, 0.9, 7.5]])
BAR_PER_ENERGY_DENSITY = 1.6021765e6
STEP = 1e-5
# The rows and columns of xx, yy, zz, xy, xz and yz in a matrix that keeps EDGES triangular.
COMPONENTS = ([0, 1, 2, 1, 2, 2], [0, 1, 2, 0, 0, 1])


def sample():
    """Types and places of a rattled lattice: 36 atoms of three types, about 2.5 Angstrom apart."""
    random = np.random.default_rng(6)
    cells = np.stack(np.meshgrid(range(4), range(3), range(3)), -1).reshape(-1, 3)
    places = (cells + 0.5) / [4, 3, 3] @ EDGES + random.uniform(-0.25, 0.25, cells.shape)
    return [random.integers(1, 4) for _ in places], places


def data_file(shift=0, strain=0):
    """The sample in a tilted box that is thinner than most lists reach, displaced and strained."""
    types, places = sample()
    deformation = np.eye(3)
    deformation[COMPONENTS] += strain
    box = EDGES @ deformation
    lines = ["A sample", "", f"{len(types)} atoms", "3 atom types"]
    lines += [f"0 {box[k, k]} {axis}lo {axis}hi" for k, axis in enumerate("xyz")]
    lines += [f"{box[1, 0]} {box[2, 0]} {box[2, 1]} xy xz yz", "", "Atoms", ""]
    for k, (x, y, z) in enumerate((places + shift) @ deformation):
        lines.append(f"{k + 1} {types[k]} {x} {y} {z}")
    return "\n".join(lines) + "\n"


def evaluation(data, commands, boundary, dump, atom_style):
    return f"""
clear
units metal
atom_style {atom_style}
boundary {boundary}
read_data {data}
mass * 28
{commands}
thermo_style custom step pe pxx pyy pzz pxy pxz pyz
thermo_modify format float %.17g
dump forces all custom 1 {dump} id fx fy fz
dump_modify forces sort id format float %.17g
run 0
"""


def assert_derivatives(
    case,
    terms,
    virial=True,
    boundary="p p p",
    tolerance=1e-7,
    system=data_file,
    atom_style="atomic",
):
    """Compares with central differences along a random displacement and a random strain.

    `terms` maps names to the commands that put a term on the sample, in metal units. A fix needs
    its `fix_modify energy yes`, and `virial yes` unless `virial` is false. All terms share one run.
    `system` may stand in for `data_file`, with as many atoms in the same box.
    """
    random = np.random.default_rng(7)
    shift, strain = random.uniform(-1, 1, sample()[1].shape), random.uniform(-0.2, 0.2, 6)
    changes = [(0, 0), (STEP * shift, 0), (-STEP * shift, 0)]
    changes += [(0, STEP * strain), (0, -STEP * strain)] if virial else []
    script = ""
    for k, change in enumerate(changes):
        (case.folder / f"{k}.data").write_text(system(*change))
    for index, commands in enumerate(terms.values()):
        for k in range(len(changes)):
            script += evaluation(f"{k}.data", commands, boundary, f"{index}.{k}.dump", atom_style)
    case.write("in.derivatives", script)
    tables = iter(thermo_tables(case.run_input("in.derivatives", "--precision", "double").stdout))

    for index, name in enumerate(terms):
        rows = [list(next(tables)[0].values()) for _ in changes]
        forces = np.loadtxt(case.folder / f"{index}.0.dump", skiprows=9)[:, 1:]
        virials = np.array(rows[0][2:]) * np.linalg.det(EDGES) / BAR_PER_ENERGY_DENSITY
        checks = [("forces", forces * shift, 1), ("virial", virials * strain, 3)]
        for what, works, k in checks[: 1 + virial]:
            with case.subTest(term=name, of=what):
                scale = np.linalg.norm(works)
                case.assertGreater(scale, 0)
                slope = (rows[k][1] - rows[k + 1][1]) / (2 * STEP)
                case.assertAlmostEqual(-works.sum(), slope, delta=tolerance * scale)
