// SpaceCenter: rays, against parts and the ground.
#include <algorithm>

#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

std::optional<RayContact> cast(Game& game, Vec3 position, Vec3 direction,
                               const ReferenceFrame& frame) {
  if (direction == Vec3{}) refuse_argument("a ray needs a direction");
  const Located start = frame.locate(position);
  return game.world().cast_ray({start.body, start.state.position},
                               {{}, normalized(frame.axes * direction)});
}

/// Only the ground of the active vessel's body is there to be hit.
double distance_to_ground(Game& game, const Located& start, Vec3 direction) {
  const VesselStatus* vessel = game.readings.find_vessel(game.active());
  const BodyId body = vessel != nullptr ? vessel->body : start.body;
  const Ray ray{state_about(game, body, start).position, direction};
  return game.world().distance_to_ground(body, ray).value_or(infinity);
}

}  // namespace

void serve_rays(Table& table) {
  Members center(table, classes::space_center);
  center.method("RaycastDistance", {"position", "direction", in_frame},
                [](Game& game, Vec3 position, Vec3 direction, const RemoteFrame& frame) {
                  const auto hit = cast(game, position, direction, frame);
                  return std::min(hit ? hit->distance : infinity,
                                  distance_to_ground(game, frame.locate(position),
                                                     normalized(frame.axes * direction)));
                });
  center.method("RaycastPart", {"position", "direction", in_frame},
                [](Game& game, Vec3 position, Vec3 direction, const RemoteFrame& frame) {
                  const auto hit = cast(game, position, direction, frame);
                  return hit ? std::optional(PartRef{hit->part}) : std::nullopt;
                });
}

}  // namespace periapse::krpc
