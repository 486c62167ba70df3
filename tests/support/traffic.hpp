#pragma once

#include <array>
#include <string>

#include "periapse/load.hpp"
#include "support/random.hpp"

namespace periapse::testing {

/// Objects around six bodies of Kerbol, on orbits from just above the air to the edge of the sphere
/// of influence. One in twenty is hyperbolic; many cross a moon's path, and some will crash.
inline World make_traffic(std::size_t count, std::shared_ptr<Executor> executor = nullptr) {
  World world(*load_system(), {}, std::move(executor));
  const System& system = world.system();
  constexpr std::array names = {"Kerbin", "Kerbin", "Kerbin", "Sun", "Mun", "Duna", "Jool", "Eve"};
  Random random(2);
  for (std::size_t i = 0; i < count; ++i) {
    const Body& body = system[*system.find(names[random.below(names.size())])];
    const double floor = body.radius + body.atmosphere.depth;
    const double ceiling = body.parent ? 0.9 * body.soi_radius : 1e11;
    const double periapsis = random.log_uniform(0.98 * floor, ceiling / 4);
    const double apoapsis = random.log_uniform(std::max(periapsis, 1.1 * floor), ceiling);
    const bool open = random.chance(0.05);
    Elements elements = random.orbit(
        periapsis, open ? random.uniform(1.05, 3) : (apoapsis - periapsis) / (apoapsis + periapsis),
        random.chance(0.5) ? 0.1 : pi);
    if (open) elements.mean_anomaly *= 0.01;
    static_cast<void>(world.apply(AddVessel{"object " + std::to_string(i), body.id,
                                            *Conic::from_elements(body.mu, elements)}));
  }
  return world;
}

}  // namespace periapse::testing
