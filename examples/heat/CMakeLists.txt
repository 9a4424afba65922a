cmake_minimum_required(VERSION 3.22)
project(heat LANGUAGES C)

find_package(yoke REQUIRED)
yoke_add_plugin(heat SOURCES heat.c KERNELS kernels.h)
