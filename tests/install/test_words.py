"""The man page and the completion, against the tables that the program reads its words with."""

import re
import shlex

import harness
import installing


def table(name):
    source = (harness.SOURCE / "core/driver/arguments.c").read_text()
    return set(re.findall(r'"(.*?)"', re.search(name + r"\[\w*\] = \{(.*?)\};", source, re.S)[1]))


OPTIONS = table("option_names") - {"-h"}
COMMANDS = table("command_names") - {"help", "version"}


class ManPage(harness.Case):
    def test_every_word_has_an_entry(self):
        page = (harness.BUILD / "packaging/yoke.1").read_text().replace("\\-", "-")
        words = " ".join(re.findall(r"^\.TP\n\.B (.*)", page, re.MULTILINE))
        self.assertEqual((OPTIONS | COMMANDS) - set(re.split("[ ,]", words)), set())
        self.assertIn(".B --set [STAGE.]KEY=VALUE\nset an option", page)
        self.assertNotRegex(page, r"\n[ \n]")


class Completion(installing.Case):
    def offers(self, line):
        """What Tab offers at the end of `yoke LINE`."""
        words = [harness.YOKE, *line.split(" ")]
        script = f"""set +e +o pipefail; . '{harness.SOURCE}/packaging/completion.bash'
            COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
            _yoke {shlex.join([words[0], words[-1], words[-2]])}; echo "${{COMPREPLY[*]}}" """
        return set(self.shell(script).split())

    def test_commands_and_options(self):
        self.assertEqual(self.offers(""), COMMANDS)
        self.assertEqual(self.offers("--device cpu ne"), {"new-plugin"})
        self.assertEqual(self.offers("run -"), OPTIONS)

    def test_choices(self):
        self.assertEqual(self.offers("run --device "), table("devices"))
        self.assertEqual(self.offers("run --writing "), table("ways"))
        self.assertEqual(self.offers("run --precision ="), {"mixed", "double"})
        self.assertEqual(self.offers("run --transport = ipc+"), {"ipc+staging", "ipc+mpi"})
        self.assertEqual(self.offers("plugins tra"), {"track", "track-quality"})

    def test_files_are_left_to_bash(self):
        for line in ("run ", "run --force ", "-o ", "report "):
            self.assertEqual(self.offers(line), set(), line)


if __name__ == "__main__":
    harness.main()
