#pragma once

#include <list>
#include <map>
#include <optional>
#include <set>

#include "client.hpp"
#include "game/game.hpp"
#include "wire/numbering.hpp"

namespace periapse::krpc {

/// What the exchange needs of a `Transport`.
struct Post {
  std::function<void(ConnectionId, std::string_view frame)> send;
  std::function<void(ConnectionId, std::string_view cause)> close;
};

/// Admits clients, carries out their calls, and works out their streams. It has no clock: its owner
/// ticks it, and passes on the news.
class Exchange {
 public:
  static constexpr std::size_t connection_limit = 64;     // a client with streams has two
  static constexpr std::size_t errand_limit = 16;         // requests sent ahead of their answers
  static constexpr std::size_t answer_limit = 4U << 20U;  // bytes of one response or update

  Exchange(Game& game, Listener& listener, Post post);

  void open(ConnectionId id, SocketKind kind, const std::string& address);
  void receive(ConnectionId id, std::string_view frame);
  /// The short way for a request of one named call, whose `bytes` are that call alone. Returns its
  /// value. Only if it fails, is null or has to wait is a response posted, in place of that.
  std::string call(ConnectionId id, std::string_view bytes);
  void close(ConnectionId id, std::string_view cause);

  /// Gives names to a client's call, if it has numbers. Throws a `Refusal` if they are unknown.
  void name(const Client& client, CallRequest& call_request);

  /// Moves the game on, and answers the calls that have waited long enough. Returns their clients.
  std::vector<Client*> tick();
  // Each adds to the clients' `news`, and returns whether any has some.
  bool read_events() { return read_streams(true); }
  bool read_values() { return read_streams(false); }

  [[nodiscard]] const std::list<Client>& clients() const { return clients_; }
  [[nodiscard]] std::list<Client>& clients() { return clients_; }
  [[nodiscard]] std::uint64_t calls_made() const { return calls_made_; }

  /// In lockstep, a call that has to wait is first answered by a response with no results, and
  /// clients have the same identifiers in every run.
  bool is_in_lockstep = false;
  std::optional<Numbering> c_client;  // in place of the built-in numbers

 private:
  struct Caller {
    SocketKind kind{};
    std::string address;
    Client* client = nullptr;  // null until it has greeted
  };

  struct ParsedCall {
    std::string bytes;
    Dialect dialect{};
    CallRequest request;
    Invocation invocation;
  };

  ParsedCall* parse(std::string_view bytes, Dialect dialect);
  [[nodiscard]] bool is_full() const;
  Client& add_client(ConnectionId id, const Greeting& greeting);
  void greet(ConnectionId id, Caller& caller, std::string_view frame);
  void turn_away(ConnectionId id, Admission reason, const std::string& text) const;
  bool work_on(Client& client);
  Outcome carry_out(Client& client, CallRequest& call_request, Invocation& invocation,
                    PendingRequest& pending);
  Outcome evaluate(Client& client, const Stream& stream);
  bool read_streams(bool events);
  bool read_stream(Client& client, std::uint64_t number, Stream& stream);

  Game& game_;
  Listener& listener_;
  Post post_;
  std::map<ConnectionId, Caller> callers_;
  std::list<Client> clients_;
  std::uint32_t clients_made_ = 0;
  std::uint64_t calls_made_ = 0;
  std::vector<ParsedCall> parsed_calls_;
  std::map<Dialect, Numbering> listings_;
  std::set<std::string> unserved_;  // the members that have been remarked on
};

}  // namespace periapse::krpc
