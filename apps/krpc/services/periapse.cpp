// The Periapse service: what the game cannot do.
#include <fmt/format.h>

#include <algorithm>

#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr Declaration service_declaration{"Periapse", "",
                                          "Stepping, snapshots and placing a vessel."};
constexpr Declaration snapshot_class{
    "Periapse", "Snapshot",
    "The world with its SAS, autopilots, nodes and target, held in the server."};
constexpr double longest_step = 1e9;  // s

using SnapshotRef = Ref<snapshot_class, std::uint32_t>;

void step(Call& call, double seconds) {
  if (!(seconds >= 0 && seconds <= longest_step))
    refuse_argument(fmt::format("a step is from 0 to {:g} s", longest_step));
  Game& game = call.game;
  game.session.warp() = {};
  game.state.skip_to = std::min(game.now() + seconds, Time(Time::limit));
  call.is_done = [&game] { return !game.state.skip_to; };
}

SnapshotRef take_snapshot(Game& game) {
  if (game.snapshots.size() >= Game::snapshot_limit)
    refuse_operation(
        fmt::format("{} snapshots are held already; remove one", Game::snapshot_limit));
  const std::uint32_t number = game.objects.keep({});
  game.snapshots.emplace(number, game.moment());
  return {number};
}

void restore(Call& call, SnapshotRef snapshot) {
  const auto found = call.game.snapshots.find(snapshot.key);
  if (found == call.game.snapshots.end()) refuse_operation("the snapshot has been removed");
  call.game.restore(found->second);
}

void place_in_orbit(const RemoteVessel& vessel, const RemoteBody& about, double low, double high,
                    double inclination, double node, double periapsis, double anomaly) {
  const Body& body = about.body;
  const double nearest = body.radius + low;
  const double furthest = body.radius + std::max(low, high);
  const auto conic =
      Conic::from_elements(body.mu,
                           {(nearest + furthest) / 2, (furthest - nearest) / (furthest + nearest),
                            inclination, node, periapsis, anomaly},
                           vessel.game.now());
  if (!conic) refuse_argument(conic.error().message);
  VesselState& own = vessel.kept();
  vessel.game.order(PlaceVessel{vessel.id, body.id, *conic});
  own.launch_time = own.launch_time.value_or(vessel.game.now());
  vessel.game.session.follow_height(vessel.id);
}

void act_as(Call& call, const std::string& version) {
  const auto is = [&](const std::string& release) {
    return version == release || version.starts_with(release + '.');
  };
  if (!is("0.5") && !is("0.6")) refuse_argument("the version is 0.5 or 0.6");
  call.game.protocol_0_release = is("0.5") ? Release::v0_5 : Release::v0_6;
}

}  // namespace

void serve_periapse(Table& table) {
  Members service(table, service_declaration);
  service.method("Step", {{"seconds", 0.02}}, &step)
      .note("Advances the world by so much at once, even while it is paused.");
  service.method("TakeSnapshot", {}, &take_snapshot);
  service.method("Restore", {"snapshot"}, &restore).note("Objects and streams stay valid.");
  service
      .method("PlaceInOrbit",
              {"vessel",
               "body",
               "periapsisAltitude",
               {"apoapsisAltitude", 0.0},
               {"inclination", 0.0},
               {"longitudeOfAscendingNode", 0.0},
               {"argumentOfPeriapsis", 0.0},
               {"meanAnomaly", 0.0}},
              &place_in_orbit)
      .note("In metres and radians. Without a higher apoapsis, the orbit is a circle.");
  service.method("ActAs", {"version"}, &act_as)
      .note("Says whether clients of protocol 0 are of kRPC 0.5 or 0.6.");
  Members(table, snapshot_class).method("Remove", {}, [](Game& game, SnapshotRef it) {
    game.snapshots.erase(it.key);
  });
}

}  // namespace periapse::krpc
