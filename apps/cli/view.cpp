#include "view.hpp"

#include <stdexcept>

#include "periapse/result.hpp"
#include "platform/paths.hpp"
#include "platform/process.hpp"

namespace periapse::cli {

void run_viewer(char** arguments) {
  std::string viewer = platform::to_utf8(platform::program_beside("periapse-viewer"));
  arguments[0] = viewer.data();
  const std::error_code error = platform::become(arguments);
  const std::string cause =
      error == std::errc::no_such_file_or_directory
          ? "the viewer is not installed. The Windows zip and the .deb have it, and in a checkout "
            "./dev build makes it"
          : "cannot start the viewer: " + error.message();
  throw std::runtime_error(Error{cause, viewer}.describe());
}

}  // namespace periapse::cli
