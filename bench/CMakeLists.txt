find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(periapse-bench ${sources})
periapse_configure(periapse-bench)
target_link_libraries(periapse-bench PRIVATE periapse_scenes benchmark::benchmark)
