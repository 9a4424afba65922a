"""Inputs past the limits of docs/limits.md are refused, and large ones within them are read."""

import gzip

import h5py
from capped import BOX, Capped, lines
from harness import main


def fit(options):
    return f"stages:\n- {{use: fit, model: a*x, parameters: {{a: 1}}, {options}}}\n"


def bomb(head, filler):
    """Unpacks to 64 GiB."""
    return gzip.compress(head) + 4096 * gzip.compress(filler * ((16 << 20) // len(filler)))


class Refusals(Capped):
    def test_scripts(self):
        doubled = "variable v0 equal 1\n" + lines("variable v{next} equal v_v{k}+v_v{k}", 60)
        ball = "region r0 sphere 0 0 0 1\n"
        self.assert_refused(
            "in.x",
            {
                "nested more than 64 deep": 2 * "include in.x\n",
                "with those that include it, is larger": "include in.x\n" + 600000 * "\n",
                "/dev/zero:1: the line holds NUL": "include /dev/zero\n",
                "in.x:1: the line is longer": 100000 * "x",
                "longer than 65535 bytes": "variable a string a\n"
                + 60 * "variable a string $a$a\n",
                "1000000 evaluations": doubled + "print ${v60}\n",
                "1000000 parts": ball + lines("region r{next} union 2 r{k} r{k}", 60),
                "10000 deep": ball + lines("region r{next} union 2 r{k} r0", 10001),
                "nested too deeply": f"if {1000 * '('}1 then quit\n",
            },
        )

    def test_headers_that_claim_too_much(self):
        many = 10**12
        self.write("atoms", f"title\n{many} atoms\n1 atom types\n")
        self.write("bonds", f"title\n2 atoms\n{many} bonds\nBonds\n1 1 1 2\n")
        self.write("table", f"X\nN {many}\n")
        box = "ITEM: BOX BOUNDS\n" + 3 * "0 9\n"
        self.write(
            "frames", f"ITEM: TIMESTEP\n0\nITEM: NUMBER\n{many}\n{box}ITEM: ATOMS id x\n1 1\n"
        )
        self.assert_refused(
            "in.x",
            {
                "the limit is 1e+11": "read_data atoms\n",
                f"ends after 1 of the {many} lines": "molecule m bonds\n",
                "from 2 to 16777216": BOX + "pair_style table linear 9\npair_coeff * * table X\n",
                "ends within a frame": BOX + "rerun frames dump x\n",
            },
        )

    def test_gzip_bombs(self):
        (self.folder / "x.gz").write_bytes(bomb(b"x,y\n1,2\n", 200 * b" " + b"\n"))
        message = "x.gz unpacks to more than the limit of 200 times"
        self.assert_refused("in.x", {message: "variable a file x.gz\n"})
        self.assert_refused("x.yaml", {message: fit("data: x.gz")})

    def test_datasets_that_were_never_written(self):
        with h5py.File(self.folder / "x.h5", "w") as file:
            file.attrs["format_version"] = 1
            for name in ("x", "y"):
                file.create_dataset(name, (10**12,), "f8", chunks=(1000,))
            file.create_dataset("run/command", (2**25,), h5py.string_dtype(), chunks=(1000,))
        self.assert_refused("x.yaml", {"its shape claims 8e+12 bytes": fit("data: x.h5")})
        self.assertIn("its shape claims", self.capped("report", "x.h5", status=2).stderr)

    def test_job_files(self):
        self.assert_refused(
            "x.yaml",
            {
                "10000 keys": lines("k{k}: 1", 50000),
                "4096 anchors": lines("- &a{k} 1", 50000),
                "32 levels": 1000000 * "[",
            },
        )


class LargeInputs(Capped):
    """At these sizes, a search through all earlier names would outlast the cap."""

    def test_variables_labels_and_regions(self):
        count = 40000
        step = (
            "variable v{k} equal {k}\nvariable s{k} string x\njump SELF l{k}\nlabel l{k}\n"
            "region r{k} sphere 0 0 0 1"
        )
        end = f'variable v0 delete\nprint "got ${{v1}} ${{v{count - 1}}} ${{s{count - 1}}}"\n'
        done = self.run_text("in.x", "echo none\n" + lines(step, count) + end)
        self.assertIn(f"got 1 {count - 1} x\n", done.stdout)

    def test_many_tables(self):
        for k in range(300):
            self.write(f"{k}.csv", "x,y\n1,2\n2,4\n")
        job = fit(f"sets: [{lines('{{data: {k}.csv}},', 300)}]")
        self.assertIn("is valid", self.run_text("x.yaml", job, command="check").stdout)

    def test_a_wide_table(self):
        names = [f"column{k}" for k in range(16000)]
        self.write("x.csv", ",".join(["y", *names, "x"]) + "\n" + 3 * (16001 * "1," + "2\n"))
        sets = lines("{{y: 2*column{k}}},", 100)
        done = self.run_text("x.yaml", fit(f"data: x.csv, sets: [{sets}]"), command="check")
        self.assertIn("is valid", done.stdout)
        misspelt = fit("data: x.csv, y: 2*kolumn15999")
        self.assert_refused("x.yaml", {"the nearest known is 'column15999'": misspelt})


if __name__ == "__main__":
    main()
