#include "pilot/target.hpp"

#include <fmt/format.h>

#include "flight/footprint.hpp"

namespace periapse {

std::string target_fault(const World& world, const VesselStatus& vessel, VesselId target) {
  if (!world.contains(target)) return "there is no such target";
  if (target == vessel.id) return "a vessel cannot be its own target";
  const VesselStatus other = world.vessel(target);
  const System& system = world.system();
  if (other.is_gone()) return fmt::format("{} has been destroyed", other.name);
  if (other.body != vessel.body)
    return fmt::format("{} is at {}, and not at {}", other.name, system[other.body].name,
                       system[vessel.body].name);
  if (!other.conic) return fmt::format("{} is on the ground, and not in orbit", other.name);
  if (other.situation == Situation::flying || other.situation == Situation::sub_orbital)
    return fmt::format("{} is on its way down, and not in orbit", other.name);
  return {};
}

double reach_of(const VesselStatus& vessel) {
  return vessel.craft == nullptr ? 0
                                 : reach_of(*vessel.craft, mass_properties(*vessel.craft).centre);
}

}  // namespace periapse
