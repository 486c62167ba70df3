#include "view.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "periapse/result.hpp"

namespace periapse::cli {

void run_viewer(char** arguments) {
  std::string viewer =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("periapse-viewer");
  arguments[0] = viewer.data();
  execv(viewer.c_str(), arguments);
  const std::string cause =
      errno == ENOENT ? "the viewer is not installed; ./dev build makes it, as does CMake with "
                        "-DPERIAPSE_VIEWER=ON"
                      : "cannot start the viewer: " + std::generic_category().message(errno);
  throw std::runtime_error(Error{cause, viewer}.describe());
}

}  // namespace periapse::cli
