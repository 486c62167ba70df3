// The force pass over 1,000 parts, against a plain loop over the same ones.
#include "aero/airframe.hpp"
#include "measure.hpp"
#include "periapse/load.hpp"
#include "support/random.hpp"

namespace periapse::bench {
namespace {

constexpr std::size_t part_count = 1000;
constexpr Airflow transonic_flow{{20, 30, 300}, 0.7, 0.95, {0.01, 0.02, 0.1}};

/// Tanks, cones and engines, turned every way, and one fin in ten.
Craft crowd() {
  const auto catalogue = *load_catalogue();
  testing::Random random(1);
  constexpr std::array names = {"fuelTank", "noseCone", "liquidEngine2.v2"};
  Craft craft;
  for (std::size_t i = 0; i < part_count; ++i) {
    Part& part = craft.parts.emplace_back(
        Part::of(catalogue->find(i % 10 == 0 ? "basicFin" : names.at(i % 3))));
    part.pose = {random.direction() * 20,
                 Rotation::about(random.direction() * random.uniform(0, pi))};
    if (i > 0) part.parent = 0;
  }
  return craft;
}

void fast_pass(benchmark::State& state) {
  Airframe airframe(crowd(), std::vector<bool>(part_count));
  measure(state, part_count, [&] { benchmark::DoNotOptimize(airframe.load(transonic_flow, {})); });
}
BENCHMARK(fast_pass)->Name("aero/batch");

/// To be fair to it, its Mach curves and its powers are found once and not for each part.
void plain_pass(benchmark::State& state) {
  const Craft craft = crowd();
  const Physics& physics = *craft.physics;
  const Surfaces surfaces(craft, std::vector<bool>(part_count));
  const LiftCurves* body_curves = find_lift_curves(physics, "BodyLift");
  const FlowTerms terms(physics, body_curves, transonic_flow);
  std::vector<FaceValues> areas;
  areas.reserve(surfaces.hulls.size());
  for (const Hull& hull : surfaces.hulls) areas.push_back(hull.drag_areas(terms.power));
  measure(state, part_count, [&] {
    Load sum;
    for (std::size_t i = 0; i < areas.size(); ++i) {
      const Hull& hull = surfaces.hulls[i];
      const Vec3 velocity =
          transonic_flow.velocity + cross(transonic_flow.spin, hull.centre_of_pressure);
      const auto [drag, lift] =
          force_on(hull, areas[i], terms, body_curves, velocity, transonic_flow.density);
      sum += {drag + lift, cross(hull.centre_of_pressure, drag) + cross(hull.centre_of_lift, lift)};
    }
    for (const Panel& panel : surfaces.panels) {
      const auto [drag, lift] =
          force_on(panel, transonic_flow.velocity + cross(transonic_flow.spin, panel.position),
                   transonic_flow);
      sum += {drag + lift, cross(panel.position, drag + lift)};
    }
    benchmark::DoNotOptimize(sum);
  });
}
BENCHMARK(plain_pass)->Name("aero/plain");

}  // namespace
}  // namespace periapse::bench
