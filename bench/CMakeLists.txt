find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(periapse-bench ${sources})
periapse_configure(periapse-bench)
target_include_directories(periapse-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(periapse-bench PRIVATE periapse_internals benchmark::benchmark)
