// Baking one drag cube at the game's resolution.
#include "measure.hpp"
#include "periapse/drag_cube.hpp"

namespace periapse::bench {
namespace {

void bake_tree(benchmark::State& state, const std::vector<Component>& tree) {
  measure(state, 1, [&] { benchmark::DoNotOptimize(bake_cube(tree)); });
}

/// A ball that fills the view, in a cage of rings with long thin triangles.
std::vector<Component> caged_ball() {
  const Mesh ring = triangulate(Cylinder{1.2, 1, 1.1}, 125);  // 1,000 triangles
  return {{triangulate(Sphere{1}, 56)},                       // 3,024
          {ring},
          {ring, {{}, Rotation::about({1, 0.5, 0})}}};
}

BENCHMARK_CAPTURE(bake_tree, , caged_ball())
    ->Name("bake/triangles5000")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(bake_tree, , {{Cylinder{0.625, 1.875}}})
    ->Name("bake/cylinder")
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace periapse::bench
