"""Runs the README's commands, which it takes from the README."""

import re
import shutil

import harness
import installing

README = harness.SOURCE / "README.md"
COMMANDS = installing.commands_of(README)
IN_SENTENCES = re.findall(r"`((?:cmake|ctest|cpack|mpirun|yoke) [^`]*)`", README.read_text())


class Case(installing.Case):
    def assert_promises_kept(self):
        """Every run has left a complete file, and those that the README names are among them."""
        outputs = {path.name for path in self.folder.glob("clone/*.h5")}
        self.assertEqual(len(outputs), sum("yoke run" in line for line in COMMANDS))
        self.assertLessEqual(set(re.findall(r"[\w-]+\.h5", "\n".join(COMMANDS))), outputs)
        for name in outputs:
            self.assert_complete(f"clone/{name}")
        self.assertTrue(list(self.folder.glob("clone/momentum-peak*/*.png")))


class Quick(Case):
    def test_all_but_the_builds_with_scripts_cut_short(self):
        shutil.copytree(harness.SOURCE / "inputs", self.folder / "clone/inputs")
        (self.folder / "clone/python").symlink_to(harness.SOURCE / "python")
        self.put_on_path(harness.BUILD / "bin")
        for line in COMMANDS:
            if not line.startswith(("./dev", "cmake", "cpack", "ctest")):
                self.shell(line + " -var steps 2" * ("inputs/in." in line), "clone")
        self.assert_promises_kept()


class Whole(Case):
    def test_every_command_as_it_stands_in_a_fresh_copy(self):
        ignored = shutil.ignore_patterns(".git", "build", "build-*", "shared", "*.h5")
        shutil.copytree(harness.SOURCE, self.folder / "clone", ignore=ignored)
        self.environment["HOME"] = str(self.folder)
        self.put_on_path(self.folder / "clone/build/bin")
        # This test is one of those that ctest would run, so there it only lists them.
        self.add_program("ctest", f'exec "{shutil.which("ctest")}" --show-only "$@"')

        for line in COMMANDS + IN_SENTENCES:
            log = self.shell(line, "clone")
            if line.startswith(("./dev test", "ctest")):
                self.assertRegex(log, r"Total Tests: [1-9]")
        self.assert_promises_kept()
        self.assertIn("md", self.shell("~/.local/bin/yoke plugins").split())


if __name__ == "__main__":
    harness.main()
