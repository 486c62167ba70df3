# The example is a project of its own. Here it only meets our warnings, and clang-tidy.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/embed/*.c*)
add_library(periapse_examples OBJECT ${sources})
periapse_configure(periapse_examples)
set_target_properties(periapse_examples PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(periapse_examples PRIVATE periapse)

find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
foreach(name test_install test_compiled_samples)
  add_test(NAME package.${name}
           COMMAND ${PYTEST} -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py)
  # Each installation writes its list of files to the same place in the build.
  set_tests_properties(package.${name} PROPERTIES RESOURCE_LOCK install_manifest ENVIRONMENT
    "PERIAPSE_BUILD=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
endforeach()
