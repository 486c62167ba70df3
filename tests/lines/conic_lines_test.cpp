#include <algorithm>

#include "support/fixtures.hpp"
#include "support/line_error.hpp"
#include "support/random.hpp"
#include "support/thread_executor.hpp"

namespace periapse::testing {
namespace {

struct Scene {
  Camera camera;
  ConicArc arc;
};

ConicArc random_arc(Random& random) {
  const double size = random.log_uniform(1e6, 3e10);
  const double mu = size * 1e6;
  const std::size_t kind = random.below(10);
  const double near_one = 1 + random.sign() * random.log_uniform(1e-12, 1e-2);
  const double e =
      kind < 5 ? random.uniform(0, 0.99) : (kind < 8 ? random.uniform(1.01, 4) : near_one);
  Elements elements = random.orbit(kind < 5 ? size * (1 - e) : size, e);
  elements.mean_anomaly = 0;
  Conic conic = must(Conic::from_elements(mu, elements));
  const double crossing = size / 1e3;  // s
  const Time start = conic.terms().periapsis_time + random.uniform(-5, 3) * crossing;
  const double duration = random.uniform(0.1, 10) * crossing;
  if (kind == 9) {
    const Vec3 up = random.direction();
    conic = must(Conic::from_state(mu, {up * size, up * random.uniform(-2e3, 2e3)}, start));
  }
  const bool whole = kind < 5 && random.chance(0.7);
  return {conic, {}, start, whole ? Time::never() : start + duration};
}

/// The camera is from 10 m to 1e11 m off some point of the curve, often in its plane, and looks at
/// that point, at the body, or anywhere.
Scene random_scene(Random& random) {
  const ConicArc arc = random_arc(random);
  const double span = arc.end == Time::never() ? arc.conic.period() : arc.end - arc.start;
  const Vec3 point =
      arc.conic.state_at(arc.start + (random.chance(0.5) ? 0 : random.uniform(0, span))).position;
  Vec3 away = random.direction();
  if (random.chance(0.3)) {
    const Vec3 normal = arc.conic.normal();
    away = normalized(away - normal * (dot(away, normal) * (random.chance(0.5) ? 1 : 0.999)));
  }
  const Vec3 eye = point + away * random.log_uniform(10, 1e11);
  const std::array targets = {point, point, Vec3{}, eye + random.direction() * 1e6};
  return {{.eye = eye,
           .target = targets.at(random.below(4)),
           .vertical_fov = to_radians(random.uniform(20, 100))},
          arc};
}

LineError error_of(const Scene& scene, const LineOptions& options = {}) {
  Tessellator lines;
  must(lines.draw(scene.camera, {&scene.arc, 1}, options));
  return measure_line_error(scene.camera, scene.arc, lines);
}

TEST(ExactLines, StayWithinAQuarterPixelInTenThousandScenes) {
  Random random(1);
  int seen = 0;
  for (int i = 0; i < 10'000; ++i) {
    const LineError error = error_of(random_scene(random));
    ASSERT_LE(error.curve_to_line, 0.25) << "scene " << i;
    ASSERT_LE(error.line_to_curve, 0.25 + line_error_resolution) << "scene " << i;
    seen += error.segments > 0 ? 1 : 0;
  }
  EXPECT_GT(seen, 7000);
}

Scene whole_orbit(Random& random) {
  const Conic conic =
      must(Conic::from_elements(kerbin_mu, random.orbit(1e6, random.uniform(0, 0.95))));
  return {{.eye = random.direction() * (conic.apoapsis() * random.uniform(2.7, 6))},
          {conic, {}, Time()}};
}

TEST(ExactLines, AWholeOrbitIsOneClosedRunOfFewSegments) {
  Random random(2);
  Tessellator lines;
  std::size_t segments = 0;
  for (int i = 0; i < 1000; ++i) {
    const Scene scene = whole_orbit(random);
    must(lines.draw(scene.camera, {&scene.arc, 1}));
    ASSERT_EQ(lines.runs().size(), 1U);
    ASSERT_EQ(lines.vertices().front().x, lines.vertices().back().x);
    segments += lines.vertices().size() - 1;
  }
  RecordProperty("segments", static_cast<int>(segments));
  EXPECT_LE(segments, 60'000U);
}

TEST(ExactLines, AnyToleranceHolds) {
  Random random(3);
  for (int i = 0; i < 100; ++i) {
    const double tolerance = random.log_uniform(0.02, 10);
    EXPECT_LE(error_of(whole_orbit(random), {.tolerance = tolerance}).curve_to_line, tolerance);
  }
}

TEST(ExactLines, HyperbolasAreNotMirroredInAnyQuadrant) {
  const double soi = body_named("Kerbin").soi_radius;
  const Camera camera{.eye = {0, 0, 3e8}};
  const double metres_per_pixel = 3e8 * std::tan(camera.vertical_fov / 2) / 540;
  const auto unproject = [&](LineVertex v) {
    return Vec3{v.x - 960.0, 540.0 - v.y, 0} * metres_per_pixel;
  };
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    for (const double way : {1.0, -1.0}) {
      const Vec3 apse{std::cos(0.6 + quadrant * pi / 2), std::sin(0.6 + quadrant * pi / 2), 0};
      const State ship{apse * 700e3, cross({0, 0, way}, apse) * std::sqrt(kerbin_mu * 2.5 / 700e3)};
      const Conic conic = must(Conic::from_state(kerbin_mu, ship));
      const ConicArc arc{conic, {}, Time(), Time(conic.time_to_radius(soi))};
      Tessellator lines;
      must(lines.draw(camera, {&arc, 1}));
      for (const LineVertex vertex : lines.vertices()) {
        const Vec3 point = unproject(vertex);
        EXPECT_NEAR(length(point) + 1.5 * dot(point, apse), 2.5 * 700e3, 1e-3 * metres_per_pixel);
        EXPECT_GT(dot(point, ship.velocity), -1e-3 * metres_per_pixel * length(ship.velocity));
      }
      EXPECT_LT(length(unproject(lines.vertices().front()) - ship.position),
                1e-3 * metres_per_pixel);
      EXPECT_NEAR(length(unproject(lines.vertices().back())), soi, 1e-3 * metres_per_pixel);
    }
  }
}

TEST(ExactLines, APlanetsOrbitPassesThroughThePlanet) {
  const Conic& orbit = body_named("Kerbin").orbit;
  const Time time(orbit.period() *
                  (1.0 / 360 - 3.14 / (2 * pi)));  // between two of 180 even points
  const State planet = orbit.state_at(time);
  const Vec3 eye = normalized(normalized(planet.velocity) + Vec3{0, 0, 0.05}) * 50'000e3;
  const Scene scene{{.eye = eye}, {orbit, -planet.position, time}};
  EXPECT_LE(error_of(scene).curve_to_line, 0.25);
  EXPECT_GT(error_of(scene, {.method = LineMethod::uniform}).curve_to_line, 50);

  Tessellator lines;
  must(lines.draw(scene.camera, {&scene.arc, 1}));
  const auto at_planet = [](LineVertex v) {
    return std::hypot(v.x - 960, v.y - 540) < 1e-3 && std::abs(v.depth - 5e7) < 10;
  };
  // One run goes through it: the orbit's end is joined to its start.
  EXPECT_EQ(std::ranges::count_if(lines.vertices(), at_planet), 1);
}

TEST(AreaLines, FollowConicsInAnyScene) {
  Random random(4);
  for (int i = 0; i < 1000; ++i) {
    const LineError error = error_of(random_scene(random), {.method = LineMethod::area});
    ASSERT_LE(std::max(error.curve_to_line, error.line_to_curve), 0.5) << "scene " << i;
  }
}

TEST(UniformLines, HaveOneHundredAndEightyPoints) {
  Random random(5);
  const LineError error = error_of(whole_orbit(random), {.method = LineMethod::uniform});
  EXPECT_EQ(error.segments, 180U);
  EXPECT_LT(error.curve_to_line, 0.1);
}

TEST(Threads, LinesDoNotDependOnTheExecutorAndReuseTheirMemory) {
  Random random(6);
  std::vector<ConicArc> arcs(500);
  for (ConicArc& arc : arcs) arc = random_arc(random);
  const Camera camera{.eye = {1e9, 0, 3e8}};
  Tessellator serial;
  Tessellator threaded;
  ThreadExecutor executor(4);
  must(serial.draw(camera, arcs));
  must(threaded.draw(camera, arcs, {}, &executor));
  EXPECT_TRUE(
      std::ranges::equal(std::as_bytes(serial.vertices()), std::as_bytes(threaded.vertices())));
  EXPECT_TRUE(std::ranges::equal(std::as_bytes(serial.runs()), std::as_bytes(threaded.runs())));
  const LineVertex* const memory = threaded.vertices().data();
  must(threaded.draw(camera, arcs, {}, &executor));
  EXPECT_EQ(threaded.vertices().data(), memory);
}

TEST(Tessellator, RefusesAnImpossibleView) {
  const ConicArc arc;
  Tessellator lines;
  EXPECT_FALSE(lines.draw({.eye = {}}, {&arc, 1}));
  EXPECT_FALSE(lines.draw({.eye = {9, 0, 0}, .vertical_fov = pi}, {&arc, 1}));
  EXPECT_FALSE(lines.draw({.eye = {9, 0, 0}}, {&arc, 1}, {.tolerance = 0}));
  EXPECT_TRUE(lines.runs().empty());
}

}  // namespace
}  // namespace periapse::testing
