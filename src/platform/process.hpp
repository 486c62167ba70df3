// Starting other programs. A failure is thrown as a `std::system_error` that says what was tried.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace periapse::platform {

/// Call it once, with what `main` was given, which on Windows is in the user's code page.
char** utf8_arguments(int& count, char** arguments);

/// The file that a program of this name would have in the running program's folder.
std::filesystem::path program_beside(std::string_view name);
/// The file of the shared library that this code is linked into.
std::filesystem::path own_library();
/// The command that starts the user's Python.
std::string usual_python();

/// Runs `arguments[0]` in place of this process. Returns only if that fails, with the cause.
std::error_code become(char** arguments);
/// Ends this process with no clean-up, whatever its other threads are doing.
[[noreturn]] void exit_at_once(int status);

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
  ~ChildProcess();

  [[nodiscard]] bool has_ended();
  /// Kills it if it has not ended.
  Exit stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace periapse::platform
