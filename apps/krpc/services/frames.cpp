// ReferenceFrame, and the transforms between two of them.
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

using MaybeFrame = std::optional<FrameRef>;

FrameRef create_relative(Call& call, FrameRef parent, Vec3 position, Rotation rotation,
                         Vec3 velocity, Axial spin) {
  const RelativeFrame relative{parent.key, {position, rotation}, velocity, spin.vector};
  return {make_frame(call.game, relative, call.recipe())};
}

FrameRef create_hybrid(Call& call, FrameRef position, MaybeFrame rotation, MaybeFrame velocity,
                       MaybeFrame spin) {
  const HybridFrame hybrid{position.key, rotation.value_or(position).key,
                           velocity.value_or(position).key, spin.value_or(position).key};
  return {make_frame(call.game, hybrid, call.recipe())};
}

}  // namespace

void serve_frames(Table& table) {
  const std::vector<double> zero{0, 0, 0};
  Members frame(table, classes::frame);
  frame.function("CreateRelative",
                 {in_frame,
                  {"position", zero},
                  {"rotation", std::vector<double>{0, 0, 0, 1}},
                  {"velocity", zero},
                  {"angularVelocity", zero}},
                 &create_relative);
  frame.function(
      "CreateHybrid",
      {"position", {"rotation", nullptr}, {"velocity", nullptr}, {"angularVelocity", nullptr}},
      &create_hybrid);
  frame.method("Remove", {}, [](FrameRef /*frame*/) {}).note("The frame stays usable.");

  Members center(table, classes::space_center);
  center.method("TransformPosition", {"position", "from", "to"},
                [](Vec3 position, const RemoteFrame& from, const RemoteFrame& to) {
                  return to.position_of(from.locate(position));
                });
  center.method("TransformDirection", {"direction", "from", "to"},
                [](Vec3 direction, const RemoteFrame& from, const RemoteFrame& to) {
                  return to.direction_of(from.axes * direction);
                });
  center.method("TransformRotation", {"rotation", "from", "to"},
                [](Rotation rotation, const RemoteFrame& from, const RemoteFrame& to) {
                  return to.rotation_of(from.axes * rotation);
                });
  center.method("TransformVelocity", {"position", "velocity", "from", "to"},
                [](Vec3 position, Vec3 velocity, const RemoteFrame& from, const RemoteFrame& to) {
                  return to.velocity_of(from.locate(position, velocity));
                });
}

}  // namespace periapse::krpc
