"""Files that have been changed behind yoke's back, and the fuzz targets on their own seeds."""

import runpy
import shutil

import h5py
from capped import BOX, Capped
from harness import BUILD, SOURCE, main


class Damage(Capped):
    def test_restart_files(self):
        self.run_text("in.x", BOX + "write_restart sound\n")
        for name, values in (
            ("box/dimension", [7]),
            ("box/high", [-1, 1, 1]),
            ("masses", [-1, 1]),
            ("special_bonds/lj", [0, 0, 1e300]),
            ("terms_per_atom", [2000, 0, 0, 0]),
            ("step", [float("nan")]),
            ("atoms/id", range(1, 100)),
            ("atoms/type", 108 * [3]),
        ):
            shutil.copy(self.folder / "sound", self.folder / "state")
            with h5py.File(self.folder / "state", "r+") as file:
                del file[name]
                file[name] = list(values)
            message = f"state is damaged: '{name.split('/')[0]}"
            self.assert_refused("in.x", {message: "read_restart state\n"})

    def test_a_checkpoint_in_which_anything_has_changed(self):
        self.write("in.x", BOX + "run 4\n")
        words = "run", "--device", "cpu", "in.x", "-o", "out.h5"
        self.capped(*words, "--stop-after", 2, status=75)
        checkpoint = self.folder / "out.h5.checkpoint"
        sound = checkpoint.read_bytes()
        with h5py.File(checkpoint, "r+") as file:
            file["state/md/thermo/next_step"][0] = -1  # with a checksum that fits
        edited = checkpoint.read_bytes()
        # HDF5 has no checksums for its own records, nor for texts.
        names, text = (sound.replace(word, word.upper()) for word in (b"next_step", b"not set"))
        for damaged in edited, names, text, sound[:-1], b"Y" + names[1:]:
            checkpoint.write_bytes(damaged)
            refusal = self.capped(*words, "--restart", "out.h5", status=2).stderr
            self.assertIn("out.h5.checkpoint is damaged", refusal)
        checkpoint.write_bytes(sound)
        self.capped(*words, "--restart", "out.h5")

    def test_an_eam_grid_without_an_end(self):
        self.write("x.eam", "title\n29 63.5\n5 1e308 5 1.2 4.5\n" + 3 * "1 2 3 4 5\n")
        script = BOX + "pair_style eam\npair_coeff * * x.eam\nrun 0\n"
        self.assert_refused("in.x", {"x.eam:3: pair_coeff: Nrho times drho is too large": script})

    def test_the_fuzz_targets_take_their_seeds(self):
        runpy.run_path(SOURCE / "tests/fuzz/seeds.py")["write_seeds"](self.folder)
        for target in "arguments", "formula", "report", "table", "check":
            seeds = sorted((self.folder / target).iterdir())
            done = self.yoke(*seeds[::5], program=BUILD / f"tests/fuzz/fuzz_{target}")
        # It prints the messages, so these seeds have reached the interpreter.
        self.assertRegex(done.stderr, r"in\.seed:\d+: ")


if __name__ == "__main__":
    main()
