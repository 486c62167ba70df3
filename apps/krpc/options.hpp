#pragma once

#include <optional>
#include <string>

#include "periapse/session.hpp"

namespace periapse::krpc {

/// Whoever owns the scenario that is served, and wants to know what becomes of it.
class Listener {
 public:
  virtual ~Listener() = default;

  /// No advance goes past this.
  [[nodiscard]] virtual Time next_stop() const { return Time::never(); }
  virtual void advanced(std::span<const Event> events) = 0;
  /// A client has loaded or restored another scenario in its place.
  virtual void replaced() = 0;
  /// A line about a client. Its text is safe for a terminal.
  virtual void remark(const std::string& text) = 0;
};

struct Options {
  std::string address = "127.0.0.1";
  int port = 50'000;  // for each of the two, 0 is any that is free
  int stream_port = 50'001;
  std::string input;  // the scenario's file
  /// Of saves and craft. With none, they are read from beside the input, and saved in memory.
  std::optional<std::string> folder = {};
  LoadOptions loading = {};
  double limit = infinity;  // s that the world may advance in all; a load takes none of it back
  bool force = false;       // for each save in `folder`
  /// The headers of a C client, which say what its calls' numbers mean.
  std::optional<std::string> c_client = {};
};

}  // namespace periapse::krpc
