file(GLOB shaders CONFIGURE_DEPENDS render/shaders/*.glsl)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/shader_text.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DSHADERS=${CMAKE_CURRENT_SOURCE_DIR}/render/shaders -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
  DEPENDS ${shaders} embed_shaders.cmake)

find_path(PERIAPSE_ROBOTO_DIR Roboto-Medium.ttf REQUIRED DOC "The folder of Roboto, to embed"
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto roboto TTF
          NO_CMAKE_FIND_ROOT_PATH)

# All but main, for the tests and for apps/web.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
if(NOT PERIAPSE_SERVER)
  list(FILTER sources EXCLUDE REGEX /host.cpp$)
endif()
if(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/(offscreen[a-z_]*|options|system_glyphs|window).cpp$")
endif()
# Windows has no EGL.
if(WIN32)
  list(FILTER sources EXCLUDE REGEX /offscreen_egl.cpp$)
else()
  list(FILTER sources EXCLUDE REGEX /offscreen_window.cpp$)
endif()
add_library(periapse_viewer STATIC ${sources} ${embedded})
periapse_configure(periapse_viewer)
target_include_directories(periapse_viewer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(periapse_viewer PUBLIC periapse periapse_platform
                      $<TARGET_NAME_IF_EXISTS:periapse_krpc>)
periapse_link_libraries(periapse_viewer PUBLIC fmt opengl imgui glfw)
periapse_embed_file(periapse_viewer roboto_regular ${PERIAPSE_ROBOTO_DIR}/Roboto-Regular.ttf)
periapse_embed_file(periapse_viewer roboto_medium ${PERIAPSE_ROBOTO_DIR}/Roboto-Medium.ttf)
if(EMSCRIPTEN)
  target_compile_definitions(periapse_viewer PUBLIC PERIAPSE_OPENGL_ES)
  return()
endif()
periapse_link_libraries(periapse_viewer PRIVATE freetype stb)

add_executable(periapse-viewer main.cpp)
periapse_configure(periapse-viewer)
periapse_configure_program(periapse-viewer)
target_link_libraries(periapse-viewer PRIVATE periapse_viewer)
periapse_link_libraries(periapse-viewer PRIVATE cli11)
# CLI11 is slow to optimise and runs once.
periapse_source_flags(main.cpp -O0)
