// What the watch on pairs keeps of each vessel with parts.
#pragma once

#include <algorithm>
#include <map>
#include <memory>

#include "encounter/exterior.hpp"
#include "rails/conjunction.hpp"

namespace periapse {

/// The lower id is first.
using VesselPair = std::pair<VesselId, VesselId>;

inline VesselPair ordered_pair(VesselId a, VesselId b) { return {std::min(a, b), std::max(a, b)}; }

struct WatchEntry {
  enum class Keeper : std::uint8_t { rails, ground, fleet };

  BodyId body;
  Keeper keeper{};
  Path path = {};           // on rails
  double offset = 0;        // m from that path, for a rider
  double reach = 0;         // m from its centre of mass: its parts,
  double plume_reach = 0;   // how much further its exhaust can go,
  double sensor_reach = 0;  // and its sensors
  std::vector<PartIndex> sensors = {};
  bool has_active_sensor = false;
  std::uint64_t revision = 0;                     // a later entry has a greater one
  std::shared_ptr<const Exterior> exterior = {};  // built when it is first needed
  std::uint64_t shape_revision = 0;               // of its flight, then
  std::size_t place = 0;                          // in the list of neighbours, unless it flies
};

using WatchEntries = std::map<VesselId, WatchEntry>;

}  // namespace periapse
