#include "flight/power.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "flight/mixing.hpp"

namespace periapse {
namespace {

constexpr std::string_view electric_charge = "ElectricCharge";
constexpr double fixed_panel_share = 0.3;  // of full sun, for a panel that cannot track it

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

double panel_exposure(const Part& part) {
  const auto& panel = part.type->generator;
  return panel && panel->retracts ? std::floor(part.deployment) : fixed_panel_share;
}

Power::Power(const Craft& craft, const std::vector<bool>& shielded, const Rotation& axes) {
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    for (std::size_t tank = 0; tank < part.tanks.size(); ++tank) {
      if (part.tanks[tank].resource == electric_charge && !part.tanks[tank].locked)
        batteries_.push_back({i, tank});
    }
    if (const auto& wheel = part.type->reaction_wheel) {
      const Mat3 own = (axes * part.pose.rotation).matrix();
      const Mat3 torque = own * Mat3::diagonal(wheel->torque) * own.transposed();
      wheel_torque_ +=
          times({torque.x.x, torque.y.y, torque.z.z}, part.steering.axes()) * part.steering.share();
      wheel_rate_ += wheel->charge_rate * part.steering.share();
    }
    if (const auto& command = part.type->command) steady_load_ += command->charge_rate;
    const Generator generator = part.type->generator.value_or(Generator{});
    if (!generator.is_solar) steady_output_ += generator.charge_output;
    if (generator.is_solar && !shielded[i])
      solar_output_ += generator.charge_output * panel_exposure(part);
  }
}

double Power::stored(const Craft& craft) const {
  double sum = 0;
  for (const auto [part, tank] : batteries_) sum += craft.parts[part].tanks[tank].amount;
  return sum;
}

void Power::settle(Craft& craft, PowerState& state, double sunlight, double duration) const {
  const auto tank_of = [&](const Battery& battery) -> Tank& {
    return craft.parts[battery.part].tanks[battery.tank];
  };
  double stored = 0;
  double capacity = 0;
  for (const Battery& battery : batteries_) {
    stored += tank_of(battery).amount;
    capacity += tank_of(battery).capacity;
  }
  const double made = state.made + (steady_output_ + solar_output_ * sunlight) * duration;
  const double wanted = state.wanted + steady_load_ * duration;
  const double left = std::clamp(stored + made - wanted * state.share, 0.0, capacity);
  if (left != stored && capacity > 0) {
    for (const Battery& battery : batteries_)
      tank_of(battery).amount = tank_of(battery).capacity * (left / capacity);
  }
  // Wheels that have stopped for want of charge ask for none, which does not bring it back.
  const bool is_flat = left + made == 0 && wheel_rate_ + steady_load_ > 0;
  state = {.share = wanted > left + made ? (left + made) / wanted : 1};
  if (is_flat) state.share = 0;
}

}  // namespace periapse
