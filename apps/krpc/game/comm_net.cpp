#include "game/comm_net.hpp"

#include <algorithm>

#include "game/frames.hpp"
#include "game/game.hpp"
#include "periapse/portable_math.hpp"

namespace periapse::krpc {
namespace {

constexpr double home_power = 250e9;  // m

struct Station {
  VesselId vessel;  // null for home
  Vec3 position;    // from the root body
  double power = 0;
  double signal = 0;  // the product of the strengths on the best path from the first station
  std::size_t before = 0;
  double strength = 0;  // of the link from there
  bool is_settled = false;
};

struct Occluder {
  BodyId body;
  Vec3 centre;
  double radius = 0;
};

Vec3 from_root(const Game& game, const Located& point) {
  return state_about(game, game.system().root(), point).position;
}

/// The game's normal settings let a signal bend round a body, and further in air.
std::vector<Occluder> occluders_of(const Game& game) {
  std::vector<Occluder> all;
  for (const Body& body : game.system().bodies()) {
    all.push_back({body.id, from_root(game, {body.id, {}}),
                   body.radius * (body.atmosphere.depth > 0 ? 0.75 : 0.9)});
  }
  return all;
}

bool hides(const Occluder& body, Vec3 from, Vec3 to) {
  const Vec3 way = to - from;
  const double along = std::clamp(dot(body.centre - from, way) / dot(way, way), 0.0, 1.0);
  return length(from + way * along - body.centre) < body.radius;
}

/// Two antennas reach the geometric mean of their powers, and fade toward it by a smoothstep. Home
/// has stations all round, so a link goes to the nearest point of its surface.
double strength_between(const Game& game, std::span<const Occluder> bodies, const Station& from,
                        const Station& to) {
  const BodyId home = to.vessel ? BodyId{} : game.system().home();
  const double distance =
      length(to.position - from.position) - (home ? game.system()[home].radius : 0);
  const double slack = std::min(1.0, 1 - distance / std::sqrt(from.power * to.power));
  const auto is_in_the_way = [&](const Occluder& body) {
    return body.body != home && hides(body, from.position, to.position);
  };
  return slack > 0 && std::ranges::none_of(bodies, is_in_the_way) ? (3 - 2 * slack) * slack * slack
                                                                  : 0;
}

/// The vessel, the relays, and last home.
std::vector<Station> stations_for(Game& game, VesselId id) {
  const auto station_of = [&](const VesselStatus& vessel, bool relays) {
    return Station{vessel.id, from_root(game, {vessel.body, vessel.state}),
                   combined_power(*vessel.craft, relays)};
  };
  std::vector<Station> stations = {station_of(game.readings.vessel(id), false)};
  for (std::size_t i = 0; i < game.world().vessel_count(); ++i) {
    const VesselStatus other = game.world().vessel(VesselId::at(i));
    if (other.id != id && other.craft != nullptr && !other.is_gone() &&
        combined_power(*other.craft, true) > 0 &&
        control_source(*other.craft) != ControlSource::none)
      stations.push_back(station_of(other, true));
  }
  stations.push_back({{}, from_root(game, {game.system().home(), {}}), home_power});
  return stations;
}

bool has_charge(const Craft& craft) {
  return std::ranges::any_of(resource_totals(craft), [](const ResourceTotal& total) {
    return total.resource == electric_charge && total.amount > 0;
  });
}

}  // namespace

bool has_working_antenna(const Part& part) {
  const bool folds = part.type->has<Mechanism>() && !part.type->figures<Antenna>().is_internal;
  return part.type->has<Antenna>() && !part.state<Appendage>().is_broken &&
         (!folds || part.deployment() == 1);
}

double combined_power(const Craft& craft, bool only_relays) {
  double alone = 0;      // the strongest of all
  double strongest = 0;  // these three are of those that combine
  double sum = 0;
  double weighted_exponent = 0;
  for (const Part& part : craft.parts) {
    const auto& antenna = part.type->figures<Antenna>();
    if (!has_working_antenna(part) || (only_relays && !antenna.relays)) continue;
    alone = std::max(alone, antenna.power);
    if (antenna.combining_power == 0) continue;
    strongest = std::max(strongest, antenna.power);
    sum += antenna.power;
    weighted_exponent += antenna.power * antenna.combining_power;
  }
  if (sum <= 0) return alone;
  const double gain = portable::exp(weighted_exponent / sum * portable::log(sum / strongest));
  return std::max(alone, strongest * gain);
}

/// Dijkstra's search, by products instead of sums.
std::vector<CommLink> control_path(Game& game, VesselId vessel) {
  if (!game.system().home()) return {};
  const std::vector<Occluder> bodies = occluders_of(game);
  std::vector<Station> stations = stations_for(game, vessel);
  stations.front().signal = 1;
  while (!stations.back().is_settled) {
    const auto best = std::ranges::max_element(
        stations, {}, [](const Station& it) { return it.is_settled ? 0 : it.signal; });
    if (best->is_settled || best->signal == 0) return {};
    best->is_settled = true;
    for (Station& next : stations) {
      const double strength =
          next.is_settled || !best->vessel ? 0 : strength_between(game, bodies, *best, next);
      if (best->signal * strength <= next.signal) continue;
      next.signal = best->signal * strength;
      next.strength = strength;
      next.before = static_cast<std::size_t>(best - stations.begin());
    }
  }
  std::vector<CommLink> path;
  for (std::size_t i = stations.size() - 1; i > 0; i = stations[i].before)
    path.push_back({stations[stations[i].before].vessel, stations[i].vessel, stations[i].strength});
  std::ranges::reverse(path);
  return path;
}

ControlSource control_source(const Craft& craft) {
  ControlSource source = ControlSource::none;
  for (const Part& part : craft.parts) {
    if (!part.type->has<CommandModule>()) continue;
    const auto hands = std::ranges::count_if(part.crew, [](const CrewMember& member) {
      return member.is_alive && member.role != CrewRole::tourist;
    });
    const auto& command = part.type->figures<CommandModule>();
    if (hands < command.minimum_crew) continue;
    if (hands > 0) return ControlSource::kerbal;
    if (command.charge_rate == 0 || has_charge(craft)) source = ControlSource::probe;
  }
  return source;
}

}  // namespace periapse::krpc
