#include "server.hpp"

#include <algorithm>
#include <chrono>

#include "exchange.hpp"
#include "platform/paths.hpp"

namespace periapse::krpc {
namespace {

constexpr double longest_lag = 0.25;  // s of wall time that is made up; the rest is let go
constexpr double sprint = 0.02;       // s of wall time between looks at the sockets

double wall_time() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Tells the exchange which port a connection came to.
class Door final : public Transport::Receiver {
 public:
  Door(Exchange& exchange, SocketKind kind) : exchange_(exchange), kind_(kind) {}

  void opened(ConnectionId id, const std::string& address) override {
    exchange_.open(id, kind_, address);
  }
  void received(ConnectionId id, std::string_view frame) override { exchange_.receive(id, frame); }
  void closed(ConnectionId id, std::string_view cause) override { exchange_.close(id, cause); }

 private:
  Exchange& exchange_;
  SocketKind kind_;
};

}  // namespace

struct Server::Parts {
  Game game;
  Transport transport;
  Exchange exchange;
  Door call_door{exchange, SocketKind::calls};
  Door stream_door{exchange, SocketKind::streams};
  int port = 0;
  int stream_port = 0;
  std::optional<double> next_tick;  // by the wall clock; none until the first client

  Parts(Session& session, Listener& listener, const Options& options)
      : game(session, listener, options),
        exchange(game, listener,
                 {std::bind_front(&Transport::send, &transport),
                  std::bind_front(&Transport::close, &transport)}) {}

  [[nodiscard]] bool is_awaited() const {
    const auto waits = [](const Client& client) { return !client.errands.empty(); };
    const bool can_move = !game.session.is_paused || game.state.skip_to;
    return can_move && !exchange.clients().empty() &&
           std::ranges::all_of(exchange.clients(), waits);
  }

  void publish() {
    exchange.read_values();
    for (Client& client : exchange.clients()) {
      if (!client.news.empty())
        transport.send(client.updates, write_update(client.news, client.dialect));
      client.news.clear();
    }
  }

  /// Runs the ticks that are due, and returns when the next is.
  double keep_pace(double now, const Pacing& pacing) {
    const auto hurries = [&] { return pacing.hurries && is_awaited(); };
    if (!next_tick && exchange.clients().empty()) return infinity;
    const Warp& warp = game.session.warp();
    const bool is_warped = warp.mode == Warp::Mode::free && !game.session.is_paused;
    const double speed = pacing.speed * (is_warped ? warp.rate : 1);
    double& due = next_tick.emplace(std::max(next_tick.value_or(now), now - longest_lag));
    const std::uint64_t before = game.ticks();
    while (wall_time() < now + sprint && (due <= now || hurries())) {
      if (due <= now) due += game.world().step() / speed;
      exchange.tick();
      if (exchange.read_events()) break;
    }
    if (game.ticks() != before) publish();
    return hurries() ? now : due;
  }
};

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() = default;

Result<std::unique_ptr<Server>> Server::open(Session& session, Listener& listener,
                                             const Options& options) {
  auto parts = std::make_unique<Parts>(session, listener, options);
  if (options.c_client) {
    auto numbering = Numbering::read(platform::to_path(*options.c_client));
    if (!numbering) return numbering.error();
    parts->exchange.c_client = *std::move(numbering);
  }
  const auto port = parts->transport.listen(options.address, options.port, parts->call_door);
  if (!port) return port.error();
  const auto stream_port =
      parts->transport.listen(options.address, options.stream_port, parts->stream_door);
  if (!stream_port) return stream_port.error();
  parts->port = *port;
  parts->stream_port = *stream_port;
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

int Server::port() const { return parts_->port; }

int Server::stream_port() const { return parts_->stream_port; }

bool Server::is_at_limit() const { return parts_->game.is_at_limit(); }

void Server::serve(double seconds, const Pacing& pacing) {
  parts_->game.catch_up();
  const double end = wall_time() + seconds;
  do {
    const double due = parts_->keep_pace(wall_time(), pacing);
    parts_->transport.poll(std::min(due, end) - wall_time());
  } while (wall_time() < end);
  parts_->game.catch_up();
}

}  // namespace periapse::krpc
