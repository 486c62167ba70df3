// Every time that two coasting vessels come within a given distance.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "periapse/trajectory.hpp"
#include "periapse/world.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// One unbroken stretch of time within the distance, cut to the time that was searched.
struct Pass {
  std::array<VesselId, 2> vessels;  // the lower id is first
  Time start;
  Time end;
  ClosestApproach closest;
};

struct PassSearch {
  static constexpr std::size_t pass_limit = 1'000'000;
  static constexpr std::size_t vessel_limit = 200'000;  // that coast, unless `vessel` is given
  static constexpr double duration_limit = 1e9;         // s

  double within = 0;     // m, between centres
  double duration = 0;   // s, from the world's present
  VesselId vessel = {};  // only this one's passes; null for those of all pairs
  /// Called now and then on the calling thread. It may throw, to give up the search.
  std::function<void()> poll = {};
};

/// In order of their starts, and then of their vessels. Each vessel that has a conic, with parts or
/// bare, follows it as in `World::predict` with no nodes: into other spheres of influence, and
/// until it meets the ground. Air and collisions do not act, and the world does not change.
///
/// Nothing is missed that crosses the distance by more than a millionth of it and 0.1 mm.
Result<std::vector<Pass>> find_passes(const World& world, const PassSearch& search);

/// A CSV table with a row for each pass, which `save_file` takes as `OutputKind::pass_table`.
std::string pass_table(const World& world, std::span<const Pass> passes);

}  // namespace periapse
