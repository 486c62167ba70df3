// SCANsat's table of the heights that a player has scanned.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "periapse/system.hpp"

namespace periapse {

/// What "Body_elevation[-Resource][-grey]_WxH[_Projection]_data.csv" says.
struct ScanName {
  std::string body;
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::string projection = {};  // empty for the rectangular one

  static std::optional<ScanName> parse(const std::string& name);
};

/// A cell that was not scanned is NaN. `radius` is the body's, in m.
HeightMap read_scan(const std::string& path, const ScanName& name, double radius);

}  // namespace periapse
