"""Text tables as people save them, and those that must be refused."""

import gzip

import harness
from reading import Reading

CLEAN = "t,U\n0.5,-2\n1.25,3000\n"
VALUES = [[0.5, 1.25], [-2, 3000]]

SAME_AS_CLEAN = {
    "no final newline": CLEAN.rstrip(),
    "CRLF and a byte-order mark": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "gzip": gzip.compress(CLEAN.encode()),
    "Latin-1": ("Größe in µm\n" + CLEAN).encode("latin-1"),
    "Latin-1 in a comment that names columns": "# t (µs) U\n0.5 -2\n1.25 3000\n".encode("latin-1"),
    "decimal commas": "t;U\n0,5;-2\n1,25;3000\n",
    "decimal commas and blanks": "t U\n0,5 -2\n1,25 3000,0\n",
    "decimal commas in quotes": '"t","U"\n"0,5","-2"\n"1,25","3000"\n',
    "three decimals that others explain": "t;U\n0,500;-2,000\n1,250;3000\n",
    "blanks after commas": "t, U\n0.5, -2\n1.25, 3000\n",
    "tabs after commas": "t,\tU\n0.5,\t-2\n1.25,\t3000\n",
    "tabs that align": "t\t\tU\n0.5\t\t-2\n1.25000000\t3000\n",
    "aligned, with a rule": "     t     U\n  ---- -----\n   0.5    -2\n  1.25  3000  # last\n",
    "comments": '# made today\n% by "me\nt,U\n0.5,-2\n# 1,1\n1.25,3000\n',
    "savetxt": "# a note\n# t U\n5.0e-01 -2.0e+00\n1.25e+00 3.0e+03\n",
    "savetxt with two separators": "# t U\n0.5,-2\n1.25,3000\n",
    "empty rows": "\n,\nt,U\n\n0.5,-2\n,\n  \n1.25,3000\n,,\n",
    "trailing separators": "t;U;\n0.5;-2;\n1.25;3000;;\n",
    "trailing separators in rows alone": "t,U\n0.5,-2,\n1.25,3000,\n",
    "titles": "Run 5, of 7 May 2024\nTemperature,300\n\nt,U\n0.5,-2\n1.25,3000\n",
    "a padded title": "Results;\n;\nt;U\n0.5;-2\n1.25;3000\n",
    "a title as wide as the rows": "Two words\nRun 5\nt U\n0.5 -2\n1.25 3000\n",
    "a hint of the separator": "sep=;\nt;U\n0.5;-2\n1.25;3000\n",
    "letter case": "T,u\n0.5,-2\n1.25,3000\n",
    "the exact case first": "T,t,U\n9,0.5,-2\n9,1.25,3000\n",
    "Fortran": "t U\n5.D-1 -.2d+01\n+1.25 3D3\n",
    "a typeset minus": "t,U\n0.5,\u22122\n1.25,3000\n",
    "columns that nobody reads": 'n,t,n,U,gap\na 1,0.5,NaN,-2,\n"b,\n""c""",1.25,5" disk,3000,1\n',
    "an index": ",t,U\n0,0.5,-2\n1,1.25,3000\n",
}

REFUSED = [
    ("t;U\n1,234;1\n5,678;2\n", ":2: column 1 (t): the comma in '1,234' could mark decimals or"),
    ("t;U\n1;1.234\n0,5;2\n", ":2: column 2 (U): the point in '1.234' could mark"),
    ("t;U\n1;987\n2;1.234\n", ":3: column 2 (U): the point in '1.234' could mark"),
    ('t,U\n0.5,"1,234"\n', ":2: column 2 (U): the comma in '1,234'"),
    ("t;U\n1;1.234,5\n", ":2: column 2 (U): '1.234,5' has a thousands separator"),
    ("t\tU\n1\t1 234\n", ":2: column 2 (U): '1 234' has a thousands separator"),
    ("t;U\n1,5;1\n2.5;2\n", ":3: column 1 (t): '2.5' follows '1,5'"),
    ("t,U\n1,2\n3,1,234.5\n5,6\n", ":3: '3,1,234.5' has 3 cells where the table has 2"),
    ("t,U\n1,2\n3\n5,6\n", ":3: '3' has 1 cell where the table has 2, separated by commas"),
    ("t,U\n1,2\n3\n", ":3: '3' has 1 cell"),
    ("t,U\n1;2\n3,4\n", ":2: '1;2' has 1 cell"),
    ("t,U\n1,5,2,5\n3,5,4,5\n", "Line 1 ('t,U') is no header"),
    ("t,U\n1.o,2\n3,4\n", ":2: column 1 (t): '1.o' is no number"),
    ("t,U\nNaN,NaN\n3,4\n", ":2: column 1 (t): 'NaN' is no finite number"),
    ("t,U\n#N/A,2\n3,4\n", ":2: column 1 (t): '#N/A'"),
    ("t,U\r\n1,2\r\n\r\n# note\r\n3,1e999\r\n", ":5: column 2 (U): '1e999' is no finite"),
    ("t,U\n1,2\n3,0x10\n", ":3: column 2 (U): '0x10' is no number"),
    ("t\tU\tw\n1\t\t3\n4\t5\t6\n", ":2: column 2 (U): the cell is empty"),
    ("t,U\nx,1\ny,2\n", ":2: column 1 (t): 'x' is no number"),
    ("1.o,2\n3,4\n5,6\n", ":1: '1.o,2' could be a title, a header or a broken row"),
    ("1\n3 4\n5 6\n", ":1: '1' could be a title"),
    (",0,1\n0,1.5,2\n1,2.5,3\n", ":1: ',0,1' could be a title, a header"),
    ("t,U\n-,-\n3,4\n", ":2: '-,-' has no number"),
    ("t,U\n1,2\nt,U\n3,4\n", ":3: 't,U' has no number, like a second header"),
    ("t,U\n" + "1,2\n" * 2000 + "U,t\n3,4\n", ":2002: 'U,t' has no number"),
    ("t,U\n1,2\nt,U,w\n3,4,5\n6,7,8\n", ":2: '1,2' could be a title"),
    ("t,U\n1.o,2.o\n3,4\n", ":2: '1.o,2.o' has no number"),
    ("t,U\ns,V\n1,2\n", "a line of units needs each in brackets"),
    ("t,U,U\n1,2,3\n", "'U' could be column 2 (U) or column 3 (U)"),
    ("t (s),t (ms),U\n1,2,3\n", "'t' could be column 1 (t (s)) or column 2 (t (ms))"),
    ("t,U1\n1,2\n", "has no column 'U'; did you mean"),
    ('t,U,n\n1,2,"a\n3,4,b\n', ":2: a quote is not closed"),
    ('t,U,n\n1,2,"a\n3,4,"b\n', ":2: a quote is not closed"),
    ("t,U\ns,V\n", "has no row of numbers"),
    ("", "has no row of numbers"),
    ("t (µs);U (°C)\n1;2\n".encode("cp1252"), ":1: the header is not in UTF-8; save the file"),
    ("t;U\n(µs);(V)\n1;2\n".encode("cp1252"), ":2: the header is not in UTF-8"),
    ("# t Uö\n1 2\n".encode("cp1252"), "The header, line 1, is not in UTF-8"),
    (CLEAN.encode("utf-16"), "is UTF-16 text"),
    (CLEAN.encode("utf-16-le"), "binary or UTF-16"),
    (b"PK\3\4\x14\0", "save the table as CSV"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "save the table as CSV"),
    (gzip.compress(CLEAN.encode())[:-9], "unexpected end of file"),
    ("t,U\n" + "1" * 2**20 + ",2\n", ":2: the line is longer than the limit of 1 MiB"),
    ("1," * 16384 + "1\n", "the limit of 16384 columns"),
]


class Text(Reading):
    def test_forms_of_one_table(self):
        results = self.read_texts([(text, "tU") for text in SAME_AS_CLEAN.values()])
        for form, columns in zip(SAME_AS_CLEAN, results):
            with self.subTest(form):
                self.assert_values(columns, VALUES)

    def test_refusals(self):
        results = self.read_texts([(text, "tU") for text, _ in REFUSED])
        for (text, message), result in zip(REFUSED, results):
            with self.subTest(text[:40]):
                self.assertIn(message, result)

    def test_names_and_units(self):
        with_units = [
            ("time (s),U [V]\n0.5,-2\n1.25,3000\n", []),
            ("time(s) U [V]\n0.5 -2\n1.25 3000\n", []),
            ("# time (s)\tU [V]\n0.5 -2\n1.25 3000\n", []),
            ("time;U\n(s);[V]\n0.5;-2\n1.25;3000\n", []),
        ]
        others = [
            ("time (s),Count rate\n0.5,-2\n1.25,3000\n", ["time (s)", "count_rate"]),
            ("0.5,-2\n1.25,3000\n", ["c1", "c2"]),
            ("Run 5 of May\n0,5 -2\n1,25 3000\n", ["c1", "c2"]),
            ("# some words\n0.5 -2\n1.25 3000\n", ["c1", "c2"]),
        ]
        results = self.read_texts(with_units + others)
        for index, columns in enumerate(results):
            with self.subTest(index):
                self.assert_values(columns, VALUES)
                if index < len(with_units):
                    units = {name: column["unit"] for name, column in columns.items()}
                    self.assertEqual(units, {"time": "s", "U": "V"})
        self.assertEqual(results[3]["U"]["last"], "3.csv:4: column 2 (U)")

    def test_an_index_is_no_unit(self):
        text = "# TimeStep c_m[4] f_a[1][12] v_w[2] (eV) n [1]\n1 2 3 4 5\n"
        listed, asked = self.read_texts([(text, []), (text, ["c_m[4]", "f_a_1_12", "v_w[2]"])])
        units = {"TimeStep": "", "c_m_4": "", "f_a_1_12": "", "v_w_2": "eV", "n": "1"}
        self.assertEqual({name: column["unit"] for name, column in listed.items()}, units)
        self.assert_values(asked, [[2], [3], [4]])

    def test_one_column_and_the_most(self):
        single, wide = self.read_texts([("x\n1,5\n2\n", "x"), ("1," * 16383 + "7\n", ["c16384"])])
        self.assert_values(single, [[1.5, 2]])
        self.assert_values(wide, [[7]])

    def test_a_header_alone(self):
        for columns in self.read_texts([("t,U\r\n", "tU"), ("t (s)\tU", "tU"), ("t U\n", "tU")]):
            self.assert_values(columns, [[], []])

    def test_more_than_is_kept_in_memory(self):
        rows = range(9000)  # of 500 cells: two blocks in the temporary file, and a part of one
        text = "".join(f"{row},{'0,' * 498}{-row}\n" for row in rows)
        (columns,) = self.read_texts([(text, ["c1", "c500"])])
        self.assert_values(columns, [list(rows), [-row for row in rows]])

    def test_single_precision(self):
        cases = [(CLEAN, "tU"), ("t\n1\n1e39\n", "t")]
        clean, large = self.read_texts(cases, "--precision", "mixed")
        self.assert_values(clean, VALUES)
        self.assertIn(":3: column 1 (t): 1e+39 is too large for single precision", large)

    def test_what_is_no_file(self):
        folder, absent = self.read_files({".": [], "absent.csv": []})
        self.assertIn(". is a folder", folder)
        self.assertIn("absent.csv: No such file", absent)


if __name__ == "__main__":
    harness.main()
