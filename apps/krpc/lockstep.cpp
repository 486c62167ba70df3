#include "lockstep.hpp"

#include <algorithm>
#include <cstring>

namespace periapse::krpc {

Lockstep::Lockstep(Game& game, Exchange& exchange, Transport& transport, int descriptor)
    : game_(game), exchange_(exchange), transport_(transport) {
  exchange.is_in_lockstep = true;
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
  std::uint16_t wanted = 0;
  if (frame.size() != sizeof wanted + 1) return transport_.close(id);
  std::memcpy(&wanted, frame.data(), sizeof wanted);
  const bool is_attentive = frame.back() == 1;
  std::vector<Client*> answered;
  std::uint16_t ticks = 0;
  for (bool is_last = false; !is_last;) {
    answered = exchange_.tick();
    is_last = exchange_.read_events();
    is_last = ++ticks >= wanted || is_last || !answered.empty() || standing() == Standing::at_limit;
    if (is_last || is_attentive) is_last = exchange_.read_values() || is_last;
  }
  const std::string news = take_news(answered);
  transport_.send_unframed(id, write_fixed(static_cast<std::uint32_t>(news.size())) +
                                   write_fixed(ticks) + write_fixed(standing()) + news);
}

std::string Lockstep::take_news(std::span<Client* const> answered) {
  std::string news;
  for (Client& client : exchange_.clients()) {
    const bool is_answered = std::ranges::count(answered, &client) > 0;
    if (!is_answered && client.news.empty()) continue;
    const std::string update = write_update(client.news, client.dialect);
    news += client.identifier + write_fixed(is_answered) +
            write_fixed(static_cast<std::uint32_t>(update.size())) + update;
    client.news.clear();
  }
  return news;
}

}  // namespace periapse::krpc
