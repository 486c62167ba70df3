// Starting other programs. A failure is thrown as a `std::system_error` that says what was tried.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace periapse::platform {

/// The file of the running program.
std::filesystem::path own_program();
/// The file of the shared library that this code is linked into.
std::filesystem::path own_library();
/// Runs `arguments[0]` in place of this process. Returns only if that fails, with the cause.
std::error_code become(char** arguments);

/// For this process and those that it starts. A value that is there already stays.
void set_default_variable(const char* name, const char* value);

/// A new folder that only this user can read. It is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// A running program, which is killed if it outlives this object.
class ChildProcess {
 public:
  struct Exit {
    int status = 0;
    int signal = 0;  // that ended it, if one did
  };

  /// `words[0]` is looked for on the `PATH`.
  ChildProcess(std::vector<std::string> words, bool prints_to_stderr);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { stop(); }

  [[nodiscard]] bool has_ended();
  /// Kills it if it has not ended.
  Exit stop();

 private:
  int id_ = 0;  // 0 once it has ended
  int wait_status_ = 0;
};

}  // namespace periapse::platform
