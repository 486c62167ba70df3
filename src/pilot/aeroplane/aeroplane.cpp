#include "pilot/aeroplane/aeroplane.hpp"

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

bool ascends_on_wings(const Cockpit& /*cockpit*/) { return false; }
Progress ascend_on_wings(Cockpit& /*cockpit*/, const MissionStep& /*step*/,
                         WingedAscent& /*memory*/) {
  return Progress::failed("unwritten");
}
bool lands_on_wings(const Cockpit& /*cockpit*/, const MissionStep& /*step*/) { return false; }
Progress land_on_wings(Cockpit& /*cockpit*/, const MissionStep& /*step*/,
                       WingedLanding& /*memory*/) {
  return Progress::failed("unwritten");
}

}  // namespace periapse
