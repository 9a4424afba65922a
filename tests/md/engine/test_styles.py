"""A fix that is built outside the tree, from the manual's example."""

import re
import subprocess

import numpy as np
from harness import SOURCE, Case, main, thermo_tables

HEADERS = [f"-I{SOURCE}/{part}/include" for part in ("core", "plugins/md")]
SCRIPT = """
lattice sc 0.1
region box block 0 4 0 4 0 4
create_box 1 box
create_atoms 1 box
mass 1 2
velocity all create 1.5 7 loop geom
fix 1 all nve
fix 2 all drag 0.3
thermo_style custom step time ke f_2
thermo_modify format float %.15g
thermo 100
run 300
"""


class OutsideFix(Case):
    def build(self):
        page = (SOURCE / "docs/md-styles.md").read_text()
        kernel, style = re.findall(r"```c\n(.*?)```", page, re.S)[:2]
        self.write("drag/drag.h", kernel)
        self.write("drag/drag.c", style)
        embed = ["-DSYMBOL=drag_kernels", "-DROOT=.", "-DFILES=drag.h", "-DOUTPUT=kernels.c"]
        for command in (
            ["cmake", *embed, "-P", SOURCE / "cmake/EmbedKernels.cmake"],
            [
                "cc",
                "-shared",
                "-fPIC",
                "-Wall",
                "-Werror",
                *HEADERS,
                "drag.c",
                "kernels.c",
                "-odrag.so",
            ],
        ):
            subprocess.run(command, cwd=self.folder / "drag", check=True)

    def test_an_ideal_gas_cools_exponentially(self):
        self.build()
        self.write("in.drag", SCRIPT)
        (rows,) = thermo_tables(self.run_input("in.drag", "--plugin-path", "drag", ranks=2).stdout)
        time, kinetic, power = (np.array([r[k] for r in rows]) for k in ("Time", "KinEng", "f_2"))
        np.testing.assert_allclose(kinetic, kinetic[0] * np.exp(-0.3 * time), rtol=1e-3)
        np.testing.assert_allclose(power, 0.3 * kinetic, rtol=1e-3)

    def test_a_plugin_that_does_not_load_is_named(self):
        self.write("drag/drag.so", "no shared object")
        self.write("in.drag", SCRIPT)
        done = self.run_input("in.drag", "--plugin-path", "drag", status=2)
        self.assertRegex(done.stderr, r"unsupported fix style 'drag'.*\n  not asked: drag/drag.so")


if __name__ == "__main__":
    main()
