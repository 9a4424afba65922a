"""What the interpreter's tests share."""

import textwrap

from harness import Case, thermo_tables

# Nine lines. Its 108 atoms get LAMMPS' own velocities, whatever the number of ranks.
MELT = """\
lattice fcc 0.8442
region box block 0 3 0 3 0 3
create_box 1 box
create_atoms 1 box
mass 1 1
velocity all create 3.0 87287 loop geom
pair_style lj/cut 2.5
pair_coeff 1 1 1 1
fix move all nve
"""


class ScriptCase(Case):
    def script(self, *parts, flags=(), **options):
        """Run the parts as one script, in double precision."""
        self.write("in.test", "".join(textwrap.dedent(part).lstrip("\n") for part in parts))
        return self.run_input("--precision", "double", "in.test", *flags, **options)

    def tables(self, *parts, **options):
        return thermo_tables(self.script(*parts, **options).stdout)

    def assert_close(self, found, expected, tolerance=1e-10):
        self.assertAlmostEqual(found, expected, delta=tolerance * max(1, abs(expected)))


def printed(done):
    """What a script printed after `=> `."""
    return [line[3:] for line in done.stdout.splitlines() if line.startswith("=> ")]
