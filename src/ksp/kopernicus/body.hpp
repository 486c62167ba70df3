// What a Kopernicus Body node means.
#pragma once

#include "io/config_node.hpp"
#include "periapse/system.hpp"

namespace periapse::ksp {

/// A body of a pack while it is being read. It has the name of its config until the very end.
struct PackBody : BodyDefinition {
  const ConfigNode* node = nullptr;
  bool is_star = false;
  bool has_solar_day = false;  // `rotation_period` is as yet the time from noon to noon
};

/// Whatever the node leaves out comes from its template, a body of `stock`. The orbit is read
/// later, once all the bodies are known.
PackBody read_kopernicus_body(const ConfigNode& node, const SystemDefinition& stock);

/// Refuses a figure that is given and is not from `least` to `most`. The system checks its bodies
/// too, but knows only their nodes' lines, and a patch may have set the figure from another file.
void check_range(const ConfigNode& node, std::string_view key, double least, double most);

/// Null if `stock` has no body of that name or identifier.
const BodyDefinition* find_stock_body(const SystemDefinition& stock, std::string_view name);

}  // namespace periapse::ksp
