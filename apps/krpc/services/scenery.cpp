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

/// It has none at first, and cannot be given none.
template <class Subject>
void serve_focus(Members& camera, std::string_view name) {
  using Camera = Ref<camera_class, std::uint8_t>;
  camera.get(name, [name](Call& call, Camera /*camera*/) {
    const std::string* chosen = call.objects.recall(0, name);
    return chosen != nullptr ? std::optional(Wire<Subject>::read(call, *chosen)) : std::nullopt;
  });
  camera.set(name, [name](Call& call, Camera /*camera*/, Subject /*subject*/) {
    call.objects.remember(0, name, call.arguments[1]);
  });
}

/// It lasts as long as its client.
void highlight(const RemotePart& it, bool is_on) {
  it.game.state.highlights.erase(it.part.id);
  if (is_on) it.game.state.highlights[it.part.id] = it.vessel.client;
}

}  // namespace

void serve_scenery(Table& table) {
  Members center(table, classes::space_center);
  center.get("Camera", [] { return Ref<camera_class, std::uint8_t>{}; });
  Members camera(table, camera_class);
  camera.remembered<CameraMode>("Mode", 0.0);
  for (const char* name : {"Pitch", "Heading", "Distance", "FoV"})
    camera.remembered<Float>(name, 0.0);
  serve_focus<BodyRef>(camera, "FocussedBody");
  serve_focus<VesselRef>(camera, "FocussedVessel");
  Members part(table, classes::part);
  part.get("Highlighted",
           [](const RemotePart& it) { return it.game.state.highlights.contains(it.part.id); });
  for (const char* name : {"Highlighted", "Glow"}) part.set(name, &highlight);
  part.remembered<Rgb>("HighlightColor", std::vector<double>{0, 1, 0});
  part.remembered<std::string>("FlagURL", std::string_view("Squad/Flags/default"));
}

}  // namespace periapse::krpc
