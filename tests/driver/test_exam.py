"""`yoke plugins --test` passes a sound plugin, and names each kind of mistake."""

import re
import subprocess
from pathlib import Path

import driving
import harness
from driving import BAD, GOOD

FLAWED = harness.BUILD / "tests/driver/flawed/flawed.so"
TESTS = ["descriptor", "buffers", "leaks", "order", "device", "restart"]


class Examiner(driving.Case):
    def examine(self, *words, status=0):
        """The verdict of each test, and all that was printed."""
        scratch = self.folder / "scratch"
        scratch.mkdir(exist_ok=True)
        words = ["plugins", "--test", *words, "--device", harness.DEVICE]
        done = self.yoke(*words, status=status, env={"TMPDIR": str(scratch)})
        self.assertEqual([*scratch.iterdir(), *self.outputs()], [])
        return dict(re.findall(r"^(\w+) +(\w+)", done.stdout, re.M)), done.stdout

    def assert_fails(self, words, tests, *messages):
        verdicts, text = self.examine(*words, status=1)
        self.assertEqual([name for name in verdicts if verdicts[name] != "ok"], tests, text)
        for message in messages:
            self.assertRegex(text, message)


class Exam(Examiner):
    def test_a_sound_plugin_passes_all(self):
        verdicts, text = self.examine(FLAWED)
        self.assertEqual(verdicts, dict.fromkeys(TESTS, "ok"), text)

    def test_each_flaw_is_found(self):
        flaws = {
            "name": (["buffers"], "`writes` has 'value', but flawed made no such buffer"),
            "access": (["buffers"], "'value'.* declared for reading"),
            "crash": (["buffers"], r"crashed \(Killed\)"),
            "leak": (["leaks"], "390 bytes of host memory"),
            "hoard": (["leaks"], "40 buffers called 'scratch'"),
            "order": (["order", "device"], "another order, /flawed/value differs at element"),
            "device": (["device"], "on check and cpu, /flawed/value differs at element 0"),
            "forgetful": (["restart"], "point 20 of 40, /flawed/value differs"),
            "amnesia": (["restart"], "starts all over"),
        }
        # Several at once, for time.
        for names in ("access", "crash", "name+leak+device+forgetful", "hoard+order+amnesia"):
            tests, messages = zip(*(flaws[name] for name in names.split("+")))
            with self.subTest(names):
                self.assert_fails([FLAWED, "--set", f"flaw={names}"], sum(tests, []), *messages)

    def test_a_job_finds_the_plugin_by_name_and_a_tolerance_widens(self):
        self.write("job.yaml", "stages: [{use: flawed, flaw: device}]")
        self.examine(FLAWED, "job.yaml", "--tolerance", "1e-3")

    def test_reading_rows_that_are_declared_for_writing_is_explained(self):
        self.assert_fails([FLAWED, "--set", "flaw=poison"], ["device"], "rows of a YOKE_OUT")

    def test_a_misspelt_option_is_found(self):
        self.assert_fails([FLAWED, "--set", "flaw=typo"], ["buffers"], "the option 'flwa'")

    def test_what_rounding_alone_changes_is_no_fault(self):
        if not re.search(r"\b(fma|asimd)\b", Path("/proc/cpuinfo").read_text()):
            self.skipTest("this processor fuses nothing")
        self.write("job.yaml", "stages: [{use: flawed, flaw: chaos}]")
        verdicts, text = self.examine(FLAWED, "job.yaml")
        self.assertEqual(verdicts["device"], "skipped")
        self.assertIn("rounding alone changes /flawed ", text)
        self.assert_fails([FLAWED, "job.yaml", "--tolerance", "1e-4"], ["device"])

        # It does not excuse another stage.
        stages = "{use: flawed, flaw: chaos}, {use: flawed, name: other, flaw: device}"
        self.write("job.yaml", f"stages: [{stages}]")
        self.assert_fails([FLAWED, "job.yaml"], ["device"], "/other/value differs")

    def test_a_job_must_use_the_plugin(self):
        self.write("job.yaml", "stages: [{use: echo}]")
        self.assert_fails([FLAWED, "job.yaml"], ["buffers"], "no stage of job.yaml uses")

    def test_a_plugin_that_needs_a_job_says_so(self):
        self.assert_fails([GOOD / "watcher.so"], ["buffers"], "add --set or a job file")

    def test_what_cannot_be_tested_is_not_called_ok(self):
        verdicts, _ = self.examine("echo")
        self.assert_has(verdicts, order="skipped", device="skipped", restart="skipped")

    def test_a_plugin_for_one_device_is_tested_there(self):
        verdicts, _ = self.examine(FLAWED, "--set", "flaw=picky")
        self.assert_has(verdicts, buffers="ok", order="skipped", device="skipped", restart="ok")

    def test_flaws_of_the_descriptor(self):
        real = '.name = "a", .type = YOKE_OPTION_REAL'
        flaws = {
            f"{{{real}}}, {{{real}}}": "two options 'a'",
            f"{{{real}, .minimum = 1}}": "minimum above its maximum",
            f'{{{real}, .fallback = "one"}}': "'one'",
            f'{{{real}, .fallback = "1", .required = true}}': "required, but has a default",
            '{.name = "a.b", .type = YOKE_OPTION_FLAG}': "needs a name of letters",
            '{.name = "yoke_a", .type = YOKE_OPTION_FLAG}': "job files reserve",
            '{"a"}, {"a"}': "`writes` has 'a' twice",
            '{"a*b"}': "may only end a name",
        }
        for entries, message in flaws.items():
            kind, member = ("option", "options") if ".type" in entries else ("port", "writes")
            source = f"""
                #include <yoke/yoke.h>
                static yoke_status run(yoke_stage *stage, void *state) {{ return YOKE_OK; }}
                static const yoke_{kind} list[] = {{{entries}, {{0}}}};
                YOKE_PLUGIN = {{YOKE_PLUGIN_HEAD, .name = "odd", .run = run, .{member} = list}};
            """
            flags = ["-shared", "-fPIC", f"-I{harness.SOURCE}/core/include", "-o", "odd.so"]
            subprocess.run(["cc", *flags, self.write("odd.c", source)], cwd=self.folder, check=True)
            with self.subTest(message):
                if "reserve" in message:  # which the loader refuses
                    self.assert_says(self.yoke("plugins", "odd.so", status=2), message)
                else:
                    self.assert_fails(["odd.so"], ["descriptor"], message)

    def test_bad_command_lines(self):
        for words, message in {
            ("plugins", "--test"): "needs a plugin",
            ("plugins", "--test", BAD / "no_run.so"): "has no `run`",
            ("plugins", "--test", FLAWED, "absent.yaml"): "cannot read absent.yaml",
            ("plugins", "--test", FLAWED, "--tolerance", "nan"): "takes a number",
            ("run", "job.yaml", "--tolerance", "1"): "is for `yoke plugins --test`",
        }.items():
            self.assert_says(self.yoke(*words, status=2), message)
        self.assert_says(self.yoke("plugins", "--test", FLAWED, ranks=2, status=2), "mpirun")


class OnCard(Examiner):
    def test_sound_plugins_pass_all(self):
        examples = harness.BUILD / "examples"
        for words in (
            [FLAWED],
            [examples / "heat.so", "--set", "size=21", "--set", "steps=30"],
            ["msd", harness.SOURCE / "inputs/diffusion.yaml"],
        ):
            verdicts, text = self.examine(*words)
            self.assertEqual(verdicts, dict.fromkeys(TESTS, "ok"), text)

    def test_a_leak_and_a_difference_from_check_are_found(self):
        messages = "390 bytes", f"on check and {harness.DEVICE}, /flawed/value differs"
        self.assert_fails([FLAWED, "--set", "flaw=leak+device"], ["leaks", "device"], *messages)


class Stalled(Examiner):
    def test_a_job_that_stalls_under_the_leak_search_is_given_up(self):
        _, text = self.examine(FLAWED, "--set", "flaw=stall")
        self.assertRegex(text, "leaks +skipped .* had not ended")
        self.assertRegex(text, "restart +ok")


if __name__ == "__main__":
    harness.main()
