"""Runs yoke under caps on memory and processor time that sound code stays far below."""

from harness import BUILD, YOKE, Case

# AddressSanitizer reserves terabytes of addresses.
IS_SANITIZED = "YOKE_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
CAPS = ["--core=0", "--cpu=20"] + ([] if IS_SANITIZED else [f"--as={2 << 30}"])
BOX = """\
lattice fcc 0.8
region box block 0 3 0 3 0 3
create_box 2 box
create_atoms 1 box
mass * 1
pair_style lj/cut 2.5
pair_coeff * * 1 1
"""


def lines(template, count):
    """So many lines, in which {k} counts from 0 and {next} from 1."""
    return "".join(template.format(k=k, next=k + 1) + "\n" for k in range(count))


class Capped(Case):
    def capped(self, *words, status=0):
        threads = {"OMP_NUM_THREADS": "1"}
        return self.yoke(*CAPS, YOKE, *words, status=status, env=threads, program="prlimit")

    def run_text(self, name, text, status=0, command="run"):
        (self.folder / name).write_text(text)
        return self.capped(command, "--device", "cpu", name, status=status)

    def assert_refused(self, name, cases):
        """`cases` maps a part of the message to the text of the input."""
        for message, text in cases.items():
            with self.subTest(message):
                self.assertIn(message, self.run_text(name, text, status=2).stderr)
