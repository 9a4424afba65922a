#!/usr/bin/env python3
"""The peak resident memory of the largest rank in md's set-up and output, on one rank and on more.

Fails if, in any case, that rank needs over half as much again as its even share.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from melt import ROOT, peak_resident_bytes, print_table, yoke

TOLERANCE = 1.5

BOX = """lattice fcc 0.8442
region box block 0 ${n} 0 ${n} 0 ${n}
create_box 2 box
mass * 1
"""
CRYSTAL = BOX + "create_atoms 1 box\n"
WATER_BOX = f"""units real
atom_style full
lattice sc 3.1
region box block 0 SIDE 0 SIDE 0 SIDE
create_box 2 box bond/types 1 angle/types 1
molecule water {ROOT}/bench/spce.mol
create_atoms 0 box mol water 7
mass * 1
"""
WATER = WATER_BOX.replace("SIDE", "${n}")
CORNER = BOX.replace("${n}", "$(2*v_n)") + (
    "region corner block 0 ${n} 0 ${n} 0 ${n}\ncreate_atoms 1 region corner\n"
)

# Some read what the case before them has written.
CASES = {
    "create_atoms on a lattice": CRYSTAL,
    "create_atoms in a corner": CORNER,
    "create_atoms at random": BOX + "create_atoms 1 random $(4*v_n^3) 7 NULL",
    "create_atoms of molecules": WATER,
    "replicate": CRYSTAL.replace("${n}", "1") + "replicate ${n} ${n} ${n}",
    "replicate of one molecule": WATER_BOX.replace("SIDE", "1") + "replicate ${n} ${n} ${n}",
    "velocity, set, displace_atoms": CRYSTAL
    + "velocity all create 1 7 rot yes\nset type 1 type/ratio 2 0.5 7\n"
    + "displace_atoms all random 0.1 0.1 0.1 7",
    "delete_atoms": CRYSTAL
    + "delete_atoms random fraction 0.1 yes all NULL 7\ndelete_atoms overlap 0.5 all all",
    "write_data": WATER + "write_data ${n}.data",
    "read_data": "units real\natom_style full\nread_data ${n}.data",
    "write_restart": WATER + "write_restart ${n}.restart",
    "read_restart": "read_restart ${n}.restart",
    "write_dump": CRYSTAL + "write_dump all custom ${n}.dump id x y z modify sort -2",
    "a run with an H5MD frame": CRYSTAL + "run 0",
    "a balanced run in a corner": CORNER
    + "pair_style lj/cut 2.5\npair_coeff * * 1 1\nbalance 1.1 rcb\nrun 0",
}


def peak(folder: Path, name: str, device: str, ranks: int, cells: int) -> float:
    """Of the largest rank, in MB."""
    (folder / "in.case").write_text(CASES[name] + "\n")
    frames = ["--set", "trajectory=1"] if "H5MD" in name else []
    launcher = [os.environ.get("YOKE_MPIEXEC", "mpirun"), "-n", str(ranks)]
    command = [*launcher, *yoke(device, "mixed", *frames), "in.case", "-var", "n", str(cells)]
    return peak_resident_bytes(command, folder) / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cpu", help="on the CPU, device memory counts too")
    parser.add_argument("--ranks", type=int, default=4)
    parser.add_argument("--cells", type=int, default=64, help="along an edge; 3 or 4 atoms each")
    parser.add_argument("--only", default="", help="the cases with this text in their names")
    options = parser.parse_args()
    rows, failed = [("MB beyond a tiny system's", "1 rank", f"{options.ranks} ranks", "ratio")], []
    with tempfile.TemporaryDirectory() as scratch:
        for name in (name for name in CASES if options.only in name):
            case = Path(scratch), name, options.device
            peak(*case, options.ranks, 6)  # fills the kernel cache, so that no compiler is measured
            alone, shared = (
                peak(*case, ranks, options.cells) - peak(*case, ranks, 6)
                for ranks in (1, options.ranks)
            )
            rows.append((name, f"{alone:.0f}", f"{shared:.0f}", f"{shared / alone:.2f}"))
            if shared * options.ranks > TOLERANCE * alone:
                failed.append(name)
    print_table(rows)
    if failed:
        sys.exit(f"Too much memory on one rank: {'; '.join(failed)}")


if __name__ == "__main__":
    main()
