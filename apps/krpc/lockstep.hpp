#pragma once

#include "exchange.hpp"

namespace periapse::krpc {

/// Ticks the exchange when the launcher asks, and hands it the streams' news with the answer: on
/// their own socket they would race the script. launcher/world.py is the other end.
///
/// A question is two varints: the most ticks to run, and 1 if any news is to cut them short. An
/// event or the end of a call's wait always does. The answer is two varints, the ticks that were
/// run and a `Standing`, and then for each client with anything to hear: its 16-byte identifier, a
/// byte that is 1 if its call has been answered, and an update with its length in front.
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

  Game& game_;
  Exchange& exchange_;
  Transport& transport_;
};

}  // namespace periapse::krpc
