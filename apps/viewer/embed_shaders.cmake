# Writes OUTPUT, a source file that holds every GLSL file in the folder SHADERS.
file(GLOB files ${SHADERS}/*.glsl)
set(entries "")
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND entries "  if (name == \"${name}\") return R\"embedded(${text})embedded\";\n")
endforeach()
file(WRITE ${OUTPUT} "#include <string_view>

namespace periapse::viewer::gl {
std::string_view shader_text(std::string_view name) {
${entries}  return {};
}
}
")
