#include "modules/kind.hpp"

namespace periapse {

/// Stored parts refer to their modules by place, so a new kind goes at the end.
std::span<const Behaviour> module_kinds() {
  static const std::vector<Behaviour> kinds = [] {
    std::vector<Behaviour> list = {
        declare<Engine>(),    declare<CommandModule>(), declare<Intake>(),
        declare<Gimbal>(),    declare<Rcs>(),           declare<ReactionWheel>(),
        declare<Decoupler>(), declare<Clamp>(),         declare<DockingPort>(),
        declare<Parachute>(), declare<Wing>(),          declare<Wheel>(),
        declare<Bay>(),       declare<Fairing>(),       declare<HeatShield>(),
        declare<Generator>(), declare<Link>(),          declare<Sensor>(),
        declare<Mechanism>(), declare<Antenna>(),       declare<Radiator>(),
    };
    for (Behaviour& kind : list) kind.blank_type.kind = &kind;
    return list;
  }();
  return kinds;
}

}  // namespace periapse
