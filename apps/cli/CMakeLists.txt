# The command is a shared library, so that a script's Python can load it too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
if(NOT PERIAPSE_SERVER)
  list(FILTER sources EXCLUDE REGEX "/(logbook|preflight|script[a-z_]*|serve|wrecks).cpp$")
endif()
add_library(periapse_command SHARED ${sources})
periapse_configure(periapse_command)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(periapse_command PROPERTIES OUTPUT_NAME periapse-command
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${exports})
periapse_elf_link_options(periapse_command --version-script=${exports})
periapse_export_from_dll(periapse_command ${CMAKE_CURRENT_SOURCE_DIR}/entry.hpp PERIAPSE_COMMAND_API)
target_link_libraries(periapse_command PRIVATE periapse_charts periapse_platform
                      $<TARGET_NAME_IF_EXISTS:periapse_krpc>)
periapse_link_libraries(periapse_command PRIVATE cli11 fmt rapidjson)
target_compile_definitions(periapse_command PRIVATE PERIAPSE_VERSION="${PROJECT_VERSION}")
# With no optimising at all, CLI11 would slow every start by 2 ms.
periapse_mark_cold(periapse_command -O1)
# JSON may run to a million vessels.
periapse_source_flags(json.cpp -O2)

add_executable(periapse_cli main.cpp)
periapse_configure(periapse_cli)
periapse_configure_program(periapse_cli)
set_target_properties(periapse_cli PROPERTIES OUTPUT_NAME periapse)
target_link_libraries(periapse_cli PRIVATE periapse_command periapse_platform)
