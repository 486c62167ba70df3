// The [[vessel]] tables of a scenario.
#pragma once

#include "formats/toml_table.hpp"
#include "periapse/load.hpp"

namespace periapse {

/// Its `body` key; by default the home world.
const Body& body_of(const TomlTable& table, const System& system);

class VesselReader {
 public:
  VesselReader(const Catalogue& catalogue, Scenario& scenario)
      : catalogue_(catalogue), scenario_(scenario) {}

  /// Returns its copies. Their mission is left for when all the vessels are there to be named.
  std::vector<VesselId> add(const TomlTable& vessel);

 private:
  const Catalogue& catalogue_;
  Scenario& scenario_;
  std::size_t parts_ = 0;
};

}  // namespace periapse
