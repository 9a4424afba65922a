# Where Debian's two flavours are both installed, plain `hdf5` is the one for MPI.
pkg_search_module(HDF5 REQUIRED IMPORTED_TARGET GLOBAL hdf5-serial>=1.10.7 hdf5>=1.10.7)
yoke_add_core_part(
  store
  SOURCES archive.c dataset.c destination.c entries.c export.c file.c import.c notes.c peek.c reader.c series.c writer.c
  USES PkgConfig::HDF5)
