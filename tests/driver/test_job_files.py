"""Job files and --set: what a plugin gets, and what a user is told about a mistake."""

import driving
import harness

EVERY_TYPE = """\
stages:
  - use: echo
    input: data/a.txt
    loud: yes
    count: 1e6
    cutoff: -.5
    mode: exact
    title: "größe: 1"
    words: [a, 2]
    table:
      z: [1, 2]
      a: {b: c}
"""


class Values(driving.Case):
    def test_defaults(self):
        (echo,) = self.echoed(self.run_job("stages: [{use: echo}]"))
        self.assert_has(echo, stage="echo", precision=0, input=None, words=[], loud=False)
        self.assert_has(echo, count=3, cutoff=2.5, mode="fast", title=None, table=None)

    def test_every_type_however_the_file_is_saved(self):
        forms = {
            "plain.yaml": EVERY_TYPE.encode(),
            "windows.YML": EVERY_TYPE.replace("\n", "\r\n").encode("utf-8-sig"),
            "wide.yaml": EVERY_TYPE.encode("utf-16"),
            "marked.yaml": b"--- # a job\n" + EVERY_TYPE.rstrip().encode(),
        }
        for name, content in forms.items():
            with self.subTest(name):
                (self.folder / name).write_bytes(content)
                (echo,) = self.echoed(self.run_input(name))
                self.assert_has(echo, input="data/a.txt", loud=True, count=10**6, cutoff=-0.5)
                self.assert_has(echo, mode="exact", title="größe: 1", words=["a", "2"])
                self.assertEqual(
                    list(echo["table"].items()), [("z", ["1", "2"]), ("a", {"b": "c"})]
                )

    def test_paths_are_relative_to_where_they_were_written(self):
        stages = "{use: echo, name: a, input: x}, {use: echo, name: b, input: /x}, {use: echo}"
        self.write("sub/job.yaml", f"stages: [{stages}]")
        done = self.run_input("sub/job.yaml", "--set", "echo.input=x")
        self.assertEqual([echo["input"] for echo in self.echoed(done)], ["sub/x", "/x", "x"])
        self.assert_has(self.echoed(done)[0], folder="sub/.")

    def test_aliases_and_merges(self):
        done = self.run_job("""
            stages:
              - &base {use: echo, count: 5, words: &list [x]}
              - {count: 6, <<: *base, name: second, table: {again: *list}}
            """)
        self.assert_has(self.echoed(done)[1], count=6, words=["x"], table={"again": ["x"]})

    def test_set_overrides_the_file(self):
        job = "stages: [{use: echo, count: 1}]"
        done = self.run_job(job, "--set", "count=2", "--set=echo.table={k: [a=b]}")
        self.assert_has(self.echoed(done)[0], count=2, table={"k": ["a=b"]})

    def test_set_supplies_a_required_option(self):
        done = self.run_job("stages: [{use: counter}, {use: echo}]", "--set", "steps=1")
        self.assertIn("counter run", done.stdout)


class Mistakes(driving.Case):
    def assert_refused(self, cases, prefix=""):
        for text, message in cases.items():
            with self.subTest(text[:60]):
                self.assertIn(message, self.run_job(prefix + text, status=2).stderr)
        self.assertEqual(self.outputs(), [])

    def test_options(self):
        cases = {
            "cutof: 1": "job.yaml:3: echo has no option 'cutof'; the nearest is 'cutoff'",
            "eachh: []": "the nearest is 'each'",
            "cutoff: 11": "job.yaml:3: 'cutoff' must be a number from -1 to 10, not '11'",
            "cutoff: 1,5": "not '1,5'",
            "cutoff: nan": "not 'nan'",
            "count: 2.5": "an integer of at least 0, not '2.5'",
            "count: 99999999999999999999": "must be an integer",
            "loud: 2": "true or false",
            "mode: quick": "one of fast, exact, not 'quick'",
            "title:": "has no value",
            "title: [a]": "a text, not a list",
            "words: a": "a list, not 'a'",
            "team_size: 0": "from 1 to 1024",
            "every: 2": "for stages under `each`",
            "each: [{use: echo, name: b, every: 0}]": "at least 1",
            "each: {use: echo}": "must be a list of stages",
            "name: a/b": "cannot name a stage",
            "name: timing": "yoke's own group",
            "loud: no\n    loud: no": "job.yaml:4: 'loud' is given twice; it is also at job.yaml:3",
        }
        self.assert_refused(cases, "stages:\n  - use: echo\n    ")

    def test_structure(self):
        self.assert_refused(
            {
                "# nothing": "job.yaml: is empty",
                "- use: echo": "starts with `stages:`",
                "stage: []": "the only key at the top is 'stages'",
                "stages: []": "no stages",
                "stages: [echo]": "needs `use: PLUGIN`",
                "stages:\n- use: ecco": "job.yaml:2: there is no plugin 'ecco'",
                "stages:\n- use: counter": "job.yaml:2: counter needs the option 'steps'",
                "stages:\n- use: echo\n- use: echo": "job.yaml:3: the stage at job.yaml:2",
                "stages:\n\t- use: echo": "job.yaml:2: this line is indented with a tab",
                "stages:\n- use:\xa0echo\n  count: 1": "job.yaml:2: not valid YAML; replace",
                "stages:\n- {use: echo": "not valid YAML",
                "stages: [{use: echo}]\n---\nstages: []": "job.yaml:2: a second YAML document",
                "stages: !include other.yaml": "the tag !include",
                'stages: [{use: "echo\\0x"}]': "NUL",
                "stages: [{[a]: b}]": "a key must be a name",
                "stages:\n- use: echo\x01": "job.yaml:2: control characters",
            }
        )

    def test_limits(self):
        laughs = "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}, *a{i}]\n" for i in range(25))
        tower = "".join(f"a{i + 1}: &a{i + 1} [*a{i}]\n" for i in range(40))
        crowd = "".join(f"- {{use: echo, name: s{i}}}\n" for i in range(257))
        self.assert_refused(
            {
                "#" * 2**20 + "\n": "limit of 1048576 bytes",
                "[" * 500_000: "limit of 32 levels",
                "a0: &a0 x\n" + tower: "limit of 32 levels",
                "a0: &a0 x\n" + laughs: "limit of 200000 values",
                "stages: &loop [{use: echo, each: *loop}]": "no anchor &loop",
                "stages:\n" + crowd: "job.yaml:258: over the limit of 256 stages",
            }
        )

    def test_set(self):
        cases = {
            "count": "write KEY=VALUE",
            "count=1": "write a.count or b.count",
            "cont=1": "the nearest is 'count'",
            "c.count=1": "there is no stage 'c'",
            "a.count=x": "--set a.count: 'count' must be an integer",
            "a.count=": "--set a.count: is empty",
            "a.words=[": "not valid YAML",
        }
        job = "stages: [{use: echo, name: a}, {use: echo, name: b}]"
        for assignment, message in cases.items():
            with self.subTest(assignment):
                self.assertIn(message, self.run_job(job, "--set", assignment, status=2).stderr)

    def test_many_ranks_give_one_message(self):
        done = self.run_job("stages: [{use: echo, cutof: 1}]", ranks=3, status=2)
        self.assert_says(done, "job.yaml:1: echo has no option")


if __name__ == "__main__":
    harness.main()
