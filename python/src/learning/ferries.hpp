#pragma once

#include "task.hpp"

namespace periapse::learning {

/// A task for two ferries that fly by RCS, 100 km above the home world.
class FerryTask : public Task {
 public:
  explicit FerryTask(const SystemPointer& system) : FerryTask(Hangar(system, "ferry")) {}

 protected:
  static constexpr VesselId other = VesselId::at(1);

  /// The offset is from a circular orbit, whose radial, along-track and normal axes are x, y and z.
  void add_ferry(const std::string& name, const State& offset, const Rotation& attitude) {
    const Body& home = world().system()[world().system().home()];
    const double radius = home.radius + 100e3;
    const State circle{{radius, 0, 0}, {0, std::sqrt(home.mu / radius), 0}};
    command(AddVessel{name, home.id, circle + offset, craft_, attitude});
  }

  /// In kg.
  [[nodiscard]] double propellant_used(const Instruments& instruments) const {
    return full_mass_ - instruments.mass;
  }

 private:
  explicit FerryTask(const Hangar& hangar)
      : Task(hangar.world),
        craft_(std::make_shared<const Craft>(hangar.craft)),
        full_mass_(mass_properties(hangar.craft).mass) {}

  std::shared_ptr<const Craft> craft_;
  double full_mass_;  // kg
};

}  // namespace periapse::learning
