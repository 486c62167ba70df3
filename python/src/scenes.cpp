// A picture of one vessel where it is.
#include "periapse/scene_chart.hpp"
#include "shared_world.hpp"

namespace periapse_python {
namespace {

Picture scene_of(SharedWorld& shared, VesselId vessel, VesselId target,
                 std::optional<std::pair<double, double>> site, std::pair<int, int> size) {
  SceneOptions options{
      .vessel = vessel, .target = target, .width = size.first, .height = size.second};
  if (site) options.site = Coordinates{site->first, site->second};
  return shared.work([&](PythonSession& session, ReleasedGil&) {
    return must(draw_scene(session.world(), options));
  });
}

}  // namespace

void bind_scenes(WorldClass& world) {
  world.def("draw_scene", &scene_of, "vessel"_a, "target"_a, "site"_a, "size"_a);
}

}  // namespace periapse_python
