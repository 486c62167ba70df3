#include "scene/ground.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "render/offscreen.hpp"
#include "render/renderer.hpp"
#include "viewer/stage.hpp"

namespace periapse::viewer {
namespace {

constexpr Size small_screen{160, 90};

/// Near a corner of the cube, where three faces meet.
constexpr std::string_view on_the_mun = R"(
[[vessel]]
craft = "lander"
body = "Mun"
surface = { latitude = 35.2, longitude = 45.1 }
)";

Viewer viewer_of(Scenario scenario, const Rig::Stance& stance, double budget = infinity) {
  Viewer viewer{PlaySession(std::move(scenario))};
  viewer.rig().place(stance);
  viewer.step(0, small_screen);
  viewer.lay_ground(budget);
  return viewer;
}

std::span<const Ground::Piece> pieces_of(const Viewer& viewer) {
  return viewer.ground().pieces(viewer.scene().focus.body);
}

std::vector<Tile> tiles_of(const Viewer& viewer) {
  std::vector<Tile> tiles;
  for (const Ground::Piece& piece : pieces_of(viewer)) tiles.push_back(piece.chunk->tile);
  return tiles;
}

/// From the body's centre.
Vec3 vertex_of(const Chunk& chunk, int column, int row) {
  const int index = (row + 1) * (Chunk::cells + 3) + column + 1;
  const auto [x, y, z] = chunk.vertices.at(static_cast<std::size_t>(index));
  return chunk.origin + Vec3{x, y, z};
}

/// From a unit vector to shares of a tile's side; the inverse of `Tile::direction`.
std::optional<std::array<double, 2>> place_in(const Tile& tile, Vec3 up) {
  const Vec3 middle = tile.direction(0, 0);
  if (dot(up, middle) <= 0) return std::nullopt;
  const auto share = [&](Vec3 edge, int start) {
    const Vec3 axis = normalized(edge - middle * dot(edge, middle));
    return (std::atan2(dot(up, axis), dot(up, middle)) + pi / 4) / tile.arc() - start;
  };
  const std::array place = {share(tile.direction(1, 0), tile.column),
                            share(tile.direction(0, 1), tile.row)};
  if (std::ranges::min(place) < 0 || std::ranges::max(place) >= 1) return std::nullopt;
  return place;
}

/// In m from the body's centre, to the triangle that is drawn in that direction.
std::optional<double> drawn_radius(std::span<const Ground::Piece> pieces, Vec3 up) {
  for (const Ground::Piece& piece : pieces) {
    const auto place = place_in(piece.chunk->tile, up);
    if (!place) continue;
    const int stride = 1 << piece.mesh;
    const double x = (*place)[0] * Chunk::cells / stride;
    const double y = (*place)[1] * Chunk::cells / stride;
    const auto corner = [&](int right, int above) {
      return vertex_of(*piece.chunk, (static_cast<int>(x) + right) * stride,
                       (static_cast<int>(y) + above) * stride);
    };
    const Vec3 third = x - std::floor(x) > y - std::floor(y) ? corner(1, 0) : corner(0, 1);
    const Vec3 normal = cross(corner(1, 1) - corner(0, 0), third - corner(0, 0));
    return dot(third, normal) / dot(up, normal);
  }
  return std::nullopt;
}

/// In m: how far the drawn surface is from the world's, under a position from the focus.
double drawn_error(const Viewer& viewer, Vec3 position) {
  const World& world = viewer.session.world();
  const Observer& focus = viewer.scene().focus;
  const Body& body = world.system()[focus.body];
  const Vec3 from_centre = focus.position + position;
  const Vec3 up =
      Rotation::about({0, 0, -body.rotation_at(world.time())}) * normalized(from_centre);
  return std::abs(drawn_radius(pieces_of(viewer), up).value_or(infinity) - body.radius -
                  surface_height(world, body, from_centre));
}

/// Expects each skirt to reach below the ground that is drawn beside it. Returns how many of the
/// edges' vertices stand over 1 cm above that ground, and so would leave a crack with no skirt.
int count_covered_steps(std::span<const Ground::Piece> pieces) {
  constexpr int last = Chunk::cells;
  int steps = 0;
  for (const Ground::Piece& piece : pieces) {
    const Chunk& chunk = *piece.chunk;
    const auto check = [&](int column, int row, int right, int above) {
      const Vec3 edge = vertex_of(chunk, column, row);
      const Vec3 outward = edge - vertex_of(chunk, column - right, row - above);
      const auto beside = drawn_radius(pieces, normalized(edge + outward * 1e-4));
      if (!beside) return;  // out of view
      EXPECT_LT(length(edge) - piece.skirt, *beside);
      steps += length(edge) > *beside + 0.01 ? 1 : 0;
    };
    for (int i = 0; i <= last; i += std::max(1 << piece.mesh, 4)) {
      check(0, i, -1, 0);
      check(last, i, 1, 0);
      check(i, 0, 0, -1);
      check(i, last, 0, 1);
    }
  }
  return steps;
}

TEST(DrawnGround, TheCubesFacesShareTheirEdges) {
  std::vector<Vec3> points;
  for (int face = 0; face < Tile::faces; ++face) {
    const Tile tile{face};
    for (const double share : {0.25, 0.75}) {
      for (const double side : {0.0, 1.0}) {
        points.push_back(tile.direction(tile.across(side), tile.along(share)));
        points.push_back(tile.direction(tile.across(share), tile.along(side)));
      }
    }
  }
  for (const Vec3 point : points)
    EXPECT_EQ(
        std::ranges::count_if(points, [&](Vec3 other) { return length(other - point) < 1e-15; }),
        2);
}

TEST(DrawnGround, SkirtsCoverEveryStepBetweenNeighbours) {
  for (const double distance : {20.0, 1e5}) {
    const Viewer viewer = viewer_of(scenario_from(on_the_mun), {to_radians(300), 0.3, distance});
    EXPECT_GT(count_covered_steps(pieces_of(viewer)), 20) << distance;
  }
}

TEST(DrawnGround, EveryPixelOfGroundIsDrawnWhereTheWorldHasIt) {
  const Viewer viewer = viewer_of(scenario_from(on_the_mun), {to_radians(300), 0.2, 2e3});
  const Lens& lens = viewer.scene().lens;
  const Observer& focus = viewer.scene().focus;
  int hits = 0;
  for (int x = 0; x <= small_screen.width; x += 10) {
    for (int y = 0; y <= small_screen.height; y += 5) {
      const LineVertex pixel{static_cast<float>(x), static_cast<float>(y), 1};
      const Vec3 way = normalized(lens.unproject(pixel) - lens.camera.eye);
      const auto range = viewer.session.world().distance_to_ground(
          focus.body, {focus.position + lens.camera.eye, way});
      if (!range) continue;
      const Vec3 hit = lens.camera.eye + way * *range;
      EXPECT_LT(lens.pixels(drawn_error(viewer, hit), hit), 1.5) << x << ", " << y;
      ++hits;
    }
  }
  EXPECT_GT(hits, 150);
}

TEST(DrawnGround, ALandersFeetAreOnIt) {
  const Viewer viewer = viewer_of(scenario_from(on_the_mun), {0, 1.5, 6});
  const Lens& lens = viewer.scene().lens;
  for (const Vec3 foot : {lens.right, -lens.right, lens.up, -lens.up})
    EXPECT_LT(drawn_error(viewer, foot * 1.5), 0.03);
}

TEST(DrawnGround, ASeaLiesLevelOverItsBed) {
  const World world(must(load_system()));
  const Body& kerbin = world.system()[world.system().home()];
  const Chunk chunk(std::make_shared<const GroundSource>(kerbin, world.ground(kerbin.id)), {});
  ASSERT_LT(chunk.lowest, -500);
  ASSERT_GT(chunk.highest, 500);
  for (int row = 0; row <= Chunk::cells; ++row) {
    for (int column = 0; column <= Chunk::cells; ++column) {
      const Vec3 vertex = vertex_of(chunk, column, row);
      const double height = world.ground_toward(kerbin.id, normalized(vertex)).height;
      EXPECT_NEAR(length(vertex) - kerbin.radius, std::max(height, 0.0), 0.1);
    }
  }
}

TEST(DrawnGround, AHeightMapsCreasesAreShadedSmoothly) {
  SystemDefinition definition = testing::kerbol()->definition();
  HeightMap map{.columns = 64, .rows = 32, .heights = {}};
  for (std::size_t i = 0; i < map.columns * map.rows; ++i)
    map.heights.push_back(i % 2 == 0 ? 0 : 2e4F);
  definition.bodies[1].terrain = {.map = std::make_shared<const HeightMap>(std::move(map))};
  const World world(must(System::create(std::move(definition))));
  const Body& body = world.system().bodies()[1];
  const Chunk chunk(std::make_shared<const GroundSource>(body, world.ground(body.id)),
                    {0, 3, 4, 4});
  // Along the equator, the normal's y swings by 0.65 at each crease of this map.
  const auto lean = [&](std::size_t x) { return chunk.relief[x][1] / 32'767.0; };
  double swing = 0;
  for (std::size_t x = 1; x < Chunk::texels; ++x) {
    EXPECT_NEAR(lean(x), lean(x - 1), 0.04);
    swing = std::max(swing, std::abs(lean(x) - lean(0)));
  }
  EXPECT_GT(swing, 0.4);
}

TEST(DrawnGround, ABudgetDelaysTheDetailAndDoesNotChangeIt) {
  const Rig::Stance stance{0, 0.5, 3e4};
  Viewer hurried = viewer_of(scenario_from(on_the_mun), stance, 0);
  EXPECT_FALSE(hurried.ground().is_complete());
  EXPECT_LT(drawn_error(hurried, {}), 5e3);
  while (!hurried.ground().is_complete()) {
    count_covered_steps(pieces_of(hurried));
    hurried.lay_ground(1e-12);
  }
  EXPECT_EQ(tiles_of(hurried), tiles_of(viewer_of(scenario_from(on_the_mun), stance)));
}

TEST(DrawnGround, ItFollowsTheGroundThatAVesselMoves) {
  Viewer viewer = viewer_of(scenario_from(on_the_mun), {0, 1.5, 3e3});
  const World& world = viewer.session.world();
  const VesselStatus lander = world.vessel(viewer.session.active());
  const auto before = world.ground(lander.body);
  SurfacePoint place = lander.surface;
  place.latitude += 1e-3;
  place.altitude += 200;
  viewer.session.order(PlaceVessel{viewer.session.active(), lander.body, Resting{place}});
  viewer.step(0, small_screen);
  ASSERT_NE(world.ground(lander.body), before);
  viewer.lay_ground();
  ASSERT_FALSE(pieces_of(viewer).empty());
  for (const Ground::Piece& piece : pieces_of(viewer))
    EXPECT_EQ(piece.chunk->source->model, world.ground(lander.body));
}

TEST(DrawnGround, APictureDoesNotDependOnWhereTheCameraHasBeen) {
  const OffscreenContext context;
  const gl::Target target(small_screen, 0);
  Renderer renderer;
  Viewer viewer(PlaySession(must(load_scenario("two-stage")), make_executor(2)));
  const auto picture = [&](const Rig::Stance& stance) {
    viewer.rig().place(stance);
    viewer.step(0, small_screen);
    viewer.lay_ground();
    renderer.draw(viewer.scene(), viewer.ground(), target.framebuffer());
    return read_pixels(target);
  };
  const auto first = picture({1, 0.6, 2e4});
  EXPECT_NE(picture({4, 0.6, 2e3}), first);
  EXPECT_EQ(picture({1, 0.6, 2e4}), first);
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST(Palette, BiomesBlendIntoEachOther) {
  const World world(must(load_system()));
  Body body = world.system()[must(world.system().find("Mun"))];
  body.terrain.biomes = {{.name = "Peaks", .colour = {255, 255, 255}, .lowest = 3000},
                         {.name = "Plains", .colour = {0, 0, 0}}};
  const Palette palette(body, *world.ground(body.id));
  const auto grey = [&](double height) { return palette.colour({1, 0, 0}, height, 0).x; };
  EXPECT_EQ(grey(0), 0);
  EXPECT_NEAR(grey(3000), 0.5, 1e-6);
  EXPECT_NEAR(grey(3050), 0.55, 0.04);
  EXPECT_NEAR(grey(6000), 1, 1e-6);
}

}  // namespace
}  // namespace periapse::viewer
