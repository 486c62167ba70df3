// Constellations 550 km above Kerbin.
#pragma once

#include <vector>

#include "support/random.hpp"

namespace periapse::testing {

inline constexpr double shell_radius = 1'150'000;  // m
inline constexpr double shell_inclination = 53 * pi / 180;

/// Within 1 km of one height and all but circular, with any node and any phase.
inline std::vector<Elements> random_shell(std::size_t count, std::uint64_t seed = 1) {
  Random random(seed);
  std::vector<Elements> orbits(count);
  for (Elements& orbit : orbits) {
    orbit = {shell_radius + random.uniform(-1000, 1000),
             random.uniform(0, 0.001),
             shell_inclination,
             random.uniform(0, 2 * pi),
             random.uniform(0, 2 * pi),
             random.uniform(-pi, pi)};
  }
  return orbits;
}

/// Walker's delta pattern, of exact circles. With an even number of planes and an even `phasing`,
/// satellites of opposite planes reach their nodes together.
inline std::vector<Elements> walker_shell(int planes, int in_each, int phasing) {
  std::vector<Elements> orbits;
  for (int plane = 0; plane < planes; ++plane) {
    for (int slot = 0; slot < in_each; ++slot) {
      orbits.push_back({shell_radius, 0, shell_inclination, 2 * pi * plane / planes, 0,
                        2 * pi * (slot * planes + plane * phasing) / (planes * in_each)});
    }
  }
  return orbits;
}

}  // namespace periapse::testing
