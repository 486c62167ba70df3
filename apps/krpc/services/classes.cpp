#include "services/classes.hpp"

namespace periapse::krpc {

ReferenceFrame frame_or_body(Game& game, const std::optional<RemoteFrame>& given, BodyId body) {
  if (given) return *given;
  return {game, {FrameKey::Kind::body_non_rotating, body.value}, {}};
}

BoundingBox box_round(const VesselView& vessel, std::span<const Part> parts,
                      const ReferenceFrame& frame) {
  const Pose craft{frame.position_of(locate_in(vessel.game, vessel, {})),
                   frame.rotation_of(vessel.attitude)};
  Bounds all;
  for (const Part& part : parts) {
    const Pose pose = craft * part.pose;
    const Bounds own = bounds_of(part.type->shapes, part.articulation(), pose);
    all.include(own.is_empty() ? pose.position : own.low);
    all.include(own.is_empty() ? pose.position : own.high);
  }
  return {{all.low, all.high}};
}

std::vector<double> tensor_of(const Mat3& inertia) {
  const auto& [x, y, z] = inertia;
  return {x.x, x.z, x.y, z.x, z.z, z.y, y.x, y.z, y.y};
}

}  // namespace periapse::krpc
