#pragma once

#include <sys/types.h>

#include <filesystem>

#include "periapse/charts.hpp"
#include "serve.hpp"

namespace periapse::cli {

/// The user's Python, running the launcher and in that the script. Throws `BadInput`.
class ScriptProcess {
 public:
  struct Setting {
    int port = 0;
    int stream_port = 0;
    double tick = 0;             // s
    bool yields_stdout = false;  // so it prints to standard error
  };

  ScriptProcess(const ScriptFlags& flags, const Setting& setting);
  ScriptProcess(const ScriptProcess&) = delete;
  ScriptProcess& operator=(const ScriptProcess&) = delete;
  ~ScriptProcess();

  /// Our end of the launcher's socket, which is the caller's to close.
  [[nodiscard]] int socket() const { return socket_; }
  [[nodiscard]] bool has_ended();
  /// Kills it if it has not ended.
  void stop();
  /// Once it has ended.
  [[nodiscard]] Verdict verdict() const;

 private:
  /// Removed with all that it holds.
  struct Folder {
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    std::filesystem::path path;
  };

  Folder folder_;
  int socket_ = -1;
  pid_t process_ = 0;  // 0 once it has ended
  int status_ = 0;
};

}  // namespace periapse::cli
