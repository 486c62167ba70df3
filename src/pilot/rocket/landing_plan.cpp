#include "pilot/rocket/landing_plan.hpp"

#include <algorithm>

#include "flight/footprint.hpp"
#include "periapse/planning.hpp"
#include "pilot/altitudes.hpp"
#include "pilot/lookout.hpp"
#include "pilot/rocket/canopies.hpp"
#include "pilot/rocket/sequel.hpp"
#include "pilot/rocket/targeting.hpp"
#include "pilot/staging.hpp"
#include "vessel/crew.hpp"
#include "world/visitors.hpp"

namespace periapse {
namespace {

constexpr double approach_altitude = 5000;   // m of periapsis, with no air
constexpr double approach_clearance = 2000;  // m, at least, of that over the highest ground
constexpr double longest_thought = 120;      // s

/// The stages that are left once all that is dropped before those parts is gone. With `any`, it
/// keeps the one that is dropped last; without, all of them.
template <class Test>
std::optional<int> stages_keeping(const Craft& craft, bool any, const Test& test) {
  const std::vector<int> drops = drop_stages(craft);
  std::optional<int> kept;
  for (PartIndex i = 0; i < drops.size(); ++i) {
    if (test(craft.parts[i]) && (!kept || (drops[i] < *kept) == any)) kept = drops[i];
  }
  if (!kept) return std::nullopt;
  int stages = craft.stages_left;
  for (const int drop : drops) stages = drop > *kept ? std::min(stages, drop) : stages;
  return stages;
}

/// With no air it stands on its legs, if it has an engine above them. With air it hangs from its
/// parachutes; but in thin air it keeps its lander, and to leave again it keeps everything.
int usual_stages(const Cockpit& cockpit, const Sequel& sequel) {
  const Craft& craft = cockpit.craft();
  const auto on_legs =
      stages_keeping(craft, false, [](const Part& part) { return part.type->has<Wheel>(); });
  if (cockpit.body.atmosphere.depth == 0)
    return on_legs && delta_v_left(craft, *on_legs) > 0 ? *on_legs : craft.stages_left;
  const auto under_canopy = stages_keeping(craft, true, is_packed);
  if (!under_canopy || sequel.ascends) return craft.stages_left;
  return is_air_thin(cockpit) ? on_legs.value_or(*under_canopy) : *under_canopy;
}

/// In s: a small share of what is left before it must act.
double time_to_think(const Cockpit& cockpit, bool boosts) {
  if (cockpit.is_grounded()) return longest_thought;
  const double depth = cockpit.body.atmosphere.depth;
  const double fall = time_to_altitude(cockpit, cockpit.altitude() - cockpit.gauges.height);
  if (depth > 0) {
    const double outside = time_to_altitude(cockpit, depth) - cockpit.turn_time();
    return std::min(boosts ? 10 : longest_thought,
                    std::max(outside / 4, std::min(fall / 15, 10.0)));
  }
  const double braking = staged_burn_time(cockpit.craft(), length(cockpit.gauges.surface_velocity));
  const double peak = time_to_altitude(cockpit, cockpit.world.highest_ground(cockpit.body.id));
  return std::clamp((std::min(fall, peak) - 2 * braking - cockpit.turn_time()) / 4, 0.0,
                    boosts ? 10 : longest_thought);
}

/// Whether it is too late, or too low, to aim by a burn in orbit.
bool must_boost(const Cockpit& cockpit) {
  return cockpit.is_grounded() ||
         time_to_altitude(cockpit, clear_altitude(cockpit.world, cockpit.body.id)) < 300;
}

}  // namespace

LandingPlan usual_landing(const Cockpit& cockpit, Vec3 mark) {
  const Body& body = cockpit.body;
  const Sequel sequel(cockpit);
  const bool boosts = mark != Vec3{} && must_boost(cockpit);
  LandingPlan plan{.body = body.id,
                   .start = cockpit.now + time_to_think(cockpit, boosts),
                   .stages_left = usual_stages(cockpit, sequel),
                   .mark = mark,
                   .aim = mark};
  if (body.atmosphere.depth > 0) {
    plan.periapsis = entry_altitude(body);
    plan.powered_height = is_air_thin(cockpit) ? 20e3 : 8e3;
    if (sequel.lands_in_air && !can_repack(cockpit.craft())) plan.canopies = spare_canopies;
  } else {
    plan.periapsis =
        std::max(approach_altitude, cockpit.world.highest_ground(body.id) + approach_clearance);
    plan.shedding_speed = 150;
  }
  if (boosts) plan.arrival = cheapest_arrival(cockpit, plan);
  return plan;
}

std::vector<Vec3> marks_near(const Cockpit& cockpit, Vec3 place) {
  constexpr double berth = 12;          // m between two vessels
  constexpr double near_enough = 12;    // m; within this, the most level ground comes first
  constexpr double level_enough = 0.1;  // as a grade
  constexpr int spokes = 16;
  const Lookout lookout(cockpit);
  const double radius = cockpit.body.radius;
  const double room = berth + reach_of(cockpit.craft(), mass_properties(cockpit.craft()).centre);
  const auto others =
      visitors_of(WorldAccess::state(cockpit.world), cockpit.body, cockpit.vessel.id);
  const auto cost_of = [&](Vec3 mark) {
    const auto is_in_the_way = [&](const Visitor& other) {
      return length(normalized(other.position) - mark) * radius < room + other.reach;
    };
    if (std::ranges::any_of(others, is_in_the_way)) return infinity;
    return std::max(level_enough, lookout.steepness(lookout.from_fixed(mark * radius)));
  };
  const Vec3 east = any_perpendicular(place);
  std::vector<Vec3> marks;
  for (const double distance :
       {0.0, 6.0, near_enough, 17.0, 25.0, 40.0, 60.0, 90.0, 300.0, 1e3, 3e3}) {
    std::vector<Vec3> ring;
    for (int spoke = 0; spoke < spokes; ++spoke) {
      const Vec3 way = elevated(east, cross(place, east), 2 * pi * spoke / spokes);
      ring.push_back(normalized(place + way * (distance / radius)));
    }
    const Vec3 best = std::ranges::min(ring, {}, cost_of);
    if (cost_of(best) == infinity) continue;
    const bool is_first =
        distance <= near_enough && !marks.empty() && cost_of(best) < 0.9 * cost_of(marks[0]);
    marks.insert(is_first ? marks.begin() : marks.end(), best);
  }
  if (marks.empty()) marks.push_back(place);
  return marks;
}

double time_to_altitude(const Cockpit& cockpit, double altitude) {
  if (cockpit.altitude() <= altitude) return 0;
  const Conic conic = cockpit.orbit().conic;
  if (conic.periapsis() > cockpit.body.radius + altitude + 1) return infinity;
  const Time time =
      conic.next_passage(-conic.time_to_radius(cockpit.body.radius + altitude), cockpit.now);
  return time == Time::never() ? infinity : time - cockpit.now;
}

}  // namespace periapse
