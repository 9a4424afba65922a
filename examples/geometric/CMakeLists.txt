cmake_minimum_required(VERSION 3.22)
project(geometric LANGUAGES C)

find_package(yoke REQUIRED)
yoke_add_plugin(geometric SOURCES geometric.c)
target_link_libraries(geometric PRIVATE yoke::fit)
