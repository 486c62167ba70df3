#include "world/assembly.hpp"

#include "flight/footprint.hpp"
#include "flight/path_frame.hpp"

namespace periapse {

Assembly::Assembly(Record record) : record_(std::move(record)) {
  const MassProperties mass = mass_properties(*record_.craft);
  centre_ = mass.centre;
  reach_ = reach_of(*record_.craft, mass.centre);
  rotation_ = FreeRotation(record_.bearing == Bearing::free ? mass.inertia : Mat3{}, record_.start);
}

Turning Assembly::turning_at(const Body& body, const State& state, Time time) const {
  if (record_.bearing == Bearing::frozen) return record_.start;
  if (record_.bearing != Bearing::on_path) return rotation_.after(time - record_.epoch);
  const Turning path = path_turning(record_.helm.controls.hold, body, state);
  return {path.attitude * record_.start.attitude, path.spin};
}

Turning path_turning(Hold hold, const Body& body, const State& state) {
  const PathFrame frame(hold, body, state);
  return {Rotation::from_axes(frame.axes), frame.spin};
}

}  // namespace periapse
