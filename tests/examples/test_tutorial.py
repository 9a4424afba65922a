"""The tutorial's commands and Python run as they stand, and its other snippets are the code's."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness import SOURCE, YOKE, Case, main

HEAT = SOURCE / "examples/heat"
PAGE = (SOURCE / "docs/tutorial.md").read_text()
FENCED = re.compile(r"^```(\w+)\n(.*?)^```", re.S | re.M)


class Tutorial(Case):
    def execute(self, *command):
        path = f"{Path(YOKE).parent}:{os.environ['PATH']}"
        done = subprocess.run(
            command,
            cwd=self.folder,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stdout[-2000:] + done.stderr[-4000:])
        return done.stdout

    def test_snippets_are_in_the_example(self):
        code = "".join(path.read_text() for path in HEAT.iterdir() if path.is_file())
        snippets = [text for language, text in FENCED.findall(PAGE) if language != "python"]
        self.assertGreater(len(snippets), 10)
        self.assertEqual([text for text in snippets if text not in code], [])

    def test_commands_and_python_run(self):
        shutil.copytree(HEAT, self.folder, dirs_exist_ok=True, ignore=lambda *_: ["build"])
        script = ['mpirun() { command "$YOKE_MPIEXEC" "$@"; }']
        for line in re.findall(r"^    (.*)$", FENCED.sub("", PAGE), re.M):
            command, _, status = line.partition("# exits with ")
            script.append(f"{command}\n[ $? = {status or 0} ] || exit 1")
        printed = self.execute("bash", "-xc", "\n".join(script))
        self.assertRegex(printed, r"\n +diffuse +400 ")
        self.assertEqual(len(re.findall(r"^\w+ +ok ", printed, re.M)), 6, printed)

        python = "".join(text for language, text in FENCED.findall(PAGE) if language == "python")
        self.assertIn("assert", python)
        self.execute(sys.executable, "-c", python)


if __name__ == "__main__":
    main()
