"""CPack's tarball and .deb, unpacked but not installed."""

import re
import shutil

import harness
import installing


class Packages(installing.Case):
    def pack(self, kind):
        self.shell(f"cpack --config '{harness.BUILD}/CPackConfig.cmake' -G {kind} -B \"$PWD\"")

    def assert_runs(self, prefix):
        self.shell(f"{prefix}/bin/yoke run {prefix}/share/yoke/inputs/decay.yaml")
        self.assert_complete("decay.h5")
        self.assert_plugins_came_from(prefix, "decay.h5")

    def test_the_tarball(self):
        self.pack("TGZ")
        self.shell("tar xf yoke-*.tar.gz && mv yoke-*/ unpacked")
        self.assert_runs("unpacked")

    def test_the_deb_needs_a_compiler_and_no_gpu(self):
        if not shutil.which("dpkg-shlibdeps"):
            self.skipTest("no dpkg-dev")
        self.pack("DEB")
        depends = self.shell("dpkg-deb --field yoke_*.deb Depends")
        self.assertLessEqual({"gcc", "libc6-dev", "libcsv3"}, set(re.split(r"[, \n]", depends)))
        self.assertRegex(depends, "openmpi-bin|mpich")
        self.assertNotRegex(depends, "cuda|nvrtc|nvidia|hip|rocm")
        self.shell("dpkg-deb --extract yoke_*.deb unpacked")
        self.assert_runs("unpacked/usr")


if __name__ == "__main__":
    harness.main()
