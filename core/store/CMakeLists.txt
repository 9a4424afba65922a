option(YOKE_PARALLEL_HDF5 "Look for an HDF5 that is built for MPI, for collective writes" OFF)
find_package(MPI REQUIRED COMPONENTS C)

# Debian names its flavours, and plain `hdf5` is whichever ranks highest. Elsewhere there is one.
set(flavour serial)
if(YOKE_PARALLEL_HDF5)
  include(CheckSymbolExists)
  set(CMAKE_REQUIRED_INCLUDES ${MPI_C_INCLUDE_DIRS})
  check_symbol_exists(OPEN_MPI mpi.h YOKE_HAS_OPEN_MPI)
  set(flavour mpich)
  if(YOKE_HAS_OPEN_MPI)
    set(flavour openmpi)
  endif()
endif()
pkg_search_module(HDF5_${flavour} REQUIRED IMPORTED_TARGET GLOBAL hdf5-${flavour}>=1.10.7 hdf5>=1.10.7)

yoke_add_core_part(
  store
  SOURCES archive.c assemble.c compare.c dataset.c destination.c digest.c entries.c export.c file.c
          import.c journal.c notes.c outline.c parallel.c peek.c reader.c results.c segments.c series.c
          task.c writer.c
  USES PkgConfig::HDF5_${flavour} PkgConfig::XXHASH MPI::MPI_C) # a parallel HDF5's headers include MPI's
