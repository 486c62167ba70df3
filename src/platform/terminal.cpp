#include "platform/terminal.hpp"

#include <unistd.h>

namespace periapse::platform {

bool is_stderr_a_terminal() { return isatty(STDERR_FILENO) == 1; }

void send_stdout_to_stderr() { dup2(STDERR_FILENO, STDOUT_FILENO); }

}  // namespace periapse::platform
