from pathlib import Path
from typing import List

from spack_repo.builtin.build_systems.cmake import CMakePackage

from spack.package import depends_on, variant, version


class Yoke(CMakePackage):
    """An MPI-parallel, multi-GPU framework for simulation plugins, with molecular dynamics, track
    finding and fitting."""

    # The clone that this recipe is in.
    git = Path(__file__).resolve().parents[5].as_uri()
    version("main", branch="main")

    # Kernels are compiled at run time, so there is no cuda_arch or amdgpu_target to choose.
    variant("cuda", default=False, description="Build the back end for NVIDIA's GPUs")
    variant("rocm", default=False, description="Build the back end for AMD's GPUs")
    variant("parallel_hdf5", default=False, description="Write large datasets collectively")

    depends_on("c", type="build")
    depends_on("cmake@3.22:", type="build")
    depends_on("pkgconfig", type="build")

    depends_on("mpi@3:")
    depends_on("hdf5@1.10.7:")
    depends_on("hdf5+mpi", when="+parallel_hdf5")
    depends_on("hwloc@2.1:")
    depends_on("libcsv")
    depends_on("libyaml")
    depends_on("xxhash@0.8:")
    depends_on("zlib-api")
    depends_on("cuda@12.8:", when="+cuda")
    depends_on("hip+rocm", when="+rocm")
    depends_on("comgr", when="+rocm")

    # Loaded on first use, through the run path that Spack gives the back ends.
    depends_on("openblas+shared~ilp64")
    depends_on("fftw@3: precision=float,double")
    depends_on("hipblas", when="+rocm")
    depends_on("hipfft", when="+rocm")

    def cmake_args(self) -> List[str]:
        arguments = [
            self.define("BUILD_TESTING", False),
            self.define("CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit", self.spec.satisfies("~cuda")),
            self.define_from_variant("YOKE_PARALLEL_HDF5", "parallel_hdf5"),
        ]
        if self.spec.satisfies("~rocm"):
            arguments.append(self.define("YOKE_HIP_LIBRARY", False))
        return arguments
