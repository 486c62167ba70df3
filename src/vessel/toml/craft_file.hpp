#pragma once

#include "io/toml_table.hpp"
#include "periapse/craft.hpp"

namespace periapse {

/// A craft as it left an editor: z is up in its frame.
struct Design {
  Craft craft;
  bool is_aircraft = false;  // it starts on the runway, heading along its +y
};

/// Our own craft format; docs/craft.md describes it.
Design read_craft_file(const TomlTable& root, const Catalogue& catalogue);

}  // namespace periapse
