// The stored keys of a manoeuvre node.
#pragma once

#include "periapse/trajectory.hpp"

namespace periapse {

void persist(auto& field, Node& it) {
  field("time", it.time);
  field("prograde", it.prograde);
  field("normal", it.normal);
  field("radial", it.radial);
}

}  // namespace periapse
