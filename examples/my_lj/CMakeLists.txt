cmake_minimum_required(VERSION 3.22)
project(my_lj LANGUAGES C)

find_package(yoke REQUIRED)
yoke_add_plugin(my_lj SOURCES my_lj.c)
target_link_libraries(my_lj PRIVATE yoke::md)
