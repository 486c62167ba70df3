find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT PERIAPSE_SERVER)
  list(FILTER sources EXCLUDE REGEX "/(logbook|preflight|script|script_process|serve|wrecks).cpp$")
endif()
add_executable(periapse_cli ${sources})
periapse_configure(periapse_cli)
set_target_properties(periapse_cli PROPERTIES OUTPUT_NAME periapse)
target_link_libraries(periapse_cli PRIVATE periapse_charts periapse_platform CLI11::CLI11 fmt::fmt
                      RapidJSON::headers $<TARGET_NAME_IF_EXISTS:periapse_krpc>)
target_compile_definitions(periapse_cli PRIVATE PERIAPSE_VERSION="${PROJECT_VERSION}")
# With no optimising at all, CLI11 would slow every start by 2 ms.
periapse_mark_cold(periapse_cli -O1)
# JSON may run to a million vessels.
set_source_files_properties(json.cpp PROPERTIES COMPILE_OPTIONS -O2)
