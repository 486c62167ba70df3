// A kRPC server for one session. docs/krpc.md tells what clients see of it.
#pragma once

#include <memory>

#include "options.hpp"

namespace periapse::krpc {

/// It works only inside its functions, on the caller's thread. Between them the session is the
/// caller's to read and to command.
class Server {
 public:
  /// The session and the listener must outlive it.
  static Result<std::unique_ptr<Server>> open(Session& session, Listener& listener,
                                              const Options& options);
  ~Server();

  [[nodiscard]] int port() const;
  [[nodiscard]] int stream_port() const;
  [[nodiscard]] bool is_at_limit() const;

  struct Pacing {
    double speed = 1;     // times the wall clock, from when the first client comes
    bool hurries = true;  // as fast as it can, while all the clients wait for it
  };

  /// Answers clients for about so many seconds.
  void serve(double seconds, const Pacing& pacing);

 private:
  struct Parts;

  explicit Server(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace periapse::krpc
