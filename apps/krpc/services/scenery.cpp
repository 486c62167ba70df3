// What the game only shows: the camera, and the glow of a part.
#include "services/classes.hpp"
#include "services/colours.hpp"

namespace periapse::krpc {
namespace {

constexpr auto camera_class = in_space_center("Camera", "It shows nothing.");
constexpr auto camera_modes =
    in_space_center("CameraMode", "Automatic Free Chase Locked Orbital IVA Map");
enum class CameraMode : std::uint8_t {};
const Declaration& declaration_of(CameraMode /*any*/) { return camera_modes; }

}  // namespace

void serve_scenery(Table& table) {
  Members center(table, classes::space_center);
  center.get("Camera", [] { return Ref<camera_class, std::uint8_t>{}; });
  Members camera(table, camera_class);
  camera.remembered<CameraMode>("Mode", 0.0);
  for (const char* name : {"Pitch", "Heading", "Distance", "FoV"})
    camera.remembered<Float>(name, 0.0);
  camera.remembered<std::optional<BodyRef>>("FocussedBody", nullptr);
  camera.remembered<std::optional<VesselRef>>("FocussedVessel", nullptr);
  Members part(table, classes::part);
  part.remembered<bool>("Highlighted", 0.0);
  part.remembered<Rgb>("HighlightColor", white());
}

}  // namespace periapse::krpc
