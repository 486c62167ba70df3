// SpaceCenter: saving, loading and launching.
#include "periapse/export.hpp"
#include "periapse/text.hpp"
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr double pad_reach = 200;  // m within which a vessel is in the way of a launch

/// The game's 0.5 and 0.6 swap the places of a flag and a list, so either may be either.
template <class Declared>
struct Swappable {
  bool is_set = false;  // it is the flag, and true
};

void clear_site(Game& game, const AddVessel& arrival, const Resting& site, bool recovers) {
  const Vec3 place = game.system()[arrival.body].surface_state(site.point, game.now()).position;
  for (const Neighbour& neighbour : game.world().neighbours({arrival.body, place}, pad_reach)) {
    if (game.readings.find_vessel(neighbour.vessel) == nullptr) continue;
    if (!recovers) refuse_operation("a vessel is in the way");
    game.offer(RemoveVessel{neighbour.vessel});
  }
}

/// To the pad or the runway, whichever the craft was built for.
void launch(Call& call, const std::string& building, const std::string& name, bool recovers) {
  Game& game = call.game;
  const Scenario alone = game.saves.load_craft(building, name, game.world());
  const VesselStatus vessel = alone.world.vessel(alone.active);
  if (vessel.craft == nullptr || vessel.conic) refuse_argument(printable(name) + " is no craft");
  const Body& body = game.system()[vessel.body];
  const double turn = body.rotation_at(game.now()) - body.rotation_at(alone.world.time());
  const Resting site{vessel.surface};
  const AddVessel arrival{std::string(vessel.name), vessel.body, site,
                          std::make_shared<const Craft>(*vessel.craft),
                          Rotation::about({0, 0, turn}) * vessel.attitude};
  clear_site(game, arrival, site, recovers);
  const VesselId added = game.order(arrival);
  note_launch(game.session.scenario, added, *vessel.craft, alone.provenance);
  game.activate(added);
  game.mark_launch();
  wait_a_tick(call);
}

void save(Game& game, const std::string& name) { game.saves.save(name, game.moment().scenario); }

void load(Call& call, const std::string& name) {
  call.game.load(call.game.saves.load(name, call.game.world()));
  wait_a_tick(call);
}

template <class First, class Second>
void launch_at_site(Call& call, const std::string& building, const std::string& name,
                    const std::string& /*site*/, Swappable<First> first, Swappable<Second> second,
                    const std::string& /*flag*/) {
  launch(call, building, name, first.is_set || second.is_set);
}

}  // namespace

template <class Declared>
struct Wire<Swappable<Declared>> {
  static Type type(Dialect dialect) { return Wire<Declared>::type(dialect); }
  static Swappable<Declared> read(Call& /*call*/, std::string_view bytes) {
    return {bytes == write_unsigned(1)};
  }
};

void serve_saves(Table& table) {
  using Crew = std::optional<std::vector<std::string>>;
  constexpr std::string_view launch_note =
      "The craft goes to the site that it was built for, and the crew and the flag are ignored.";
  const Parameter recover("recover", 1.0);
  const Parameter crew("crew", nullptr);
  const Parameter flag("flagUrl", std::string_view());
  Members center(table, classes::space_center);
  center.method("Save", {"name"}, &save).note("Writes a snapshot, without SAS or the autopilot.");
  center.method("Load", {"name"}, &load);
  center.method("Quicksave", {}, [](Game& game) { save(game, "quicksave"); });
  center.method("Quickload", {}, [](Call& call) { load(call, "quicksave"); });
  center.get("CanSave", [] { return true; });
  center.method("CanRevertToLaunch", {}, [] { return true; });
  center
      .method("RevertToLaunch", {},
              [](Call& call) {
                call.game.revert();
                wait_a_tick(call);
              })
      .note("To the last launch or load, or else to the start.");
  center.method(
      "LaunchableVessels", {"craftDirectory"},
      [](Game& game, const std::string& building) { return game.saves.craft_names(building); });
  center.method("LaunchVesselFromVAB", {"name", recover},
                [](Call& call, const std::string& name, bool recovers) {
                  launch(call, "VAB", name, recovers);
                });
  center.method("LaunchVesselFromSPH", {"name", recover},
                [](Call& call, const std::string& name, bool recovers) {
                  launch(call, "SPH", name, recovers);
                });
  center
      .method("LaunchVessel", {"craftDirectory", "name", "launchSite", recover, crew, flag},
              &launch_at_site<bool, Crew>)
      .only(Dialect::protocol_0)
      .note(launch_note);
  center
      .method("LaunchVessel", {"craftDirectory", "name", "launchSite", crew, recover, flag},
              &launch_at_site<Crew, bool>)
      .only(Dialect::protocol_1)
      .note(launch_note);
}

}  // namespace periapse::krpc
