// To a periapsis at any body, directly or by gravity assists.
#include <fmt/format.h>

#include <algorithm>

#include "pilot/altitudes.hpp"
#include "pilot/burn.hpp"
#include "pilot/route/navigation.hpp"
#include "pilot/step.hpp"
#include "planning/aiming.hpp"

namespace periapse {
namespace {

constexpr int most_trims = 10;
constexpr double least_trim = 0.01;  // m/s

struct TransferMemory {
  Navigation navigation;
  int trims = 0;  // looks at the periapsis, within the target's sphere
};

void persist(auto& field, TransferMemory& it) {
  field.added("navigation", it.navigation);
  field.added("trims", it.trims);
}

/// A periapsis in the air must be met closely. One that is to be an orbit need not.
double arrival_tolerance(const Body& target, double altitude) {
  return altitude < target.atmosphere.depth ? 500 : std::max(500.0, altitude / 50);
}

/// What is falling to its periapsis cannot wait for an apoapsis.
Planner::Plan plan_periapsis(const Cockpit& cockpit, double altitude, bool is_arriving) {
  constexpr double lead = 10;  // s
  const Outset outset{cockpit.world.system(), cockpit.orbit(),
                      cockpit.now + cockpit.turn_time() + lead};
  if (is_arriving && cockpit.climb_rate() < 0) {
    if (const auto node = aim_at_periapsis(outset, cockpit.body.radius + altitude))
      return std::vector{*node};
  }
  return planner_for(cockpit, lead).change_apsis(Apsis::periapsis, altitude);
}

Progress pass_by(const Cockpit& cockpit) {
  const Conic conic = cockpit.orbit().conic;
  const double since = conic.time_since_periapsis(cockpit.now);
  if (since < 0) return Progress::after(1 - since);
  return Progress::done(fmt::format("has passed {} at {}, at {:.0f} m/s", cockpit.body.name,
                                    format_length(conic.periapsis() - cockpit.body.radius),
                                    length(conic.state_at(cockpit.now - since).velocity)));
}

/// None if the periapsis is as near as it can be brought. A burn that is too fine to steer is put
/// off until it has grown.
std::optional<Progress> trim_periapsis(Cockpit& cockpit, const RouteGoal& goal,
                                       TransferMemory& memory) {
  const Conic conic = cockpit.orbit().conic;
  const double wanted = goal.periapsis_altitude;
  const double altitude = conic.periapsis() - cockpit.body.radius;
  const bool is_falling = cockpit.climb_rate() < 0;
  if (std::abs(altitude - wanted) <= arrival_tolerance(cockpit.body, wanted) ||
      (goal.is_flyby && !is_falling) || memory.trims++ >= most_trims) {
    return std::nullopt;
  }
  const Planner::Plan plan = plan_periapsis(cockpit, wanted, memory.navigation.course.has_value());
  if (!is_below(plan, std::max(least_trim, 2 * finest_burn(cockpit))))
    return begin_burn(cockpit, plan, "a correction");
  const double left = -conic.time_since_periapsis(cockpit.now);
  if (is_near_altitude(altitude, wanted) || left < 20 * cockpit.turn_time()) return std::nullopt;
  return Progress::after(0.7 * left);
}

Progress arrive(Cockpit& cockpit, const RouteGoal& goal, TransferMemory& memory) {
  if (auto trim = trim_periapsis(cockpit, goal, memory)) return *std::move(trim);
  const Body& target = cockpit.body;
  const double wanted = goal.periapsis_altitude;
  const double altitude = cockpit.orbit().conic.periapsis() - target.radius;
  const std::string nears =
      fmt::format("nears {}, with its periapsis at {}", target.name, format_length(altitude));
  // A vessel that steers by its gimbals cannot make a fine correction.
  if (!is_near_altitude(altitude, wanted) && std::abs(altitude - wanted) >= wanted / 2)
    return Progress::failed(fmt::format("it {} and not {}", nears, format_length(wanted)));
  return goal.is_flyby ? pass_by(cockpit) : Progress::done(nears);
}

Progress transfer(Cockpit& cockpit, const MissionStep& step, TransferMemory& memory) {
  if (cockpit.memory.burn) return fly_burn(cockpit);
  if (cockpit.is_grounded()) return refuse_on_the_ground();
  const auto is_known = [&](BodyId body) { return cockpit.world.system().contains(body); };
  if (!is_known(step.body) || !std::ranges::all_of(step.via, is_known))
    return Progress::failed("the transfer names no body");
  const double altitude = step.altitude.value_or(parking_altitude(cockpit.world, step.body));
  const RouteGoal goal{step.body, altitude, step.inclination, step.via, step.assists, step.flyby};
  if (has_arrived(cockpit, goal, memory.navigation)) return arrive(cockpit, goal, memory);
  return navigate(cockpit, goal, memory.navigation);
}

}  // namespace

StepType transfer_step() {
  return make_step({"transfer", {"body"}, {"altitude", "inclination", "via", "assists", "flyby"}},
                   transfer);
}

}  // namespace periapse
