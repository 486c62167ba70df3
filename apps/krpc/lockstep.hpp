#pragma once

#include "exchange.hpp"

namespace periapse::krpc {

/// Ticks the exchange when the launcher asks, and hands it the streams' news with the answer: on
/// their own socket they would race the script. launcher/world.py is the other end.
///
/// Numbers are little-endian and of fixed width, for Python's `struct`. A question is a frame:
///
///     u16  the most ticks to run
///     u8   1 if any news is to cut them short; an event or the end of a call's wait always does
///
/// An answer is not framed, so that the launcher has no varint to read:
///
///     u32  the size of the news, in bytes
///     u16  the ticks that were run
///     u8   a `Standing`
///
/// The news follows. For each client that has any, it holds the client's 16-byte identifier, a u8
/// that is 1 if its call has been answered, and an update with its size in front as a u32.
class Lockstep final : public Transport::Receiver {
 public:
  enum class Standing : std::uint8_t {
    going,
    at_limit,
    idle,  // there is no stream and no waiting call, so nothing will ever be heard
  };

  Lockstep(Game& game, Exchange& exchange, Transport& transport, int descriptor);

  void opened(ConnectionId /*id*/, const std::string& /*address*/) override {}
  void received(ConnectionId id, std::string_view frame) override;
  void closed(ConnectionId /*id*/, std::string_view /*cause*/) override {}

 private:
  [[nodiscard]] Standing standing() const;
  std::string take_news(std::span<Client* const> answered);

  Game& game_;
  Exchange& exchange_;
  Transport& transport_;
};

}  // namespace periapse::krpc
