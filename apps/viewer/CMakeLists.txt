file(GLOB shaders CONFIGURE_DEPENDS render/shaders/*.glsl)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/shader_text.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DSHADERS=${CMAKE_CURRENT_SOURCE_DIR}/render/shaders -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
  DEPENDS ${shaders} embed_shaders.cmake)

# All but main, for the tests.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
if(NOT PERIAPSE_SERVER)
  list(FILTER sources EXCLUDE REGEX /host.cpp$)
endif()
add_library(periapse_viewer STATIC ${sources} ${embedded})
periapse_configure(periapse_viewer)
target_include_directories(periapse_viewer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(periapse_viewer PUBLIC periapse periapse_platform
                      $<TARGET_NAME_IF_EXISTS:periapse_krpc> $<$<PLATFORM_ID:Linux>:fontconfig>)
periapse_link_libraries(periapse_viewer PUBLIC fmt opengl imgui glfw)
periapse_link_libraries(periapse_viewer PRIVATE stb)

add_executable(periapse-viewer main.cpp)
periapse_configure(periapse-viewer)
target_link_libraries(periapse-viewer PRIVATE periapse_viewer)
periapse_link_libraries(periapse-viewer PRIVATE cli11)
# CLI11 is slow to optimise and runs once.
periapse_source_flags(main.cpp -O0)
