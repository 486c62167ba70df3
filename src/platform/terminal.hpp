// The standard streams of a program.
#pragma once

namespace periapse::platform {

bool is_stderr_a_terminal();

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
