find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT PERIAPSE_SERVER)
  list(FILTER sources EXCLUDE REGEX "/(interrupts|logbook|preflight|script|script_process|serve).cpp$")
endif()
add_executable(periapse_cli ${sources})
periapse_configure(periapse_cli)
set_target_properties(periapse_cli PROPERTIES OUTPUT_NAME periapse)
target_link_libraries(periapse_cli PRIVATE periapse_charts CLI11::CLI11 fmt::fmt
                      $<TARGET_NAME_IF_EXISTS:periapse_krpc>)
target_compile_definitions(periapse_cli PRIVATE PERIAPSE_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to optimise and runs once, but with no optimising at all it slows every start by 2 ms.
set_source_files_properties(grammar.cpp PROPERTIES COMPILE_OPTIONS -O1)
