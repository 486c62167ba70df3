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

/// By steps of half the height, which cannot pass through ground that slopes under 60 degrees.
double distance_to_ground(Game& game, const Located& start, Vec3 direction) {
  constexpr int most_steps = 2000;
  constexpr double contact = 1e-3;  // m
  const VesselStatus* vessel = game.readings.find_vessel(game.active());
  const Body& body = game.system()[vessel != nullptr ? vessel->body : start.body];
  const Vec3 origin = state_about(game, body.id, start).position;
  double distance = 0;
  for (int step = 0; step < most_steps; ++step) {
    const Vec3 position = origin + direction * distance;
    const SurfacePoint point = body.surface_point(position, game.now());
    const double height = point.altitude - game.world().ground_height(body.id, point);
    if (height < contact) return distance;
    if (dot(position, direction) > 0 && point.altitude > game.world().highest_ground(body.id))
      break;
    distance += height / 2;
  }
  return infinity;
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
