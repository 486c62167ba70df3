set(libraries freetype agg png b64)
find_path(PERIAPSE_FONT_DIR DejaVuSans-Bold.ttf REQUIRED DOC "The folder of DejaVu Sans, to embed"
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
          NO_CMAKE_FIND_ROOT_PATH)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(periapse_charts STATIC ${sources})
periapse_configure(periapse_charts)
target_link_libraries(periapse_charts PUBLIC periapse PRIVATE periapse_internals)
periapse_link_libraries(periapse_charts PRIVATE ${libraries})

periapse_embed_file(periapse_charts dejavu_sans ${PERIAPSE_FONT_DIR}/DejaVuSans.ttf)
periapse_embed_file(periapse_charts dejavu_sans_bold ${PERIAPSE_FONT_DIR}/DejaVuSans-Bold.ttf)

periapse_publish(periapse_charts AS charts)
if(NOT TARGET periapse_charts_shared)
  return()
endif()
target_sources(periapse_charts_shared PRIVATE $<TARGET_OBJECTS:periapse_charts>)
# The engine comes from the shared library, which is first. The static one adds only the few
# stateless helpers that are not exported.
target_link_libraries(periapse_charts_shared PUBLIC periapse_shared PRIVATE periapse)
periapse_link_libraries(periapse_charts_shared PRIVATE ${libraries})
# The two shared libraries lie side by side, as they do once installed.
set_target_properties(periapse_charts_shared PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/src)
