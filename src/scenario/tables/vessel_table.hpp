// The [[vessel]] tables of a scenario.
#pragma once

#include <map>

#include "core/refusal.hpp"
#include "periapse/load.hpp"
#include "scenario/tables/spacing.hpp"
#include "vessel/toml/craft_file.hpp"

namespace periapse {

/// Its `body` key; by default the home world.
const Body& body_of(const TomlTable& table, const System& system);

/// Its `craft` key: a built-in name, or a path from the scenario's own folder.
Design design_of(const TomlTable& vessel, const Catalogue& catalogue, Warnings& warnings);

/// Craft that have been read already, by the names that a scenario has for them.
using Designs = std::map<std::string, Design>;

class VesselReader {
 public:
  VesselReader(const Catalogue& catalogue, const Designs& designs, Scenario& scenario,
               std::optional<bool> life_support)
      : catalogue_(catalogue),
        designs_(designs),
        scenario_(scenario),
        life_support_(life_support) {}

  /// First, for all of them: refuses unknown keys, and too many vessels or parts.
  void check(std::span<const TomlTable> tables);
  /// Returns its copies. Their mission is left for when all the vessels are there to be named.
  std::vector<VesselId> add(const TomlTable& vessel);

 private:
  const Design& design_for(const TomlTable& vessel);
  /// Moves it out of any earlier craft, and says so once for each table.
  void set_apart(const TomlTable& vessel, AddVessel& command);

  const Catalogue& catalogue_;
  const Designs& designs_;
  Scenario& scenario_;
  std::optional<bool> life_support_;
  Designs read_;  // those that were not given
  Spacing spacing_;
};

}  // namespace periapse
