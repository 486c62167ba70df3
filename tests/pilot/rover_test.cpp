// Driving: routes against the geometry of made-up ground, and whole drives against where they end.
#include <fmt/format.h>

#include <cmath>
#include <functional>

#include "pilot/rover/route.hpp"
#include "records/runs.hpp"
#include "support/trips.hpp"

namespace periapse::testing {
namespace {

constexpr LocalMap equator_map{{1, 0, 0}, {0, 1, 0}, 600e3};

/// Ground whose height is a function of the point on `equator_map`.
class MadeUpGround final : public GroundModel {
 public:
  explicit MadeUpGround(std::function<double(Vec3)> height) : height_(std::move(height)) {}

  [[nodiscard]] Elevation at(Vec3 up) const override {
    const Vec3 point = Vec3{up.y, up.z, 0} * 600e3;
    const double here = height_(point);
    const Vec3 rise{0, height_(point + Vec3{1, 0, 0}) - here,
                    height_(point + Vec3{0, 1, 0}) - here};
    return {here, rise * 600e3};
  }
  [[nodiscard]] double ceiling(Vec3 /*up*/, double /*distance*/) const override { return 1e3; }
  [[nodiscard]] double lowest() const override { return -1e3; }
  [[nodiscard]] double highest() const override { return 1e3; }

 private:
  std::function<double(Vec3)> height_;
};

rover::Route route_over(std::function<double(Vec3)> height, Vec3 start) {
  const rover::Country country{
      equator_map, std::make_shared<MadeUpGround>(std::move(height)), true, 0.4, {}, 4};
  return rover::extend_route(country, {}, start).finish();
}

Place point_at(double latitude, double longitude) {
  return {Place::Kind::point, to_radians(latitude), to_radians(longitude)};
}

Scenario rover_on(const std::string& body, double latitude, double longitude) {
  return scenario_of(
      fmt::format("vessel = [{{ craft = 'rover', body = '{}', surface = {{ latitude = {}, "
                  "longitude = {} }} }}]",
                  body, latitude, longitude));
}

/// A chassis like the built-in rover's, with `more` parts. Its body is not its controlling part.
std::string chassis_with(const std::string& more) {
  return write_file("chassis.toml", R"(aircraft = true
part = [
  { id = "body", type = "trussPiece3x" },
  { type = "roverWheel1", on = "body", height = 1, rotation = [-90, 0, 0] },
  { type = "roverWheel1", on = "body", height = -1, rotation = [-90, 0, 0] },
  { type = "roverWheel1", on = "body", angle = 180, height = 1, rotation = [90, 0, 0] },
  { type = "roverWheel1", on = "body", angle = 180, height = -1, rotation = [90, 0, 0] },
)" + more + "]");
}

TEST(LocalMap, KeepsDistancesFromItsOrigin) {
  Random random(5);
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3 direction = random.direction();
    const Vec3 point = equator_map.point_of(direction * 7e5);
    EXPECT_NEAR(length(point), 600e3 * std::acos(direction.x), 1e-3);
    EXPECT_LT(length(equator_map.direction_of(point) - direction), 1e-12);
  }
}

TEST(Route, IsStraightOnAPlain) {
  const rover::Route route = route_over([](Vec3) { return 10.0; }, {-500, 0, 0});
  EXPECT_NEAR(rover::length_left(route.tracks.back(), {-500, 0, 0}), 500, 5);
}

TEST(Route, GoesRoundALakeByLittleMoreThanItsTangents) {
  const Vec3 middle{-2000, 0, 0};
  const auto lake = [&](Vec3 point) { return length(point - middle) < 1000 ? -1.0 : 1.0; };
  const rover::Track track = route_over(lake, {-4000, 0, 0}).tracks.back();
  for (const Vec3 point : track) EXPECT_GE(length(point - middle), 1000);
  const double shortest = 2 * std::sqrt(3.0) * 1000 + pi / 3 * 1000;
  EXPECT_NEAR(rover::length_left(track, track.front()) / shortest, 1.05, 0.12);
}

TEST(Route, FindsTheGapInAWallAndSaysWhenThereIsNone) {
  const auto wall = [](Vec3 point) { return 10 + std::max(0.0, 30 - std::abs(point.x + 200)); };
  const auto breached = [&](Vec3 point) { return std::abs(point.y - 150) < 15 ? 10 : wall(point); };
  const rover::Track track = route_over(breached, {-400, 0, 0}).tracks.front();
  for (const Vec3 point : track) EXPECT_EQ(breached(point), 10);
  EXPECT_LE(length(track.back()), 4);
  EXPECT_THAT(route_over(wall, {-240, 0, 0}).obstruction,
              AllOf(HasSubstr("slopes of more than 22 degrees"), HasSubstr("nearer than 23")));
}

TEST(Rover, DrivesAKilometreOnEachBody) {
  Random random(11);
  for (const std::string body : {"Kerbin", "Mun", "Minmus", "Duna"}) {
    const double degree = body_named(body).radius * pi / 180;
    const double latitude = body == "Kerbin" ? random.uniform(2, 5) : random.uniform(-30, 30);
    const double longitude = body == "Kerbin" ? random.uniform(-90, -84) : random.uniform(0, 360);
    const double bearing = random.uniform(0, 2 * pi);
    const Place goal = point_at(latitude + 1000 * std::cos(bearing) / degree,
                                longitude + 1000 * std::sin(bearing) / degree);
    SCOPED_TRACE(body);
    Scenario scenario = rover_on(body, latitude, longitude);
    EXPECT_EQ(failure_of(scenario, {.drive = goal}), "");
    EXPECT_LT(distance_to(scenario, goal.latitude, goal.longitude), 8);
    EXPECT_EQ(scenario.world.vessel_count(), 1);
  }
}

TEST(Rover, DrivesWhicheverWayItsControllingPartFaces) {
  for (const char* turn : {"[0, 0, 0]", "[90, 0, 0]", "[-90, 0, 0]", "[180, 0, 0]", "[0, 90, 0]"}) {
    SCOPED_TRACE(turn);
    Scenario scenario = standing(fmt::format(
        "vessel = [{{ craft = '{}' }}]",
        chassis_with(fmt::format("{{ type = 'probeCoreOcto.v2', above = 'body', rotation = {} }},"
                                 "{{ type = 'rtg', on = 'body', angle = -90 }}",
                                 turn))));
    const Place goal = point_at(-0.03, -74.73);
    EXPECT_EQ(failure_of(scenario, {.drive = goal}), "");
    EXPECT_LT(distance_to(scenario, goal.latitude, goal.longitude), 8);
  }
}

TEST(Rover, GoesRoundOneVesselAndParksBesideAnother) {
  Scenario straight = scenario_of(R"(vessel = [{ craft = "rover" },
      { craft = "base", surface = { latitude = -0.0486, longitude = -74.71 } },
      { craft = "lander", surface = { latitude = -0.0486, longitude = -74.69 } }])");
  seat_pilot(straight, {.drive = {.kind = Place::Kind::vessel, .vessel = VesselId::at(2)}});
  Scenario stored = straight;
  EXPECT_EQ(failure_of(straight), "");
  EXPECT_NEAR(distance_to(straight, to_radians(-0.0486), to_radians(-74.69)), 12, 8);
  while (stored.world.time() < straight.world.time()) {
    const auto events =
        stored.world.advance_to(std::min(stored.world.time() + 1.55, straight.world.time()));
    EXPECT_EQ(count_of(events, EventKind::collision), 0);
    stored = reopened(stored);
  }
  EXPECT_EQ(bits_of(stored.world), bits_of(straight.world));
}

TEST(Rover, WaitsForItsChargeOrSaysHowFarItGot) {
  const std::string core = "{ type = 'probeCoreOcto.v2', above = 'body' },";
  const auto on_the_runway = [&](const std::string& more) {
    return standing(fmt::format("vessel = [{{ craft = '{}' }}]", chassis_with(core + more)));
  };
  const Place goal = point_at(0.1, -74.8);
  Scenario solar = on_the_runway("{ type = 'solarPanels5', on = 'body', angle = -90 }");
  must(solar.world.apply(AddResource{solar.active, "ElectricCharge", -1e3}));
  EXPECT_EQ(failure_of(solar, {.drive = goal}), "");
  Scenario battery = on_the_runway("");
  const std::string failure = failure_of(battery, {.drive = goal});
  EXPECT_THAT(failure, HasSubstr("it is out of charge"));
  EXPECT_THAT(failure,
              HasSubstr(format_length(distance_to(battery, goal.latitude, goal.longitude))));
}

TEST(Rover, SaysWhyItCannotDrive) {
  const auto failure = [](const std::string& craft, const Place& goal) {
    Scenario scenario = must(load_scenario(craft));
    return failure_of(scenario, {.drive = goal});
  };
  EXPECT_EQ(failure("lander", {Place::Kind::runway}), "it has no wheels");
  EXPECT_THAT(failure("rover", point_at(0, -70)), HasSubstr("lies in the sea"));
  EXPECT_THAT(failure("rover", point_at(-1.52, -71.9)), HasSubstr("no way round water"));
}

}  // namespace
}  // namespace periapse::testing
