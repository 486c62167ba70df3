#include "pilot/loss.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "flight/over_ground.hpp"
#include "periapse/units.hpp"

namespace periapse {

std::string loss_of(const World& world, VesselId id) {
  if (!world.contains(id)) return "there is no vessel with parts to fly";
  const VesselStatus wreck = world.vessel(id);
  if (wreck.craft == nullptr)
    return wreck.is_gone() ? "it was removed" : "there is no vessel with parts to fly";
  if (wreck.situation != Situation::destroyed) return {};
  const Body& body = world.system()[wreck.body];
  const double speed = length(velocity_over_ground(body, wreck.state));
  const double height =
      wreck.surface.altitude - std::max(0.0, world.ground_height(body.id, wreck.surface));
  if (!body.terrain.is_solid && height < 200)
    return fmt::format("it {} in the depths of {}", body.parent ? "was crushed" : "burned up",
                       body.name);
  // The part that burned first may have gone by now, and left cooler ones to break up.
  const Instruments gauges = world.instruments(id);
  if (height >= 200 && gauges.heat < (gauges.shock_temperature > 1500 ? 0.6 : 1))
    return fmt::format("it was destroyed in a collision {} above {}", format_length(height),
                       body.name);
  if (height < 200) return fmt::format("it crashed on {} at {:.0f} m/s", body.name, speed);
  return fmt::format("it burned up {} above {}, at {:.0f} m/s", format_length(height), body.name,
                     speed);
}

}  // namespace periapse
