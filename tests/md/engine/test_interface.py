"""Another plugin's view of md: its own per-atom array, the halo and the neighbour lists."""

import h5py
import numpy as np
from harness import BUILD, Case, main
from reference import random_system, read_dump

JOB = """
stages:
  - use: md
    script: in.test
    each:
      - {use: md_guest, every: 25}
"""


class Guest(Case):
    def check_sums(self, precision, ranks):
        system = random_system(1, (9.5, 9, 8), tilt=0.5, types=3)
        self.write("system.data", system.data_file())
        run = "fix move all nve\nrun 50\nwrite_dump all custom last.dump id x y z"
        self.write("in.test", f"{system.script()}{run} modify sort id format float %.17g\n")
        self.write("job.yaml", JOB)
        plugins = BUILD / "tests/md/engine"
        self.run_input("job.yaml", "--plugin-path", plugins, "--precision", precision, ranks=ranks)

        positions = read_dump(self.folder / "last.dump")
        ids = np.arange(1, len(positions) + 1)
        distances = [np.linalg.norm(apart, axis=2) for apart in system.separations(positions, 2)]
        expected = sum(((r > 0) & (r < 2)) @ ids for r in distances)
        with h5py.File(self.folder / "job.h5") as output:
            order = np.argsort(output["md_guest/id"][:])
            np.testing.assert_array_equal(output["md_guest/sums"][:][order], expected)

    def test_one_rank(self):
        self.check_sums("mixed", ranks=1)

    def test_three_ranks(self):
        self.check_sums("double", ranks=3)

    def test_a_later_stage_gets_no_sites_of_a_minimisation(self):
        system = random_system(1, (9.5, 9, 8), tilt=0.5, types=3)
        self.write("system.data", system.data_file())
        self.write("in.test", f"{system.script()}minimize 0 0 2 9\n")
        self.write("job.yaml", "stages: [{use: md, script: in.test}, {use: md_guest}]")
        done = self.run_input("job.yaml", "--plugin-path", BUILD / "tests/md/engine", status=2)
        self.assertRegex(done.stderr, "md_guest reads .* 'run 0'")
        self.assertNotIn("Step", done.stdout)


if __name__ == "__main__":
    main()
