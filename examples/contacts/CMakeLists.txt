cmake_minimum_required(VERSION 3.22)
project(contacts LANGUAGES C)

find_package(yoke REQUIRED)
yoke_add_plugin(contacts SOURCES contacts.c KERNELS kernels.h)
target_link_libraries(contacts PRIVATE yoke::md)
