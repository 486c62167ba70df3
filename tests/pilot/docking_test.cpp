#include <fmt/format.h>

#include "encounter/meetings.hpp"

namespace periapse::testing {
namespace {

constexpr VesselId ferry = VesselId::at(0);
constexpr VesselId station = VesselId::at(1);

Conic kerbin_orbit(const Elements& elements) {
  return must(Conic::from_elements(body_named("Kerbin").mu, elements));
}

double monopropellant_of(const Craft& craft) {
  double mass = 0;
  for (const Part& part : craft.parts) {
    for (const Tank& tank : part.tanks)
      mass += tank.resource == "MonoPropellant" ? tank.amount * tank.unit_mass : 0;
  }
  return mass;
}

/// Flies the first vessel to the second, and notes what must never happen on the way.
struct Visit {
  World world{kerbol()};
  ControllerId pilot;
  std::ptrdiff_t mishaps = 0;
  double delta_v = 0;

  void appoint(Mission mission) {
    pilot = world.add_controller(std::make_unique<Pilot>(ferry, std::move(mission)));
  }

  void plan() { appoint(must(plan_mission(world, ferry, {.dock = station}))); }

  /// Returns the pilot's last words.
  std::string fly() {
    while (world.next_tick(pilot) != Time::never()) {
      const auto events = world.advance_to(world.next_tick(pilot) + world.step());
      mishaps += count_of(events, EventKind::collision);
      mishaps += count_of(events, EventKind::atmosphere_entry);
      delta_v = std::max(delta_v, world.instruments(ferry).delta_v_spent);
    }
    return pilot_of(world, pilot).remarks().back().text;
  }

  void expect_docking() {
    ASSERT_EQ(fly(), "has flown its mission");
    EXPECT_EQ(mishaps, 0);
    const VesselId flown = pilot_of(world, pilot).vessel();
    EXPECT_EQ(world.vessel(flown == ferry ? station : ferry).situation, Situation::docked);
    EXPECT_EQ(world.controls(flown), Controls{});
  }
};

/// The two lie this far apart in a low orbit, each turned at random.
Visit nearby(const Craft& visitor, const Craft& host, Random& random, double distance = 40,
             double spin = 0) {
  Visit visit;
  const State centre = kerbin_orbit({800e3}).state_at({});
  add_craft(visit.world, visitor, centre + State{random.direction() * distance, {}},
            random_rotation(random));
  const Rotation attitude = random_rotation(random);
  add_craft(visit.world, host, centre, attitude, random.direction() * spin);
  visit.appoint({{{.kind = StepKind::dock, .target = station}}});
  return visit;
}

/// A capsule with RCS, and these parts besides.
Craft capsule_with(const std::string& parts, const std::string& thruster = "RCSBlock_v2") {
  return craft_from(fmt::format(R"(part = [{{ id = "pod", type = "mk1pod_v2" }},
    {{ id = "tank", type = "RCSFuelTank" }}, {},
    {{ type = "{}", on = "tank", symmetry = 4 }}])",
                                parts, thruster));
}

const std::string nose_port = "{ type = 'dockingPort2', above = 'pod' }";

TEST(Rendezvous, DocksFromOtherOrbitsForLittleMoreThanHohmannAndATurn) {
  const Craft visitor = craft_at("ferry");
  const Craft host = craft_at("station");
  const double mu = body_named("Kerbin").mu;
  Random random(7);
  for (int trial = 0; trial < 6; ++trial) {
    SCOPED_TRACE(trial);
    const Conic from = kerbin_orbit(random.orbit(random.uniform(673e3, 900e3), 0, 0.15));
    const Conic to = kerbin_orbit(random.orbit(random.uniform(673e3, 1200e3), 0, 0.15));
    Visit visit;
    add_craft(visit.world, visitor, from, random_rotation(random));
    add_craft(visit.world, host, to, random_rotation(random));
    visit.plan();
    visit.expect_docking();

    const double low = std::min(from.periapsis(), to.periapsis());
    const double high = std::max(from.periapsis(), to.periapsis());
    const double hohmann = std::sqrt(mu / low) * (std::sqrt(2 * high / (low + high)) - 1) +
                           std::sqrt(mu / high) * (1 - std::sqrt(2 * low / (low + high)));
    const double turn = std::sqrt(mu / from.periapsis()) * length(from.normal() - to.normal());
    const double used =
        monopropellant_of(visitor) - monopropellant_of(*visit.world.vessel(station).craft);
    EXPECT_GT(visit.delta_v, 0.99 * hohmann);
    EXPECT_LT(visit.delta_v, 1.1 * (hohmann + turn) + 10);
    EXPECT_LT(used, 25);
  }
}

TEST(Rendezvous, CatchesUpInTheSameOrbitJustAboveTheAir) {
  for (const double lead : {-2.0, -0.01, 0.003, 0.3}) {
    SCOPED_TRACE(lead);
    Visit visit;
    add_craft(visit.world, craft_at("ferry"), kerbin_orbit({672e3}));
    add_craft(visit.world, craft_at("station"),
              kerbin_orbit({.semi_major_axis = 672e3, .mean_anomaly = lead}));
    visit.plan();
    visit.expect_docking();
  }
}

TEST(Rendezvous, NeedsNoEngineAndLeavesAVesselThatDriftsClear) {
  Visit visit;
  add_craft(visit.world, capsule_with(nose_port), kerbin_orbit({700e3}));
  add_craft(visit.world, craft_at("station"), kerbin_orbit({730e3, 0.02, 0.01, 1, 2, 3}));
  visit.appoint({{{.kind = StepKind::rendezvous, .target = station}}});
  ASSERT_EQ(visit.fly(), "has flown its mission");
  const State apart = visit.world.vessel(ferry).state - visit.world.vessel(station).state;
  EXPECT_LT(length(apart.position), 200);
  EXPECT_LT(length(apart.velocity), 0.2);
  EXPECT_EQ(visit.mishaps + count_of(visit.world.advance(5000), EventKind::collision), 0);
}

TEST(Rendezvous, LaunchesIntoTheTargetsPlane) {
  Scenario scenario = must(load_scenario(write_file("window.toml", R"(
    vessel = [{ craft = "two-stage" },
      { name = "Mark", orbit = { altitude = 2e5, inclination = 50, longitude_of_ascending_node = 20 } }]
    mission.steps = [{ do = "ascend", target = "Mark" }])")));
  EXPECT_EQ(fly_out(scenario.world, scenario.pilot).status(), Pilot::Status::succeeded);
  const auto pole_of = [&](VesselId id) {
    return scenario.world.vessel(id).conic.value_or(Conic{}).normal();
  };
  EXPECT_LT(length(pole_of(ferry) - pole_of(station)), to_radians(0.5));
}

TEST(Rendezvous, ASnapshotAtAnyPointGoesOnWithTheSameBits) {
  Scenario whole = must(load_scenario("rendezvous"));
  World broken = whole.world;
  const Pilot& pilot = fly_out(whole.world, whole.pilot);
  ASSERT_EQ(pilot.status(), Pilot::Status::succeeded);
  for (const Pilot::Remark& remark : pilot.remarks()) {
    broken.advance_to(std::min(remark.time + 21.01, whole.world.time()));
    broken = reloaded(broken);
  }
  EXPECT_EQ(broken.vessel(station).state, whole.world.vessel(station).state);
  EXPECT_EQ(broken.vessel(station).spin, whole.world.vessel(station).spin);
  EXPECT_EQ(pilot_of(broken, whole.pilot).save(), pilot.save());
}

TEST(PilotDocking, GoesRoundToThePortWhicheverWayEitherFaces) {
  const Craft host = craft_from(R"(part = [{ id = "cabin", type = "crewCabin" },
    { type = "Rockomax32_BW" }, { type = "dockingPort2", on = "cabin" },
    { type = "largeSolarPanel", on = "cabin", angle = 90, symmetry = 2, deployed = true }])");
  Random random(8);
  for (const std::string& port :
       {nose_port, std::string("{ type = 'dockingPort2', node = 'bottom' }"),
        std::string("{ type = 'dockingPortLateral' }"),
        std::string("{ type = 'dockingPort1', above = 'pod' }")}) {
    for (const double spin : {0.0, 0.0, 0.02}) {
      SCOPED_TRACE(fmt::format("{} {}", port, spin));
      Visit visit = nearby(capsule_with(port), host, random, random.uniform(12, 80), spin);
      visit.expect_docking();
    }
  }
}

TEST(PilotDocking, StagesAwayWhatCoversItsPort) {
  Random random(11);
  const Craft visitor = capsule_with(R"({ type = "dockingPort2", node = "bottom" },
    { type = "Decoupler_1", parent_node = "top", stage = 0 }, { type = "fuelTank" })");
  nearby(visitor, craft_at("station"), random).expect_docking();
}

TEST(PilotDocking, RealVesselsMeetAndDock) {
  SKIP_WITHOUT_CORPUS();
  const auto last_word = [](const std::string& save, const std::string& name,
                            const std::string& other, bool docks) {
    World world = must(load_scenario(corpus_path("saves/" + save + ".sfs"))).world;
    const VesselId vessel = must(world.find(name));
    const VesselId target = must(world.find(other));
    const Mission mission = docks ? must(plan_mission(world, vessel, {.dock = target}))
                                  : Mission{{{.kind = StepKind::rendezvous, .target = target}}};
    return fly_out(world, world.add_controller(std::make_unique<Pilot>(vessel, mission)))
        .remarks()
        .back()
        .text;
  };
  const std::string success = "has flown its mission";
  EXPECT_EQ(last_word("1.7.0-vieri-stations", "coupola module", "station 1", true), success);
  EXPECT_EQ(last_word("1.4.5-kmarzec-59", "Viator 13 Lander", "Viator 10 Lander", true), success);
  EXPECT_EQ(last_word("1.12.3-kspdg-lbg1", "Bandit", "Lady", false), success);
}

TEST(PilotDocking, FliesOnWhicheverVesselGoesOn) {
  Random random(9);
  for (const auto& [host, flown] :
       {std::pair(craft_at("station"), station), std::pair(capsule_with(nose_port), ferry)}) {
    Visit visit = nearby(craft_at("ferry"), host, random);
    visit.world.remove_controller(visit.pilot);
    visit.appoint({{{.kind = StepKind::stage},
                    {.kind = StepKind::dock, .target = station},
                    {.kind = StepKind::apoapsis, .altitude = 230e3}}});
    ASSERT_EQ(visit.fly(), "has flown its mission");
    EXPECT_EQ(pilot_of(visit.world, visit.pilot).vessel(), flown);
    EXPECT_NEAR(visit.world.vessel(flown).conic.value_or(Conic{}).apoapsis(), 830e3, 1000);
  }
}

TEST(PilotDocking, DoesNotCountOnThrustersThatAreSwitchedOff) {
  Craft visitor = capsule_with(nose_port);
  for (Part& part : visitor.parts) part.set("rcs", "is_on", 0);
  Random random(10);
  EXPECT_EQ(nearby(visitor, craft_at("station"), random).fly(),
            "its RCS thrusters are switched off");
}

TEST(PilotDocking, SaysWhyItCannot) {
  const Craft host = craft_at("station");
  const Craft good = capsule_with(nose_port);
  Random random(10);
  const auto failure = [&](const Craft& visitor) { return nearby(visitor, host, random).fly(); };
  EXPECT_EQ(failure(capsule_with(nose_port, "batteryPack")), "it has no RCS thrusters");
  EXPECT_THAT(failure(capsule_with(nose_port, "linearRcs")),
              HasSubstr("none of its RCS thrusters"));
  EXPECT_EQ(failure(capsule_with("{ type = 'fuelTank' }")), "it has no docking port");
  EXPECT_THAT(failure(capsule_with("{ type = 'dockingPort3', above = 'pod' }")), HasSubstr("size"));
  EXPECT_THAT(failure(capsule_with("{ type = 'dockingPort2', node = 'top' }")), HasSubstr("taken"));
  Craft thirsty = good;
  for (Part& part : thirsty.parts) {
    for (Tank& tank : part.tanks)
      tank.amount = tank.resource == "MonoPropellant" ? 0.05 : tank.amount;
  }
  EXPECT_EQ(failure(thirsty), "its RCS is out of monopropellant");
  EXPECT_THAT(nearby(good, craft_at("two-stage"), random).fly(), HasSubstr("no docking port"));
  EXPECT_THAT(nearby(good, host, random, 9000).fly(), HasSubstr("needs a rendezvous"));
  EXPECT_THAT(nearby(good, host, random, 40, 0.3).fly(), HasSubstr("turns too fast"));
}

TEST(PilotDocking, ATargetOutOfReachIsRefusedBeforeTheFlight) {
  const auto refusal = [](const std::string& place) {
    const Scenario scenario = must(load_scenario(write_file(
        "far.toml", "vessel = [{ craft = 'ferry', orbit.altitude = 9e4 }, { craft = 'station'" +
                        place + " }]")));
    return error_of(plan_mission(scenario.world, ferry, {.dock = station}));
  };
  EXPECT_THAT(refusal(""), HasSubstr("Station is on the ground"));
  EXPECT_THAT(refusal(", body = 'Mun', orbit.altitude = 5e4"), HasSubstr("is at Mun"));
  EXPECT_THAT(refusal(", position = [8e5, 0, 0], velocity = [0, 9, 0]"), HasSubstr("way down"));
}

}  // namespace
}  // namespace periapse::testing
