# An archive, so that each target links only what it calls.
add_library(periapse_fuzzing STATIC EXCLUDE_FROM_ALL harness.cpp)
periapse_configure(periapse_fuzzing)
get_directory_property(modules DIRECTORY ${PROJECT_SOURCE_DIR}/src periapse_modules)
list(REMOVE_ITEM modules periapse_lines periapse_c)
target_link_libraries(periapse_fuzzing PUBLIC ${modules})
target_include_directories(periapse_fuzzing PUBLIC ${PROJECT_SOURCE_DIR}/tests)

# With the sanitizers' checks inlined into them, Clang takes many minutes over the SIMD kernels.
set(kernels orbit/conic_batch.cpp rails/arc_bounds.cpp aero/force_kernel.cpp)
list(TRANSFORM kernels PREPEND ${PROJECT_SOURCE_DIR}/src/)
set_source_files_properties(${kernels} DIRECTORY ${PROJECT_SOURCE_DIR}/src
                            PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)

# periapse-fuzz-NAME, from NAME.cpp and any further libraries.
function(periapse_fuzzer name)
  add_executable(periapse-fuzz-${name} ${name}.cpp)
  periapse_configure(periapse-fuzz-${name})
  target_link_libraries(periapse-fuzz-${name} PRIVATE periapse_fuzzing ${ARGN})
  target_link_options(periapse-fuzz-${name} PRIVATE -fsanitize=fuzzer)
endfunction()

periapse_fuzzer(config)
periapse_fuzzer(csv)
periapse_fuzzer(maps)
periapse_fuzzer(mesh)
periapse_fuzzer(model)
periapse_fuzzer(patches)
periapse_fuzzer(snapshot)
if(PERIAPSE_SERVER)
  periapse_fuzzer(krpc periapse_krpc Library::protozero)
  target_include_directories(periapse-fuzz-krpc PRIVATE ${PROJECT_SOURCE_DIR}/apps/krpc)
endif()
