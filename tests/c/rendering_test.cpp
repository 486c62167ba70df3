#include "c/calls.hpp"
#include "encounter/meetings.hpp"

namespace periapse::testing {
namespace {

std::string crate_file() {
  return write_file("c-crate.toml", "part = [{ type = 'crate' }]\n" + meeting_parts);
}

TEST(CRendering, PosesNeighboursAndRaysAreRelativeToTheObserver) {
  const std::string crate = crate_file();
  const OwnedWorld world;
  const PeriapseVesselId eye = world.add(in_orbit(crate.c_str()));
  PeriapseVesselDefinition turned = in_orbit(crate.c_str(), 10);
  turned.attitude = {{0, 0, 0.6}, 0.8};
  const PeriapseVesselId seen = world.add(turned);
  const auto observer = get<PeriapseObserver>(periapse_vessel_observer, eye);
  const auto pose = get<PeriapsePose>(periapse_vessel_pose, seen, &observer);
  EXPECT_LT(length(vec(pose.position) - Vec3{0, 0, 10}), 1e-6);
  EXPECT_NEAR(pose.rotation.vector.z, 0.6, 1e-9);
  EXPECT_EQ(get_all<PeriapseNeighbour>(periapse_world_neighbours, world.id, &observer, 9).size(),
            1U);
  const auto near = get_all<PeriapseNeighbour>(periapse_world_neighbours, world.id, &observer, 11);
  EXPECT_EQ(near.at(1).vessel.value, seen.value);

  PeriapseRay ray{{0.2, 0, 0}, {0, 0, 2}, infinity, eye};
  auto contact = get<PeriapseRayContact>(periapse_world_cast_ray, world.id, &observer, &ray);
  EXPECT_EQ(contact.part.value, parts_of(seen).at(0).id.value);
  EXPECT_NEAR(contact.distance, 9.5, 1e-6);
  ray.range = 9;
  succeed(periapse_world_cast_ray(world.id, &observer, &ray, &contact));
  EXPECT_EQ(contact.vessel.value, 0U);
  ray.direction = {};
  EXPECT_THAT(periapse_world_cast_ray(world.id, &observer, &ray, &contact),
              fails_with(PERIAPSE_INVALID_ARGUMENT, "direction"));
}

TEST(CRendering, ABodysPoseCarriesWhatRestsOnIt) {
  const OwnedWorld world("traffic");
  world.advance(5000);
  const PeriapseVesselId base = world.vessel("Mun base");
  const auto mun = get<PeriapseBody>(periapse_body_properties, world.body("Mun"));
  EXPECT_STREQ(mun.name, "Mun");
  EXPECT_EQ(mun.parent.value, world.status().home.value);

  const PeriapseObserver observer{mun.parent, {1e6, 2e6, 3e6}};
  const auto frame =
      std::bit_cast<Pose>(get<PeriapsePose>(periapse_body_pose, world.body("Mun"), &observer));
  const Vec3 local =
      frame.inverse() * vec(get<PeriapsePose>(periapse_vessel_pose, base, &observer).position);
  EXPECT_NEAR(to_degrees(std::atan2(local.y, local.x)), 81, 1e-9);
  EXPECT_NEAR(length(local), mun.radius + status_of(base).surface.altitude, 1e-6);
}

Vec3 widened(std::span<const float, 3> v) { return {v[0], v[1], v[2]}; }

TEST(CRendering, TrianglesFaceOutAndEncloseThePart) {
  const std::string crate = crate_file();
  const OwnedWorld world;
  const PeriapseVesselId vessel = world.add(in_orbit(crate.c_str()));
  const auto corners =
      get_all<PeriapseVertex>(periapse_vessel_triangulate, vessel, PeriapsePartId{}, 16U);
  ASSERT_EQ(corners.size(), 36U);
  double volume = 0;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const auto at = [&](std::size_t corner) { return widened(corners[i + corner].position); };
    volume += dot(at(0), cross(at(1), at(2))) / 6;
    EXPECT_EQ(dot(widened(corners[i].normal), at(0)), 0.5);
  }
  EXPECT_NEAR(volume, 1, 1e-12);
}

TEST(CRendering, AVesselsTrianglesAreThoseOfItsPartsAndShells) {
  const std::string craft = write_file(
      "c-fairing.toml",
      "part = [{ type = 'fairingSize1', shell = [[0, 1], [5, 0]] }, { type = 'fuelTank' }]");
  const OwnedWorld world;
  const PeriapseVesselId vessel = world.add(in_orbit(craft.c_str()));
  const PeriapseVesselId other = world.add(in_orbit("lander", 100));
  const auto corners_of = [&](PeriapsePartId part) {
    return get_all<PeriapseVertex>(periapse_vessel_triangulate, vessel, part, 16U);
  };
  const std::vector<PeriapsePart> parts = parts_of(vessel);
  const std::size_t with_shell = corners_of(parts.at(0).id).size();
  EXPECT_EQ(corners_of({}).size(), with_shell + corners_of(parts.at(1).id).size());
  succeed(periapse_vessel_deploy(vessel, parts[0].id, true));
  EXPECT_EQ(corners_of(parts[0].id).size(), with_shell - 144) << "a ring and a cone";

  std::size_t count = 0;
  EXPECT_THAT(periapse_vessel_triangulate(other, parts[0].id, 16, nullptr, 0, &count),
              fails_with(PERIAPSE_REFUSED, "no such part"));
  EXPECT_THAT(periapse_vessel_triangulate(vessel, {}, 2, nullptr, 0, &count),
              fails_with(PERIAPSE_INVALID_ARGUMENT, "segments"));
}

/// Looks down on Kerbin with a pixel for every 40 km.
PeriapseLineRequest from_above(const OwnedWorld& world) {
  PeriapseLineRequest request = periapse_default_line_request();
  request.observer = {world.status().home, {0, 0, 2e7}};
  request.camera.target = {0, 0, -1};
  request.camera.vertical_fov = pi / 2;
  request.camera.width = request.camera.height = 1000;
  return request;
}

struct DrawnLines {
  std::vector<PeriapseLineVertex> vertices;
  std::vector<PeriapseLineRun> runs;

  DrawnLines(const OwnedWorld& world, const PeriapseLineRequest& request) {
    auto lines = get<PeriapseLines>(periapse_world_orbit_lines, world.id, &request);
    vertices.resize(lines.vertex_count);
    runs.resize(lines.run_count);
    lines = {vertices.data(), vertices.size(), 0, runs.data(), runs.size(), 0};
    succeed(periapse_world_orbit_lines(world.id, &request, &lines));
  }

  void expect_circle(const PeriapseLineRun& run, double radius) const {
    EXPECT_GT(run.count, 8U);
    for (const PeriapseLineVertex& vertex : std::span(vertices).subspan(run.first, run.count))
      EXPECT_NEAR(std::hypot(vertex.x - 500, vertex.y - 500), radius, 0.01);
  }
};

TEST(CRendering, CircularOrbitsAreCirclesOnTheScreen) {
  const OwnedWorld world;
  PeriapseVesselDefinition definition = periapse_default_vessel_definition();
  definition.placement = PERIAPSE_PLACEMENT_ELEMENTS;
  definition.elements.semi_major_axis = 4e6;
  const PeriapseVesselId probe = world.add(definition);
  const std::array bodies{world.body("Sun"), world.body("Mun")};
  PeriapseLineRequest request = from_above(world);
  request.vessels = &probe;
  request.vessel_count = 1;
  request.bodies = bodies.data();
  request.body_count = bodies.size();
  const DrawnLines lines(world, request);
  ASSERT_EQ(lines.runs.size(), 2U);
  EXPECT_EQ(std::pair(lines.runs[0].curve, lines.runs[1].curve), std::pair(0U, 2U));
  lines.expect_circle(lines.runs[0], 100);
  lines.expect_circle(lines.runs[1], 300);

  request.camera.width = 0;
  PeriapseLines none{};
  EXPECT_THAT(periapse_world_orbit_lines(world.id, &request, &none),
              fails_with(PERIAPSE_INVALID_ARGUMENT, "screen"));
}

TEST(CRendering, AFlybyIsDrawnPatchByPatchWhenAsked) {
  const OwnedWorld world("traffic");
  const PeriapseVesselId flyby = world.status().active;
  PeriapseLineRequest request = from_above(world);
  request.vessels = &flyby;
  request.vessel_count = 1;
  EXPECT_EQ(DrawnLines(world, request).runs.size(), 1U);
  request.horizon.patches = 2;
  EXPECT_EQ(DrawnLines(world, request).runs.at(1).patch, 1U);
}

}  // namespace
}  // namespace periapse::testing
