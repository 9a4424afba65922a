"""Writes first inputs for the fuzz targets: `python3 seeds.py FOLDER` makes FOLDER/TARGET/*.

Most are the samples in inputs/ and the texts that the other tests hold.
"""

import ast
import gzip
import re
import runpy
import sys
import textwrap
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
INPUTS = TESTS.parent / "inputs"
KERNELS = TESTS / "md" / "every_kernel"

WATER = """\
Two waters

6 atoms
4 bonds
2 angles
2 atom types
1 bond types
1 angle types
0 20 xlo xhi
0 20 ylo yhi
0 20 zlo zhi
1 0 0 xy xz yz

Masses

1 16
2 1

PairIJ Coeffs # lj/cut/coul/long

1 1 0.15 3.2
1 2 0 1
2 2 0 1 8

Bond Coeffs

1 450 1

Angle Coeffs

1 55 109

Atoms # full

1 1 1 -0.8 5 5 5 0 0 0
2 1 2 0.4 6 5 5 0 0 0
3 1 2 0.4 5 6 5 0 0 0
4 2 1 -0.8 9 9 9 0 1 0
5 2 2 0.4 10 9 9 0 1 0
6 2 2 0.4 9 10 9 0 1 0

Velocities

{velocities}

Bonds

1 1 1 2
2 1 1 3
3 1 4 5
4 1 4 6

Angles

1 1 2 1 3
2 1 5 4 6
""".format(velocities="\n".join(f"{k} 0.1 0 -1D-2" for k in range(1, 7)))
FULL = """\
units real
atom_style full
pair_style lj/cut/coul/long 8
bond_style harmonic
angle_style harmonic
read_data water.data
kspace_style pppm 1e-4
"""
ATOMIC = """\
units metal
lattice fcc 4
region box block 0 4 0 4 0 4
create_box 2 box
create_atoms 1 box
mass * 10
group heavy type 2
group light type 1
region ball sphere 1 1 1 1
pair_style lj/cut 5
pair_coeff * * 1 1
variable swell equal 1+step
variable wave atom x
"""
SAMPLES = "1 2 3 4 5\n"
FILES = {
    "water.data": WATER,
    "a.eam": "title\n29 63.5 3.6 fcc\n5 0.1 5 1.2 4.5\n" + 3 * SAMPLES,
    "b.eam": "UNITS: metal\n28 58.7\n6 0.2 5 1 4\n0 " + 3 * SAMPLES,
    "x.eam.fs": "\n\n\n2 A B\n5 0.1 5 1.2 4.5\n" + 2 * ("1 10\n" + 3 * SAMPLES) + 3 * SAMPLES,
    "x.dump": "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp pp pp\n"
    + 3 * "0 16\n"
    + "ITEM: ATOMS id type xs ys zs\n1 1 0.5 0.5 0.5\n",
    "values.txt": "1\n2.5 # two\n",
    "tubes.csv": "tube_id,x,y,z,dx,dy,dz,half_length,row,sector\n"
    + "".join(
        f"{k},{k % 3 + k // 3 / 2},{20 + 0.87 * (k // 3)},0,0,0,1,70,{k // 3},0\n" for k in range(9)
    ),
    "hits.csv": "tube_id,time\n1,10\n4,52.5\n7,31\n",
    **{
        path.name: path.read_text().replace("inputs/", "")
        for path in [*INPUTS.iterdir(), *KERNELS.iterdir()]
    },
}
SCRIPTS = [
    FULL + "read_data water.data add append offset 0 0 0 0 0 shift 1 1 1\nrun 1\n",
    ATOMIC + "pair_style eam\npair_coeff 1 1 a.eam\npair_coeff 2 2 b.eam\nrun 1\n",
    ATOMIC + "pair_style eam/fs\npair_coeff * * x.eam.fs A B\nrun 1\n",
    ATOMIC + "pair_style eam/alloy\npair_coeff * * x.eam.alloy X X\nrun 1\n",
    ATOMIC + "pair_style sw\npair_coeff * * x.sw X X\nrun 1\n",
    ATOMIC + "pair_style table spline 10\npair_coeff * * x.table X\nrun 1\n",
    ATOMIC + "rerun x.dump first 0 every 1 dump x y z box yes\n",
    "variable a file values.txt\nlabel again\nif \"$a > 1 && !(x == y)\" then 'print $(2*v_a:%.2f)'"
    "\nnext a\njump SELF again\n",
]
JOBS = [
    "stages:\n  - {use: track, tubes: tubes.csv, hits: hits.csv, disorder: 100, field: 2}\n",
    """stages:
  - use: straw-sim
    tubes: tubes.csv
    collisions: 10
    drift_curve: [0, 150, 400]
    resolution: [0.01, 0.02]
    each:
      - use: track
        method: triplet
        pivot_rows: [0, 1, 2]
        neighbour_distance: 1.5
        each: [{use: track-quality}]
""",
    "stages:\n  - &a {use: musr, input: precession.msr, mode: simulate}\n  - {<<: *a, name: b}\n",
]
LINES = [
    "run in.melt -var T 1.4 -o a.h5 --force --device cpu --gpus 0,2 --transport ipc+mpi",
    "run a.msr b.msr --set fit.mode=batch --time-limit 1-2:30:00 --checkpoint-every 30m",
    "-in in.melt --precision=double --writing stream --stop-after 3 --restart a.h5",
    "check a.yaml --target sm_90 --plugin-path a:b",
    "plugins --test a.so a.yaml --tolerance 1e-6",
]


def bundle(name, text):
    """A file, and the known ones that it names, as `tail -n +1` prints them."""
    code = re.sub("#.*", "", text)
    named = [other for other in FILES if other != name and other in code]
    return f"==> {name} <==\n{text}\n" + "".join(bundle(other, FILES[other]) for other in named)


def texts_in(folder):
    """The string constants of its tests, with 1 for each field of an f-string."""
    for path in sorted((TESTS / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.JoinedStr):
                parts = (getattr(part, "value", None) for part in node.values)
                yield textwrap.dedent("".join(p if isinstance(p, str) else "1" for p in parts))
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield textwrap.dedent(node.value)


def scenarios():
    for path in sorted(TESTS.glob("md/*/scenarios.py")):
        for table in runpy.run_path(path).values():
            texts = table.values() if isinstance(table, dict) else []
            yield from (text for text in texts if isinstance(text, str) and "create_box" in text)


def commands_of_tests():
    manual = (TESTS.parent / "docs" / "md.md").read_text()
    commands = set(re.findall(r"`([a-z_]+)[` ]", manual))
    lines = (line.strip() for text in texts_in("md") for line in text.splitlines())
    # One line of each kind: numbers aside, many are alike.
    kinds = {re.sub(r"[-\d.]+", "", line): line for line in lines if " " in line}
    return [line for line in kinds.values() if line.split()[0] in commands]


def scripts():
    wanted = commands_of_tests()
    yield from SCRIPTS
    yield from scenarios()
    for first in range(0, len(wanted), 6):
        text = "\n".join(wanted[first : first + 6])
        is_molecular = re.search("bond|angle|dihedral|improper|coul|kspace|shake|mol", text)
        yield f"{FULL if is_molecular else ATOMIC}{text}\nrun 1\n"


def formulas():
    for path in sorted((TESTS / "formula").glob("*.c")):
        yield from re.findall(r'"([^"\\]*[-+*^(][^"\\]*)"', path.read_text())
    yield "a*f^2 + g/x^1.5\nexp(-x/b)\nx > c ? f : count(all,top)"


def write_seeds(folder):
    inputs = [name for name in FILES if re.search(r"^in\.|\.yaml$|\.msr$", name)]
    tables = [text for text in texts_in("table") if "\n" in text] + [FILES["decay.csv"]]
    muon_texts = [text for text in texts_in("musr/readers") if text.count("\n") > 2]
    seeds = {
        **dict.fromkeys(("wkm", "ascii", "dat", "db"), muon_texts),
        "nexus": [bytes(range(1, 200))],
        "arguments": LINES,
        "check": [bundle(name, FILES[name]) for name in inputs]
        + [bundle("job.yaml", text) for text in JOBS]
        + [bundle("in.seed", text) for text in scripts()],
        "formula": formulas(),
        "msr": [FILES["precession.msr"]],
        "report": [bytes(200)],
        "table": [*tables, gzip.compress(tables[-1].encode(), mtime=0)],
    }
    for target, contents in seeds.items():
        (folder / target).mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(contents):
            encoded = seed if isinstance(seed, bytes) else seed.encode(errors="replace")
            (folder / target / str(number)).write_bytes(encoded)


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
