#include "lockstep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "exchange.hpp"

namespace periapse::krpc {

struct Lockstep::Parts {
  Game game;
  Exchange exchange;
  std::map<ConnectionId, std::deque<std::string>> unread;     // of each open connection
  std::deque<std::pair<ConnectionId, std::string>> closings;  // with their causes
  std::map<ConnectionId, std::string> last_words;             // such as why it was turned away
  int connections_made = 0;

  Parts(Session& session, Listener& listener, const Options& options)
      : game(session, listener, options),
        exchange(game, listener,
                 {std::bind_front(&Parts::post, this), std::bind_front(&Parts::close, this)}) {
    exchange.is_in_lockstep = true;
  }

  void post(ConnectionId id, std::string_view frame) {
    if (const auto found = unread.find(id); found != unread.end())
      found->second.emplace_back(frame);
  }

  void close(ConnectionId id, std::string_view cause) {
    auto node = unread.extract(id);
    if (!node) return;
    if (!cause.empty() && !node.mapped().empty()) last_words[id] = std::move(node.mapped().front());
    closings.emplace_back(id, cause);
  }

  /// The exchange must not hear of a closing from within its own work.
  void finish_closings() {
    for (; !closings.empty(); closings.pop_front())
      exchange.close(closings.front().first, closings.front().second);
  }

  [[nodiscard]] Standing standing() const {
    if (game.is_at_limit()) return Standing::at_limit;
    const auto is_idle = [](const Client& client) {
      return client.streams.empty() && client.errands.empty();
    };
    return std::ranges::all_of(exchange.clients(), is_idle) ? Standing::idle : Standing::going;
  }

  void append_news(std::string& answer, std::span<Client* const> answered) {
    for (Client& client : exchange.clients()) {
      const bool is_answered = std::ranges::count(answered, &client) > 0;
      if (!is_answered && client.news.empty()) continue;
      const std::string update = write_update(client.news, client.dialect);
      answer.append(write_fixed(static_cast<std::uint32_t>(client.calls)))
          .append(write_fixed(is_answered))
          .append(write_fixed(static_cast<std::uint32_t>(update.size())))
          .append(update);
      client.news.clear();
    }
  }
};

Lockstep::Lockstep(Session& session, Listener& listener, const Options& options)
    : parts_(std::make_unique<Parts>(session, listener, options)) {}

Lockstep::~Lockstep() = default;

int Lockstep::connect(bool is_for_streams) {
  const auto id = static_cast<ConnectionId>(++parts_->connections_made);
  parts_->unread.try_emplace(id);
  parts_->exchange.open(id, is_for_streams ? SocketKind::streams : SocketKind::calls,
                        fmt::format("the script's connection {}", id));
  return parts_->connections_made;
}

void Lockstep::close(int connection) {
  parts_->close(static_cast<ConnectionId>(connection), {});
  parts_->last_words.erase(static_cast<ConnectionId>(connection));
  parts_->finish_closings();
}

void Lockstep::close_all() {
  while (!parts_->unread.empty()) close(static_cast<int>(parts_->unread.begin()->first));
}

void Lockstep::send(int connection, std::string_view frame) {
  const auto id = static_cast<ConnectionId>(connection);
  if (frame.size() > Transport::frame_limit) {
    parts_->close(id, fmt::format("it sent a frame of over {} bytes", Transport::frame_limit));
  } else {
    parts_->exchange.receive(id, frame);
  }
  parts_->finish_closings();
}

std::string Lockstep::receive(int connection) {
  const auto id = static_cast<ConnectionId>(connection);
  const auto found = parts_->unread.find(id);
  if (found == parts_->unread.end()) {
    const auto words = parts_->last_words.extract(id);
    return words ? write_fixed(Mail::frame) + words.mapped() : write_fixed(Mail::closed);
  }
  std::deque<std::string>& frames = found->second;
  if (frames.empty()) return write_fixed(Mail::none);
  std::string mail = write_fixed(Mail::frame) + frames.front();
  frames.pop_front();
  return mail;
}

std::string Lockstep::call(int connection, std::string_view bytes) {
  std::string value = parts_->exchange.call(static_cast<ConnectionId>(connection), bytes);
  parts_->finish_closings();
  return value;
}

std::string Lockstep::advance(int most_ticks, bool is_attentive) {
  Exchange& exchange = parts_->exchange;
  std::vector<Client*> answered;
  int ticks = 0;
  for (bool is_last = false; !is_last;) {
    answered = exchange.tick();
    is_last = exchange.read_events();
    is_last = ++ticks >= most_ticks || is_last || !answered.empty() || parts_->game.is_at_limit();
    if (is_last || is_attentive) is_last = exchange.read_values() || is_last;
  }
  std::string answer =
      write_fixed(static_cast<std::uint32_t>(ticks)) + write_fixed(parts_->standing());
  parts_->append_news(answer, answered);
  parts_->finish_closings();
  return answer;
}

}  // namespace periapse::krpc
