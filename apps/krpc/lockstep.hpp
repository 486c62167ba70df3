// A kRPC server for clients in its own process. launcher/world.py is the other end.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "options.hpp"

namespace periapse::krpc {

/// It has no sockets and no clock: it answers a frame as it is sent, and moves the world only when
/// it is asked to. A connection is known by its number.
class Lockstep {
 public:
  enum class Standing : std::uint8_t {
    going,
    at_limit,
    idle,  // there is no stream and no waiting call, so nothing will ever be heard
  };
  enum class Mail : std::uint8_t { none, frame, closed };

  /// The session and the listener must outlive it.
  Lockstep(Session& session, Listener& listener, const Options& options);
  ~Lockstep();

  int connect(bool is_for_streams);
  void close(int connection);
  void close_all();

  void send(int connection, std::string_view frame);
  /// A `Mail` in one byte, and then the oldest frame that the connection has not yet received.
  std::string receive(int connection);
  /// As `Exchange::call`.
  std::string call(int connection, std::string_view bytes);

  /// Runs at most so many ticks. An event or the end of a call's wait cuts them short, and if
  /// `is_attentive`, so does any news. The answer's numbers are little-endian and of fixed width,
  /// for Python's `struct`:
  ///
  ///     u32  the ticks that were run
  ///     u8   a `Standing`
  ///
  /// Each client that has news follows:
  ///
  ///     u32  its connection for calls
  ///     u8   1 if its call has been answered
  ///     u32  the size of its streams' update, and then that update
  std::string advance(int most_ticks, bool is_attentive);

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace periapse::krpc
