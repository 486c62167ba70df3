#include "wire/transport.hpp"

#include <fmt/format.h>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <chrono>
#include <cmath>
#include <list>
#include <map>

#include "platform/files.hpp"
#include "platform/sockets.hpp"
#include "wire/bytes.hpp"
#include "wire/types.hpp"

namespace periapse::krpc {

using asio::ip::tcp;
using Socket = tcp::socket;

struct Transport::Connection : std::enable_shared_from_this<Connection> {
  ConnectionId id;
  Socket socket;
  Receiver& receiver;
  std::map<ConnectionId, std::shared_ptr<Connection>>& open;
  asio::steady_timer greeting_timer{socket.get_executor()};
  std::array<char, 16'384> chunk{};
  std::string inbox;
  std::string outbox;

  Connection(ConnectionId number, Socket connected, Receiver& listener, decltype(open) all)
      : id(number), socket(std::move(connected)), receiver(listener), open(all) {
    socket.non_blocking(true);
  }

  void close(std::string cause) {
    if (open.erase(id) == 0) return;
    socket.close();
    greeting_timer.cancel();
    asio::post(socket.get_executor(), [&listener = receiver, number = id, why = std::move(cause)] {
      listener.closed(number, why);
    });
  }

  void await_greeting() {
    greeting_timer.expires_after(std::chrono::seconds(greeting_time));
    greeting_timer.async_wait([self = shared_from_this()](const asio::error_code& cancelled) {
      if (!cancelled) self->close(fmt::format("it sent no greeting in {} s", greeting_time));
    });
  }

  void read() {
    socket.async_read_some(
        asio::buffer(chunk),
        [self = shared_from_this()](const asio::error_code& error, std::size_t size) {
          if (error) return self->close("");
          self->inbox.append(self->chunk.data(), size);
          self->deliver();
          if (self->socket.is_open()) self->read();
        });
  }

  /// Takes it off the front of `rest`. None if it is not all there, or never can be.
  std::optional<std::string_view> take_frame(std::string_view& rest) {
    constexpr std::size_t longest_prefix = 5;
    std::string_view prefix = rest.substr(0, longest_prefix);
    const std::size_t offered = prefix.size();
    const auto size = take_varint(prefix);
    if (size ? *size > frame_limit : offered == longest_prefix)
      close(fmt::format("it sent a frame of over {} bytes", frame_limit));
    const std::size_t start = offered - prefix.size();
    if (!size || !socket.is_open() || rest.size() - start < *size) return std::nullopt;
    const std::string_view frame = rest.substr(start, *size);
    rest.remove_prefix(start + *size);
    return frame;
  }

  void deliver() {
    std::string_view rest = inbox;
    while (const auto frame = take_frame(rest)) {
      greeting_timer.cancel();
      receiver.received(id, *frame);
    }
    inbox.erase(0, inbox.size() - rest.size());
  }

  void send(std::string_view bytes) {
    const bool is_waiting = !outbox.empty();
    if (outbox.size() > backlog_limit)
      return close(fmt::format("it left over {} bytes unread", backlog_limit));
    outbox += bytes;
    if (!is_waiting) flush();
  }

  void flush() {
    asio::error_code error;
    outbox.erase(0, socket.write_some(asio::buffer(outbox), error));
    if (error && error != asio::error::would_block) return close("");
    if (outbox.empty()) return;
    socket.async_wait(Socket::wait_write, [self = shared_from_this()](const asio::error_code& end) {
      if (!end) self->flush();
    });
  }
};

struct Transport::Network {
  struct Listener {
    tcp::acceptor acceptor;
    Receiver& receiver;
    asio::steady_timer retry_timer{acceptor.get_executor()};
  };

  asio::io_context context{1};
  std::list<Listener> listeners;
  std::map<ConnectionId, std::shared_ptr<Connection>> open;
  ConnectionId last_id = 0;

  std::shared_ptr<Connection> add(Socket socket, Receiver& receiver) {
    const ConnectionId id = ++last_id;
    auto connection = open[id] =
        std::make_shared<Connection>(id, std::move(socket), receiver, open);
    connection->read();
    return connection;
  }

  void admit(tcp::socket socket, Receiver& receiver) {
    asio::error_code error;
    const tcp::endpoint peer = socket.remote_endpoint(error);
    if (error || socket.set_option(tcp::no_delay(true), error)) return;
    const auto connection = add(std::move(socket), receiver);
    connection->await_greeting();
    receiver.opened(connection->id, fmt::format("{}:{}", peer.address().to_string(), peer.port()));
  }

  void accept(Listener& listener) {
    if (open.size() >= socket_limit) return back_off(listener);
    listener.acceptor.async_accept([&](const asio::error_code& error, tcp::socket socket) {
      if (error == asio::error::operation_aborted) return;
      if (error) return back_off(listener);
      admit(std::move(socket), listener.receiver);
      accept(listener);
    });
  }

  /// With no file descriptor left, an accept fails at once, so retrying at once would spin.
  void back_off(Listener& listener) {
    listener.retry_timer.expires_after(std::chrono::milliseconds(100));
    listener.retry_timer.async_wait([&](const asio::error_code& cancelled) {
      if (!cancelled) accept(listener);
    });
  }
};

Transport::Transport() : network_(std::make_unique<Network>()) { platform::sharpen_timeouts(); }

Transport::~Transport() = default;

Result<int> Transport::listen(const std::string& address, int port, Receiver& receiver) {
  try {
    const tcp::endpoint place(
        asio::ip::make_address(address == "localhost" ? "127.0.0.1" : address),
        static_cast<asio::ip::port_type>(port));
    Network::Listener& listener = network_->listeners.emplace_back(Network::Listener{
        tcp::acceptor(network_->context, place, platform::should_reuse_address()), receiver});
    platform::close_on_exec(static_cast<int>(listener.acceptor.native_handle()));
    network_->accept(listener);
    return listener.acceptor.local_endpoint().port();
  } catch (const std::system_error& error) {
    return Error{
        fmt::format("cannot listen on {} port {}: {}", address, port, error.code().message())};
  }
}

void Transport::send(ConnectionId id, std::string_view frame) {
  const auto found = network_->open.find(id);
  // The copy keeps it alive while it closes.
  if (found != network_->open.end()) std::shared_ptr(found->second)->send(write_text(frame));
}

void Transport::close(ConnectionId id, std::string_view cause) {
  const auto found = network_->open.find(id);
  if (found != network_->open.end()) std::shared_ptr(found->second)->close(std::string(cause));
}

void Transport::poll(double timeout) {
  // A client that never lets up must not keep the caller from its clock.
  constexpr std::size_t most_handlers = 64;
  asio::io_context& context = network_->context;
  std::size_t done =
      timeout > 0
          ? context.run_one_for(std::chrono::microseconds(std::lround(std::ceil(timeout * 1e6))))
          : 0;
  while (done < most_handlers && context.poll_one() > 0) ++done;
}

}  // namespace periapse::krpc
