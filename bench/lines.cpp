// One orbit drawn in a mixed 1080p map scene, on one thread.
#include <vector>

#include "measure.hpp"
#include "support/line_error.hpp"
#include "support/random.hpp"

namespace periapse::bench {
namespace {

constexpr std::size_t drawn_orbits = 1000;
constexpr double tolerance = 0.25;  // px

/// Kerbin from 40,000 km. Seven in ten orbits are its satellites, from low ones to some that pass
/// behind the camera; one in ten is an escape; the rest go round the Sun and pass nearby.
struct Scene {
  Camera camera{.eye = {0, -36e6, 17e6}};
  std::vector<ConicArc> arcs;

  Scene() {
    constexpr double mu = 3.5316e12;
    testing::Random random(3);
    while (arcs.size() < drawn_orbits) {
      const double kind = random.uniform();
      if (kind < 0.8) {
        const double e =
            kind < 0.7 ? 0.9 * random.uniform() * random.uniform() : random.uniform(1.05, 3);
        const Conic conic = *Conic::from_elements(
            mu, random.orbit(random.log_uniform(7e5, kind < 0.7 ? 4e7 : 5e6), e));
        const Time start = e < 1 ? Time() : conic.terms().periapsis_time;
        const Time end = e < 1 ? Time::never() : start + conic.time_to_radius(84e6);
        arcs.push_back({conic, {}, start, end});
      } else {
        const Vec3 sun{-13.6e9, 0, 0};
        const State state{random.direction() * random.uniform(1e6, 2e7) - sun,
                          Vec3{0, 9285, 0} + random.direction() * 1500};
        arcs.push_back({*Conic::from_state(1.1723e18, state), sun, Time()});
      }
    }
  }
};

struct Quality {
  double worst_error = 0;  // px
  double segments = 0;     // an orbit
};

Quality judge(const Scene& scene, const LineOptions& options) {
  Tessellator lines;
  static_cast<void>(lines.draw(scene.camera, scene.arcs, options));
  Quality quality;
  for (std::size_t i = 0; i < drawn_orbits; ++i) {
    const auto error = testing::measure_line_error(scene.camera, scene.arcs[i], lines, i);
    quality.worst_error = std::max(quality.worst_error, error.curve_to_line);
    quality.segments += static_cast<double>(error.segments) / drawn_orbits;
  }
  return quality;
}

/// A method, set up once however often it is timed.
struct Contender {
  LineOptions options;
  Quality quality;

  /// The area method has no bound to set, so it gets the loosest setting that measures as well.
  Contender(const Scene& scene, LineMethod method) : options{method, tolerance} {
    if (method == LineMethod::area) options.tolerance = 2 * tolerance;
    quality = judge(scene, options);
    while (method == LineMethod::area && quality.worst_error > tolerance) {
      options.tolerance *= 0.95;
      quality = judge(scene, options);
    }
  }
};

template <LineMethod method>
void draw_lines(benchmark::State& state) {
  static const Scene scene;
  static const Contender contender(scene, method);
  Tessellator lines;
  measure(state, drawn_orbits,
          [&] { static_cast<void>(lines.draw(scene.camera, scene.arcs, contender.options)); });
  state.counters["segments"] = contender.quality.segments;
  state.counters["worst_pixels"] = contender.quality.worst_error;
}
BENCHMARK(draw_lines<LineMethod::exact>)->Name("lines/exact")->Unit(benchmark::kMillisecond);
BENCHMARK(draw_lines<LineMethod::area>)->Name("lines/area")->Unit(benchmark::kMillisecond);
BENCHMARK(draw_lines<LineMethod::uniform>)->Name("lines/uniform")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace periapse::bench
