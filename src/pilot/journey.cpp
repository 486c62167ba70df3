#include "pilot/journey.hpp"

#include "pilot/altitudes.hpp"

namespace periapse {
namespace {

/// The next body on the way: a moon, a sibling or the parent.
BodyId next_stop(const System& system, BodyId from, BodyId to) {
  for (BodyId above = to; above; above = system[above].parent) {
    const BodyId parent = system[above].parent;
    if (parent == from) return above;
    if (parent && parent == system[from].parent && above != from) return above;
  }
  return system[from].parent;
}

}  // namespace

/// It parks at each body on the way, and at the last unless it goes straight into its air.
std::optional<Error> add_journey(Mission& mission, const World& world, BodyId from,
                                 const Itinerary& leg) {
  const System& system = world.system();
  while (from != leg.to) {
    from = next_stop(system, from, leg.to);
    const bool enters_air = from == leg.to && leg.land && system[from].atmosphere.depth > 0;
    mission.steps.push_back(
        {StepKind::transfer, from,
         enters_air ? entry_altitude(system[from]) : parking_altitude(world, from)});
    if (!enters_air) mission.steps.push_back({StepKind::circularise});
  }
  return std::nullopt;
}

}  // namespace periapse
