#include "pilot/aeroplane/aeroplane.hpp"

#include <algorithm>

#include "pilot/staging.hpp"

namespace periapse {

bool is_aeroplane(const World& world, const VesselStatus& vessel) {
  const auto breathes = [](const Part& part) {
    return part.type->has<Engine>() &&
           part.type->figures<Engine>().kind == EngineKind::air_breathing;
  };
  return !vessel.conic &&
         (std::ranges::any_of(vessel.craft->parts, breathes) || has_propeller(*vessel.craft)) &&
         dot(world.instruments(vessel.id).roof, normalized(vessel.state.position)) > 0.7;
}

}  // namespace periapse
