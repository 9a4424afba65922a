"""Instruments' files, against the totals that they state and against each other."""

import zlib
from struct import unpack_from

import h5py
from dump import Readers
from harness import find_shared, main


def totals(found):
    return [sum(histogram["counts"]) for histogram in found["histograms"]]


def root_entries(content):
    """What each decay histogram says that its bins hold: fEntries follows a TH1's three axes."""
    at, payload = content.index(b"ZL\x08", content.index(b"\x07TFolder\x06histos")), b""
    while content[at : at + 2] == b"ZL":
        size = int.from_bytes(content[at + 3 : at + 6], "little")
        payload += zlib.decompress(content[at + 9 : at + 9 + size])
        at += 9 + size

    def skip(at, objects):
        for _ in range(objects):
            at += 4 + unpack_from(">I", payload, at)[0] % 2**30
        return at

    entries, at = [], 0
    while (at := payload.find(b"hDecay", at)) > 0:
        start = at - 29
        (stated,) = unpack_from(">d", payload, skip(skip(start + 12, 4) + 4, 3) + 4)
        at = skip(start, 1)
        (underflow,) = unpack_from(">f", payload, skip(start + 6, 1) + 4)
        (overflow,) = unpack_from(">f", payload, at - 4)
        entries.append(stated - underflow - overflow)
    return entries


class Samples(Readers):
    def test_psi_bin_totals(self):
        paths = sorted(DATA.glob("*.bin"))
        self.assertEqual(len(paths), 4)
        for path in paths:
            # The header counts the events in the good bins, which it numbers from 1.
            header, events = path.read_bytes(), []
            for k, histogram in enumerate(self.ask("PSI-BIN", path)["histograms"]):
                first, last = (unpack_from("<h", header, at + 2 * k)[0] for at in (490, 522))
                events.append(sum(histogram["counts"][first - 1 : last]))
            self.assertEqual(tuple(events), unpack_from(f"<{len(events)}i", header, 296))
            self.assertEqual(sum(events), unpack_from("<i", header, 424)[0])

    def test_mud_totals(self):
        content, at, events = (DATA / "000100.msr").read_bytes(), 0, []
        while at < len(content):
            size, kind = unpack_from("<2I", content, at)
            events += unpack_from("<I", content, at + 56) if kind == 0x01020002 else []
            at += size
        self.assertEqual(totals(self.ask("MUD", DATA / "000100")), events)

    def test_root_totals(self):
        for name, run, t0 in (("lem08_his_2279", 2279, 3419), ("lem12_his_2466", 2466, 2741)):
            found = self.ask("MUSR-ROOT", DATA / name)
            self.has(found, run=run, width=0.1953125)
            self.assertEqual(found["histograms"][0]["t0"], t0)
            self.assertEqual(totals(found), root_entries((DATA / f"{name}.root").read_bytes()))

    def test_nexus_counts(self):
        with h5py.File(DATA / "EMU00005989_v2.nxs") as file:
            counts = file["raw_data_1/detector_1/counts"][()].tolist()
        found = self.ask("NEXUS", DATA / "EMU00005989_v2")
        self.has(found, counts=counts, t0=[16] * 64, width=16, field=69, temperatures=[80])

    def test_one_run_in_two_formats(self):
        binary = self.ask("PSI-BIN", DATA / "deltat_pta_gpd_0423")
        counts = [histogram["counts"] for histogram in binary["histograms"]]
        self.has(self.ask("WKM", DATA / "gpd_0423"), counts=counts, width=binary["width"])

    def test_one_table_in_two_formats(self):
        name = DATA / "YBCO-40nm-FC-E3p8keV-B10mT-Tscan"
        dat, db = (self.ask(word, name)["columns"] for word in ("DAT", "DB"))
        self.assertEqual(len(dat), 27)
        self.assertEqual(dat[:-1], db[:-1])  # the run number's error has the format's default


if __name__ == "__main__":
    DATA = find_shared("fit/musr/data") / "fit/musr/data"
    main()
