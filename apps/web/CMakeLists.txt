# The page's reports are the command's own.
set(commands account drag drag_causes fly input inspect json outputs planning progress table timeline
             voyage wording)
list(TRANSFORM commands REPLACE ".+" "${PROJECT_SOURCE_DIR}/apps/cli/\\0.cpp")
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(periapse-web ${sources} ${commands})
periapse_configure(periapse-web)
set_target_properties(periapse-web PROPERTIES OUTPUT_NAME periapse)
target_include_directories(periapse-web PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(periapse-web PRIVATE periapse_charts periapse_viewer embind)
periapse_link_libraries(periapse-web PRIVATE rapidjson)
# The page's policy forbids eval. The stack is as large as a desktop's, which the readers' limits on
# nesting assume.
target_link_options(periapse-web PRIVATE --no-entry -sEXPORT_ES6 -sENVIRONMENT=web,worker
  -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sEXPORTED_RUNTIME_METHODS=FS)

# The site lies at the top of the build folder, and works there.
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/site site/*)
foreach(page IN LISTS pages)
  configure_file(site/${page} ${PROJECT_BINARY_DIR}/${page} COPYONLY)
endforeach()
add_custom_command(TARGET periapse-web POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/write_size.cmake)
periapse_write_notices(${PROJECT_BINARY_DIR}/notices.txt)

list(APPEND pages notices.txt periapse.js periapse.wasm size.js)
list(TRANSFORM pages PREPEND ${PROJECT_BINARY_DIR}/)
install(FILES ${pages} DESTINATION . COMPONENT web)
