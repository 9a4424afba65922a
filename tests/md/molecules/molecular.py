"""What the tests of molecular systems share."""

import harness
import oracle
import samples


class MolecularCase(harness.Case):
    def execute(self, script, *arguments, files=(), **options):
        for name, text in {**samples.FILES, **dict(files)}.items():
            self.write(name, text)
        self.write("in.test", script)
        return self.run_input("in.test", *arguments, **options)

    def text_of(self, name):
        return (self.folder / name).read_text()

    def assert_as_lammps(self, name, found):
        self.assert_all_close(found, oracle.answers(__file__)[name], 1e-9)
