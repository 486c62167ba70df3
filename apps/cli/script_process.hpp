#pragma once

#include "periapse/charts.hpp"
#include "platform/process.hpp"
#include "serve.hpp"

namespace periapse::cli {

/// The user's Python, running the launcher and in that the script. Throws `Refusal`.
class ScriptProcess {
 public:
  struct Setting {
    int port = 0;
    int stream_port = 0;
    double tick = 0;             // s
    bool yields_stdout = false;  // so it prints to standard error
  };

  ScriptProcess(const ScriptFlags& flags, const Setting& setting);

  /// Our end of the launcher's socket, which is the caller's to close.
  [[nodiscard]] int socket() const { return sockets_.ours; }
  [[nodiscard]] bool has_ended() { return process_.has_ended(); }
  /// Kills it if it has not ended.
  void stop() { process_.stop(); }
  /// Once it has ended.
  [[nodiscard]] Verdict verdict();

 private:
  platform::ChildProcess launch(const ScriptFlags& flags, const Setting& setting) const;

  platform::TemporaryFolder folder_;
  platform::SocketPair sockets_ = platform::make_socket_pair();
  platform::ChildProcess process_;
};

}  // namespace periapse::cli
