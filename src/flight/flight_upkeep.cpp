// What a flight does less often than it steps: modules, resources and heat.
#include <algorithm>

#include "celestial/ore.hpp"
#include "celestial/spin.hpp"
#include "celestial/sunlight.hpp"
#include "core/sort_uniquely.hpp"
#include "flight/flight.hpp"
#include "flight/over_ground.hpp"
#include "vessel/tracks.hpp"

namespace periapse {
namespace {

constexpr int slow_steps_per_second = 10;
constexpr double drilling_speed = 1;  // m/s over the ground, above which a vessel has not landed

int slow_period_of(const Grid& grid) {
  return std::max(1, grid.steps_per_second / slow_steps_per_second);
}

}  // namespace

double radiant_temperature_at(const Body& body, double radius, double sunlight, double brightness,
                              const Air& air) {
  const double sine = std::min(1.0, body.radius / radius);
  const double sky_share = body.parent ? (1 - std::sqrt(1 - sine * sine)) / 2 : 0;
  return radiant_temperature(sunlight, brightness * sky_share, air.temperature, air.density);
}

Footing footing_at(const Body& body, const Relief& relief, Vec3 place, Vec3 up, Vec3 centre) {
  const double height = length(place) - body.radius - relief.at(place).height;
  return {up, dot(centre, up) - height, ore_abundance(body, relief, place)};
}

void Flight::look_around(const Surroundings& around, Tick tick) {
  const Time time = around.grid.time_of(tick);
  const Body& body = around.system[state_.body];
  const Vec3 position = state_.state.position;
  if (body.atmosphere.depth > 0)
    state_.warming = body.atmosphere.warming(around.system.climate_at(body.id, position, time));
  const Air air = body.atmosphere.air_at(length(position) - body.radius, state_.warming);
  const Sunlight light = sunlight_at(around.system, body, position, time);
  state_.density = air.density;
  state_.sunlight = light.share();
  state_.radiant =
      radiant_temperature_at(body, length(position), light.share(), light.brightness, air);
}

int Flight::steps_to_upkeep(const Grid& grid, Tick tick) const {
  const Tick own = tick + static_cast<Tick>(state_.id.index());
  const auto steps_to = [&](int period) {
    const auto phase = static_cast<int>(own % period);
    return phase < 0 ? -phase : period - phase;
  };
  return std::min(steps_to(slow_period_of(grid)), steps_to(grid.steps_per_second));
}

void Flight::keep_up(const Surroundings& around, Tick tick) {
  const Tick own = tick + static_cast<Tick>(state_.id.index());
  if (own % slow_period_of(around.grid) == 0) take_slow_step(around, around.grid.time_of(tick));
  if (own % around.grid.steps_per_second != 0) return;
  look_around(around, tick);
  conduct_heat();
}

void Flight::list_stepped_modules() {
  stepped_.clear();
  for (PartIndex i = 0; i < state_.craft.parts.size(); ++i) {
    const Part& part = state_.craft.parts[i];
    for (ModuleIndex place = 0; place < part.modules.size(); ++place) {
      const auto needs_step = behaviour_of(part, place).needs_step;
      if (needs_step != nullptr && needs_step(part, place)) stepped_.emplace_back(i, place);
    }
  }
}

void Flight::step_modules(SlowStep& now, Time time) {
  for (const auto& [index, place] : stepped_) {
    Part& part = state_.craft.parts[index];
    const Behaviour& kind = behaviour_of(part, place);
    if (kind.step == nullptr || !kind.needs_step(part, place)) continue;
    const double before = part.deployment();
    now.is_shielded = shielded_[index];
    kind.step(part, place, now);
    if (part.deployment() != before) now.stale.add(Stale::shape);
    if (std::exchange(now.has_broken, false))
      outcome_.events.push_back(
          {time, EventKind::part_broken, state_.id, state_.body, {}, part.id});
    const Vec3 impulse = std::exchange(now.impulse, {});
    if (impulse == Vec3{} || state_.is_anchored) continue;
    const Vec3 gain = state_.attitude * impulse / mass_.mass;
    state_.state.velocity += gain;
    if (state_.touch == Touch::nothing) state_.venting += gain / now.duration;
    state_.spin += plant_.inverse_inertia * cross(part.pose.position - mass_.centre, impulse);
  }
}

void Flight::tear_off(PartIndex appendage, Time time, StaleSet& stale) {
  Part& part = state_.craft.parts[appendage];
  part.set(Appendage::kind_name, "is_broken", 1);
  outcome_.events.push_back({time, EventKind::part_broken, state_.id, state_.body, {}, part.id});
  stale.add(Stale::shape);
}

void Flight::break_in_wind(double dynamic_pressure, Time time, StaleSet& stale) {
  for (const PartIndex index : air_model().appendages) {
    if (dynamic_pressure > state_.craft.parts[index].type->figures<Appendage>().wind_limit)
      tear_off(index, time, stale);
  }
}

/// A blow takes only what is out of such a part. If it goes on, the next one takes the rest.
void Flight::break_struck_appendages(Time time) {
  std::vector<PartIndex> struck = outcome_.broken;
  std::erase_if(struck, [&](PartIndex i) { return !is_exposed_appendage(state_.craft.parts[i]); });
  sort_uniquely(struck);
  StaleSet stale;
  for (const PartIndex index : struck) {
    std::erase(outcome_.broken, index);
    tear_off(index, time, stale);
  }
  refresh(stale);
}

void Flight::run_network(const Surroundings& around, Time time, double duration, bool has_landed) {
  if (power_.is_busy() || drives_) {
    const Body& body = around.system[state_.body];
    std::optional<Footing> footing;
    if (has_landed && state_.touch == Touch::ground) {
      footing = footing_at(
          body, around.reliefs[body.id.index()], to_body_fixed(body, time) * state_.state.position,
          state_.attitude.inverse() * normalized(state_.state.position), mass_.centre);
    }
    power_.rebuild(state_.craft, shielded_, footing);
  }
  if (around.cheats.infinite_electricity) state_.power.made += boundless_output * duration;
  for (const Shortage& shortage : power_.settle(state_, duration))
    outcome_.events.push_back(event_of(shortage, time, state_.id, state_.body));
  if (drives_) drives_->note_stalls();
  if (!power_.is_busy()) return;
  propulsion_.take_stock();
  if (!power_.mines_asteroids()) return;
  mass_table_ = MassTable(state_.craft);
  conduction_.reset();
  air_model_.reset();
}

void Flight::take_slow_step(const Surroundings& around, Time time) {
  const double duration = std::exchange(state_.slow_time, 0);
  const Body& body = around.system[state_.body];
  const Vec3 position = state_.state.position;
  const Vec3 over_ground = velocity_over_ground(body, state_.state);
  const double speed = length(over_ground);
  const bool has_air = body.atmosphere.depth > 0;
  const Vec3 airspeed = has_air ? state_.attitude.inverse() * over_ground : Vec3{};
  const Ambient ambient =
      has_air ? read_air(body, length(position) - body.radius, airspeed) : Ambient{};
  SlowStep now{.craft = state_.craft,
               .duration = duration,
               .pressure = ambient.air.pressure,
               .has_landed = state_.touch != Touch::nothing && speed < drilling_speed};
  if (ambient.air.density > 0) {
    air_model().heating.warm(state_.craft, ambient.air, airspeed, state_.radiant, duration,
                             outcome_.burned);
    break_in_wind(ambient.air.density * speed * speed / 2, time, now.stale);
  }
  propulsion_.settle();
  run_network(around, time, duration, now.has_landed);
  const Vec3 venting = std::exchange(state_.venting, {});
  if (!stepped_.empty()) {
    now.height = height_above_surface(around, time);
    now.sink_rate = -dot(state_.state.velocity, normalized(position));
    now.shock_temperature =
        shock_temperature(state_.craft.physics->convection, speed, ambient.mach);
    now.gravity = length(gravity_at(body, position));
    now.felt_acceleration = length(state_.acceleration + state_.ground_acceleration + venting -
                                   gravity_at(body, position));
    step_modules(now, time);
  }
  if (!track_owners_.empty())
    follow_tracks(state_.craft, track_owners_, state_.helm.controls, now.stale);
  refresh(now.stale);
  follow_centre();
}

void Flight::conduct_heat() {
  if (!conduction_) conduction_.emplace(state_.craft, shielded_);
  conduction_->step(state_.craft, state_.density > 0 ? std::nullopt : std::optional(state_.radiant),
                    std::exchange(state_.heat_time, 0), outcome_.burned);
}

std::vector<HeatReading> Flight::read_heat(const Body& body) {
  const Vec3 airspeed = state_.attitude.inverse() * velocity_over_ground(body, state_.state);
  const Air air = ambient_of(body, length(state_.state.position) - body.radius, airspeed).air;
  std::vector<HeatReading> readings =
      Conduction(state_.craft, shielded_)
          .read(state_.craft, air.density > 0 ? std::nullopt : std::optional(state_.radiant));
  if (air.density > 0)
    air_model().heating.read(state_.craft, air, airspeed, state_.radiant, readings);
  return readings;
}

}  // namespace periapse
