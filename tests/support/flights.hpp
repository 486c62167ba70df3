#pragma once

#include <algorithm>

#include "support/crafts.hpp"

namespace periapse::testing {

/// A home world of Kerbin's size that does not turn, for closed forms; `more` adds to its table.
inline std::shared_ptr<const System> still_world(const std::string& more = "") {
  return must(load_system(write_file(
      "still.toml",
      "home = 'Rock'\n[[body]]\nname = 'Rock'\nmu = 3.5316e12\nradius = 600000\n" + more)));
}

/// So far from anything that gravity is nothing.
inline World deep_space() {
  return World(must(
      load_system(write_file("void.toml", "[[body]]\nname = 'Speck'\nmu = 1e-6\nradius = 1\n"))));
}

inline constexpr State adrift{{1e6, 0, 0}, {0, 1, 0}};

inline VesselId add_craft(World& world, const Craft& craft, const Placement& placement,
                          Rotation attitude = {}, Vec3 spin = {}) {
  return must(world.apply(AddVessel{"ship", world.system().home(), placement,
                                    std::make_shared<const Craft>(craft), attitude, spin}));
}

inline Scenario standing(const std::string& craft, const LoadOptions& options = {}) {
  return must(load_scenario(write_file("standing.toml", craft), options));
}

inline std::ptrdiff_t count_of(std::span<const Event> events, EventKind kind) {
  return std::ranges::count(events, kind, &Event::kind);
}

inline double ground_speed(const World& world, VesselId id) {
  return length(world.instruments(id).surface_velocity);
}

inline const Pilot& pilot_of(const World& world, ControllerId id) {
  return dynamic_cast<const Pilot&>(*world.controller(id));
}

/// Advances until the pilot is done.
inline const Pilot& fly_out(World& world, ControllerId id) {
  while (world.next_tick(id) != Time::never()) world.advance_to(world.next_tick(id) + world.step());
  return pilot_of(world, id);
}

}  // namespace periapse::testing
