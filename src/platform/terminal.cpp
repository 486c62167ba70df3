#include "platform/terminal.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace periapse::platform {

bool is_stderr_a_terminal() { return isatty(STDERR_FILENO) == 1; }

SavedStderr::SavedStderr()
    : descriptor_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) {}

void SavedStderr::take_all_output() const {
  dup2(descriptor_, STDOUT_FILENO);
  dup2(descriptor_, STDERR_FILENO);
}

}  // namespace periapse::platform
