// Flight on wings: the laws against closed forms, and whole flights against where they end.
#include <cmath>

#include "periapse/aerodynamics.hpp"
#include "pilot/aeroplane/circuit.hpp"
#include "pilot/aeroplane/glide_path.hpp"
#include "records/runs.hpp"
#include "support/trips.hpp"

namespace periapse::testing {
namespace {

constexpr Place the_runway{Place::Kind::runway};

/// The game's runway runs 2.5 km east from this point, and is 70 m wide.
void expect_on_runway(const Scenario& scenario) {
  const VesselStatus vessel = scenario.world.vessel(scenario.active);
  const double east = (vessel.surface.longitude - to_radians(-74.7244)) * 600e3;
  EXPECT_EQ(vessel.situation, Situation::landed);
  EXPECT_NEAR(east, 1250, 1250);
  EXPECT_NEAR((vessel.surface.latitude - to_radians(-0.0486)) * 600e3, 0, 35);
}

void expect_orbit_at(const Scenario& scenario, double altitude) {
  const Conic orbit = scenario.world.vessel(scenario.active).conic.value_or(Conic{});
  EXPECT_NEAR(orbit.periapsis(), 600e3 + altitude, 2000);
  EXPECT_NEAR(orbit.apoapsis(), 600e3 + altitude, 2000);
}

std::size_t parts_of(const Scenario& scenario) {
  return scenario.world.vessel(scenario.active).craft->parts.size();
}

void drain(Scenario& scenario, const std::string& resource) {
  must(scenario.world.apply(AddResource{scenario.active, resource, -1e9}));
}

/// The built-in aeroplane with dry tanks, in level flight. Angles are in degrees.
Scenario gliding(double latitude, double longitude, double altitude, double heading, double speed) {
  Scenario scenario = must(load_scenario("aeroplane"));
  World& world = scenario.world;
  const Body& home = world.system()[world.system().home()];
  State state = home.surface_state({to_radians(latitude), to_radians(longitude), altitude}, {});
  const Vec3 up = normalized(state.position);
  const Vec3 east = any_perpendicular(up);
  const Vec3 nose =
      east * std::sin(to_radians(heading)) + cross(up, east) * std::cos(to_radians(heading));
  state.velocity += nose * speed;
  const Craft& craft = *world.vessel(scenario.active).craft;
  const Rotation attitude = Rotation::from_axes({cross(nose, up), -up, nose}) *
                            craft.parts[craft.control].pose.rotation.inverse();
  must(world.apply(PlaceVessel{scenario.active, home.id, state}));
  must(world.apply(OrientVessel{scenario.active, attitude}));
  drain(scenario, "LiquidFuel");
  return scenario;
}

TEST(Polar, IsTheWindTunnelsForACraftWithNoControlSurfaces) {
  const Craft craft = craft_from(R"(part = [{ id = "hull", type = "MK1Fuselage" },
      { type = "deltaWing", on = "hull", symmetry = 2 }])");
  const aeroplane::Polar polar = aeroplane::survey_aircraft(craft).polar;
  const WindTunnel tunnel(craft);
  for (const double mach : {0.3, 1.1, 5.0}) {
    for (const double attack : {to_radians(4), to_radians(20)}) {
      const DragReport report = tunnel.measure({velocity_at_attack(craft, 100, attack), 1, mach});
      const aeroplane::AirForces forces = polar.at(mach).at(attack);
      EXPECT_NEAR(forces.lift * 5000 / length(report.lift), 1, 1e-3);
      EXPECT_NEAR(forces.drag * 5000 / length(report.drag), 1, 1e-3);
      EXPECT_NEAR(polar.at(mach).attack_for(forces.lift), attack, 1e-9);
    }
  }
}

TEST(GlidePath, LosesEnergyByTheRatioOfDragToLift) {
  aeroplane::Aircraft aircraft{.polar = {}, .mass = 5000, .tail_strike = 0.3};
  for (aeroplane::PolarCurve& curve : aircraft.polar.curves) {
    curve.lift = {-20, -8, 0, 4, 8, 14, 20, 30, 40, 50, 60, 80};
    for (std::size_t i = 0; i < curve.lift.size(); ++i) curve.drag[i] = std::abs(curve.lift[i]) / 8;
  }
  const aeroplane::GlidePath path(aircraft, body_named("Kerbin"), 100);
  for (const double distance : {0.0, 700.0, 30e3}) {
    const aeroplane::GlidePoint point = path.where(&aeroplane::GlidePoint::distance, distance);
    const double landing = path.touchdown().speed;
    EXPECT_NEAR(point.altitude + (point.speed * point.speed - landing * landing) / (2 * 9.81),
                100 + distance / 8, 0.5);
  }
}

TEST(Circuit, FromTheDownwindLegIsAHalfCircleAsFarOutAsItsRangeAllows) {
  const aeroplane::Circuit circuit =
      aeroplane::plan_circuit({{{0, 2000, 0}, pi}, 1000, 1000, 3000, 2 * 8000 + pi * 1000});
  EXPECT_NEAR(circuit.final, 8000, 200);
  EXPECT_NEAR(circuit.length(), 2 * circuit.final + pi * 1000, 1e-3);
}

TEST(Circuit, IsUnbrokenFromAnyStartToTheTouchdown) {
  Random random(31);
  for (int trial = 0; trial < 200; ++trial) {
    const aeroplane::MapPose start{{random.uniform(-3e4, 3e4), random.uniform(-3e4, 3e4), 0},
                                   random.uniform(-pi, pi)};
    const double radius = random.log_uniform(500, 5000);
    const aeroplane::Circuit circuit = aeroplane::plan_circuit(
        {start, radius * random.uniform(1, 3), radius, 4000, random.uniform(0, 9e4)});
    const double stride = circuit.length() / 500;
    aeroplane::MapPose last = start;
    for (int i = 1; i <= 500; ++i) {
      const aeroplane::MapPose pose = circuit.pose_at(stride * i);
      ASSERT_NEAR(length(pose.point - last.point), stride, stride / 50);
      ASSERT_LE(std::abs(std::remainder(pose.heading - last.heading, 2 * pi)),
                1.001 * stride / radius);
      last = pose;
    }
    EXPECT_LT(length(last.point), 1e-6);
  }
}

TEST(Spaceplane, FliesToOrbitAndBackWithTheSameBitsThroughSnapshots) {
  Scenario straight = must(load_scenario("spaceplane"));
  const std::size_t parts = parts_of(straight);
  seat_pilot(straight, {.orbit = 80e3, .land = true, .at = the_runway});
  Scenario stored = straight;
  EXPECT_EQ(failure_of(straight), "");
  expect_on_runway(straight);
  EXPECT_EQ(parts_of(straight), parts);
  // A second after each remark is in every phase, and in the planning of the descent.
  const Time end = straight.world.time();
  std::vector<Time> times = {Time(0)};
  for (const Pilot::Remark& remark : pilot_of(straight.world, straight.pilot).remarks())
    times.push_back(remark.time);
  for (const Time time : times) {
    stored.world.advance_to(std::min(time + 1, end));
    stored = reopened(stored);
  }
  EXPECT_EQ(bits_of(stored.world), bits_of(straight.world));
}

TEST(Spaceplane, ClimbsIntoAnInclinedPlane) {
  Scenario scenario = must(load_scenario("spaceplane"));
  EXPECT_EQ(failure_of(scenario, {.orbit = 100e3, .inclination = to_radians(50)}), "");
  expect_orbit_at(scenario, 100e3);
  const State state = scenario.world.vessel(scenario.active).state;
  EXPECT_NEAR(to_degrees(std::acos(normalized(cross(state.position, state.velocity)).z)), 50, 1);
}

TEST(Spaceplane, TurnsRoundForARetrogradeOrbit) {
  Scenario scenario = must(load_scenario("spaceplane"));
  EXPECT_EQ(failure_of(scenario, {.orbit = 80e3, .inclination = pi}), "");
  expect_orbit_at(scenario, 80e3);
  const State state = scenario.world.vessel(scenario.active).state;
  EXPECT_LT(normalized(cross(state.position, state.velocity)).z, -std::cos(to_radians(5)));
}

TEST(Spaceplane, SpendsNoMoreWhenItOptimises) {
  const auto after_ascent = [](bool optimise) {
    Scenario scenario = must(load_scenario("spaceplane"));
    EXPECT_EQ(failure_of(scenario, {.orbit = 80e3, .optimise = optimise}), "");
    return scenario.world.instruments(scenario.active);
  };
  const Instruments usual = after_ascent(false);
  const Instruments optimised = after_ascent(true);
  EXPECT_LE(optimised.delta_v_spent, usual.delta_v_spent);
  EXPECT_GE(optimised.mass, usual.mass);
}

/// Jets on the sides and a rocket that no stage lights, with a drop tank under each wing root.
const char* const two_kinds_of_engine = R"(aircraft = true
part = [
  { id = "cockpit", type = "Mark2Cockpit" },
  { type = "shockConeIntake", above = "cockpit" },
  { id = "front", type = "fuelTank_long", below = "cockpit" },
  { id = "rear", type = "fuelTank_long" },
  { type = "liquidEngine2_v2" },
  { id = "pod", type = "MK1Fuselage", on = "rear", height = 1.5, symmetry = 2, resources = { LiquidFuel = 200 } },
  { type = "shockConeIntake", above = "pod" },
  { type = "turboFanEngine", below = "pod", stage = 1 },
  { type = "deltaWing", on = "pod", height = 0.3 },
  { type = "tailfin", on = "rear", height = -1.6, symmetry = 2 },
  { type = "tailfin", on = "rear", height = -1.6, angle = -90 },
  { type = "AdvancedCanard", on = "cockpit", symmetry = 2 },
  { id = "pylon", type = "radialDecoupler", on = "front", angle = -90, stage = 0, crossfeed = true },
  { type = "miniFuselage", on = "pylon" },
  { type = "SmallGearBay", on = "cockpit", angle = 90, rotation = [0, 0, 90], offset = [0.5, 0, 0] },
  { type = "GearSmall", on = "rear", angle = 90, height = 1.2, rotation = [0, 0, 90], offset = [-0.3, 1.8, 0] },
  { type = "GearSmall", on = "rear", angle = 90, height = 1.2, rotation = [0, 0, 90], offset = [-0.3, -1.8, 0] },
])";

TEST(Spaceplane, LightsARocketThatIsInNoStageAndDropsItsEmptyTank) {
  Scenario scenario = standing(two_kinds_of_engine);
  const std::size_t parts = parts_of(scenario);
  EXPECT_EQ(failure_of(scenario, {.orbit = 80e3}), "");
  expect_orbit_at(scenario, 80e3);
  EXPECT_EQ(parts_of(scenario), parts - 2);
}

TEST(Spaceplane, SaysWhatItLacks) {
  Scenario jet = must(load_scenario("aeroplane"));
  EXPECT_THAT(failure_of(jet, {.orbit = 80e3}), HasSubstr("it has no rockets"));
  Scenario dry = must(load_scenario("spaceplane"));
  must(dry.world.apply(AddResource{dry.active, "Oxidizer", -400}));
  EXPECT_THAT(failure_of(dry, {.orbit = 80e3}),
              ::testing::MatchesRegex("out of fuel [0-9]+ m/s short of orbit"));
}

TEST(Spaceplane, ComesBackFromAMoonsDistance) {
  Scenario scenario = scenario_of(R"([[vessel]]
craft = "spaceplane"
orbit = { periapsis_altitude = "30km", apoapsis_altitude = "9000km", mean_anomaly = 200 })");
  EXPECT_EQ(failure_of(scenario, {.land = true, .at = the_runway}), "");
  expect_on_runway(scenario);
}

TEST(Spaceplane, FindsLevelGroundWhereThereIsNoRunway) {
  Scenario scenario = scenario_of(
      R"(vessel = [{ craft = "spaceplane", body = "Laythe", orbit = { altitude = "70km" } }])");
  const std::size_t parts = parts_of(scenario);
  EXPECT_EQ(failure_of(scenario, {.land = true}), "");
  EXPECT_EQ(scenario.world.vessel(scenario.active).situation, Situation::landed);
  EXPECT_EQ(parts_of(scenario), parts);
}

TEST(Glider, ReachesTheRunwayFromAnySideAndAnyHeight) {
  Random random(7);
  for (int trial = 0; trial < 12; ++trial) {
    const double distance = random.uniform(0, 20e3);
    const double bearing = random.uniform(0, 2 * pi);
    const double altitude = 4500 + distance / 4 + random.uniform(0, 4000);
    Scenario scenario = gliding(to_degrees(distance * std::cos(bearing) / 600e3),
                                -74.6 + to_degrees(distance * std::sin(bearing) / 600e3), altitude,
                                random.uniform(0, 360), random.uniform(150, 250));
    SCOPED_TRACE(trial);
    const std::size_t parts = parts_of(scenario);
    EXPECT_EQ(failure_of(scenario, {.land = true, .at = the_runway}), "");
    expect_on_runway(scenario);
    EXPECT_EQ(parts_of(scenario), parts);
  }
}

TEST(Glider, LandsElsewhereAndSaysSoWhenTheRunwayIsOutOfReach) {
  Scenario bound = gliding(5, -85, 7000, 0, 200);
  Scenario free = bound;
  EXPECT_THAT(failure_of(bound, {.land = true, .at = the_runway}),
              AllOf(HasSubstr("km from the runway"), HasSubstr("out of reach")));
  EXPECT_EQ(failure_of(free, {.land = true}), "");
}

TEST(Aeroplane, TakesOffAndStopsAtAPointOrBesideAVessel) {
  const Place point{Place::Kind::point, to_radians(0.5), to_radians(-76)};
  Scenario to_point = must(load_scenario("aeroplane"));
  EXPECT_EQ(failure_of(to_point, {.land = true, .at = point}), "");
  EXPECT_LT(distance_to(to_point, point.latitude, point.longitude), 100);

  Scenario to_base = scenario_of(R"(vessel = [{ craft = "aeroplane" },
      { craft = "lander", surface = { latitude = 0.5, longitude = -76 } }])");
  const Place base{.kind = Place::Kind::vessel, .vessel = VesselId::at(1)};
  EXPECT_EQ(failure_of(to_base, {.land = true, .at = base}), "");
  EXPECT_NEAR(distance_to(to_base, point.latitude, point.longitude), 60, 45);
  EXPECT_EQ(to_base.world.vessel_count(), 2);
}

TEST(Aeroplane, FliesACircuitForALandStepOnTheRunway) {
  Scenario scenario = scenario_of(R"(vessel = [{ craft = "aeroplane" }]
mission.steps = [{ do = "land", at = "runway" }])");
  const std::size_t parts = parts_of(scenario);
  scenario.world.advance_to(Time(90));
  EXPECT_EQ(scenario.world.vessel(scenario.active).situation, Situation::flying);
  EXPECT_EQ(failure_of(scenario), "");
  expect_on_runway(scenario);
  EXPECT_EQ(parts_of(scenario), parts);
}

TEST(Spaceplane, PlayersCraftFlyToOrbitAndBackToTheRunway) {
  SKIP_WITHOUT_CORPUS();
  for (const char* file : {"craft/career/Minimus Surveyer-1.craft",
                           "expansions/craft/ssto/Dove.craft", "game/Ships/VAB/Dynawing.craft"}) {
    SCOPED_TRACE(file);
    Scenario scenario = must(load_scenario(corpus_path(file)));
    EXPECT_EQ(failure_of(scenario, {.orbit = 80e3}), "");
    expect_orbit_at(scenario, 80e3);
    EXPECT_EQ(failure_of(scenario, {.land = true, .at = the_runway}), "");
    expect_on_runway(scenario);
  }
}

}  // namespace
}  // namespace periapse::testing
