#include "services/classes.hpp"

namespace periapse::krpc {

BoundingBox box_round(const VesselView& vessel, std::span<const Part> parts, const Frame& frame) {
  const Pose craft{frame.position_of(locate_in(vessel.game, vessel, {})),
                   frame.rotation_of(vessel.attitude)};
  Bounds all;
  for (const Part& part : parts) {
    const Pose pose = craft * part.pose;
    const Bounds own = bounds_of(part.type->shapes, {part.deployment}, pose);
    all.include(own.is_empty() ? pose.position : own.low);
    all.include(own.is_empty() ? pose.position : own.high);
  }
  return {{all.low, all.high}};
}

std::vector<double> tensor_of(const Mat3& inertia) {
  const auto& [x, y, z] = inertia;
  return {x.x, x.z, x.y, z.x, z.z, z.y, y.x, y.z, y.y};
}

std::vector<VesselRef> vessels_made_by(Game& game, VesselId vessel, const Command& command) {
  const std::vector<DockedVessel> guests = game.readings.vessel(vessel).craft->docked;
  const std::size_t count = game.world().vessel_count();
  game.order(command);
  std::vector<VesselRef> made;
  for (const DockedVessel& guest : guests) {
    if (guest.id && game.world().vessel(guest.id).situation != Situation::docked)
      made.push_back({guest.id});
  }
  for (std::size_t i = count; i < game.world().vessel_count(); ++i)
    made.push_back({VesselId::at(i)});
  return made;
}

}  // namespace periapse::krpc
