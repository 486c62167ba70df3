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
    const auto [low, high] = box_of(part);
    for (const double x : {low.x, high.x}) {
      for (const double y : {low.y, high.y}) {
        for (const double z : {low.z, high.z}) all.include(pose * Vec3{x, y, z});
      }
    }
  }
  return {{all.low, all.high}};
}

void check_length(const std::string& text) {
  constexpr std::size_t longest = 4096;  // bytes
  if (text.size() > longest) refuse_argument("the text is too long");
}

int stage_of(const VesselView& vessel, PartIndex index) {
  const Part& part = vessel.parts().parts[index];
  return part.stage < 0 && part.type->has<DockingPort>()
             ? vessel.game.readings.drop_stages(vessel.id)[index]
             : part.stage;
}

bool is_massless(const Part& part) {
  return part.type->has<Clamp>() || (part.type->is_physicsless && part.parent);
}

double counted_mass(const Craft& craft, PartIndex index) {
  if (is_massless(craft.parts[index])) return 0;
  double mass = craft.parts[index].mass();
  for (const Part& part : craft.parts) {
    const Part* host = &part;
    while (host->type->is_physicsless && host->parent) host = &craft.parts[*host->parent];
    if (host != &part && host == &craft.parts[index]) mass += part.mass();
  }
  return mass;
}

std::vector<double> tensor_of(const Mat3& inertia) {
  const auto& [x, y, z] = inertia;
  return {x.x, x.z, x.y, z.x, z.z, z.y, y.x, y.z, y.y};
}

}  // namespace periapse::krpc
