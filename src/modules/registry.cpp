#include "modules/kind.hpp"

namespace periapse {

/// Stored parts refer to their modules by place, so a new kind goes at the end.
static constexpr std::array declarations = {
    &declare<Engine>,       &declare<CommandModule>,   &declare<Intake>,     &declare<Gimbal>,
    &declare<Rcs>,          &declare<ReactionWheel>,   &declare<Decoupler>,  &declare<Clamp>,
    &declare<DockingPort>,  &declare<Parachute>,       &declare<Wing>,       &declare<Wheel>,
    &declare<Bay>,          &declare<Fairing>,         &declare<HeatShield>, &declare<Generator>,
    &declare<Link>,         &declare<Sensor>,          &declare<Mechanism>,  &declare<Antenna>,
    &declare<Radiator>,     &declare<Light>,           &declare<Servo>,      &declare<Sequencer>,
    &declare<Converter>,    &declare<Drill>,           &declare<Asteroid>,   &declare<Appendage>,
    &declare<struct Drain>, &declare<struct Jettison>, &declare<Gauge>,
};

std::span<const Behaviour> module_kinds() {
  static const std::vector<Behaviour> kinds = [] {
    std::vector<Behaviour> list(declarations.size());
    for (std::size_t i = 0; i < list.size(); ++i) {
      list[i] = declarations.at(i)();
      list[i].blank_type.kind = &list[i];
    }
    return list;
  }();
  return kinds;
}

}  // namespace periapse
