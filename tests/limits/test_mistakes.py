"""Mistakes in scripts that show only once there are atoms, as tests/fuzz/scripts.py makes them."""

from capped import BOX, Capped
from harness import main


class Mistakes(Capped):
    def assert_refused_after_box(self, cases):
        self.assert_refused("in.x", {message: BOX + text for message, text in cases.items()})

    def test_a_refusal_from_within_names_the_command(self):
        self.assert_refused_after_box(
            {
                "in.x:9: run: the cutoff and skin": "neighbor 1e4 bin\nrun 0\n",
                "in.x:9: run: md's defaults: compute": "uncompute thermo_temp\nrun 0\n",
            }
        )

    def test_an_atom_that_flies_further_than_an_index_can_count(self):
        self.write("in.x", BOX + "replicate 2 2 2\nset atom 2 vx 1e15\nfix 1 all nve\nrun 1\n")
        done = self.yoke("run", "--device", "check", "in.x", status=1)  # cpu may miss a wild read
        self.assertIn("lost atom 2 at step 1", done.stderr)

    def test_more_cells_than_an_index_can_count(self):
        rod = "change_box all x scale 1e30\nneighbor 500 bin\nrun 0\n"
        self.assert_refused_after_box({"too long and thin": rod})


if __name__ == "__main__":
    main()
