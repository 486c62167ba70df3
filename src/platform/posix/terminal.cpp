#include "platform/terminal.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

namespace periapse::platform {

void prepare_streams() {}

void print_error(const char* cause) {
  static_cast<void>(std::fprintf(stderr, "error: %s\n", cause));
}

bool is_stderr_a_terminal() { return isatty(STDERR_FILENO) == 1; }

bool is_started_from_desktop() { return false; }

void hold_window(const char* /*advice*/) {}

SavedStderr::SavedStderr()
    : descriptor_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) {}

void SavedStderr::take_all_output() const {
  dup2(descriptor_, STDOUT_FILENO);
  dup2(descriptor_, STDERR_FILENO);
}

}  // namespace periapse::platform
