// The KRPC service: the connection, streams and the tick.
#include "services/core.hpp"

namespace periapse::krpc {
namespace {

using Code = Type::Code;

constexpr std::uint64_t hold_ticks = 250;  // after which a hold lapses

constexpr Declaration scenes{"KRPC", "GameScene",
                             "SpaceCenter Flight TrackingStation EditorVAB EditorSPH"};
enum class Scene : std::uint8_t { space_center, flight };
const Declaration& declaration_of(Scene /*any*/) { return scenes; }

std::string version_of(Release release) {
  return std::array{"0.5.4", "0.6.0", "0.7.0"}.at(static_cast<std::size_t>(release));
}

Opaque<Code::stream> add_stream(Call& call, const Opaque<Code::call>& given, bool starts) {
  return {write_stream(call.client.add_stream({repeatable(call, given), {}, starts}))};
}

/// Returns false if another client has it.
bool take_hold(Game& game, ClientId client) {
  if (game.hold.client && game.hold.client != client) return false;
  game.hold = {client, game.ticks() + hold_ticks};
  return true;
}

void release_hold(Call& call) {
  if (call.game.hold.client == call.client.id) call.game.hold = {.released_at = call.game.ticks()};
}

void wait_for_hold(Call& call) {
  call.is_done = [&game = call.game, client = call.client.id] { return take_hold(game, client); };
}

/// A tick is held only once.
void hold_tick(Call& call) {
  Game& game = call.game;
  if (game.hold.released_at != game.ticks() && take_hold(game, call.client.id)) return;
  wait_for_hold(call);
}

void serve_streams(Members& core) {
  core.method("AddStream", {"call", {"start", 1.0}}, &add_stream);
  core.method("StartStream", {"id"}, [](Call& call, std::uint64_t number) {
    // Its client waits for a value, even if it has had the same before.
    Stream& stream = call.client.stream(number);
    stream.is_started = true;
    stream.last.reset();
  });
  core.method("SetStreamRate", {"id", "rate"}, [](Call& call, std::uint64_t number, Float rate) {
    Stream& stream = call.client.stream(number);
    stream.rate = rate;
    stream.next_tick = 0;
  });
  core.method("RemoveStream", {"id"},
              [](Call& call, std::uint64_t number) { call.client.streams.erase(number); });
}

}  // namespace

Invocation repeatable(const Call& call, const Opaque<Code::call>& given) {
  auto call_request = read_call(given.bytes);
  if (!call_request) refuse_argument("the call is malformed");
  call.client.exchange.name(call.client, *call_request);
  Invocation invocation = look_up(procedure_table(), *call_request, call.dialect);
  const Code result = invocation.procedure->result(call.dialect).code;
  if (result == Code::none || (result >= Code::event && result <= Code::services))
    refuse_argument(member_name(call_request->service, call_request->procedure) +
                    " has no value to watch");
  return invocation;
}

void serve_core(Table& table) {
  Members core(table, core_service);
  // In kRPC's order, so that their places in the listing are their numbers there.
  core.method("GetClientID", {},
              [](Call& call) { return Opaque<Code::bytes>{write_text(call.client.identifier)}; });
  core.method("GetClientName", {}, [](Call& call) { return call.client.name; });
  core.method("GetStatus", {},
              [](Call& call) {
                return Opaque<Code::status>{write_status(
                    version_of(call.game.release_of(call.dialect)),
                    call.client.exchange.calls_made(), call.client.streams.size(), call.dialect)};
              })
      .note(
          "The version is that of the dialect. Only it and the counts of calls and streams are "
          "set.");
  core.method("GetServices", {}, [](Call& call) {
    return Opaque<Code::services>{describe_services(procedure_table(), call.dialect)};
  });
  core.get("CurrentGameScene", [] { return Scene::flight; });
  core.get("GameScene", [] { return Scene::flight; });
  core.get("GameStateLoads", [](Game& game) { return game.loads(); });
  core.get("Paused", [](Game& game) { return game.session.is_paused; });
  core.set("Paused", [](Game& game, bool is_paused) { game.session.is_paused = is_paused; });
  core.method("HoldTick", {}, &hold_tick);
  core.method("ReleaseTick", {}, &release_hold);
  core.method("NextTick", {}, [](Call& call) {
    release_hold(call);
    wait_for_hold(call);
  });
  serve_streams(core);
}

}  // namespace periapse::krpc
