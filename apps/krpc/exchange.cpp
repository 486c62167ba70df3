#include "exchange.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "services/services.hpp"

namespace periapse::krpc {
namespace {

constexpr std::size_t identifier_size = 16;
constexpr std::size_t remark_limit = 1000;  // on members that are not served

std::string random_identifier() {
  std::random_device source;
  std::string identifier(identifier_size, 0);
  for (char& byte : identifier) byte = static_cast<char>(source());
  return identifier;
}

/// To the length of a vessel's name, and not within a letter of UTF-8.
std::string shortened(const std::string& name) {
  const auto continues = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
  };
  std::size_t size = std::min(name.size(), World::name_limit);
  while (size > 0 && size < name.size() && continues(name[size])) --size;
  return name.substr(0, size);
}

/// Whatever goes wrong in a member ends that call alone, with an error that names it.
/// The names are read only then, so `work` may yet fill them in.
Outcome guard(const auto& service, const std::string& procedure, const auto& work) {
  try {
    return work();
  } catch (const Refusal& refusal) {
    const auto kind = static_cast<Fault>(refusal.code());
    if (kind == Fault::not_served) return {refusal.what(), false, kind};
    return {refusal.about(member_name(service, procedure)).what(), false, kind};
  } catch (const std::exception& error) {
    return {fmt::format("{}: {}", member_name(service, procedure), error.what()), false,
            Fault::invalid_operation};
  }
}

std::size_t size_of(std::span<const Outcome> outcomes) {
  std::size_t size = 0;
  for (const Outcome& outcome : outcomes) size += outcome.value.size();
  return size;
}

}  // namespace

Exchange::Exchange(Game& game, Listener& listener, Post post)
    : game_(game), listener_(listener), post_(std::move(post)) {}

void Exchange::open(ConnectionId id, SocketKind kind, const std::string& address) {
  callers_[id] = {kind, address};
}

void Exchange::turn_away(ConnectionId id, Admission reason, const std::string& text) const {
  post_.send(id, write_welcome(reason, Dialect::protocol_1, text));
  post_.close(id, text);
}

bool Exchange::is_full() const {
  std::size_t connections = 0;
  for (const Client& client : clients_) connections += client.updates == 0 ? 1U : 2U;
  return connections >= connection_limit;
}

Client& Exchange::add_client(ConnectionId id, const Greeting& greeting) {
  const std::uint32_t number = ++clients_made_;
  return clients_.emplace_back(
      Client{*this,
             {number},
             is_in_lockstep ? fmt::format("{:0{}}", number, identifier_size) : random_identifier(),
             shortened(greeting.client_name),
             static_cast<Dialect>(greeting.protocol),
             id});
}

void Exchange::greet(ConnectionId id, Caller& caller, std::string_view frame) {
  const auto greeting = read_greeting(frame);
  if (!greeting) return turn_away(id, Admission::malformed, "its greeting is malformed");
  if (greeting->protocol > 1)
    return turn_away(id, Admission::wrong_protocol,
                     "only protocols 0 and 1 are served: use krpc 0.5 to 0.7");
  if (greeting->socket_kind != static_cast<std::uint32_t>(caller.kind))
    return turn_away(id, Admission::wrong_socket,
                     "the ports for calls and for streams are swapped");
  // The protocol has no status for a full server. Clients raise the text of any refusal.
  if (is_full())
    return turn_away(
        id, Admission::timed_out,
        fmt::format(
            "the server is full: {} connections are open, and a client with streams has two",
            connection_limit));
  if (caller.kind == SocketKind::calls) {
    caller.client = &add_client(id, *greeting);
  } else {
    const auto owner =
        std::ranges::find(clients_, greeting->client_identifier, &Client::identifier);
    if (owner == clients_.end() || owner->updates != 0)
      return turn_away(id, Admission::malformed,
                       "its identifier is not that of a client without streams");
    caller.client = &*owner;
    owner->updates = id;
  }
  post_.send(id,
             write_welcome(Admission::granted, caller.client->dialect, caller.client->identifier));
}

void Exchange::receive(ConnectionId id, std::string_view frame) {
  const auto found = callers_.find(id);
  if (found == callers_.end()) return;
  Caller& caller = found->second;
  if (caller.client == nullptr) return greet(id, caller, frame);
  if (caller.kind == SocketKind::streams) return post_.close(id, "it wrote to its stream socket");
  auto calls = read_request(frame);
  if (!calls) return post_.close(id, "it sent a malformed request, or too long a one");
  Client& client = *caller.client;
  if (client.errands.size() >= errand_limit)
    return post_.close(id, "it sent too many requests without waiting for an answer");
  client.errands.push_back({*std::move(calls)});
  if (client.errands.size() == 1) work_on(client);
}

std::string Exchange::call(ConnectionId id, std::string_view bytes) {
  const auto found = callers_.find(id);
  if (found == callers_.end() || found->second.client == nullptr) return {};
  Client& client = *found->second.client;
  ParsedCall* const parsed = client.errands.empty() ? parse(bytes, client.dialect) : nullptr;
  if (parsed == nullptr) {
    post_.close(id, "it sent a malformed call, or did not wait for an answer");
    return {};
  }
  PendingRequest pending;
  Outcome outcome = carry_out(client, parsed->request, parsed->invocation, pending);
  if (!outcome.fault && !outcome.is_null && !pending.is_done) return std::move(outcome.value);
  pending.calls = {parsed->request};
  pending.outcomes = {std::move(outcome)};
  client.errands.push_back(std::move(pending));
  work_on(client);
  return {};
}

/// A direct-mapped cache: a script's loop makes the same few calls, and reading one and looking it
/// up costs more than most members do. Null if the call is malformed.
Exchange::ParsedCall* Exchange::parse(std::string_view bytes, Dialect dialect) {
  constexpr std::size_t slots = 1024;
  parsed_calls_.resize(slots);
  ParsedCall& slot = parsed_calls_[std::hash<std::string_view>()(bytes) % slots];
  if (slot.bytes == bytes && slot.dialect == dialect) return &slot;
  auto request = read_call(bytes);
  if (!request || request->is_numbered()) return nullptr;
  slot.bytes = bytes;
  slot.dialect = dialect;
  slot.request = *std::move(request);
  slot.invocation.procedure = nullptr;
  return &slot;
}

void Exchange::close(ConnectionId id, std::string_view cause) {
  const auto node = callers_.extract(id);
  if (!node) return;
  if (!cause.empty())
    listener_.remark(fmt::format("{} is cut off: {}", node.mapped().address, cause));
  Client* client = node.mapped().client;
  if (client == nullptr) return;
  // A client may give up its streams and go on calling. One that is cut off must not be left to
  // take their last values for new ones.
  if (id == client->updates && cause.empty()) {
    client->updates = 0;
    client->streams.clear();
    return;
  }
  const ConnectionId other = id == client->calls ? client->updates : client->calls;
  callers_.erase(other);
  post_.close(other, {});
  game_.release(client->id);
  clients_.remove_if([&](const Client& it) { return &it == client; });
}

void Exchange::name(const Client& client, CallRequest& call_request) {
  if (!call_request.is_numbered()) return;
  const Table& table = procedure_table();
  const Dialect dialect = client.dialect;
  if (client.has_listing) {
    if (!listings_.contains(dialect)) listings_[dialect] = Numbering::as_listed(table, dialect);
    return listings_[dialect].name(call_request, table, dialect);
  }
  (c_client ? *c_client : Numbering::built_in(dialect)).name(call_request, table, dialect);
}

/// Fills in `invocation`, unless an earlier call has.
Outcome Exchange::carry_out(Client& client, CallRequest& call_request, Invocation& invocation,
                            PendingRequest& pending) {
  ++calls_made_;
  if (!call_request.is_numbered() && call_request.procedure == "GetServices")
    client.has_listing = true;
  Outcome outcome = guard(call_request.service, call_request.procedure, [&] {
    name(client, call_request);
    if (size_of(pending.outcomes) > answer_limit) refuse_operation("the response is too large");
    if (invocation.procedure == nullptr)
      invocation = look_up(procedure_table(), call_request, client.dialect);
    Call call{
        game_, client, game_.objects, client.dialect, *invocation.procedure, invocation.arguments};
    std::string value = invocation.procedure->run(call);
    pending.is_done = std::move(call.is_done);
    return Outcome{std::move(value), call.result_is_null};
  });
  const bool is_unserved = outcome.fault == Fault::not_served;
  if (is_unserved && unserved_.size() < remark_limit && unserved_.insert(outcome.value).second)
    listener_.remark(outcome.value);
  return outcome;
}

/// Carries out calls until one has to wait. Returns whether it answered a request that had waited.
bool Exchange::work_on(Client& client) {
  bool has_ended_wait = false;
  for (; !client.errands.empty(); client.errands.pop_front()) {
    PendingRequest& pending = client.errands.front();
    while (!pending.is_done && pending.outcomes.size() < pending.calls.size()) {
      Invocation invocation;
      pending.outcomes.push_back(
          carry_out(client, pending.calls[pending.outcomes.size()], invocation, pending));
    }
    if (pending.is_done) {
      if (!std::exchange(pending.has_waited, true) && is_in_lockstep) post_.send(client.calls, {});
      break;
    }
    has_ended_wait = has_ended_wait || pending.has_waited;
    post_.send(client.calls, write_response(pending.outcomes, client.dialect));
  }
  return has_ended_wait;
}

std::vector<Client*> Exchange::tick() {
  game_.tick();
  std::vector<Client*> answered;
  for (Client& client : clients_) {
    if (client.errands.empty()) continue;
    PendingRequest& pending = client.errands.front();
    const CallRequest& call_request = pending.calls[pending.outcomes.size() - 1];
    bool is_done = true;
    const Outcome outcome = guard(call_request.service, call_request.procedure, [&] {
      is_done = pending.is_done();
      return Outcome{};
    });
    if (!is_done) continue;
    if (outcome.fault) pending.outcomes.back() = outcome;
    pending.is_done = {};
    if (work_on(client)) answered.push_back(&client);
  }
  return answered;
}

Outcome Exchange::evaluate(Client& client, const Stream& stream) {
  const Procedure& procedure = *stream.invocation.procedure;
  return guard(procedure.owner->service, procedure.name, [&] {
    Call call{game_, client, game_.objects, client.dialect, procedure, stream.invocation.arguments};
    if (stream.condition) return Outcome{Wire<bool>::write(call, stream.condition(call))};
    std::string value = procedure.run(call);
    return Outcome{std::move(value), call.result_is_null};
  });
}

/// Returns false if it has ended.
bool Exchange::read_stream(Client& client, std::uint64_t number, Stream& stream) {
  const auto tick = static_cast<double>(game_.ticks());
  if (!stream.is_started || tick < stream.next_tick) return true;
  if (stream.rate > 0) stream.next_tick = tick + 1 / (stream.rate * game_.world().step());
  Outcome outcome = evaluate(client, stream);
  const bool has_ended = outcome.fault.has_value();
  const bool is_news = stream.condition ? outcome.value != null_value : outcome != stream.last;
  if (is_news) client.news.push_back({number, outcome});
  stream.last = std::move(outcome);
  return !has_ended;
}

bool Exchange::read_streams(bool events) {
  bool has_news = false;
  for (Client& client : clients_) {
    std::size_t size = 0;
    for (auto place = client.streams.begin();
         place != client.streams.end() && size <= answer_limit;) {
      auto& [number, stream] = *place;
      const bool goes_on =
          events != (stream.condition != nullptr) || read_stream(client, number, stream);
      size += stream.last ? stream.last->value.size() : 0;
      place = goes_on ? std::next(place) : client.streams.erase(place);
    }
    if (size > answer_limit) post_.close(client.calls, "its streams are too large");
    if (client.updates == 0) client.news.clear();
    has_news = has_news || !client.news.empty();
  }
  return has_news;
}

}  // namespace periapse::krpc
