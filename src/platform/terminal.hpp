// The standard streams of a program.
#pragma once

namespace periapse::platform {

/// Call it before any output. The streams then pass bytes unchanged, and standard error at once.
void prepare_streams();

/// Prints "error: " and the cause on standard error. It throws nothing if that is closed.
void print_error(const char* cause);

/// Whether standard error is a terminal, which from now on obeys escape codes.
bool is_stderr_a_terminal();
/// Whether the terminal's window was opened for this program, as by a double click on Windows, and
/// so will close with it.
bool is_started_from_desktop();
/// For such a window: prints `advice`, which is ASCII, and waits until the user has read it all.
void hold_window(const char* advice = "");

/// Standard error as it is now, whatever other code in the process later makes of it.
class SavedStderr {
 public:
  SavedStderr();

  /// From now on, both standard output and standard error go there.
  void take_all_output() const;

 private:
  int descriptor_;
};

}  // namespace periapse::platform
