// From twenty metres in front of a port, to its capture.
#include "ferries.hpp"

namespace periapse::learning {
namespace {

constexpr double furthest = 60;  // m

/// From the craft's centre of mass to the face of its port.
Vec3 port_of(const Craft& craft) {
  for (const Part& part : craft.parts) {
    if (const auto& port = part.type->figures<DockingPort>(); part.type->has<DockingPort>())
      return part.pose * port.position - mass_properties(craft).centre;
  }
  return {};
}

State port_state(const VesselStatus& ferry) {
  const Vec3 arm = ferry.attitude * port_of(*ferry.craft);
  return ferry.state + State{arm, cross(ferry.spin, arm)};
}

class Docking final : public FerryTask {
 public:
  explicit Docking(const SystemPointer& system) : FerryTask(system) {}

  [[nodiscard]] std::unique_ptr<Task> clone() const override {
    return std::make_unique<Docking>(*this);
  }

  [[nodiscard]] TaskShape shape() const override {
    return {.draws = 9, .actions = 6, .observations = 12, .interval = 0.1, .time_limit = 120};
  }

  void begin(std::span<const double> draws) override {
    restart();
    const Vec3 ahead{0, 1, 0};
    const State offset{ahead * -25 + vector_at(draws, 0) * 5, vector_at(draws, 3) * 0.2};
    add_ferry("Ferry", offset,
              Rotation::about(vector_at(draws, 6) * 0.3) * Rotation::between({0, 0, 1}, ahead));
    add_ferry("Target", {}, Rotation::between({0, 0, 1}, -ahead));
    is_docked_ = has_collided_ = false;
  }

  void act(std::span<const double> action) override {
    command(SetControls{agent,
                        {.rotation = vector_at(action, 3),
                         .translation = vector_at(action, 0),
                         .rcs = true,
                         .keep_flying = true}});
    for (const Event& event : advance()) {
      is_docked_ |= event.kind == EventKind::docked;
      has_collided_ |= event.kind == EventKind::collision || event.kind == EventKind::smashed;
    }
  }

  Standing observe(std::span<float> observation) override {
    // Once they are one vessel, no gap is left to measure.
    if (is_docked_) {
      Writer(observation) << Vec3{} << Vec3{} << Vec3{0, 0, 1} << Vec3{};
      return Standing::ended(-cost_, true);
    }
    const VesselStatus own = world().vessel(agent);
    const VesselStatus target = world().vessel(other);
    const Instruments instruments = world().instruments(agent);
    const Mat3 to_own = axes_of(instruments).transposed();
    const State gap = port_state(target) - port_state(own);
    const Vec3 way_in = to_own * (target.attitude * Vec3{0, 0, -1});
    Writer(observation) << to_own * gap.position / 10 << to_own * gap.velocity << way_in
                        << to_own * own.spin;

    if (!has_collided_) cost_ = 0.2 * propellant_used(instruments);
    const double distance = length(gap.position);
    const double score = -2 * distance - 20 * length(way_in - Vec3{0, 0, 1}) - cost_;
    return has_collided_ || distance > furthest ? Standing::ended(score, false) : Standing{score};
  }

 private:
  double cost_ = 0;  // of the propellant
  bool is_docked_ = false;
  bool has_collided_ = false;
};

}  // namespace

std::unique_ptr<Task> make_docking(const SystemPointer& system) {
  return std::make_unique<Docking>(system);
}

}  // namespace periapse::learning
