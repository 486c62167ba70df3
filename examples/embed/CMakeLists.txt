# A project of its own, which needs only an installed Periapse:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.25)
project(PeriapseEmbed LANGUAGES C CXX)

find_package(Periapse 1.0 REQUIRED)
find_package(Threads REQUIRED)

add_executable(to_orbit to_orbit.c)
target_link_libraries(to_orbit PRIVATE Periapse::periapse)

add_executable(game_loop game_loop.cpp)
target_link_libraries(game_loop PRIVATE Periapse::periapse Threads::Threads)

enable_testing()
add_test(NAME to_orbit COMMAND to_orbit)
add_test(NAME game_loop COMMAND game_loop)
