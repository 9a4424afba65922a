"""Compiles every shipped kernel for an AMD card, and fails if its jobs have left one out.

python3 tests/backend/amd_kernels.py [TARGET [PROGRAM]]
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]

# md's longest job starts beside those of the other plugins, so that its shorter ones find the
# engine's kernels in the cache.
JOBS = [
    "tests/md/every_kernel/in.kernels",
    "inputs/momentum-peak.yaml",
    "inputs/momentum-peak.yaml --set track.method=triplet",
    "inputs/momentum-peak.yaml --set track.method=triplet --set track.strategy=streams",
    "inputs/precession.msr --set mode=simulate",
    "inputs/fit-batch.yaml",
    "tests/backend/every_fit.yaml",
    "inputs/in.water",
    "inputs/in.silicon",
    "inputs/in.melt --reproducible",
    "inputs/diffusion.yaml",
    "inputs/in.silicon --precision double",
]
ONLY_ON_CUDA = {"launch_bunches", "launch_stages"}  # they launch other kernels


def defined_kernels():
    pattern = re.compile(r"^YOKE_(?:FLAT|TEAM|WIDE_TEAM)\((\w+)", re.MULTILINE)
    files = (SOURCE / "kernels").rglob("*.[ch]")
    found = {(name, path) for path in files for name in pattern.findall(path.read_text())}
    return {(name, path) for name, path in found if name not in ONLY_ON_CUDA}


def compiled_kernels(cache):
    """A kernel's descriptor, NAME.kd, is found only in AMD's code objects."""
    pattern = re.compile(rb"yoke_kernel_(\w+)\.kd")
    return {name.decode() for entry in cache for name in pattern.findall(entry.read_bytes())}


def main(target="gfx90a", program=SOURCE / "build/bin/yoke"):
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {
            "YOKE_CACHE": folder,
            "LAMMPS_POTENTIALS": "inputs:tests/md/every_kernel",
        }

        def check(job):
            words = [Path(program).resolve(), "check", *job.split(), "--target", target]
            return subprocess.run(words, cwd=SOURCE, env=env, check=False).returncode

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            if any(list(pool.map(check, JOBS))):
                return 1
        cache = list(Path(folder).iterdir())
        compiled = compiled_kernels(cache)
    defined = defined_kernels()
    missing = sorted((path, name) for name, path in defined if name not in compiled)
    for path, name in missing:
        print(f"{path}: no job compiles the kernel {name}; add one to {__file__}")
    print(f"{len(defined) - len(missing)} kernels compile for {target}, in {len(cache)} programs")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
