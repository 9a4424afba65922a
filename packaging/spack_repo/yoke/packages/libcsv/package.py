from spack_repo.builtin.build_systems.autotools import AutotoolsPackage
from spack_repo.builtin.build_systems.sourceforge import SourceforgePackage

from spack.package import depends_on, version


class Libcsv(AutotoolsPackage, SourceforgePackage):
    """A small C library that reads and writes CSV. Spack's own packages lack it."""

    sourceforge_mirror_path = "libcsv/libcsv-3.0.3.tar.gz"
    version("3.0.3", sha256="d9c0431cb803ceb9896ce74f683e6e5a0954e96ae1d9e4028d6e0f967bebd7e4")

    depends_on("c", type="build")
