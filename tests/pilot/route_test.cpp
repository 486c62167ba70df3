// Routes as the pilot flies them, with burns that take time.
#include "periapse/records.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

constexpr std::string_view cruiser =
    "{ id = 'pod', type = 'mk1pod_v2' }, { type = 'advSasModule' }, { type = 'Rockomax32_BW' }, "
    "{ type = 'liquidEngine2-2_v2', stage = 0 }, { type = 'rtg', on = 'pod' }";
/// At 0.8 m/s2, a departure in one burn would take most of a revolution.
constexpr std::string_view weak_probe =
    "{ id = 'core', type = 'probeCoreOcto.v2' }, { type = 'fuelTank' }, "
    "{ type = 'microEngine.v2', stage = 0 }, { type = 'rtg', on = 'core' }";
constexpr std::string_view unshielded_capsule =
    "{ id = 'pod', type = 'mk1pod_v2' }, { type = 'fuelTank_long' }, "
    "{ type = 'liquidEngine3_v2', stage = 0 }, { type = 'rtg', on = 'pod' }";

class RouteFlight {
 public:
  explicit RouteFlight(std::string_view parts, const std::string& start = "orbit.altitude = '80km'")
      : scenario(load(parts, start)) {}

  void begin(const Mission& mission) {
    scenario.pilot =
        scenario.world.add_controller(std::make_unique<Pilot>(scenario.active, mission));
  }
  [[nodiscard]] Mission plan(const Itinerary& trip) const {
    return must(plan_mission(scenario.world, scenario.active, trip));
  }
  /// Returns why it failed, or nothing.
  std::string fly(const Mission& mission) {
    begin(mission);
    return fly_out(scenario.world, scenario.pilot).verdict().value_or(Verdict{}).reason;
  }
  std::string fly(const Itinerary& trip) { return fly(plan(trip)); }

  [[nodiscard]] VesselStatus vessel() const { return scenario.world.vessel(scenario.active); }
  [[nodiscard]] Conic orbit() const { return vessel().conic.value_or(Conic{}); }
  [[nodiscard]] double spent() const {
    return scenario.world.instruments(scenario.active).delta_v_spent;
  }
  [[nodiscard]] std::ptrdiff_t remarks_with(std::string_view words) const {
    return std::ranges::count_if(
        pilot_of(scenario.world, scenario.pilot).remarks(),
        [&](const Pilot::Remark& remark) { return remark.text.find(words) != std::string::npos; });
  }

  Scenario scenario;

 private:
  static Scenario load(std::string_view parts, const std::string& start) {
    write_file("router.toml", "part = [" + std::string(parts) + "]");
    return must(
        load_scenario(write_file("route.toml", "[[vessel]]\ncraft = 'router.toml'\n" + start)));
  }
};

TEST(FlownRoute, GoesStraightIntoOrbitOfTyloAndStraightBack) {
  RouteFlight flight(cruiser);
  EXPECT_EQ(flight.fly(Itinerary{.to = body_named("Tylo").id}), "");
  // By vis-viva: 1,930 m/s to Jool, 1,070 into orbit, and up to 200 for Jool's 1.3 degrees.
  EXPECT_NEAR(flight.spent(), 3100, 120);
  const double out = flight.spent();
  EXPECT_EQ(flight.fly(Mission{{{StepKind::transfer, body_named("Kerbin").id, 30e3}}}), "");
  EXPECT_NEAR(flight.spent() - out, 1070, 120);
}

TEST(FlownRoute, ReachesJoolByAssistsThatAreNamedOrFound) {
  const BodyId kerbin = body_named("Kerbin").id;
  for (const bool searches : {false, true}) {
    RouteFlight flight(cruiser);
    MissionStep step{
        .kind = StepKind::transfer, .body = body_named("Jool").id, .assists = searches};
    if (!searches) step.via = {body_named("Eve").id, kerbin, kerbin};
    EXPECT_EQ(flight.fly(Mission{{step}}), "");
    EXPECT_LT(flight.spent(), 1400);
    EXPECT_GE(flight.remarks_with("for an assist"), 2);
  }
}

TEST(FlownRoute, AWeakEngineLeavesAndArrivesByKicks) {
  RouteFlight flight(weak_probe);
  EXPECT_EQ(flight.fly(Itinerary{.to = body_named("Duna").id}), "");
  EXPECT_GE(flight.remarks_with("a kick toward Duna"), 2);
  // The players' delta-v map gives 1,690 m/s, with instant burns.
  EXPECT_NEAR(flight.spent(), 1690, 0.06 * 1690);
  EXPECT_NEAR(flight.orbit().periapsis(), 380e3, 2000);
}

TEST(FlownRoute, AnEngineTooWeakToStaySaysSo) {
  RouteFlight flight(weak_probe,
                     "body = 'Gilly'\norbit = { periapsis_altitude = '10km', eccentricity = 1500, "
                     "mean_anomaly = -400000 }");
  EXPECT_THAT(flight.fly(Mission{{{StepKind::circularise}}}), HasSubstr("has left Gilly at"));
}

TEST(FlownRoute, TheOrbitPassesOverThePlaceOfALanding) {
  RouteFlight flight(cruiser);
  Mission mission = flight.plan(
      {.to = body_named("Mun").id, .land = true, .at = {Place::Kind::point, to_radians(-55), 1}});
  mission.steps.pop_back();
  mission.goal = {};
  EXPECT_EQ(flight.fly(mission), "");
  EXPECT_NEAR(to_degrees(flight.orbit().elements_at({}).inclination), 58, 2);
}

TEST(FlownRoute, AFlybyEndsPastItsPeriapsis) {
  RouteFlight flight(cruiser);
  EXPECT_EQ(flight.fly(Itinerary{.to = body_named("Eve").id, .flyby = true}), "");
  EXPECT_EQ(flight.vessel().situation, Situation::escaping);
  EXPECT_GT(flight.orbit().time_since_periapsis(flight.scenario.world.time()), 0);
  EXPECT_NEAR(flight.vessel().surface.altitude, 100e3, 3000);
}

TEST(FlownRoute, ARouteThatComesBackIsNamedForWhereItGoes) {
  RouteFlight flight(weak_probe);
  Mission mission = flight.plan({.to = body_named("Mun").id, .returns = true, .flyby = true});
  mission.time_limit = 100;
  flight.fly(mission);
  EXPECT_EQ(flight.remarks_with("a route to Mun and back to Kerbin"), 1);
}

TEST(Aerobraking, CapturesAtDunaForAFractionOfTheBurn) {
  RouteFlight flight(unshielded_capsule,
                     "body = 'Duna'\norbit = { periapsis_altitude = '60km', eccentricity = 2, "
                     "mean_anomaly = -5000, inclination = 60 }");
  const double by_engine = std::sqrt(body_named("Duna").mu / 380e3) * (std::sqrt(3.0) - 1);
  EXPECT_EQ(flight.fly(Itinerary{.aerobrake = true}), "");
  EXPECT_LT(flight.spent(), by_engine / 8);
  EXPECT_NEAR(flight.orbit().periapsis(), 380e3, 3000);
  EXPECT_NEAR(flight.orbit().apoapsis(), 380e3, 5000);
}

TEST(Aerobraking, TakesSeveralPassesWhereOneWouldBurnIt) {
  RouteFlight flight(unshielded_capsule,
                     "orbit = { periapsis_altitude = '80km', apoapsis_altitude = '2000km' }");
  const std::size_t parts = flight.vessel().craft->parts.size();
  flight.begin(Mission{{{StepKind::aerobrake}}});
  World& world = flight.scenario.world;
  double hottest = 0;
  while (world.next_tick(flight.scenario.pilot) != Time::never()) {
    world.advance_to(world.next_tick(flight.scenario.pilot) + world.step());
    hottest = std::max(hottest, world.instruments(flight.scenario.active).heat);
  }
  EXPECT_EQ(pilot_of(world, flight.scenario.pilot).status(), Pilot::Status::succeeded);
  EXPECT_GE(flight.remarks_with("comes out of the air"), 3);
  EXPECT_LT(hottest, 0.87);
  EXPECT_EQ(flight.vessel().craft->parts.size(), parts);
  EXPECT_LT(flight.spent(), 100);
}

/// Falls toward Kerbin at 4,300 m/s, on a path that would burn off its engine and tank.
RouteFlight plunge_from(const std::string& mean_anomaly) {
  return RouteFlight(
      "{ type = 'mk1pod_v2' }, { type = 'HeatShield1' }, { type = 'fuelTankSmallFlat' }, "
      "{ type = 'liquidEngineMini_v2', stage = 0 }",
      "orbit = { periapsis_altitude = '36km', eccentricity = 2.5, mean_anomaly = " + mean_anomaly +
          " }");
}

TEST(Aerobraking, TheBurnBeforeAPassIsRehearsedAsItWouldBeFlown) {
  // An impulse could lift the periapsis to a safe pass, but there is no time to aim one.
  RouteFlight flight = plunge_from("-60");
  flight.fly(Mission{{{StepKind::aerobrake}}});
  EXPECT_EQ(flight.vessel().craft->parts.size(), 4U);
}

TEST(Aerobraking, SaysSoIfTheAirHasTakenItsEngine) {
  EXPECT_EQ(plunge_from("-45").fly(Mission{{{StepKind::aerobrake}}}),
            "it has lost 2 of its parts in the air of Kerbin, and has nothing left to burn with");
}

TEST(Aerobraking, NeedsAir) {
  RouteFlight flight(cruiser, "body = 'Mun'\norbit.altitude = '500km'");
  EXPECT_EQ(flight.fly(Mission{{{StepKind::aerobrake}}}), "Mun has no air to brake in");
}

TEST(FlownRoute, APilotThatIsStoredWhileItPlansGoesOnWithTheSameBits) {
  const auto end_of_flight = [](bool is_stored) {
    RouteFlight flight(cruiser);
    World& world = flight.scenario.world;
    const ControllerId& seat = flight.scenario.pilot;
    flight.begin(flight.plan({.to = body_named("Minmus").id, .via = {body_named("Mun").id}}));
    for (int tick = 0; world.next_tick(seat) != Time::never(); ++tick) {
      world.advance_to(world.next_tick(seat) + world.step() / 2);
      if (!is_stored || tick % 29 != 3) continue;
      const std::string path = write_file("route.snap", must(snapshot_bytes(flight.scenario)));
      flight.scenario = must(load_scenario(path));
    }
    EXPECT_EQ(pilot_of(world, seat).status(), Pilot::Status::succeeded);
    return std::pair(world.time(), flight.vessel().state);
  };
  EXPECT_EQ(end_of_flight(true), end_of_flight(false));
}

}  // namespace
}  // namespace periapse::testing
