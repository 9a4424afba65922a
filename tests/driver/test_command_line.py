"""Commands, options, the words that go to a plugin, and the name of the output."""

import driving
import harness


class Commands(driving.Case):
    def test_help_and_version_go_to_stdout_once(self):
        for ranks in (1, 2):
            self.assertEqual(self.yoke("--help", ranks=ranks).stdout.count("Usage:"), 1)
            self.assertRegex(self.yoke("--version", ranks=ranks).stdout, r"\Ayoke [\d.]+\n\Z")
        self.assertIn("Usage:", self.yoke("run", "-h").stdout)

    def test_mistakes_are_named(self):
        self.write("in.a", "echo")
        self.write("job.yaml", "stages: [{use: echo}]")
        self.write("poem.txt", "Roses are red")
        mistakes = {
            "": "yoke --help",
            "rnu in.a": "the nearest is 'run'",
            "in.a": "yoke run in.a",
            "run": "needs a file",
            "run -in": "needs a file",
            "report": "needs a file",
            "run in.a job.yaml": "both 'in.a' and 'job.yaml'",
            "run in.a -in job.yaml": "both 'in.a' and 'job.yaml'",
            "run in.a --precison=double": "the nearest is --precision",
            "run in.a --precision half": "mixed or double, not 'half'",
            "run in.a -o": "-o needs a value",
            "run in.a -o --force": "-o needs a value",
            "run in.a --force=no": "takes no value",
            "run in.a --target sm_90": "is for `yoke check`",
            "run in.a --device abacus": "abacus",
            "run job.yaml -var T 1": "-var is no option of yoke",
            "run absent.yaml": "absent.yaml: No such file",
            "run .": "not a regular file",
            "run poem.txt": "poem.txt: no plugin knows",
            "devices all": "takes no 'all'",
            "plugins ecko": "the nearest name is 'echo'",
            "plugins mine": "add --plugin-path",
            "plot out.h5": "python3 -m yoke plot",
            "run --restart out.h5": "needs the input too",
            "plugins --test echo -o out.h5": "-o is for `yoke run`",
            "new-plugin mine --force": "--force is for `yoke run`",
            "report out.h5 --device cpu": "not for `yoke report`",
            "devices --set a=1": "not for `yoke devices`",
            "-v": "try --help or --version",
            "plugins mine --plugin-path .:biuld": "'biuld', which is no readable folder",
            "report absent.h5": "absent.h5",
        }
        for line, message in mistakes.items():
            with self.subTest(line):
                done = self.yoke(*line.split(), status=2)
                self.assertIn(message, done.stderr)
                self.assertEqual(done.stdout, "")
        self.assertEqual(self.outputs(), [])

    def test_a_mistake_is_named_once_by_many_ranks(self):
        self.assert_says(self.yoke("run", "--frce", ranks=3, status=2), "no option --frce")
        self.assert_says(self.yoke("run", "absent", ranks=3, status=2), "No such file")

    def test_devices(self):
        self.assertIn("cpu", self.yoke("devices", "--device", "cpu").stdout)
        hidden = {"CUDA_VISIBLE_DEVICES": ""}
        self.yoke("devices", "--device", "cuda", env=hidden, status=1)


class ForeignWords(driving.Case):
    def test_words_reach_the_plugin(self):
        self.write("in.a", "echo")
        lines = {
            "run in.a": "",
            "run in.a -var T 1.4 -var dx -1.5": "-var T 1.4 -var dx -1.5",
            "run -in in.a -sf gpu -pk gpu 1 -k on g 1": "-sf gpu -pk gpu 1 -k on g 1",
            "run -log none -i in.a -v x 1": "-log none -v x 1",
            "run --precision double -var cfg 1 in.a": "-var cfg 1",
            "run -var a 1 --precision=mixed in.a -var b 2 -o x.h5": "-var a 1 -var b 2",
            "-in in.a": "",
        }
        for line, words in lines.items():
            with self.subTest(line):
                (echo,) = self.echoed(self.yoke(*line.split(), "--device", "cpu"))
                self.assert_has(echo, input="in.a", words=words.split())

    def test_precision_and_set_reach_the_plugin(self):
        self.write("in.a", "echo")
        done = self.run_input("in.a", "--precision", "double", "--set", "count=7", ranks=2)
        (echo,) = self.echoed(done)
        self.assert_has(echo, precision=2, count=7)


class Output(driving.Case):
    def test_default_names_never_replace(self):
        for name in ("in.melt", "in.melt", "sub/lj.in"):
            self.write(name, "echo")
            done = self.run_input(name)
        self.assertEqual(self.outputs(), ["lj.h5", "melt.1.h5", "melt.h5"])
        self.assertIn("wrote lj.h5", done.stderr)

    def test_a_named_file_is_replaced_only_by_force(self):
        kept = self.write("out.h5", "precious")
        job = "stages: [{use: counter, steps: 1}]"
        done = self.run_job(job, "-o", "out.h5", ranks=2, status=2)
        self.assert_says(done, "--force")
        self.assertEqual(done.stdout, "", "refused before any stage is created")
        self.run_job("stages: [{use: failer, phase: create}]", "-o", kept, "--force", status=1)
        self.assertEqual(kept.read_text(), "precious")
        self.run_job(job, "-o", "out.h5", "--force")
        self.assertEqual(kept.read_bytes()[:4], b"\x89HDF")


if __name__ == "__main__":
    harness.main()
