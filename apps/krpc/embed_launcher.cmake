# Writes OUTPUT, a source file that holds every Python file of the folder LAUNCHER.
file(GLOB files RELATIVE ${LAUNCHER} ${LAUNCHER}/*.py)
set(entries "")
foreach(file IN LISTS files)
  file(READ ${LAUNCHER}/${file} text)
  string(APPEND entries "    {\"${file}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"launcher.hpp\"

std::span<const periapse::krpc::LauncherFile> periapse::krpc::launcher_files() {
  static constexpr LauncherFile files[] = {
${entries}  };
  return files;
}
")
