// The vessels with parts that rest or fly at a body.
#pragma once

#include <vector>

#include "world/world_state.hpp"

namespace periapse {

struct Visitor {
  Vec3 position;  // body-fixed
  SurfacePoint point;
  double reach = 0;
  Touch touch = Touch::nothing;
};

/// Those on rails are left out.
std::vector<Visitor> visitors_of(const WorldState& world, const Body& body, VesselId except);

}  // namespace periapse
