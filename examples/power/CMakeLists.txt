cmake_minimum_required(VERSION 3.22)
project(power LANGUAGES CXX CUDA)
set(CMAKE_CUDA_STANDARD 17)

find_package(yoke REQUIRED)
find_package(CUDAToolkit REQUIRED)
yoke_add_plugin(power SOURCES power.cu)
target_link_libraries(power PRIVATE CUDA::cublas)
