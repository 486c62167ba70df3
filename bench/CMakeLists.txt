find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(periapse-bench ${sources})
periapse_configure(periapse-bench)
target_link_libraries(periapse-bench PRIVATE periapse_scenes benchmark::benchmark)
# The library's macros use __COUNTER__, which Clang 22 blames on their caller.
target_compile_options(periapse-bench PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-pedantic>)
