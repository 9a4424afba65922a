"""An installed tree that was then moved, and the projects of `yoke new-plugin`."""

import math
import os
import re
import resource
import signal
import subprocess

import h5py
import harness
import installing


class MovedTree(installing.Case):
    def setUp(self):
        super().setUp()
        self.shell(f"cmake --install '{harness.BUILD}' --prefix \"$PWD/first\" && mv first moved")
        self.prefix = self.folder.resolve() / "moved"
        self.put_on_path(self.prefix / "bin")

    def test_it_is_whole_and_names_no_other_place(self):
        for modules in ("lib/yoke/plugins", "lib/yoke/backends"):
            installed, built = (
                set(os.listdir(root / modules)) for root in (self.prefix, harness.BUILD)
            )
            self.assertEqual(installed, built)
        places = [f"{place}/" for place in (harness.SOURCE, harness.BUILD, self.folder / "first")]
        run_paths = self.shell("readelf -d moved/bin/yoke moved/lib/yoke/*/*.so | grep -v ^File:")
        texts = self.shell("cat moved/lib/cmake/*/* moved/lib/pkgconfig/* moved/share/mod*/*/*")
        for place in places:
            # A checkout in /yoke is not named by lib/yoke/.
            self.assertNotRegex(run_paths + texts, r"(?<![\w.}])" + re.escape(place))

    def test_it_runs_its_inputs(self):
        self.shell("yoke run moved/share/yoke/inputs/diffusion.yaml")
        self.assert_complete("diffusion.h5")
        self.assert_plugins_came_from(self.prefix, "diffusion.h5")

    def test_every_header_needs_only_the_prefix(self):
        self.write("all.c", "".join(f"#include <yoke/{x}.h>\n" for x in ("md", "md_style", "fit")))
        needed = self.shell("cc -M -I moved/include all.c")
        self.assertIn("moved/include/yoke/yoke.h", needed)
        self.assertNotRegex(needed, r"/(mpi|hdf5|cuda\w*)\.h")

    def test_a_new_plugin_does_what_its_readme_says(self):
        self.environment["PKG_CONFIG_PATH"] = str(self.prefix / "lib/pkgconfig")
        self.environment["CFLAGS"] = "-Wall -Wextra -Werror"
        self.shell("yoke new-plugin quarter-disc")
        project = self.folder / "quarter-disc"
        log = "".join(self.shell(x, project) for x in installing.commands_of(project / "README.md"))
        self.assertRegex(log, "100% tests passed.* out of 2")
        self.assertIn(
            f"yoke_DIR:PATH={self.prefix}/", (project / "build/CMakeCache.txt").read_text()
        )

        for name, ranks in (("job.h5", 1), ("job.1.h5", 2)):  # by CMake, and by the cc line
            with h5py.File(project / name) as output:
                self.assertEqual(int(output["run/ranks"][()]), ranks)
                # The midpoint rule's error is h^2 / 24 times the fall of the slope, which is 2.
                expected = math.pi + 1e-8 / 12
                self.assertAlmostEqual(output["quarter-disc/area"][0], expected, places=12)
                self.assertEqual(output["quarter-disc"].attrs["signal"], "areas")
                self.assertAlmostEqual(output["quarter-disc/areas"][:].sum(), expected, places=12)

    def test_kernels_may_lie_in_a_folder_of_their_own(self):
        self.shell("yoke new-plugin disc && mkdir disc/device && mv disc/kernels.h disc/device")
        recipe = self.folder / "disc/CMakeLists.txt"
        text = recipe.read_text()
        recipe.write_text(text.replace(" SOURCES ", " "))
        self.assertIn("needs SOURCES before", self.shell("! cmake -B build 2>&1", recipe.parent))
        recipe.write_text(text.replace(" KERNELS ", " KERNEL_ROOT device KERNELS "))
        self.shell("cmake -B build && cmake --build build", recipe.parent)


class NewPlugin(harness.Case):
    def test_a_path_names_the_plugin_by_its_end(self):
        (self.folder / "my work").mkdir()
        self.yoke("new-plugin", "my work/heat/")
        self.assertIn("use: heat\n", (self.folder / "my work/heat/job.yaml").read_text())

    def test_refusals_leave_everything_as_it_was(self):
        mine = self.write("mine/plugin.c", "my work")
        mistakes = {
            (): "needs a name",
            ("mine",): "exists already",
            ("a", "b"): "takes one",
            ("a", "-o", "b"): "takes no -o",
            ("absent/a",): "cannot make the folder absent/a",
            ("test",): "try 'my-test'",
            ("timing",): "try 'my-timing'",
            ("fit",): "would hide",
            **{(x,): "cannot name" for x in ("", ".", "/", "3d", "a b", 'a"b', "wärme", "a" * 49)},
        }
        for words, message in mistakes.items():
            with self.subTest(words):
                self.assertIn(message, self.yoke("new-plugin", *words, status=2).stderr)
        self.assertEqual(set(self.folder.rglob("*")), {mine, mine.parent})
        self.assertEqual(mine.read_text(), "my work")

    def test_a_full_disk_leaves_no_half_project(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        words = [harness.YOKE, "new-plugin", self.folder / "heat"]
        done = subprocess.run(words, preexec_fn=limit_files, capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write", done.stderr)
        self.assertEqual(os.listdir(self.folder), [])


if __name__ == "__main__":
    harness.main()
