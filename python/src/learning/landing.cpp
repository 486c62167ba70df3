// From a few hundred metres above the Mun, to rest on a pad.
#include "task.hpp"

namespace periapse::learning {
namespace {

constexpr double thrust_limit = 0.25;       // which leaves about 2.5 times the weight
constexpr double steepest_lean = 0.5;       // a tangent
constexpr double pad_radius = 20;           // m
constexpr double softest_crash = 3;         // m/s
constexpr double longest_settling = 15;     // s
constexpr double least_uprightness = 0.95;  // a cosine

/// The pad is where the equator meets zero longitude.
struct Pad {
  Pad(const Body& body, double altitude, Time time)
      : state(body.surface_state({0, 0, altitude}, time)) {
    const Vec3 up = normalized(state.position);
    axes = {any_perpendicular(up), {0, 0, 1}, up};
  }

  State state;
  Mat3 axes;  // east, north and up
};

/// On uneven ground, the pad is levelled at the height that its middle has.
SystemPointer with_level_pad(const SystemPointer& system) {
  const BodyId mun = *system->find("Mun");
  const World world(system);
  if (world.highest_ground(mun) == 0) return system;
  SystemDefinition definition = system->definition();
  definition.bodies[mun.index()].terrain.level.push_back(
      {.name = "pad", .altitude = world.ground_height(mun, {}), .radius = 2 * pad_radius});
  return *System::create(std::move(definition));
}

std::shared_ptr<const Craft> ready_to_land(Craft craft) {
  for (Part& part : craft.parts) {
    part.set(Engine::kind_name, "ignited", 1);
    part.set(Engine::kind_name, "thrust_limit", thrust_limit);
  }
  craft.stages_left = 0;
  return std::make_shared<const Craft>(std::move(craft));
}

class Landing final : public Task {
 public:
  explicit Landing(const Hangar& hangar)
      : Task(hangar.world),
        craft_(ready_to_land(hangar.craft)),
        mun_(*world().system().find("Mun")),
        pad_altitude_(world().ground_height(mun_, {})) {}

  [[nodiscard]] std::unique_ptr<Task> clone() const override {
    return std::make_unique<Landing>(*this);
  }

  [[nodiscard]] TaskShape shape() const override {
    return {.draws = 8, .actions = 3, .observations = 10, .interval = 0.1, .time_limit = 60};
  }

  void begin(std::span<const double> draws) override {
    restart();
    const Pad pad = pad_now();
    const Vec3 position = pad.axes * Vec3{60 * draws[0], 60 * draws[1], 250 + 50 * draws[2]};
    const Vec3 velocity = pad.axes * Vec3{5 * draws[3], 5 * draws[4], -15 + 5 * draws[5]};
    const Vec3 nose = pad.axes * Vec3{0.2 * draws[6], 0.2 * draws[7], 1};
    command(AddVessel{craft_->name, mun_, pad.state + State{position, velocity}, craft_,
                      Rotation::between({0, 0, 1}, nose)});
    has_touched_ = false;
  }

  void act(std::span<const double> action) override {
    const Vec3 lean{steepest_lean * action[1], steepest_lean * action[2], 1};
    command(SetControls{agent,
                        {.throttle = (action[0] + 1) / 2,
                         .hold = Hold::direction,
                         .direction = pad_now().axes * lean,
                         .keep_flying = true}});
    advance();
  }

  Standing observe(std::span<float> observation) override {
    if (const VesselStatus lander = world().vessel(agent); !lander.conic || is_damaged(lander))
      settle();
    const VesselStatus lander = world().vessel(agent);
    const Instruments instruments = world().instruments(agent);
    const Pad pad = pad_now();
    const Mat3 to_pad = pad.axes.transposed();
    const Vec3 position = to_pad * (lander.state.position - pad.state.position);
    const Vec3 velocity = to_pad * (lander.state.velocity - pad.state.velocity);
    const Vec3 nose = to_pad * instruments.nose;
    const Vec3 swing = to_pad * cross(lander.spin, instruments.nose);
    Writer(observation) << position / 100 << velocity / 10 << nose.x << nose.y << swing.x
                        << swing.y;

    if (!has_touched_) speed_ = length(velocity);
    const double miss = length({position.x, position.y, 0});
    const double score =
        -0.3 * miss - 0.2 * position.z - 2 * speed_ - 0.1 * instruments.delta_v_spent;
    if (has_touched_) {
      const bool is_safe = speed_ < softest_crash && !is_damaged(lander) &&
                           !instruments.is_stepping && nose.z > least_uprightness;
      return Standing::ended(score + (is_safe ? 50 : 0), is_safe && miss < pad_radius);
    }
    return miss > 300 || position.z > 500 ? Standing::ended(score, false) : Standing{score};
  }

 private:
  [[nodiscard]] Pad pad_now() const {
    return {world().system()[mun_], pad_altitude_, world().time()};
  }

  [[nodiscard]] bool is_damaged(const VesselStatus& lander) const {
    return lander.situation == Situation::destroyed ||
           lander.craft->parts.size() < craft_->parts.size();
  }

  /// At the first touch the engine is cut, and it comes to rest or falls over by itself.
  void settle() {
    has_touched_ = true;
    if (speed_ >= softest_crash) return;
    command(SetControls{agent, {}});
    const Time end = world().time() + longest_settling;
    while (world().time() < end && world().instruments(agent).is_stepping) advance();
  }

  std::shared_ptr<const Craft> craft_;
  BodyId mun_;
  double pad_altitude_;  // m
  double speed_ = 0;     // m/s over the pad, when last seen aloft
  bool has_touched_ = false;
};

}  // namespace

std::unique_ptr<Task> make_landing(const SystemPointer& system) {
  return std::make_unique<Landing>(Hangar(with_level_pad(system), "lander"));
}

}  // namespace periapse::learning
