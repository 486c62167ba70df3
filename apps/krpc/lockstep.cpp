#include "lockstep.hpp"

#include <algorithm>

namespace periapse::krpc {
namespace {

constexpr std::uint64_t most_ticks = 10'000;  // for one answer, so that an interrupt is seen soon

}  // namespace

Lockstep::Lockstep(Game& game, Exchange& exchange, Transport& transport, int descriptor)
    : game_(game), exchange_(exchange), transport_(transport) {
  exchange.announces_waits = true;
  transport.adopt(descriptor, *this);
}

Lockstep::Standing Lockstep::standing() const {
  if (game_.is_at_limit()) return Standing::at_limit;
  const auto is_idle = [](const Client& client) {
    return client.streams.empty() && client.errands.empty();
  };
  return std::ranges::all_of(exchange_.clients(), is_idle) ? Standing::idle : Standing::going;
}

void Lockstep::received(ConnectionId id, std::string_view frame) {
  const std::uint64_t wanted = std::min(take_varint(frame).value_or(0), most_ticks);
  const bool is_attentive = take_varint(frame) == 1;
  std::vector<Client*> answered;
  std::uint64_t ticks = 0;
  for (bool is_last = false; !is_last;) {
    answered = exchange_.tick();
    is_last = exchange_.read_events();
    is_last = ++ticks >= wanted || is_last || !answered.empty() || standing() == Standing::at_limit;
    if (is_last || is_attentive) is_last = exchange_.read_values() || is_last;
  }
  std::string answer =
      write_unsigned(ticks) + write_unsigned(static_cast<std::uint64_t>(standing()));
  for (Client& client : exchange_.clients()) {
    const bool is_answered = std::ranges::count(answered, &client) > 0;
    if (!is_answered && client.news.empty()) continue;
    answer += client.identifier + write_unsigned(is_answered ? 1 : 0) +
              write_text(write_update(client.news, client.dialect));
    client.news.clear();
  }
  transport_.send(id, answer);
}

}  // namespace periapse::krpc
