#include "flight/power.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "flight/mixing.hpp"

namespace periapse {
namespace {

constexpr std::string_view electric_charge = "ElectricCharge";

double brightness(const System& system, Vec3 from_sun, Time time) {
  const Vec3 home = system.relative_state(system.home(), system.root(), time).position;
  return dot(home, home) > 0 ? std::min(dot(home, home) / dot(from_sun, from_sun), 100.0) : 1;
}

}  // namespace

double sunlight_at(const System& system, const Body& body, Vec3 position, Time time) {
  const Vec3 centre = system.relative_state(body.id, system.root(), time).position;
  const Vec3 outward = normalized(centre);
  const bool is_shaded =
      dot(position, outward) > 0 && length(cross(position, outward)) < body.radius;
  return is_shaded ? 0 : brightness(system, centre + position, time);
}

double mean_sunlight(const System& system, const Body& body, double radius, Time time) {
  if (!body.parent) return brightness(system, {radius, 0, 0}, time);
  const double clear = std::sqrt(std::max(0.0, radius * radius - body.radius * body.radius));
  return (1 - elementary::atan2(body.radius, clear) / pi) *
         brightness(system, system.relative_state(body.id, system.root(), time).position, time);
}

Power::Power(const Craft& craft, const std::vector<bool>& shielded, const Rotation& axes)
    : budget_{axes} {
  recount(craft, shielded);
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    for (std::size_t tank = 0; tank < part.tanks.size(); ++tank) {
      if (part.tanks[tank].resource == electric_charge) batteries_.push_back({i, tank});
    }
  }
}

void Power::recount(const Craft& craft, const std::vector<bool>& shielded) {
  budget_ = {budget_.axes};
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    for (ModuleIndex place = 0; place < part.modules.size(); ++place) {
      if (const auto add = behaviour_of(part, place).add_power)
        add(part, place, budget_, shielded[i]);
    }
  }
}

double Power::stored(const Craft& craft) const {
  double sum = 0;
  for (const auto [part, tank] : batteries_) {
    const Tank& own = craft.parts[part].tanks[tank];
    if (!own.locked) sum += own.amount;
  }
  return sum;
}

void Power::settle(Craft& craft, PowerState& state, double sunlight, double duration) const {
  const auto tank_of = [&](const Battery& battery) -> Tank& {
    return craft.parts[battery.part].tanks[battery.tank];
  };
  double stored = 0;
  double capacity = 0;
  for (const Battery& battery : batteries_) {
    if (tank_of(battery).locked) continue;
    stored += tank_of(battery).amount;
    capacity += tank_of(battery).capacity;
  }
  const double made = state.made + (budget_.output + budget_.solar_output * sunlight) * duration;
  const double wanted = state.wanted + budget_.load * duration;
  const double left = std::clamp(stored + made - wanted * state.share, 0.0, capacity);
  if (left != stored && capacity > 0) {
    for (const Battery& battery : batteries_) {
      Tank& tank = tank_of(battery);
      if (!tank.locked) tank.amount = tank.capacity * (left / capacity);
    }
  }
  // Wheels that have stopped for want of charge ask for none, which does not bring it back.
  const bool is_flat = left + made == 0 && budget_.wheel_load + budget_.load > 0;
  state = {.share = wanted > left + made ? (left + made) / wanted : 1};
  if (is_flat) state.share = 0;
}

}  // namespace periapse
