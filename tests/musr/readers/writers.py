"""Writes small files in each binary format. `python3 writers.py FOLDER` makes seeds for fuzzing."""

import io
import sys
import zlib
from pathlib import Path
from struct import pack

import h5py
import numpy as np

COUNTS = [[0, 0, 70000, 300, 9, 70000], [0, 0, 1, 2, 255, 4]]


def patched(content, fields):
    """With the bytes at some offsets replaced."""
    content = bytearray(content)
    for offset, value in fields.items():
        content[offset : offset + len(value)] = value
    return bytes(content)


def integers(values):
    return pack(f"<{len(values)}i", *values)


def psi_bin():
    """Two records of four bins hold each histogram; the file ends with the last bin."""
    fields = {0: b"1N" + pack("<h", 3), 6: pack("<h", 423), 28: pack("<2h", 6, 2)}
    fields |= {128: pack("<4h", 4, 4, 2, 1), 148: b"4.500K    0.25T", 458: pack("<2h", 0, 3)}
    fields |= {860: b"a title   "}
    return patched(bytes(1024), fields) + integers([*COUNTS[0], -1, -1, *COUNTS[1]])


def mdu(magic=b"T5", code=100, resolution=2, first=2):
    """Tags 1, 3 and 4 have counts, and 1 and 4 are selected."""
    fields = {0: magic, 44: pack("<i", 153), 62: b"300K      80.0G", 93: b"a title"}
    fields |= {176: pack("<i", resolution), 192: b"1 4", 392: b"1.5 2.5"}
    content = patched(bytes(512), fields | {496: pack("<4i", 512, 44, 60, 8)})
    content += patched(bytes(44), {36: pack("<i", code)}) + bytes(8)
    stored = {1: COUNTS[0], 3: [0, 0, 5, 5, 5, 5], 4: COUNTS[1]}
    for tag in range(32 if magic == b"T5" else 16):
        kind = b"P" if tag in stored or tag == 2 else b"M"
        bins = (first, first + 3) if tag != 2 else (0, 0)
        content += patched(bytes(60), {12: kind, 40: pack("<3i", *bins, tag)})
        content += integers(stored.get(tag, [])[2:])
    return content


def mud_section(kind, body=b""):
    return pack("<3I", 12 + len(body), kind, 1) + body


def mud_histogram(stored, bytes_per_bin, bins=6, width=781250, t0=0):
    header = pack("<12IH", 0, len(stored), bins, bytes_per_bin, width, 0, t0, 0, 0, 0, 0, 0, 0)
    counts = mud_section(0x01020003, pack("<I", len(stored)) + stored)
    return mud_section(0x01020002, header) + counts


def mud(histograms=None):
    strings = [b"a title", *[b"x"] * 9, b"150.5(0.06)K", b"0.5(0.024)T"]
    description = pack("<5I", 1, 100, 0, 0, 0) + b"".join(pack("<H", len(s)) + s for s in strings)
    chunks = pack("<HB HBI HBH HBB HBI", 2, 0, 1, 4, 70000, 1, 2, 300, 1, 1, 9, 1, 4, 70000)
    if histograms is None:
        histograms = mud_histogram(chunks, 0) + mud_histogram(bytes(COUNTS[1]), 1, t0=3)
    start = mud_section(0x01010003, bytes(8)) + mud_section(0x01020001, description)
    return start + histograms + mud_section(0x01010004)


def root_string(text):
    size = bytes([len(text)]) if len(text) < 255 else pack(">Bi", 255, len(text))
    return size + text.encode()


def root_object(body):
    return pack(">IH", 0x40000000 | len(body) + 2, 1) + body


def root_named(*strings):
    return root_object(pack(">HII", 1, 0, 0x03000000) + b"".join(map(root_string, strings)))


def th1(name, counts, element="f"):
    values = pack(f">i{len(counts) + 2}{element}", len(counts) + 2, 1e6, *counts, 1e6)
    return root_object(root_object(root_named(name, name) + bytes(9)) + values)


def root_record(name, payload, kind="TFolder", cycle=1, method=None, wide=False):
    """`method` packs the payload in two blocks."""
    size = len(payload := payload + bytes(200 if method else 0))
    if method:
        halves = [payload[: size // 2], payload[size // 2 :]]
        payload = b""
        for half in halves:
            packed = zlib.compress(half)
            sizes = len(packed).to_bytes(3, "little") + len(half).to_bytes(3, "little")
            payload += method + b"\x08" + sizes + packed
    names = bytes(16 if wide else 8) + root_string(kind) + root_string(name) + root_string("")
    key = 18 + len(names)
    head = pack(">ihiihh", key + len(payload), 1004 if wide else 4, size, 0, key, cycle)
    return head + names + payload


def root_file(*records):
    body = b"".join(records)
    return b"root" + pack(">3i", 53200, 20, 20 + len(body)) + bytes(4) + body


def musr_root_header():
    entries = ["Run Title: a title", "Run Number: 2466", "Comment: " + "long " * 60]
    entries += ["Sample Temperature: 250 +- 1e-05 mK", "Sample Magnetic Field: 0.5 +- 0.02 T"]
    entries += ["Time Resolution: 250 ps; a TDC", "Implantation Energy: 5.5 keV"]
    strings = ["RunInfo", *(f"{k:03} - {entry} -@0" for k, entry in enumerate(entries))]
    strings += ["Detector021", "026 - Time Zero Bin: 2.500000 -@2"]
    return root_record("RunHeader", b"".join(map(root_named, strings)))


def musr_root(**options):
    """An older cycle of the histograms follows the newer, after a gap."""
    histograms = th1("hDecay001", COUNTS[0]) + th1("hOther", [1]) + th1("hDecay021", COUNTS[1])
    return root_file(
        root_record("histos", histograms, cycle=2, **options),
        pack(">i", -8) + bytes(4),
        root_record("histos", th1("hDecay001", [1])),
        musr_root_header(),
    )


def lem():
    header = root_named("00 Title: a title") + root_named("02 Run Number: 2279")
    header += pack(">f", 12.125) + root_named("07 Impl. Energy: 12.13")
    header += pack(">2f", 4.625, 1) + root_named("08 Sample T: 4.63( 1.00)")
    header += pack(">2f", 28.125, 1) + root_named("09 Sample B: 28.13( 1.00)")
    header += pack(">f", 0.1953125) + root_named("10 Time Res.: 0.2") + root_named("15 t0: 1.5 4")
    histograms = th1("hDecay00", COUNTS[0]) + th1("hDecay21", COUNTS[1])
    return root_file(root_record("histos", histograms), root_record("RunInfo", header))


def nexus(group, counts=COUNTS, counts_attributes=None, **datasets):
    """A dataset is a value, or a value and its units. Those of the entry are added."""
    stream = io.BytesIO()
    with h5py.File(stream, "w") as file:
        detector = file.create_group(group)
        if isinstance(counts, tuple):
            detector.create_dataset("counts", counts, "i4", chunks=True)
        else:
            detector["counts"] = np.int32(counts)
        detector["counts"].attrs.update(counts_attributes or {})
        for name, value in datasets.items():
            detector[name] = value[0] if isinstance(value, tuple) else value
            if isinstance(value, tuple):
                detector[name].attrs["units"] = value[1]
        entry = file[group.split("/")[0]]
        entry["title"] = "a title" if entry.name == "/run" else [np.bytes_("a title")]
        entry["number" if entry.name == "/run" else "run_number"] = 5989
        entry["sample/temperature"] = [80.0]
        entry["sample/magnetic_field"] = 2.5
        entry["sample/magnetic_field"].attrs["units"] = "Tesla"
    return stream.getvalue()


if __name__ == "__main__":
    seeds = {"psi_bin": [psi_bin()], "mdu": [mdu(), mdu(b"M3", 11)], "mud": [mud()]}
    seeds["root"] = [musr_root(), musr_root(method=b"ZL", wide=True), lem()]
    for target, contents in seeds.items():
        folder = Path(sys.argv[1], target)
        folder.mkdir(parents=True, exist_ok=True)
        for index, content in enumerate(contents):
            (folder / f"seed{index}").write_bytes(content)
