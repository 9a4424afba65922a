"""Runs the program on one input after another, and keeps those that end badly."""

import os
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

PATIENCE = 60  # seconds
SYMPTOMS = r"ERROR: \w+Sanitizer.*|\S+ runtime error.*|.*(fails the check|internal error).*"
ENVIRONMENT = {
    "ASAN_OPTIONS": "detect_leaks=0:allocator_may_return_null=1:max_allocation_size_mb=1000"
    ":hard_rss_limit_mb=4000",
    "UBSAN_OPTIONS": "print_stacktrace=1",
    "OMP_NUM_THREADS": "1",
    "OMPI_MCA_mpi_yield_when_idle": "1",
}


def last_words(messages):
    return "".join(re.findall("(?m)^yoke: .*", messages)[-1:])


class Trials:
    def __init__(self, program, folder):
        self.program, self.folder = Path(program).resolve(), Path(folder).resolve()
        self.work = self.folder / "work"
        self.outcomes = Counter()

    def begin(self, files):
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir(parents=True)
        for name, text in files.items():
            (self.work / name).write_text(text)

    def run(self, *words, ranks=1):
        """The status, the messages, and the symptom of a crash or a hang if there is one."""
        launcher = ["mpiexec", "-n", ranks] if ranks > 1 else []
        command = [
            "timeout",
            "-s",
            "INT",
            "-k",
            5,
            PATIENCE,
            *launcher,
            self.program,
            "run",
            *words,
        ]
        command = list(map(str, command))
        done = subprocess.run(
            command,
            cwd=self.work,
            env=ENVIRONMENT | dict(os.environ),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=False,
        )
        status, messages = done.returncode, done.stderr.decode(errors="replace")
        (self.work / "messages").write_text(f"{' '.join(command)}\n{messages}")
        report = re.search(SYMPTOMS, messages)
        is_orderly = status in (0, 1, 2, 75)
        return status, messages, report[0] if report else None if is_orderly else f"status {status}"

    def note(self, name, status, messages, symptom):
        self.outcomes["finding" if symptom else f"status {status}"] += 1
        print(
            name,
            "FINDING" if symptom else status,
            (symptom or last_words(messages))[:300],
            flush=True,
        )
        if symptom:
            shutil.copytree(self.work, self.folder / str(name), dirs_exist_ok=True)
