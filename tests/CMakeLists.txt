find_package(GTest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "support/line_error.cpp|/tests/hashes/")
if(NOT PERIAPSE_VIEWER)
  list(FILTER sources EXCLUDE REGEX /tests/viewer/)
endif()
add_executable(periapse-tests ${sources})
periapse_configure(periapse-tests)
target_link_libraries(periapse-tests PRIVATE periapse_scenes GTest::gmock GTest::gtest_main)
if(PERIAPSE_VIEWER)
  target_link_libraries(periapse-tests PRIVATE periapse_viewer)
endif()
target_compile_definitions(periapse-tests PRIVATE PERIAPSE_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
# The tests' own code is many small functions that run once; the work is in the library.
target_compile_options(periapse-tests PRIVATE -Og)

# GoogleTest's headers take longer than most test files, so each folder compiles as one.
option(PERIAPSE_UNITY_TESTS "Compile each folder of tests as one file" ON)
set_target_properties(periapse-tests PROPERTIES UNITY_BUILD ${PERIAPSE_UNITY_TESTS}
                      UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

include(GoogleTest)
gtest_discover_tests(periapse-tests DISCOVERY_MODE PRE_TEST)

add_executable(periapse-hashes hashes/main.cpp)
periapse_configure(periapse-hashes)
target_link_libraries(periapse-hashes PRIVATE periapse fmt::fmt)
add_test(NAME hashes COMMAND periapse-hashes ${CMAKE_CURRENT_SOURCE_DIR}/hashes)

if(PERIAPSE_CLI)
  find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
  file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
  if(NOT PERIAPSE_VIEWER)
    list(FILTER scripts EXCLUDE REGEX /test_view.py$)
  endif()
  set(environment PERIAPSE=$<TARGET_FILE:periapse_cli>
      LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/cli/leaks.supp)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME cli.${name} COMMAND ${PYTEST} -q -rs -p no:cacheprovider ${script})
    set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT "${environment}")
  endforeach()
endif()

if(PERIAPSE_CLI AND PERIAPSE_SERVER)
  # ./dev test makes these environments.
  file(GLOB scripts CONFIGURE_DEPENDS krpc/test_*.py)
  foreach(version 0.5.4 0.7.0)
    foreach(script IN LISTS scripts)
      cmake_path(GET script STEM name)
      add_test(NAME krpc.${version}.${name} COMMAND ${PROJECT_SOURCE_DIR}/build/krpc-${version}/bin/python
               -B -m pytest -q -rs -p no:cacheprovider ${script})
      set_tests_properties(krpc.${version}.${name} PROPERTIES ENVIRONMENT "${environment}")
    endforeach()
  endforeach()
endif()

if(PERIAPSE_INSTALL AND PERIAPSE_CLI)
  add_subdirectory(package)
endif()
