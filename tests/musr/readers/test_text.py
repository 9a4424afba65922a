"""The text formats, as they are meant and as people save them."""

from dump import Readers
from harness import main

WKM = """\
- converted
Title: a title: with a colon
Field: 100 G
Temp: 5.5
Groups: 2
Channels: 4
Resolution: 0.00125

0 7
7 1

1 2 3 4
"""
ASCII = """\
% a comment
header
TITLE: a title
FIELD: 100
TEMP: 5.5
ENERGY: 4.2
DATA
1, 2.5, 0.5
# another
2 -3e-1
"""
DAT = """\
T TErr B Asy AsyPosErr AsyNegErr
5 0.1 99 0.2 0.01 0.02
6 0.3 98 0.4 0.03 0.04
"""
DB_HEAD = """\
TITLE
a title

Abstract
Data taken in May
LABELS
Kelvin
Asymmetry

Data T Asy RUN
"""
DB = f"""{DB_HEAD}\\-e
T = 5, 0.1, 0.2,\\
Asy = 0.2,,,\\
11,,, T=5, B=1
Asy = 0.4, 0.03, -0.04,\\
T = 6, 0, 0,\\
12,,, T=6
"""
FILES = {"WKM": WKM, "ASCII": ASCII, "DAT": DAT, "DB": DB}


class Text(Readers):
    def test_wkm(self):
        found = self.read("WKM", WKM)
        self.has(found, counts=[[0, 7, 7, 1], [1, 2, 3, 4]], t0=[1, 3], width=1.25)
        self.has(found, field=100, temperatures=[5.5], title="a title: with a colon")

    def test_ascii(self):
        for text in (ASCII, "1 2.5 .5\n2 -.3", "1,2.5,0.5,\n,,\n2;-0.3\n"):
            found = self.read("ASCII", text)
            self.has(found, values=[[1, 2], [2.5, -0.3]], errors=[[0, 0], [0.5, 1]])
        self.has(self.read("ASCII", ASCII), title="a title", field=100, energy=4.2)

    def test_dat(self):
        found = self.read("DAT", DAT)
        self.has(found, name=["T", "B", "Asy"], values=[[5, 6], [99, 98], [0.2, 0.4]])
        self.has(found, errors=[[0.1, 0.3], [0, 0], [0.01, 0.03]])

    def test_db(self):
        rows = DB_HEAD + "5,0.1,0.2, 0.2,,, 11,,, T=5\n6,0,0, 0.4,0.03,-0.04, 12,,,\n"
        for text in (DB, rows):
            found = self.read("DB", text)
            self.has(found, name=["T", "Asy", "RUN"], values=[[5, 6], [0.2, 0.4], [11, 12]])
            self.has(found, errors=[[0.1, 0], [1, 0.03], [1, 1]], title="a title")

    def test_columns(self):
        for word in ("2", "Asy", "asy", "Asymmetry"):
            self.assertEqual(self.read("DB", DB, f"c {word}"), {"name": "Asy"})
        self.refused("DAT", DAT, "no column 4, only 1 to 3", question="c 4")
        self.refused("DAT", DAT, "did you mean 'Asy'", question="c Assy")
        self.refused("DAT", DAT, "use fittype 8", question="h 1")

    def test_ways_of_saving(self):
        for word, text in FILES.items():
            clean = self.read(word, text)
            for variant in (
                text.replace("\n", "\r\n"),
                text.replace("\n", "\r"),
                text.replace("\n", " \t\n  "),
                "\ufeff" + text,
                text.replace(" ", "\u00a0"),
                text.rstrip(),
                "\n\n" + text + "\n\n\x1a",
            ):
                self.assertEqual(self.read(word, variant), clean)
            tabbed = self.read(word, text.replace(" ", "\t"))
            self.has(tabbed, histograms=clean["histograms"], columns=clean["columns"])
            self.refused(word, text.encode("utf-16"), "save it as UTF-8")

    def test_faults_name_their_line(self):
        for word, old, new, part in (
            ("WKM", "7 1", "7", ":11: histogram 1 ends with 3 counts"),
            ("WKM", "1\n\n1", "1\n1", "ends with 8 counts"),
            ("WKM", "7 1", "7 1.5", ":10: '1.5' must be a whole"),
            ("WKM", "Groups: 2", "Groups: 3", "after 2 histograms"),
            ("WKM", "Groups: 2", "Groups: 1e99", ":5: '1e99'"),
            ("WKM", "Channels: 4", "Channels: 2000000000", "limit of 16 MiB"),
            ("WKM", "Channels: 4", "", "'Channels:'"),
            ("WKM", "0.00125", "0,00125", ":7: Resolution"),
            ("ASCII", "2 -3e-1", "2 0,3", ":10: commas"),
            ("ASCII", "2 -3e-1", "2,,3", ":10: a value is missing"),
            ("ASCII", "2 -3e-1", "2 nan", ":10: 'nan' is no finite number"),
            ("ASCII", "2 -3e-1", "#N/A 3", ":10: '#N/A' is no finite number"),
            ("ASCII", "2 -3e-1", "#DIV/0!,3", ":10: '#DIV/0!' is no finite number"),
            ("DAT", " B ", " B (G) ", ":2: the row has fewer values than the 7 names"),
            ("ASCII", "2 -3e-1", "2", ":10: the row has 1 values"),
            ("ASCII", "2 -3e-1", "2 3 4 5", ":10: the row has 4 values"),
            ("ASCII", "DATA\n", "", ":7: '1, 2.5, 0.5' is no 'KEY: value'"),
            ("DAT", " 0.04", "", ":3: the row has 5 values, but needs 6"),
            ("DAT", "T TErr", "#", ":2: a DAT file starts with a row of names"),
            ("DAT", "T TErr B Asy", "TErr", ":1: this line must name"),
            ("DB", "T = 6", "B = 6", ":16: 'B' is not among"),
            ("DB", "T = 6, 0, 0,\\\n", "", ":16: the point that ends here lacks T"),
            ("DB", "11,,, T=5, B=1\n", "", ":14: Asy comes twice"),
            ("DB", "12,,, T=6\n", "", "the last point lacks"),
            ("DB", "0.4, 0.03, -0.04", "0,4, 0,03, -0,04", ":15: more than a value"),
            ("DB", "Data T Asy RUN", "", "needs 'DATA name"),
        ):
            self.refused(word, FILES[word].replace(old, new).replace("\n", "\r\n"), part)

    def test_a_cut_file_is_refused_or_has_fewer_rows(self):
        for word, text in FILES.items():
            whole = self.read(word, text)["columns"]
            for size in range(len(text) - 1):
                found = self.attempt(word, text[:size])
                if word == "WKM" or "error" in found:
                    self.assertEqual(found["status"], 2)
                else:
                    x = found["columns"][0]["values"]
                    self.assertEqual(x, whole[0]["values"][: len(x)])


if __name__ == "__main__":
    main()
