// Sockets that carry frames: a varint length, and that many bytes. Asio stays in the source file.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "periapse/result.hpp"

namespace periapse::krpc {

using ConnectionId = std::uint64_t;

/// It works on one thread, inside `poll`. A connection that breaks a limit is closed, and no other.
class Transport {
 public:
  static constexpr std::size_t frame_limit = 1 << 20;    // bytes
  static constexpr std::size_t backlog_limit = 8 << 20;  // bytes that a peer has not read
  static constexpr std::size_t socket_limit = 128;       // any more wait in the system's queue
  static constexpr int greeting_time = 10;               // s for the first frame

  class Receiver {
   public:
    virtual ~Receiver() = default;
    virtual void opened(ConnectionId id, const std::string& address) = 0;
    virtual void received(ConnectionId id, std::string_view frame) = 0;
    /// Never from within `send` or `close`. `cause` is empty if it was the peer's wish or ours.
    virtual void closed(ConnectionId id, std::string_view cause) = 0;
  };

  Transport();
  ~Transport();

  /// Port 0 is any free one. Returns the port.
  Result<int> listen(const std::string& address, int port, Receiver& receiver);

  /// Does nothing if it has closed.
  void send(ConnectionId id, std::string_view frame);
  /// What the system has not yet taken of the last frames is lost.
  void close(ConnectionId id, std::string_view cause = {});

  /// Does what is ready, having waited at most this many seconds for there to be anything.
  void poll(double timeout);

 private:
  struct Connection;
  struct Network;

  std::unique_ptr<Network> network_;
};

}  // namespace periapse::krpc
