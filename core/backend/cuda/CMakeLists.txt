# 12.8 brought cudaLibraryLoadData to the runtime API.
find_package(CUDAToolkit 12.8 QUIET)
if(NOT CUDAToolkit_FOUND OR NOT CUDA_nvrtc_LIBRARY)
  message(STATUS "No CUDA toolkit 12.8 or newer with NVRTC: building without the cuda back end")
  return()
endif()
message(STATUS "Building the cuda back end with toolkit ${CUDAToolkit_VERSION}")

# Not CUDA::nvrtc, which some CMake releases link to libcuda: the module must load without a driver.
yoke_add_backend(cuda SOURCES ${gpu_sources} card.c compiler.c link.c
                 USES CUDA::cudart "${CUDA_nvrtc_LIBRARY}")
target_include_directories(yoke_backend_cuda PRIVATE .)
target_compile_definitions(
  yoke_backend_cuda PRIVATE YOKE_CUDA_DEVICE_RUNTIME="${CUDAToolkit_LIBRARY_DIR}/libcudadevrt.a")
