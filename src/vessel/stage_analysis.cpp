// Delta-v by stage. Between one tank running dry and the next, flow and thrust are constant, so
// each stretch is the rocket equation exactly.
#include <algorithm>

#include "core/elementary.hpp"
#include "vessel/fuel_system.hpp"
#include "vessel/joints.hpp"
#include "vessel/part_queries.hpp"
#include "vessel/thrust_curve.hpp"

namespace periapse {
namespace {

struct Burn {
  StagePerformance performance;
  double start_mass = 0;
  double end_mass = 0;
};

/// A jet's delta-v is ten times a rocket's and ends with the air, so a sum of the two means
/// nothing.
enum class Engines : std::uint8_t { rockets, jets };

Engines class_of(const Engine& engine) {
  return engine.kind == EngineKind::air_breathing ? Engines::jets : Engines::rockets;
}

bool has_engines(const Craft& craft, Engines wanted) {
  return std::ranges::any_of(craft.parts, [&](const Part& part) {
    return std::ranges::any_of(part.type->places<Engine>(), [&](ModuleIndex i) {
      return class_of(part.type->at<Engine>(i)) == wanted;
    });
  });
}

/// What a thrust curve multiplies the flow by, as the mean that gives the same burn time.
double mean_flow_share(const Part& part, const Engine& engine) {
  const Tank* grain = grain_of(part, engine);
  if (grain == nullptr) return 1;
  constexpr int slices = 256;
  double time = 0;
  for (int i = 0; i < slices; ++i)
    time += 1 / flow_share_at(engine, grain->amount / grain->capacity * (i + 0.5) / slices);
  return slices / time;
}

class StageBurner {
 public:
  /// `pressure` is 0 or 1 atmosphere.
  StageBurner(Craft craft, Engines engines, double pressure)
      : craft_(std::move(craft)),
        drops_(drop_stages(craft_)),
        engines_(engines),
        pressure_(pressure) {}

  /// Fires `stage`, unless it has been fired already, and burns until the next one is due.
  Burn burn(int stage) {
    FuelSystem fuel(craft_, drops_, stage);
    Burn result;
    result.start_mass = result.end_mass = prepare(stage, fuel);
    const int next_drop = next_drop_after(stage);
    bool may_end_early = next_drop == stage - 1 && next_drop >= 0;
    StagePerformance& total = result.performance;
    while (true) {
      const double duration = fuel.plan(consumers_);
      if (!(duration < infinity)) break;
      const Output now = output(next_drop);
      if (total.burn_time == 0) total.thrust = length(now.thrust);
      // A stage ends when the next drop would lose nothing of use. For a drop that is further off
      // than the next stage, only if this one has spent what it drops.
      const bool in_use = next_drop >= 0 && (now.drops_an_engine || fuel.is_needed(next_drop));
      if (is_held_ || (may_end_early && !in_use)) break;
      may_end_early = may_end_early || in_use;
      fuel.drain(duration);
      const double mass =
          std::max(result.end_mass - now.mass_flow * duration, 1e-9 * result.start_mass);
      total.delta_v += length(now.thrust) / now.mass_flow * elementary::log(result.end_mass / mass);
      total.burn_time += duration;
      result.end_mass = mass;
    }
    return result;
  }

 private:
  struct Output {
    Vec3 thrust;
    double mass_flow = 0;
    bool drops_an_engine = false;
  };

  struct LitEngine {
    Vec3 thrust;
    double mass_flow;
    int drop_stage;
  };

  /// The highest stage below this one that drops anything, or -1.
  [[nodiscard]] int next_drop_after(int stage) const {
    int next = -1;
    for (const int drop : drops_) next = drop < stage ? std::max(next, drop) : next;
    return next;
  }

  /// Activates the stage's parts and lists the lit engines. Returns the mass that is left.
  double prepare(int stage, FuelSystem& fuel) {
    consumers_.clear();
    lit_.clear();
    double mass = 0;
    bool has_air = false;
    is_held_ = false;
    for (PartIndex i = 0; i < craft_.parts.size(); ++i) {
      Part& part = craft_.parts[i];
      if (drops_[i] >= stage) continue;
      if (part.stage == stage && stage < craft_.stages_left) activate(part);
      mass += part.mass();
      has_air = has_air || part.type->has<Intake>();
      is_held_ = is_held_ || (part.type->has<Clamp>() && drops_[i] >= 0);
    }
    for (PartIndex i = 0; i < craft_.parts.size(); ++i) {
      if (drops_[i] < stage) add_engines(i, fuel, has_air);
    }
    return mass;
  }

  void add_engines(PartIndex index, FuelSystem& fuel, bool has_air) {
    const Part& part = craft_.parts[index];
    for (const ModuleIndex i : part.type->places<Engine>()) {
      const auto& engine = part.type->at<Engine>(i);
      const Engine::State& state = part.state<Engine>(i);
      const bool takes_over = state.ignited && state.switches_itself &&
                              class_of(part.engine()) == Engines::jets &&
                              engines_ == Engines::rockets;
      if (!state.is_lit() && !takes_over) continue;
      if (class_of(engine) != engines_ || (engines_ == Engines::jets && !has_air)) continue;
      // Pressure changes the thrust, not the flow.
      const double flow = std::lerp(engine.minimum_thrust, engine.thrust, state.thrust_limit) /
                          (standard_gravity * engine.isp(0)) * engine.flow_by_mach(0) *
                          engine.flow_by_density(pressure_) * mean_flow_share(part, engine);
      const double thrust = flow * standard_gravity * std::max(0.0, engine.isp(pressure_));
      consumers_.push_back(fuel.consumer(index, engine.propellants, flow));
      lit_.push_back({part.pose.rotation * engine.direction * thrust, flow, drops_[index]});
    }
  }

  [[nodiscard]] Output output(int drop) const {
    Output sum;
    for (std::size_t i = 0; i < lit_.size(); ++i) {
      if (!consumers_[i].is_running) continue;
      sum.thrust += lit_[i].thrust;
      sum.mass_flow += lit_[i].mass_flow;
      sum.drops_an_engine = sum.drops_an_engine || lit_[i].drop_stage == drop;
    }
    return sum;
  }

  Craft craft_;
  std::vector<int> drops_;
  Engines engines_;
  double pressure_;
  std::vector<Consumer> consumers_;
  std::vector<LitEngine> lit_;  // beside the consumers
  bool is_held_ = false;        // by a clamp that a later stage will release
};

}  // namespace

std::vector<StageReport> analyse_stages(const Craft& craft) {
  StageBurner vacuum(craft, Engines::rockets, 0);
  std::optional<StageBurner> sea_level;
  std::optional<StageBurner> jets;
  if (has_engines(craft, Engines::rockets)) sea_level.emplace(craft, Engines::rockets, 1);
  if (has_engines(craft, Engines::jets)) jets.emplace(craft, Engines::jets, 1);
  const bool under_way = std::ranges::any_of(craft.parts, is_ignited);
  std::vector<StageReport> reports;
  for (int stage = craft.stages_left - (under_way ? 0 : 1); stage >= 0; --stage) {
    const Burn burn = vacuum.burn(stage);
    const StagePerformance by_jets = jets ? jets->burn(stage).performance : StagePerformance{};
    reports.push_back({stage, burn.start_mass, burn.end_mass, burn.performance,
                       sea_level ? sea_level->burn(stage).performance : by_jets, by_jets});
  }
  return reports;
}

}  // namespace periapse
