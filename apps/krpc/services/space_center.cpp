// SpaceCenter: what there is, and what is in hand.
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr auto game_mode = in_space_center(
    "GameMode",
    "Sandbox Career Science ScienceSandbox Mission MissionBuilder Scenario ScenarioNonResumable");
enum class GameMode : std::uint8_t { sandbox = 0, career = 1, science_sandbox = 3 };
const Declaration& declaration_of(GameMode /*any*/) { return game_mode; }

/// The save's own figures, which no flight changes.
void serve_career(Members& center) {
  static constexpr auto earned = [](Game& game, auto figure) {
    const std::optional<Career>& career = game.session.scenario.career;
    const std::optional<double> amount =
        career ? std::optional<double>((*career).*figure) : std::nullopt;
    if (!amount) refuse_operation("a sandbox has none");
    return *amount;
  };
  center.get("GameMode", [](Game& game) {
    const std::optional<Career>& career = game.session.scenario.career;
    if (!career) return GameMode::sandbox;
    return career->funds ? GameMode::career : GameMode::science_sandbox;
  });
  center.get("Funds", [](Game& game) { return earned(game, &Career::funds); });
  center.get<Float>("Science", [](Game& game) { return earned(game, &Career::science); });
  center.get<Float>("Reputation", [](Game& game) { return earned(game, &Career::reputation); });
}

/// A port is the target in place of its vessel.
template <class Remote>
std::optional<typename Remote::Ref> target_as(Game& game) {
  using Key = Remote::Key;
  game.session.locate_target();
  const Console& console = game.session.scenario.console;
  Key key;
  if constexpr (std::same_as<Key, PartId>) {
    key = console.target_port;
  } else if (std::holds_alternative<Key>(console.target) && !console.target_port) {
    key = std::get<Key>(console.target);
  }
  return key ? std::optional(typename Remote::Ref{key}) : std::nullopt;
}

template <class Remote>
void serve_target(Members& members, std::string_view name) {
  members.get(name, &target_as<Remote>);
  members.set(name, [](Game& game, std::optional<typename Remote::Ref> target) {
    if (!target) return game.session.set_target({});
    if constexpr (std::same_as<typename Remote::Key, PartId>) {
      game.session.set_target(game.readings.locate(target->key).vessel, target->key);
    } else {
      game.session.set_target(target->key);
    }
  });
}

}  // namespace

void serve_space_center(Table& table) {
  Members center(table, classes::space_center);
  center.get("UT", [](Game& game) { return game.now(); });
  center.get("G", [] { return gravitational_constant; });
  center.get("FARAvailable", [] { return false; });
  center.get("RealFuelsAvailable", [] { return false; });
  center.get("Bodies", [](Game& game) {
    std::map<std::string, BodyRef> bodies;
    for (const Body& body : game.system().bodies()) bodies[body.name] = {body.id};
    return bodies;
  });
  center.get("Vessels", [](Game& game) {
    std::vector<VesselRef> vessels;
    for (std::size_t i = 0; i < game.world().vessel_count(); ++i) {
      if (!game.world().vessel(VesselId::at(i)).is_gone()) vessels.push_back({VesselId::at(i)});
    }
    return vessels;
  });
  center.get("ActiveVessel",
             [](Game& game) { return VesselRef{game.readings.vessel(game.active()).id}; });
  center.set("ActiveVessel",
             [](Game& game, const RemoteVessel& vessel) { game.activate(vessel.id); });
  serve_target<RemoteBody>(center, "TargetBody");
  serve_target<RemoteVessel>(center, "TargetVessel");
  serve_target<RemotePort>(center, "TargetDockingPort");
  center.method("ClearTarget", {}, [](Game& game) { game.session.set_target({}); });
  center.get("Expansions", [](Game& game) {
    // Each is known by one of its parts.
    std::vector<std::string> names;
    if (game.saves.catalogue().peek("kv1Pod")) names.emplace_back("MakingHistory");
    if (game.saves.catalogue().peek("controller1000")) names.emplace_back("Serenity");
    return names;
  });
  serve_career(center);
  center.remembered<bool>("Navball", 1.0);
  center.remembered<bool>("UIVisible", 1.0);
}

}  // namespace periapse::krpc
