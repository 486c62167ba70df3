// What is sampled, and when.
#include "periapse/telemetry.hpp"

#include <algorithm>

#include "world/world_state.hpp"

namespace periapse {
namespace {

constexpr std::size_t samples_per_doubling = 30'000;  // of the shortest interval
constexpr double resting_interval = 60;               // s
constexpr double coasting_share = 1.0 / 16;  // of the time to cover its distance from the centre
constexpr double idle_share = 1.0 / 500;     // of the time since it last stepped
constexpr double ground_margin = 1000;       // m over the highest ground; flight begins within it

double height_of(const World& world, const VesselStatus& vessel) {
  return vessel.surface.altitude - world.surface_height(vessel.body, vessel.surface);
}

Telemetry::Sample sample_of(const World& world, const VesselStatus& vessel) {
  const Body& body = world.system()[vessel.body];
  const Instruments instruments = world.instruments(vessel.id);
  const auto [position, velocity] = vessel.state;
  const Vec3 ground_velocity = body.surface_state(vessel.surface, world.time()).velocity;
  Telemetry::Sample sample{.time = world.time(),
                           .body = body.id,
                           .situation = vessel.situation,
                           .state = vessel.state,
                           .surface = vessel.surface,
                           .height = height_of(world, vessel),
                           .surface_speed = length(velocity - ground_velocity),
                           .vertical_speed = dot(velocity, normalized(position)),
                           .periapsis = {},
                           .apoapsis = {},
                           .mach = instruments.mach,
                           .dynamic_pressure = instruments.dynamic_pressure,
                           .mass = instruments.mass,
                           .thrust = instruments.thrust,
                           .throttle = world.controls(vessel.id).throttle,
                           .heat = instruments.heat,
                           .charge = instruments.charge,
                           .delta_v_spent = instruments.delta_v_spent,
                           .stages_left = vessel.craft != nullptr ? vessel.craft->stages_left : 0,
                           .is_stepping = instruments.is_stepping};
  const Vec3 motion =
      sample.surface_speed > 1 ? normalized(velocity - ground_velocity) : normalized(position);
  sample.thrust_alignment = dot(normalized(instruments.available_thrust, instruments.nose), motion);
  if (instruments.dynamic_pressure > 0 && vessel.conic)
    sample.drag = instruments.thrust / instruments.mass * sample.thrust_alignment -
                  dot(instruments.felt_acceleration, motion);
  if (vessel.craft != nullptr)
    sample.resources =
        resource_totals(instruments.is_stepping ? *vessel.craft : *world.present_craft(vessel.id));
  if (const auto& conic = vessel.conic) {
    sample.periapsis = conic->periapsis() - body.radius;
    if (conic->is_closed()) sample.apoapsis = conic->apoapsis() - body.radius;
  }
  return sample;
}

/// When it comes down to the air or near the ground, and so may start to fly.
Time descent_time(const World& world, const Orbit& orbit) {
  const Body& body = world.system()[orbit.body];
  const double floor =
      body.radius + std::max(body.atmosphere.depth, world.highest_ground(body.id) + ground_margin);
  if (orbit.conic.periapsis() >= floor) return Time::never();
  const double offset = orbit.conic.time_to_radius(floor);
  const bool is_below = std::abs(orbit.conic.time_since_periapsis(world.time())) <= offset;
  return is_below ? world.time() : orbit.conic.next_passage(-offset, world.time());
}

/// How long a vessel that is not stepping can be left alone, in s.
double idle_interval(const World& world, const VesselStatus& vessel, double idle_time) {
  const WorldState& state = WorldAccess::state(world);
  if (state.alarms.is_called(vessel.id)) return 0;  // a command has it fly from the next step
  const double natural = vessel.conic ? coasting_share * length(vessel.state.position) /
                                            std::max(length(vessel.state.velocity), 1.0)
                                      : resting_interval;
  Time until =
      std::min(world.time() + std::max(natural, idle_share * idle_time), state.replay.next_time());
  for (std::size_t index = 0; index < world.controller_count(); ++index)
    until = std::min(until, world.next_tick(ControllerId::at(index)));
  if (!vessel.conic) return until - world.time();
  if (vessel.craft != nullptr)
    until = std::min(until, descent_time(world, {vessel.body, *vessel.conic}));
  const Trajectory ahead = world.predict(vessel.id, {.until = until, .patches = 1});
  return (ahead.patches.empty() ? until : ahead.patches.front().end) - world.time();
}

}  // namespace

Telemetry::Telemetry(const World& world, VesselId vessel)
    : vessel_(vessel), idle_since_(world.time()) {
  observe(world);
}

void Telemetry::observe(const World& world) {
  const Time now = world.time();
  if (!samples_.empty() && (now <= samples_.back().time || next_time_ == Time::never())) return;
  const VesselStatus vessel = world.vessel(world.carrier(vessel_));
  Sample sample = sample_of(world, vessel);
  // While it is docked it goes where the whole does, and spends nothing of its own.
  if (vessel.id != vessel_)
    sample.delta_v_spent = samples_.empty() ? 0 : samples_.back().delta_v_spent;
  const bool is_stepping = samples_.emplace_back(sample).is_stepping;
  if (vessel.situation == Situation::destroyed) {
    next_time_ = Time::never();
    return;
  }
  if (is_stepping) idle_since_ = now;
  const auto doublings = static_cast<int>(samples_.size() / samples_per_doubling);
  const double wanted = is_stepping ? 0 : idle_interval(world, vessel, now - idle_since_);
  next_time_ = Time(std::floor(now.seconds() + std::max(wanted, std::ldexp(1.0, doublings))));
}

}  // namespace periapse
