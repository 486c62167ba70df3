#include "flight/propulsion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/elementary.hpp"
#include "flight/actuators-inl.hpp"
#include "modules/kind.hpp"
#include "vessel/thrust_curve.hpp"

namespace periapse {
namespace {

constexpr double standard_density = 1.225;         // kg/m3
constexpr double intake_units_per_kilogram = 200;  // with the game's own figure for an area
constexpr double least_air_share = 0.1;            // below which a jet flames out
constexpr double least_flow_multiplier = 0.07;  // below which a jet that can change its mode does
constexpr double full_opening = 0.2;            // from which a nozzle that is always full opens

// A curve in these is a `KeyCurve` or a `CurveCursor`.

double exhaust_speed_of(auto& isp, const Air& air) {
  return standard_gravity * std::max(0.0, isp(air.pressure * (1 / standard_pressure)));
}

double flow_multiplier_of(const Engine& engine, auto& curves, const Ambient& ambient) {
  if (engine.kind == EngineKind::air_breathing && !ambient.has_oxygen) return 0;
  const double plain = curves.flow_by_density(ambient.air.density * (1 / standard_density)) *
                       curves.flow_by_mach(ambient.mach);
  const double excess = plain - engine.flow_cap;
  if (engine.flow_cap <= 0 || excess <= 0) return std::max(plain, 0.0);
  return engine.flow_cap + excess / (engine.flow_cap_sharpness + excess / engine.flow_cap);
}

Vec3 rotation_for(const Rcs::State& block, Vec3 input) {
  return block.is_held ? Vec3{block.pitch, block.yaw, block.roll} : input;
}

/// The `Mixer::scale` of one gimbal, from the torques of its two swings.
Vec3 stroke_scale(Vec3 first, Vec3 second) {
  const Vec3 square = times(first, first) + times(second, second);
  Mixer mixer;
  mixer.include({std::sqrt(square.x), std::sqrt(square.y), std::sqrt(square.z)});
  return mixer.scale();
}

}  // namespace

Propulsion::Propulsion(FlightState& flight)
    : flight_(flight),
      drop_stages_(drop_stages(flight.craft)),
      fuel_(flight.craft, drop_stages_, Craft::stage_limit) {
  const std::vector<Part>& parts = flight.craft.parts;
  for (PartIndex i = 0; i < parts.size(); ++i) {
    const PartType& type = *parts[i].type;
    for (const ModuleIndex place : type.places<Engine>()) add_engine(i, place);
    for (const ModuleIndex place : type.places<Intake>())
      intakes_.push_back({i, &type.at<Intake>(place), &parts[i].state<Intake>(place)});
  }
  for (PartIndex i = 0; i < parts.size(); ++i) {
    for (const ModuleIndex place : parts[i].type->places<Rcs>()) add_thrusters(i, place);
  }
  draws_.resize(consumers_.size());
  flight.burned.resize(consumers_.size());
  for (Consumer& consumer : consumers_) consumer.level = 0;
  take_stock();
  follow_parts();
  for (std::size_t i = 0; i < consumers_.size(); ++i)
    accounts_.unsettled[account_of(i)] += flight.burned[i];
}

double Propulsion::per_kilogram(const Engine& engine, std::string_view resource) const {
  const auto found = std::ranges::find(engine.propellants, resource, &Propellant::resource);
  if (found == engine.propellants.end()) return 0;
  const double mixture = fuel_.mixture_mass(engine.propellants);
  return mixture == 0 ? 0 : found->ratio / mixture;
}

std::size_t Propulsion::kind_of(const Engine& engine) {
  const auto known = std::ranges::find(kinds_, &engine, &Kind::engine);
  if (known != kinds_.end()) return static_cast<std::size_t>(known - kinds_.begin());
  kinds_.push_back({&engine, CurveCursor(engine.isp), CurveCursor(engine.flow_by_density),
                    CurveCursor(engine.flow_by_mach)});
  return kinds_.size() - 1;
}

void Propulsion::add_engine(PartIndex index, ModuleIndex place) {
  Part& part = flight_.craft.parts[index];
  const auto& engine = part.type->at<Engine>(place);
  const auto gimbals = part.type->places<Gimbal>();
  engines_.push_back({.part = index,
                      .place = place,
                      .state = &part.state<Engine>(place),
                      .gimbal = gimbals.empty() ? nullptr : &part.state<Gimbal>(gimbals.front()),
                      .gimbal_range = part.type->figures<Gimbal>().range,
                      .vacuum_speed = standard_gravity * engine.isp(0),
                      .kind = kind_of(engine),
                      .consumer = consumers_.size(),
                      .grain = grain_of(part, engine),
                      .spool_up = engine.spool_up,
                      .spool_down = engine.spool_down,
                      .charge_output = engine.charge_output,
                      .air_per_kilogram = per_kilogram(engine, "IntakeAir"),
                      .charge_per_kilogram = per_kilogram(engine, "ElectricCharge")});
  has_modes_ = has_modes_ || part.type->engines_are_modes;
  has_reversers_ = has_reversers_ || engine.has_reverser;
  consumers_.push_back(fuel_.consumer(index, engine.propellants, 1));
}

void Propulsion::add_thrusters(PartIndex index, ModuleIndex place) {
  const Part& part = flight_.craft.parts[index];
  const auto& rcs = part.type->at<Rcs>(place);
  for (std::size_t i = 0; i < rcs.directions.size(); ++i) {
    if (has_nozzle(part, rcs, i))
      nozzles_.push_back({&rcs, &part.state<Rcs>(place), index, i, consumers_.size(),
                          exhaust_speed_of(rcs.isp, {})});
  }
  consumers_.push_back(fuel_.consumer(index, rcs.propellants, 1));
}

void Propulsion::follow_parts() {
  for (Jet& jet : engines_) {
    const Part& part = flight_.craft.parts[jet.part];
    const Engine& engine = *kinds_[jet.kind].engine;
    const bool is_reversed = engine.has_reverser && part.deployment() > 0.5;
    jet.position = part.pose * engine.position;
    jet.direction = part.pose.rotation * (is_reversed ? -engine.direction : engine.direction);
    jet.side = part.pose.rotation * any_perpendicular(engine.direction);
    jet.swung_range = -1;
  }
  for (Nozzle& nozzle : nozzles_) {
    const Pose& pose = flight_.craft.parts[nozzle.part].pose;
    nozzle.position = pose * nozzle.rcs->position_of(nozzle.number);
    nozzle.direction = pose.rotation * normalized(nozzle.rcs->directions[nozzle.number]);
  }
  retune_engines();
}

void Propulsion::retune_engines() {
  jets_.clear();
  has_met_vacuum_ = false;
  for (Kind& kind : kinds_) kind.is_in_use = false;
  for (Jet& jet : engines_) {
    if (!jet.state->is_lit()) continue;
    const Engine& engine = *kinds_[jet.kind].engine;
    kinds_[jet.kind].is_in_use = true;
    jet.least_flow = engine.minimum_thrust / jet.vacuum_speed;
    jet.most_flow =
        std::lerp(engine.minimum_thrust, engine.thrust, jet.state->thrust_limit) / jet.vacuum_speed;
    const double range = jet.gimbal != nullptr ? jet.gimbal_range * jet.gimbal->share() : 0;
    if (std::exchange(jet.swung_range, range) != range) {
      const auto [sin, cos] = elementary::sin_cos(std::min(range, 1.0));
      const Vec3 side = jet.side * (sin / cos);
      jet.is_gimballed = range > 0;
      jet.swings = {};
      if (jet.is_gimballed) jet.swings = {side, cross(jet.direction, side)};
    }
    jets_.push_back(jet);
  }
}

/// As in the game, each gimbal gives its own whole stroke, however much stronger another is.
void Propulsion::balance_engines(const Balance& balance) {
  balance_ = balance;
  for (Jet& jet : jets_) {
    jet.arm = jet.position - balance.centre;
    if (!jet.is_gimballed) continue;
    const std::array torques = {balance.torque_of(jet.position, jet.swings[0]),
                                balance.torque_of(jet.position, jet.swings[1])};
    const Vec3 scale =
        jet.is_held() ? Vec3{} : times(stroke_scale(torques[0], torques[1]), jet.gimbal->axes());
    jet.mixes = {times(torques[0], scale), times(torques[1], scale)};
    jet.leverage = times(torques[0], jet.mixes[0]) + times(torques[1], jet.mixes[1]);
  }
}

/// RCS is off for most of a flight, so the rest waits until it is needed.
void Propulsion::balance_thrusters(const Balance& balance) {
  balance_ = balance;
  are_thrusters_mixed_ = false;
}

void Propulsion::mix_thrusters() {
  if (std::exchange(are_thrusters_mixed_, true)) return;
  const Balance& balance = balance_;
  Mixer thrusters;
  for (Nozzle& nozzle : nozzles_)
    thrusters.include(nozzle.mix = balance.torque_of(nozzle.position, nozzle.direction));
  const Vec3 thruster_scale = thrusters.scale();
  for (Nozzle& nozzle : nozzles_) {
    const Vec3 torque = nozzle.mix;
    nozzle.vacuum_thrust = nozzle.rcs->thrust * nozzle.authority->share();
    nozzle.full_flow = nozzle.vacuum_thrust / nozzle.vacuum_speed;
    nozzle.arm = nozzle.position - balance.centre;
    nozzle.push = balance.to_axes * nozzle.direction;
    nozzle.mix = times(times(torque, thruster_scale), nozzle.authority->axes());
    // It pushes only one way.
    nozzle.leverage = nozzle.authority->is_held ? Vec3{} : times(torque, nozzle.mix) / 2;
  }
}

double Propulsion::Inlet::swept(const Ambient& ambient) const {
  return state->is_open
             ? intake->area * (intake->speed + ambient.ram_speed) * intake->by_mach(ambient.mach)
             : 0;
}

double Propulsion::air_supply(const Ambient& ambient) const {
  double volume = 0;
  for (const Inlet& inlet : intakes_) volume += inlet.swept(ambient);
  return volume * ambient.air.density * intake_units_per_kilogram;
}

double Propulsion::throttle_of(const Jet& jet) const {
  return jet.state->has_own_throttle ? jet.state->own_throttle : flight_.helm.controls.throttle;
}

double Propulsion::setting_of(const Jet& jet) const {
  if (!consumers_[jet.consumer].is_running) return 0;
  return kinds_[jet.kind].engine->kind == EngineKind::solid ? 1 : throttle_of(jet);
}

void Propulsion::meet(const Ambient& ambient) {
  const bool is_vacuum = ambient.air.density == 0;
  const bool is_same = std::exchange(has_met_vacuum_, is_vacuum) && is_vacuum;
  for (Kind& kind : kinds_) {
    if (is_same || !kind.is_in_use) continue;
    kind.exhaust_speed = exhaust_speed_of(kind.isp, ambient.air);
    kind.flow_multiplier = flow_multiplier_of(*kind.engine, kind, ambient);
  }
  for (Jet& jet : jets_) {
    const Kind& kind = kinds_[jet.kind];
    jet.exhaust_speed = kind.exhaust_speed;
    jet.flow_multiplier = kind.flow_multiplier;
    jet.setting = setting_of(jet);
    jet.supply = consumers_[jet.consumer].is_running ? 1 : 0;
    if (jet.grain != nullptr)
      jet.supply *= flow_share_at(*kind.engine, jet.grain->amount / jet.grain->capacity);
  }
  if (open_count() == 0) return;
  mix_thrusters();
  const Rcs* last = nullptr;
  double share = 0;  // of its thrust in a vacuum
  for (Nozzle& nozzle : open_nozzles()) {
    if (std::exchange(last, nozzle.rcs) != nozzle.rcs)
      share = exhaust_speed_of(nozzle.rcs->isp, ambient.air) / nozzle.vacuum_speed;
    nozzle.available = consumers_[nozzle.consumer].is_running ? nozzle.vacuum_thrust * share : 0;
    nozzle.translation = dot(translation_for(nozzle), nozzle.push);
    nozzle.full_from = nozzle.authority->is_always_full ? full_opening : 1;
  }
}

void Propulsion::set_flows(const Ambient& ambient, double duration) {
  meet(ambient);
  double air_wanted = 0;
  for (Jet& jet : jets_) {
    air_wanted += HWY_NAMESPACE::set_flow(jet, jet.state->spool, flight_.power, duration) *
                  jet.air_per_kilogram;
  }
  if (air_wanted == 0) return;
  const double air_share = std::min(1.0, air_supply(ambient) / air_wanted);
  for (Jet& jet : jets_) {
    if (jet.air_per_kilogram > 0) jet.flow *= air_share < least_air_share ? 0 : air_share;
  }
}

/// Whether it has its fuel, and if it breathes, air that is thick enough to keep its flame.
bool Propulsion::can_burn(const Jet& jet, const Ambient& ambient) const {
  const Kind& kind = kinds_[jet.kind];
  if (!consumers_[jet.consumer].is_running) return false;
  if (jet.air_per_kilogram == 0) return true;
  const double multiplier = flow_multiplier_of(*kind.engine, *kind.engine, ambient);
  const double air =
      kind.engine->thrust / jet.vacuum_speed * multiplier * throttle_of(jet) * jet.air_per_kilogram;
  return multiplier >= least_flow_multiplier && air_supply(ambient) > least_air_share * air;
}

/// Returns whether any engine has gone over to its other mode.
bool Propulsion::switch_modes(const Ambient& ambient) {
  bool has_switched = false;
  for (const Jet& jet : jets_) {
    const bool has_flamed_out = jet.flow == 0 && jet.state->spool > 0 && jet.air_per_kilogram > 0;
    if (!jet.state->switches_itself || throttle_of(jet) == 0 ||
        (!has_flamed_out && can_burn(jet, ambient)))
      continue;
    const auto other = std::ranges::find_if(engines_, [&](const Jet& mode) {
      return mode.part == jet.part && mode.place != jet.place && can_burn(mode, ambient);
    });
    if (other == engines_.end()) continue;
    Part& part = flight_.craft.parts[jet.part];
    behaviour_of(part, other->place).find_field("is_standby")->set(part, other->place, 0);
    has_switched = true;
  }
  return has_switched;
}

Vec3 Propulsion::throttle(const Ambient& ambient, double duration) {
  set_flows(ambient, duration);
  if (has_modes_ && duration > 0 && switch_modes(ambient)) {
    set_budgets();
    retune_engines();
    balance_engines(balance_);
    set_flows(ambient, 0);
  }
  return HWY_NAMESPACE::authority_of<double>(jets(), open_nozzles());
}

Vec3 Propulsion::translation_for(const Nozzle& nozzle) const {
  const Controls& controls = flight_.helm.controls;
  const Rcs::State& own = *nozzle.authority;
  const Vec3 input =
      own.is_held ? Vec3{own.right, own.down, own.forward}
                  : controls.translation + Vec3{0, 0, own.follows_throttle ? controls.throttle : 0};
  return {own.pushes_sideways ? input.x : 0, own.pushes_vertically ? input.y : 0,
          own.pushes_forward ? input.z : 0};
}

void Propulsion::take_stock() {
  fuel_.take_stock(consumers_);
  set_budgets();
}

void Propulsion::drain() {
  fuel_.deliver(consumers_);
  set_budgets();
}

void Propulsion::set_budgets() {
  accounts_.budgets = {infinity, infinity};
  for (std::size_t i = 0; i < consumers_.size(); ++i) {
    double& budget = accounts_.budgets[account_of(i)];
    if (i < engines_.size() && !engines_[i].state->is_lit()) continue;
    // Halved, since the engines and RCS may share a tank.
    if (consumers_[i].is_running) budget = std::min(budget, fuel_.reserve(consumers_[i]) / 2);
  }
}

void Propulsion::settle() {
  if (unsettled_mass() == 0) return;
  for (std::size_t i = 0; i < consumers_.size(); ++i)
    consumers_[i].level = std::exchange(flight_.burned[i], 0);
  accounts_.unsettled = {};
  drain();
}

void Propulsion::draw_fuel() {
  const auto totals = HWY_NAMESPACE::total_burned<double>(flight_.burned, draws_, engines_.size());
  has_settled_ = totals[0] > accounts_.budgets[0] || totals[1] > accounts_.budgets[1];
  if (!has_settled_) {
    for (std::size_t i = 0; i < consumers_.size(); ++i)
      flight_.burned[i] += std::exchange(draws_[i], 0);
    accounts_.unsettled = totals;
    return;
  }
  settle();
  for (std::size_t i = 0; i < consumers_.size(); ++i)
    consumers_[i].level = std::exchange(draws_[i], 0);
  drain();
  for (Jet& jet : jets_) jet.flow *= consumers_[jet.consumer].delivered;
  for (Nozzle& nozzle : nozzles_) nozzle.thrust *= consumers_[nozzle.consumer].delivered;
}

void Propulsion::for_each_force(const std::function<void(PartIndex, Vec3, Vec3)>& visit) const {
  for (const Jet& jet : jets_) visit(jet.part, jet.position, jet.force);
  for (const Nozzle& nozzle : open_nozzles())
    visit(nozzle.part, nozzle.position, nozzle.direction * nozzle.thrust);
}

Load Propulsion::burn(Vec3 input, double duration, bool is_free) {
  for (const Jet& jet : jets_) draws_[jet.consumer] = jet.flow * duration;
  for (Nozzle& nozzle : open_nozzles()) {
    draws_[nozzle.consumer] += HWY_NAMESPACE::open_nozzle<double>(
        nozzle, rotation_for(*nozzle.authority, input), duration);
  }
  if (is_free) std::ranges::fill(draws_, 0);
  draw_fuel();
  for (Jet& jet : jets_) {
    if (jet.is_held()) {
      const Gimbal::State& gimbal = *jet.gimbal;
      jet.strokes = {std::clamp(-gimbal.pitch / gimbal.limit, -1.0, 1.0),
                     std::clamp(-gimbal.yaw / gimbal.limit, -1.0, 1.0)};
    } else {
      HWY_NAMESPACE::swing_gimbal<double>(jet, input);
      jet.show_strokes();
    }
  }
  Load load;
  HWY_NAMESPACE::add_thrust<double>(flight_, jets(), open_nozzles(), load);
  return load;
}

bool Propulsion::fits_pack() const {
  const auto is_special = [](const Jet& jet) { return jet.is_held() || jet.air_per_kilogram > 0; };
  const auto is_held = [](const Nozzle& nozzle) { return nozzle.authority->is_held; };
  return !has_modes_ && jets_.size() <= most_packed_jets && open_count() <= most_packed_nozzles &&
         consumers_.size() <= most_packed_consumers && std::ranges::none_of(jets_, is_special) &&
         std::ranges::none_of(open_nozzles(), is_held);
}

bool Propulsion::is_like(const Propulsion& other) const {
  return engines_.size() == other.engines_.size() && draws_.size() == other.draws_.size() &&
         std::ranges::equal(jets_, other.jets_, {}, &Jet::consumer, &Jet::consumer) &&
         std::ranges::equal(open_nozzles(), other.open_nozzles(), {}, &Nozzle::consumer,
                            &Nozzle::consumer);
}

bool Propulsion::is_active() const {
  const Controls& controls = flight_.helm.controls;
  const auto burns = [&](const Jet& jet) {
    const bool spins = jet.state->spool > 0 && consumers_[jet.consumer].is_running;
    return (spins || setting_of(jet) > 0) && jet.most_flow * kinds_[jet.kind].flow_multiplier > 0;
  };
  const auto pushes = [&](const Nozzle& nozzle) {
    return consumers_[nozzle.consumer].is_running &&
           nozzle.rcs->thrust * nozzle.authority->share() > 0 &&
           (translation_for(nozzle) != Vec3{} || rotation_for(*nozzle.authority, {}) != Vec3{});
  };
  return std::ranges::any_of(jets_, burns) ||
         (controls.rcs && std::ranges::any_of(nozzles_, pushes));
}

Propulsion::Output Propulsion::at_full_throttle(const Ambient& ambient) const {
  Output output;
  for (const Jet& jet : jets_) {
    const Kind& kind = kinds_[jet.kind];
    if (!consumers_[jet.consumer].is_running || (jet.air_per_kilogram > 0 && intakes_.empty()))
      continue;
    const double flow = jet.most_flow * flow_multiplier_of(*kind.engine, *kind.engine, ambient);
    output.thrust += jet.direction * (flow * exhaust_speed_of(kind.engine->isp, ambient.air));
    output.flow += flow;
  }
  return output;
}

ActuatorReadings Propulsion::read(const Ambient& ambient, const Craft& as_lit) {
  ActuatorReadings readings;
  mix_thrusters();
  throttle(ambient, 0);
  for (const Jet& jet : jets_) {
    const Kind& kind = kinds_[jet.kind];
    const bool is_lit = as_lit.parts[jet.part].state<Engine>(jet.place).is_lit();
    const double thrust = is_lit ? jet.flow * kind.exhaust_speed : 0;
    const double reach = kind.flow_multiplier * kind.exhaust_speed;
    const bool breathes = jet.air_per_kilogram == 0 || !intakes_.empty();
    readings.engines.push_back(
        {.part = jet.part,
         .has_fuel = consumers_[jet.consumer].is_running && breathes,
         .thrust = thrust,
         .available_thrust = jet.most_flow * reach,
         .full_thrust = kind.engine->thrust / exhaust_speed_of(kind.engine->isp, {}) * reach,
         .isp = kind.exhaust_speed / standard_gravity,
         .is_lit = is_lit});
    readings.gimbal_torque += jet.leverage * thrust;
  }
  for (const Nozzle& nozzle : nozzles_) {
    readings.thruster_torque += nozzle.leverage * nozzle.available;
    readings.nozzles.push_back({nozzle.part, nozzle.number,
                                balance_.to_axes * (nozzle.position - balance_.centre), nozzle.push,
                                nozzle.mix, nozzle.available});
    std::vector<PartIndex>& fuelled = readings.fuelled_thrusters;
    if (consumers_[nozzle.consumer].is_running &&
        (fuelled.empty() || fuelled.back() != nozzle.part))
      fuelled.push_back(nozzle.part);
  }
  for (const Inlet& inlet : intakes_) {
    readings.intakes.push_back(
        {inlet.part, inlet.swept(ambient) * ambient.air.density * intake_units_per_kilogram});
  }
  return readings;
}

void Propulsion::note_thrusts(std::span<NozzleReading> nozzles) const {
  if (!flight_.helm.controls.rcs) return;
  for (std::size_t i = 0; i < nozzles.size(); ++i) nozzles[i].thrust = nozzles_[i].thrust;
}

}  // namespace periapse
