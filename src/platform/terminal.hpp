// The standard streams of a program.
#pragma once

namespace periapse::platform {

bool is_stderr_a_terminal();
/// From now on, what is printed to standard output goes to standard error.
void send_stdout_to_stderr();

}  // namespace periapse::platform
