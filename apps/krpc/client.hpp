#pragma once

#include <deque>
#include <map>

#include "game/game_state.hpp"
#include "wire/codec.hpp"
#include "wire/transport.hpp"

namespace periapse::krpc {

class Exchange;

struct Stream {
  /// An event has a condition in place of a call, and sends true in each tick that it holds.
  Invocation invocation = {};
  std::function<bool(Call&)> condition = {};
  bool is_started = false;
  double rate = 0;       // Hz; 0 for every tick
  double next_tick = 0;  // at which the rate lets it be sent again
  std::optional<Outcome> last = {};
};

/// A request, some of whose calls have been carried out.
struct PendingRequest {
  std::vector<CallRequest> calls;
  std::vector<Outcome> outcomes = {};
  std::function<bool()> is_done = {};  // of the last of those
  bool has_waited = false;
};

class Client {
 public:
  static constexpr std::size_t stream_limit = 10'000;
  static constexpr std::size_t stream_size_limit = 4096;  // bytes of one's arguments

  /// Throws a `Refusal` past the limits.
  std::uint64_t add_stream(Stream stream);
  /// Throws a `Refusal` if there is none.
  Stream& stream(std::uint64_t number);

  Exchange& exchange;
  ClientId id;
  std::string identifier;  // 16 bytes
  std::string name;
  Dialect dialect{};
  ConnectionId calls = 0;
  ConnectionId updates = 0;  // 0 until that socket is connected
  bool has_listing = false;  // it has asked for the services by name, and numbers calls by that

  std::map<std::uint64_t, Stream> streams = {};
  std::uint64_t streams_made = 0;
  std::vector<StreamNews> news = {};        // that has not been sent
  std::deque<PendingRequest> errands = {};  // the first is waiting, and the others wait for it
};

}  // namespace periapse::krpc
