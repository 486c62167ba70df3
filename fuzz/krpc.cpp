// A client's frames, through the codec to every member of the table.
#include "exchange.hpp"
#include "harness.hpp"
#include "services/services.hpp"
#include "wire/schema.hpp"

namespace periapse::fuzzing {
namespace {

using namespace krpc;

constexpr ConnectionId calls = 1;
constexpr ConnectionId updates = 2;

/// A server with no sockets, and one client.
struct Bench final : Listener {
  static const Scenario& start() {
    static const Scenario scenario = *load_scenario("rendezvous", stock());
    return scenario;
  }

  Session session{start()};
  // In a folder that cannot exist, no name reaches a file.
  Game game{session, *this, {.input = "/dev/null/input", .loading = stock(), .limit = 20}};
  std::string reply;
  Exchange exchange{game,
                    *this,
                    {[this](ConnectionId, std::string_view frame) { reply = frame; },
                     [](ConnectionId, std::string_view) {}}};

  Bench() {
    exchange.open(calls, SocketKind::calls, "");
    exchange.open(updates, SocketKind::streams, "");
  }

  void advanced(std::span<const Event> /*events*/) override {}
  void replaced() override {}
  void remark(const std::string& /*text*/) override {}
};

using Examples = std::map<const Declaration*, std::string>;  // an id of each class

schema::Writer<schema::Call> call_of(std::string_view service, std::string_view procedure) {
  schema::Writer<schema::Call> call;
  call.set(schema::Call::service, service);
  call.set(schema::Call::procedure, procedure);
  return call;
}

std::optional<std::string> example_of(const Type& type, const Examples& examples) {
  if (type.code == Type::Code::object) {
    const auto found = examples.find(type.declaration);
    return found == examples.end() ? std::nullopt : std::optional(found->second);
  }
  if (type.code == Type::Code::text) return write_text("LiquidFuel");
  if (type.code == Type::Code::call) return call_of("SpaceCenter", "get_UT").bytes;
  return type.items.empty() ? write_literal(type, 1.0)
                            : write_literal(type, std::vector{1.0, 2.0, 3.0, 4.0});
}

std::optional<std::string> request_for(const Procedure& procedure, const Examples& examples) {
  auto call = call_of(procedure.owner->service, procedure.name);
  for (std::size_t i = 0; i < procedure.parameters.size(); ++i) {
    const Typing typing = procedure.parameters[i].type;
    const auto value = example_of(
        typing != nullptr ? typing({}) : Type{Type::Code::object, procedure.owner}, examples);
    if (!value) return std::nullopt;
    schema::Writer<schema::Argument> argument;
    argument.set(schema::Argument::position, i);
    argument.set(schema::Argument::value, *value);
    call.add(schema::Call::arguments, argument.bytes);
  }
  schema::Writer<schema::Request> request;
  request.add(schema::Request::calls, call.bytes);
  return request.bytes;
}

/// Frames that get an object of each class that can be had, and those objects' ids.
std::string find_examples(Examples& examples) {
  Bench bench;
  bench.exchange.receive(calls, "");
  std::string frames = write_text("");
  for (int pass = 0; pass < 4; ++pass) {
    for (const Procedure& procedure : procedure_table().procedures()) {
      const Type result = procedure.result({});
      const Type& made = result.code == Type::Code::list ? result.items[0] : result;
      const auto request = request_for(procedure, examples);
      if (made.code != Type::Code::object || examples.contains(made.declaration) || !request)
        continue;
      bench.exchange.receive(calls, *request);
      frames += write_text(*request);
      // An id under 128 is the reply's last byte.
      const std::string id = bench.reply.substr(bench.reply.size() - 1);
      try {
        static_cast<void>(bench.game.objects.key_of(*made.declaration, read_unsigned(id)));
        examples[made.declaration] = id;
      } catch (const Refusal&) {
        continue;  // this vessel has none
      }
    }
  }
  return frames;
}

void feed(Bench& bench, std::string_view frames) {
  while (const auto size = take_varint(frames)) {
    const std::string_view frame = frames.substr(0, *size);
    frames.remove_prefix(frame.size());
    bench.exchange.receive(calls, frame);
  }
}

}  // namespace

std::vector<std::string> seeds() {
  Examples examples;
  find_examples(examples);
  std::vector<std::string> inputs;
  for (const Procedure& procedure : procedure_table().procedures()) {
    if (const auto request = request_for(procedure, examples))
      inputs.push_back(write_text(*request));
  }
  return inputs;
}

void fuzz(std::string_view input) {
  static const std::string preamble = [] {
    Examples examples;
    return find_examples(examples);
  }();
  Bench bench;
  bench.exchange.receive(updates, input);  // as a greeting
  feed(bench, preamble);
  feed(bench, input);
  for (int tick = 0; tick < 2; ++tick) {
    bench.exchange.tick();
    bench.exchange.read_events();
    bench.exchange.read_values();
  }
}

}  // namespace periapse::fuzzing
