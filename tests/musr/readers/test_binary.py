"""The binary formats, on files written here with known counts."""

import gzip
import random
from struct import pack

import numpy as np
import writers as w
from dump import Readers
from harness import main
from writers import COUNTS, patched

LAYOUT_1, LAYOUT_2 = "run/histogram_data_1", "raw_data_1/instrument/detector_1"
FILES = [("PSI-BIN", w.psi_bin()), ("PSI-MDU", w.mdu(b"T4")), ("MUD", w.mud())]
FILES += [("MUSR-ROOT", w.musr_root(method=b"ZL")), ("ROOT-NPP", w.lem())]


class Binary(Readers):
    def test_psi_bin(self):
        found = self.read("PSI-BIN", w.psi_bin())
        self.has(found, counts=COUNTS, t0=[2, 3], width=0.625, run=423, title="a title")
        self.has(found, field=2500, temperatures=[4.5])
        content = patched(w.psi_bin(), {1: b"A", 716: pack("<2f", 5, 6), 1012: pack("<f", 2**-10)})
        self.has(self.read("PSI-MDU", content), width=1000 / 1024, temperatures=[5, 6])

    def test_psi_bin_faults(self):
        for fields, part in (
            ({30: pack("<h", 17)}, "17 histograms"),
            ({30: pack("<h", 0)}, "no data"),
            ({28: pack("<h", 0)}, "no bins"),
            ({132: pack("<h", 1)}, "too few records"),
            ({130: pack("<2h", -1, -1)}, "ends within histogram 2"),
            ({134: pack("<h", 2)}, "only 1 is supported"),
            ({2: pack("<h", 30000)}, "bin width of inf"),
            ({1012: pack("<f", float("nan"))}, "bin width"),
        ):
            self.refused("PSI-BIN", patched(w.psi_bin(), fields), part)

    def test_mdu(self):
        for word, magic in (("PSI-MDU", b"T5"), ("PSI-BIN", b"T4")):
            found = self.read(word, w.mdu(magic))
            self.has(found, counts=[COUNTS[0], [0, 0, 5, 5, 5, 5], COUNTS[1]], t0=[3, 7, 9])
            self.has(found, width=0.09765625, run=153, field=80, temperatures=[1.5, 2.5])
        found = self.read("PSI-MDU", w.mdu(b"M3", code=12, resolution=6))
        self.has(found, counts=[row[:-1] for row in COUNTS], t0=[7, 19], width=1.25)

    def test_mdu_faults(self):
        self.refused("PSI-MDU", w.mdu(code=26), "resolution code 26")
        self.refused("PSI-MDU", w.mdu(first=-2), "counts of tag 1")
        self.refused("PSI-MDU", w.mdu(first=2**31 - 4), "limit of 16 MiB")
        self.refused("PSI-MDU", w.mdu(b"M3", code=-(2**31)), "bin width")
        for offset in (496, 500, 504, 508):
            for size in (-1, 2**31 - 1):
                self.refused("PSI-MDU", patched(w.mdu(), {offset: pack("<i", size)}), "damaged")

    def test_mud(self):
        found = self.read("MUD", w.mud())
        self.has(found, counts=COUNTS, t0=[2, 3], width=0.78125, run=100, title="a title")
        self.has(found, field=5000, temperatures=[150.5])
        for code, width, stored in ((3, 0.625, "<6H"), (18, 0.1953125, "<6I")):
            counts = pack(stored, *COUNTS[1])
            content = w.mud(w.mud_histogram(counts, len(counts) // 6, width=code))
            self.has(self.read("MUD", content), counts=COUNTS[1:], width=width)

    def test_mud_faults(self):
        good = w.mud_histogram(bytes(6), 1)
        for histograms, part in (
            (w.mud_histogram(bytes(5), 1), "the 6 bins"),
            (w.mud_histogram(bytes(18), 3), "the 6 bins"),
            (w.mud_histogram(pack("<HB", 7, 0), 0), "the 6 bins"),
            (w.mud_histogram(pack("<HB", 0, 0), 0), "the 6 bins"),
            (w.mud_histogram(bytes(6), 0, bins=2**32 - 1), "limit of 16 MiB"),
            (good + w.mud_histogram(bytes(6), 1, width=3), "0.78125 ns and of 0.625 ns"),
            (good[62:], "lacks the header"),
            (good[:62] + good, "lacks the counts"),
            (good + good[:62], "lacks the counts"),
            (bytes(12), "no whole MUD section"),
        ):
            self.refused("MUD", w.mud(histograms), part)

    def test_musr_root(self):
        for options in ({}, {"method": b"ZL"}, {"wide": True}):
            found = self.read("MUSR-ROOT", w.musr_root(**options))
            self.has(found, counts=COUNTS, number=[1, 21], t0=[3, 2.5], width=0.25, run=2466)
            self.has(found, field=5000, energy=5.5, temperatures=[0.25], title="a title")

    def test_lem(self):
        found = self.read("ROOT-NPP", w.lem())
        self.has(found, counts=COUNTS, number=[1, 22], t0=[1.5, 4], width=0.1953125, run=2279)
        self.has(found, field=28.125, energy=12.125, temperatures=[4.625], title="a title")

    def test_histogram_numbers(self):
        for word, asked, number in (("ROOT-PPC", 2, 22), ("ROOT-PPC", 22, 22), ("ROOT-NPP", 21, 1)):
            self.assertEqual(self.read(word, w.lem(), f"h {asked}"), {"number": number})
        self.refused("MUSR-ROOT", w.lem(), "no histogram 2, only 1, 22", question="h 2")
        self.refused("PSI-MDU", w.mdu(), "no histogram 0, only 1-3", question="h 0")
        self.refused("MUD", w.mud(), "not x-y data", question="c 1")

    def test_root_variants(self):
        for method, name in ((b"XZ", "XZ"), (b"L4", "LZ4"), (b"ZS", "ZSTD")):
            self.refused("MUSR-ROOT", w.musr_root(method=method), f"with {name}", "setting 101")
        self.refused("MUSR-ROOT", w.musr_root(kind="TDirectory"), "directories", "any2many")
        self.refused("MUSR-ROOT", w.root_file(w.musr_root_header()), "folder 'histos'")
        self.refused("MUSR-ROOT", w.root_file(w.root_record("histos", b"x")), "'RunHeader'")

    def test_root_faults(self):
        packed = w.root_record("histos", w.th1("hDecay001", [1]), method=b"ZL")
        for record, part in (
            (w.root_record("histos", w.th1("hDecay001", [1], "d")), "as a TH1F"),
            (w.root_record("histos", w.root_named("hDecay001")), "as a TH1F"),
            (w.root_record("histos", w.th1("hDecay001", [])), "no bins"),
            (w.root_record("histos", w.th1("hDecay001", [float("nan")])), "nan counts"),
            (patched(packed, {6: pack(">i", 2**31 - 1)}), "limit of 16 MiB"),
            (patched(packed, {6: pack(">i", 200)}), "does not unpack"),
            (packed[:-1] + bytes([packed[-1] ^ 1]), "does not unpack"),
            *((pack(">i", size), "no whole ROOT record") for size in (0, -1, -(2**31))),
        ):
            self.refused("MUSR-ROOT", w.root_file(record, w.musr_root_header()), part)

    def test_nexus_layout_1(self):
        content = w.nexus(LAYOUT_1, counts_attributes={"t0_bin": 3}, resolution=16000)
        found = self.read("NEXUS", content)
        self.has(found, counts=COUNTS, t0=[3, 3], width=16, run=5989, title="a title")
        self.has(found, field=25000, temperatures=[80])

    def test_nexus_layout_2(self):
        width = {"histogram_resolution": ([16.0], np.bytes_("nano.second"))}
        for datasets, t0 in (
            ({**width, "time_zero_bin": [1, 3]}, [1, 3, 1, 3]),
            ({**width, "time_zero_bin": [[1, 2], [3, 4]]}, [1, 2, 3, 4]),
            ({"resolution": (16000, "picoseconds"), "time_zero_bin": 5}, [5] * 4),
            ({**width, "time_zero": (np.float32(0.08), "micro.second")}, [5] * 4),
            ({"raw_time": ([0, 0.016, 0.032], "microseconds")}, [2, 4, 2, 4]),
        ):
            found = self.read("NEXUS", w.nexus(LAYOUT_2, [COUNTS, COUNTS], **datasets))
            self.has(found, counts=COUNTS * 2, t0=t0, width=16, run=5989, title="a title")
        self.has(self.read("NEXUS", w.nexus(LAYOUT_2, COUNTS[0], **width)), counts=COUNTS[:1])

    def test_nexus_faults(self):
        self.refused("NEXUS", b"\x0e\x03\x13\x01" + bytes(99), "HDF4", "nxconvert")
        self.refused("NEXUS", w.nexus("entry/data"), "no readable counts")
        self.refused("NEXUS", w.nexus(LAYOUT_2), "raw_time")
        self.refused("NEXUS", w.nexus(LAYOUT_2, raw_time=[0.0]), "no bin width")
        self.refused("NEXUS", w.nexus(LAYOUT_2, resolution=(1, "furlong")), "ps, ns or us")
        self.refused("NEXUS", w.nexus(LAYOUT_2, (2**20, 2**20), resolution=1), "shape claims")
        self.refused("NEXUS", w.nexus(LAYOUT_2, (2**12, 2**12), resolution=1), "limit of 16 MiB")
        self.refused("NEXUS", w.nexus(LAYOUT_2, (20000, 1), resolution=1), "16384 histograms")
        whole = w.nexus(LAYOUT_2, resolution=1)
        for size in range(4, len(whole), 499):
            self.refused("NEXUS", whole[:size], "cut short")

    def test_every_truncation_is_refused(self):
        for word, content in FILES:
            self.refused(word, b"", "empty")
            for size in range(1, len(content)):
                self.refused(word, content[:size], "cut short" if size >= 8 else "")

    def test_changed_bytes_are_read_or_refused(self):
        chance = random.Random(1)
        for word, content in FILES:
            for _ in range(100):
                changes = {chance.randrange(len(content)): chance.randbytes(1) for _ in range(9)}
                found = self.attempt(word, patched(content, changes))
                self.assertTrue(found.get("status") == 2 or found["histograms"])

    def test_foreign_files(self):
        files = dict(FILES[:4], NEXUS=w.nexus(LAYOUT_1))
        for word in (*files, "WKM", "ASCII", "DAT", "DB"):
            self.refused(word, gzip.compress(w.mud(), mtime=0), "unpack it")
            for other, content in files.items():
                if word[:3] != other[:3]:
                    self.refused(word, content, f"looks like {other}")
        for word in files:
            self.refused(word, "1 K scan\nFITPARAMETER\n" * 99, "is not a")


class Search(Readers):
    def test_order_of_places(self):
        places = [
            "",
            "inputs/",
            "first/",
            "second/",
            "first/DATA/PSI/GPS/",
            "second//DATA/PSI/GPS/",
        ]
        message = self.ask("psi-bin", "a", beamline="gps")["error"]
        self.assertIn("tried " + ", ".join(f"{place}a.bin" for place in places), message)
        for place in reversed(places):
            self.write(f"{place}a.bin", w.psi_bin())
            self.assertEqual(self.ask("psi-bin", "a", beamline="gps")["path"], f"{place}a.bin")

    def test_extensions(self):
        self.write("b.BIN", w.psi_bin())
        for name in ("b", "b.BIN"):
            self.assertEqual(self.ask("PSI-BIN", name)["path"], "b.BIN")
        self.assertIn("tried /absent/b.gpd.", self.ask("WKM", "/absent/b", beamline="GPD")["error"])
        self.assertIn("'BIN' is none of PSI-BIN, ", self.ask("BIN", "b")["error"])

    def test_only_data_files_count(self):
        self.write("inputs/fit.msr", "a title\n")
        (self.folder / "fit.msr").mkdir()
        tried = "fit.msr (no plain file), inputs/fit.msr (the input itself)"
        self.assertIn(tried, self.ask("MUD", "fit")["error"])
        self.write("first/fit.msr", w.mud())
        self.assertEqual(self.ask("MUD", "fit")["path"], "first/fit.msr")

    def test_size_limit(self):
        with open(self.folder / "large.bin", "wb") as file:
            file.truncate(2**30 + 1)
        self.assertIn("limit of 1 GiB", self.ask("PSI-BIN", "large")["error"])


if __name__ == "__main__":
    main()
