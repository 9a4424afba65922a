"""What the tests of this folder share."""

import textwrap

from harness import Case, thermo_tables


class EnsembleCase(Case):
    def script(self, text, precision="double", **options):
        self.write("in.test", textwrap.dedent(text))
        return self.run_input("--precision", precision, "in.test", "-log", "none", **options)

    def tables(self, *scripts, **options):
        """The thermo tables of these scripts, which one start of the program runs in turn."""
        text = "\nclear\n".join(map(textwrap.dedent, scripts))
        return thermo_tables(self.script(text, **options).stdout)
