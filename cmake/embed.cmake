# Writes OUTPUT, a source file that holds every TOML file in the folders of DATA.
file(GLOB files RELATIVE ${DATA} ${DATA}/*/*.toml)
set(entries "")
foreach(file IN LISTS files)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET file STEM name)
  file(READ ${DATA}/${file} text)
  string(APPEND entries "    {\"${folder}\", \"${name}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"io/built_in.hpp\"

std::span<const periapse::EmbeddedFile> periapse::embedded_files() {
  using namespace std::string_view_literals;
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
")
