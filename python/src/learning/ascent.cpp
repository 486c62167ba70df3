// From the pad to an orbit clear of Kerbin's air.
#include "task.hpp"

namespace periapse::learning {
namespace {

constexpr int last_burning_stage = 2;  // those after it free the capsule and open its parachute

bool is_dry(const Part& part) {
  return std::ranges::all_of(part.tanks, [](const Tank& tank) { return tank.amount < 1e-3; });
}

/// Whether the next stage would drop only what is spent.
bool is_stage_due(const Craft& craft) {
  const int next = craft.stages_left - 1;
  if (next < last_burning_stage) return false;
  const std::vector<int> drops = drop_stages(craft);
  for (std::size_t index = 0; index < drops.size(); ++index) {
    if (drops[index] == next && !is_dry(craft.parts[index])) return false;
  }
  return true;
}

/// The columns are east, north and up.
Mat3 horizon_at(Vec3 position) {
  const Vec3 up = normalized(position);
  const Vec3 east = any_perpendicular(up);
  return {east, cross(up, east), up};
}

class Ascent final : public Task {
 public:
  using Task::Task;

  [[nodiscard]] std::unique_ptr<Task> clone() const override {
    return std::make_unique<Ascent>(*this);
  }

  [[nodiscard]] TaskShape shape() const override {
    return {.draws = 2, .actions = 2, .observations = 10, .interval = 0.5, .time_limit = 900};
  }

  void begin(std::span<const double> draws) override {
    restart();
    const Craft craft = *world().vessel(agent).craft;
    for (const Part& part : craft.parts) {
      if (!part.type->has<Engine>()) continue;
      const double draw = draws[part.type->figures<Engine>().kind == EngineKind::solid ? 0 : 1];
      command(SetEngine{.vessel = agent,
                        .part = part.id,
                        .thrust_limit = part.engine_state().thrust_limit * (0.95 + draw / 20)});
    }
  }

  void act(std::span<const double> action) override {
    const VesselStatus rocket = world().vessel(agent);
    const Mat3 horizon = horizon_at(rocket.state.position);
    if (is_stage_due(*rocket.craft)) command(FireStage{agent});
    const double pitch = action[1] * pi / 2;
    command(SetControls{agent,
                        {.throttle = (action[0] + 1) / 2,
                         .hold = Hold::direction,
                         .direction = horizon * Vec3{std::sin(pitch), 0, std::cos(pitch)}}});
    advance();
  }

  Standing observe(std::span<float> observation) override {
    const VesselStatus rocket = world().vessel(agent);
    const Instruments instruments = world().instruments(agent);
    const Body& body = world().system()[rocket.body];
    const double air = body.atmosphere.depth;
    const Mat3 to_horizon = horizon_at(rocket.state.position).transposed();
    const Vec3 velocity = to_horizon * instruments.surface_velocity;
    const Vec3 nose = to_horizon * instruments.nose;
    const double apoapsis =
        rocket.conic ? rocket.conic->apoapsis() - body.radius : rocket.surface.altitude;
    const double periapsis = (rocket.conic ? rocket.conic->periapsis() : 0) - body.radius;
    Writer(observation) << rocket.surface.altitude / air << velocity.x / 1000 << velocity.z / 1000
                        << apoapsis / air << periapsis / body.radius
                        << std::atan2(nose.x, nose.z) / (pi / 2) << (to_horizon * rocket.spin).y
                        << instruments.dynamic_pressure / 30e3
                        << length(instruments.available_thrust) / std::max(instruments.mass, 1.0) /
                               10
                        << instruments.delta_v_spent / 1000;

    // The momentum is a share of that of the lowest circular orbit.
    const double momentum = cross(rocket.state.position, rocket.state.velocity).z /
                            std::sqrt(body.mu * (body.radius + air));
    const double score = 50 * std::min(apoapsis / air, 1.0) + 50 * std::min(momentum, 1.0) -
                         0.005 * instruments.delta_v_spent;
    if (rocket.situation == Situation::orbiting) return Standing::ended(score, true);
    const bool is_spent =
        rocket.craft->stages_left <= last_burning_stage && instruments.available_thrust == Vec3{};
    const bool is_down = !rocket.conic && world().time() > Time(10);
    const bool is_lost =
        rocket.situation == Situation::destroyed || rocket.situation == Situation::escaping;
    return is_spent || is_down || is_lost ? Standing::ended(score, false) : Standing{score};
  }
};

}  // namespace

std::unique_ptr<Task> make_ascent(const SystemPointer& system) {
  return std::make_unique<Ascent>((*load_scenario("two-stage", {.system = system})).world);
}

}  // namespace periapse::learning
