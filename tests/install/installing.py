"""What the tests of installing share: a user's shell, and the commands that a page shows."""

import os
import re
import subprocess

import h5py
import harness


def commands_of(page):
    """The lines of a Markdown file's indented blocks, without their comments."""
    lines = re.findall(r"^    (\S.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"\s+# .*", "", line) for line in lines]


class Case(harness.Case):
    def setUp(self):
        super().setUp()
        self.environment = dict(os.environ)
        # The MPI of this build, under the name that the pages use.
        self.add_program("mpirun", f'exec "{os.environ["YOKE_MPIEXEC"]}" "$@"')

    def add_program(self, name, script):
        path = self.write(f"programs/{name}", f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        self.put_on_path(path.parent)

    def put_on_path(self, folder):
        self.environment["PATH"] = f"{folder}:{self.environment['PATH']}"

    def shell(self, line, folder="."):
        done = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", line],
            cwd=self.folder / folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, 0, f"{line}\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
        return done.stdout

    def assert_complete(self, name):
        with h5py.File(self.folder / name) as output:
            self.assertEqual(output["run/status"].asstr()[()], "complete", name)

    def assert_plugins_came_from(self, prefix, name):
        with h5py.File(self.folder / name) as output:
            for stage in output["run/versions/plugins"].values():
                self.assertIn(f"{prefix}/lib/yoke/plugins/", stage.asstr()[()])
