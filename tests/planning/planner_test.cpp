#include "periapse/planning.hpp"
#include "support/orbits.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

Orbit orbit_about(std::string_view name, const Elements& elements) {
  return {body_named(name).id, must(Conic::from_elements(body_named(name).mu, elements))};
}

/// Flies the nodes in a world, as instant burns, with no help from the predictor.
World fly(const Orbit& orbit, Time start, const std::vector<Node>& nodes) {
  World world(kerbol(), start);
  must(world.apply(AddVessel{"ship", orbit.body, orbit.conic}));
  for (const Node& node : nodes) {
    world.advance_to(node.time);
    const VesselStatus now = world.vessel(ship);
    must(world.apply(PlaceVessel{
        ship, now.body, State{now.state.position, now.state.velocity + node.change(now.state)}}));
  }
  return world;
}

Conic conic_after(const Orbit& orbit, const Planner::Plan& plan) {
  return fly(orbit, Time(), must(plan)).vessel(ship).conic.value_or(Conic());
}

/// The lowest altitude that the simulation reaches at `target`, found by halving the step.
double flown_periapsis(World world, BodyId target) {
  for (int step = 0; step < 1'000'000 && world.vessel(ship).body != target; ++step) {
    const VesselStatus now = world.vessel(ship);
    world.advance(now.body == world.system().root() ? 2000 : 100);
  }
  for (double step = 1000; step > 0.01 && world.vessel(ship).conic;) {
    World ahead = world;
    ahead.advance(step);
    const VesselStatus then = ahead.vessel(ship);
    const bool falling = then.body == target && dot(then.state.position, then.state.velocity) < 0;
    if (falling) world = ahead;
    if (!falling) step /= 2;
  }
  return world.vessel(ship).body == target ? world.vessel(ship).surface.altitude : infinity;
}

void expect_arrival(const Orbit& orbit, Time now, std::string_view target, double altitude,
                    double most_delta_v) {
  SCOPED_TRACE(std::string(target) + " at " + std::to_string(now.seconds()));
  const auto nodes = must(Planner(*kerbol(), orbit, now).transfer(body_named(target).id, altitude));
  ASSERT_EQ(nodes.size(), 1U);
  EXPECT_GE(nodes[0].time, now);
  EXPECT_LT(nodes[0].delta_v(), most_delta_v);
  EXPECT_NEAR(flown_periapsis(fly(orbit, now, nodes), body_named(target).id), altitude, 5);
}

TEST(Planner, TransfersArriveAtThePeriapsisAskedFor) {
  Random random(1);
  for (int i = 0; i < 12; ++i) {
    const Orbit parking = orbit_about(
        "Kerbin", random.orbit(random.uniform(680e3, 900e3), random.uniform(0, 0.02), 0.02));
    const Time now(random.uniform(0, 1e8));
    expect_arrival(parking, now, "Mun", random.uniform(10e3, 500e3), 880);
    expect_arrival(parking, now, "Minmus", random.uniform(10e3, 500e3), 980);
    expect_arrival(parking, now, "Duna", random.uniform(60e3, 500e3), 1250);
  }
}

TEST(Planner, TransfersWorkFromAwkwardOrbitsAndBetweenMoons) {
  Random random(2);
  for (int i = 0; i < 6; ++i) {
    const Time now(random.uniform(0, 1e8));
    expect_arrival(orbit_about("Kerbin", random.orbit(8e5, random.uniform(0, 0.5))), now, "Mun",
                   30e3, 1600);
    expect_arrival(orbit_about("Laythe", random.orbit(6e5, 0.01, 0.1)), now, "Tylo", 50e3, 1200);
    expect_arrival(orbit_about("Duna", random.orbit(4e5, 0.01, 0.1)), now, "Kerbin", 90e3, 1000);
    expect_arrival(orbit_about("Mun", random.orbit(23e4, 0.01, 0.1)), now, "Minmus", 20e3, 400);
  }
}

TEST(Planner, ReturnsFromAMoon) {
  Random random(3);
  for (int i = 0; i < 10; ++i) {
    const Time now(random.uniform(0, 1e7));
    expect_arrival(orbit_about("Mun", random.orbit(230e3, 0.01, i < 5 ? 0.1 : pi)), now, "Kerbin",
                   30e3, i < 5 ? 290 : 900);
    expect_arrival(orbit_about("Minmus", random.orbit(80e3, 0.01, 0.2)), now, "Kerbin", 35e3, 190);
  }
}

TEST(Planner, AVesselOnItsWayIsOnlyNudged) {
  const Conic conic = must(Conic::from_state(kerbin_mu, mun_transfer(12'000e3, 110)));
  expect_arrival({body_named("Kerbin").id, conic}, Time(3000), "Mun", 25e3, 60);
}

TEST(Planner, CapturesAtThePeriapsisAheadWhateverItWouldMeetLater) {
  const double mu = body_named("Mun").mu;
  Random random(11);
  for (int trial = 0; trial < 100; ++trial) {
    const double axis = random.uniform(5e5, 2e6);
    const Orbit orbit = orbit_about("Mun", {.semi_major_axis = -axis,
                                            .eccentricity = 1 + 220e3 / axis,
                                            .argument_of_periapsis = random.uniform(0, 2 * pi),
                                            .mean_anomaly = -0.3});
    const auto plan = must(Planner(*kerbol(), orbit, Time()).circularise(Apsis::periapsis));
    EXPECT_NEAR(plan.at(0).time.seconds(), 0.3 * axis * std::sqrt(axis / mu), 1e-6);
  }
}

TEST(Planner, MovesAPeriapsisInTheAirBeforeItGetsThere) {
  const Orbit orbit = orbit_about(
      "Kerbin", {.semi_major_axis = 4e6, .eccentricity = 1 - 635e3 / 4e6, .mean_anomaly = -2});
  const auto plan = Planner(*kerbol(), orbit, Time()).change_apsis(Apsis::periapsis, 30e3);
  EXPECT_EQ(must(plan).at(0).time, Time());
  EXPECT_NEAR(conic_after(orbit, plan).periapsis(), 630e3, 10);
}

TEST(Planner, CircularisesAndMovesApsidesAsVisVivaSays) {
  const Orbit orbit = orbit_about(
      "Kerbin", {.semi_major_axis = 1e6, .eccentricity = 0.2, .inclination = 1, .mean_anomaly = 1});
  const Planner planner(*kerbol(), orbit, Time());
  const auto raise = must(planner.circularise(Apsis::apoapsis));
  EXPECT_NEAR(raise[0].prograde, std::sqrt(kerbin_mu / 12e5) * (1 - std::sqrt(0.8)), 1e-9);
  EXPECT_NEAR(conic_after(orbit, planner.circularise(Apsis::periapsis)).apoapsis(), 8e5, 1e-6);
  const Conic higher = conic_after(orbit, planner.change_apsis(Apsis::apoapsis, 2e6));
  EXPECT_NEAR(higher.apoapsis(), 26e5, 1e-6);
  EXPECT_NEAR(higher.periapsis(), 8e5, 1e-6);
  EXPECT_NEAR(conic_after(orbit, planner.change_apsis(Apsis::periapsis, -50e3)).periapsis(), 55e4,
              1e-6);
  EXPECT_THAT(error_of(planner.change_apsis(Apsis::periapsis, 1e6)),
              HasSubstr("past the apoapsis"));
}

TEST(Planner, ReshapesAHyperbolaOnEitherLeg) {
  const Orbit inbound =
      orbit_about("Mun", {.semi_major_axis = -7e5, .eccentricity = 1.5, .mean_anomaly = -2});
  const Planner arriving(*kerbol(), inbound, Time());
  EXPECT_NEAR(conic_after(inbound, arriving.change_apsis(Apsis::periapsis, 15e3)).periapsis(),
              215e3, 1);
  EXPECT_NEAR(conic_after(inbound, arriving.change_apsis(Apsis::apoapsis, 1e6)).apoapsis(), 12e5,
              1e-6);
  const Orbit outbound =
      orbit_about("Mun", {.semi_major_axis = -7e5, .eccentricity = 1.5, .mean_anomaly = 0.3});
  EXPECT_NEAR(
      conic_after(outbound, Planner(*kerbol(), outbound, Time()).change_apsis(Apsis::apoapsis, 1e6))
          .apoapsis(),
      12e5, 1e-6);
}

TEST(Planner, MatchesPlanesAndKeepsTheShape) {
  Random random(4);
  for (int i = 0; i < 50; ++i) {
    const Orbit orbit = orbit_about("Kerbin", random.orbit(8e5, random.uniform(0, 0.5)));
    const Orbit target = orbit_about("Kerbin", random.orbit(2e6, 0));
    const Conic turned = conic_after(orbit, Planner(*kerbol(), orbit, Time()).match_planes(target));
    EXPECT_LT(length(turned.normal() - target.conic.normal()), 1e-9);
    EXPECT_NEAR(turned.apoapsis(), orbit.conic.apoapsis(), 1e-4);
  }
}

TEST(Planner, InterceptsAVesselAndStaysWithIt) {
  Random random(5);
  for (int i = 0; i < 10; ++i) {
    const Orbit orbit = orbit_about("Kerbin", random.orbit(7e5, 0.01, 0.05));
    const Orbit target =
        orbit_about("Kerbin", random.orbit(i < 3 ? 7e5 : random.uniform(7e5, 2e6), 0.01, 0.05));
    const auto nodes = must(Planner(*kerbol(), orbit, Time()).intercept(target));
    EXPECT_LT(nodes[0].delta_v() + nodes[1].delta_v(), 950);
    World world = fly(orbit, Time(), nodes);
    EXPECT_TRUE(world.advance(1000).empty());
    EXPECT_LT(
        length(world.vessel(ship).state.position - target.conic.state_at(world.time()).position),
        0.01);
  }
}

TEST(Planner, SaysWhyAGoalIsImpossible) {
  const Planner planner(*kerbol(), orbit_about("Kerbin", {.semi_major_axis = 7e5}), Time());
  EXPECT_THAT(error_of(planner.transfer(body_named("Ike").id, 1e4)), HasSubstr("each leg"));
  EXPECT_THAT(error_of(planner.transfer(body_named("Mun").id, 1e8)), HasSubstr("must be from"));
  EXPECT_THAT(error_of(planner.intercept(orbit_about("Mun", {.semi_major_axis = 3e5}))),
              HasSubstr("another body"));
}

double total_of(const std::vector<Node>& nodes) {
  double total = 0;
  for (const Node& node : nodes) total += node.delta_v();
  return total;
}

/// Flies a route's nodes in a world, and checks each periapsis that it promises.
RoutePlan expect_route(const Orbit& orbit, Time now, const RouteGoal& goal) {
  RoutePlan plan = must(Planner(*kerbol(), orbit, now).route(goal));
  std::vector<RoutePlan::Pass> passes = plan.assists;
  passes.push_back({goal.target, plan.arrival.time, goal.periapsis_altitude});
  for (const RoutePlan::Pass& pass : passes) {
    std::vector<Node> nodes = plan.nodes;
    std::erase_if(nodes, [&](const Node& node) { return node.time > pass.time; });
    World world = fly(orbit, now, nodes);
    world.advance_to(pass.time);
    EXPECT_EQ(world.vessel(ship).body, pass.body);
    EXPECT_NEAR(world.vessel(ship).surface.altitude, pass.altitude, 50);
    EXPECT_GT(pass.altitude, (*kerbol())[pass.body].atmosphere.depth);
  }
  return plan;
}

std::vector<BodyId> ids_of(std::initializer_list<const char*> names) {
  std::vector<BodyId> ids;
  for (const char* name : names) ids.push_back(body_named(name).id);
  return ids;
}

Orbit low_kerbin_orbit() { return orbit_about("Kerbin", {.semi_major_axis = 680e3}); }

TEST(Route, LeadsFromAnyBodyToAnyOther) {
  Random random(6);
  const auto bodies = kerbol()->bodies().subspan(1);
  const auto altitude = [](const Body& body) { return body.atmosphere.depth + 30e3; };
  for (int i = 0; i < 30; ++i) {
    const Body& from = bodies[random.below(bodies.size())];
    const Body& to = bodies[random.below(bodies.size())];
    if (from.id == to.id) continue;
    SCOPED_TRACE(from.name + " to " + to.name);
    expect_route(orbit_about(from.name, random.orbit(from.radius + altitude(from), 0.05, 0.5)),
                 Time(random.uniform(0, 1e8)), {to.id, altitude(to)});
  }
}

TEST(Route, AChangeOfPlaneOnTheWayCostsNoMoreThanTheTextbooks) {
  // Two circles, 5 degrees apart, and a first window far from their line of nodes.
  const auto system = must(load_system(write_file("tilted.toml", R"(
    body = [
      { name = "Star", mu = 1e18, radius = 1e8 },
      { name = "In", mu = 1e9, radius = 1e4, parent = "Star", orbit = { semi_major_axis = 1e10 } },
      { name = "Out", mu = 1e9, radius = 1e4, parent = "Star", orbit = { semi_major_axis = 2e10, inclination = 5, mean_anomaly = 100 } },
    ])")));
  const TransferQuery query{must(system->find("In")), must(system->find("Out"))};
  const RoutePlan plan = must(find_route(*system, query));
  const double hohmann = 1e4 * (std::sqrt(4.0 / 3) - 1) + std::sqrt(5e7) * (1 - std::sqrt(2.0 / 3));
  const double turn = 2 * std::sqrt(5e7) * std::sin(to_radians(2.5));
  const double cost = total_of(plan.nodes) + plan.delta_v_arrival;
  const double orbital_speeds = 2 * std::sqrt(1e9 / 1.1e4);  // the most that the two wells can save
  EXPECT_GT(cost, hohmann - orbital_speeds);
  EXPECT_LT(cost, hohmann + turn);
  EXPECT_EQ(plan.nodes.size(), 2U);
  const Transfer ballistic = must(find_transfer_window(*system, query)).best;
  EXPECT_LT(cost, ballistic.delta_v());
}

TEST(Route, ArrivesAtTheInclinationAskedFor) {
  for (const double degrees : {20.0, 90.0, 150.0}) {
    const RoutePlan plan = expect_route(low_kerbin_orbit(), Time(),
                                        {body_named("Minmus").id, 20e3, to_radians(degrees)});
    World world = fly(low_kerbin_orbit(), Time(), plan.nodes);
    world.advance_to(plan.arrival.time);
    EXPECT_NEAR(to_degrees(world.vessel(ship).conic.value_or(Conic{}).elements_at({}).inclination),
                degrees, 0.5);
  }
}

TEST(Route, TakesTheAssistsThatAreNamed) {
  const RoutePlan plan = expect_route(low_kerbin_orbit(), Time(5e7),
                                      {.target = body_named("Vall").id,
                                       .periapsis_altitude = 30e3,
                                       .via = ids_of({"Eve", "Kerbin", "Kerbin", "Tylo"})});
  EXPECT_EQ(plan.assists.size(), 4U);
  // Hohmann's transfer to Jool takes 1,930 m/s.
  EXPECT_LT(total_of(plan.nodes), 1400);
}

TEST(Route, AMoonCanHelpOnTheWayOutAndBringAVesselHome) {
  const BodyId mun = body_named("Mun").id;
  expect_route(low_kerbin_orbit(), Time(), {body_named("Duna").id, 80e3, {}, {mun}});
  const RoutePlan free_return =
      expect_route(low_kerbin_orbit(), Time(), {body_named("Kerbin").id, 80e3, {}, {mun}});
  const double to_the_mun = std::sqrt(kerbin_mu / 680e3) * (std::sqrt(24 / 12.68) - 1);
  EXPECT_NEAR(total_of(free_return.nodes), to_the_mun, 25);
}

TEST(Route, SaysWhyAChainIsImpossible) {
  const Planner planner(*kerbol(), low_kerbin_orbit(), Time());
  const auto error = [&](std::vector<BodyId> via, bool assists = false) {
    return error_of(planner.route({body_named("Duna").id, 80e3, {}, std::move(via), assists}));
  };
  EXPECT_THAT(error(ids_of({"Sun"})), HasSubstr("goes round nothing"));
  EXPECT_THAT(error(ids_of({"Eve", "Mun"})), HasSubstr("Mun is not on the way"));
  EXPECT_THAT(error(ids_of({"Eve"}), true), HasSubstr("not both"));
  EXPECT_THAT(error(std::vector(7, body_named("Eve").id)), HasSubstr("at most 6"));
  EXPECT_THAT(error({BodyId{99}}), HasSubstr("no such body"));
}

TEST(TransferWindow, CircularCoplanarOrbitsGiveHohmannsAnswer) {
  const Body& jool = body_named("Jool");
  const Body& laythe = body_named("Laythe");
  const TransferWindow window =
      must(find_transfer_window(*kerbol(), {laythe.id, body_named("Vall").id}));
  const double axis = (27184e3 + 43152e3) / 2;
  const double flight = pi * std::sqrt(axis * axis * axis / jool.mu);
  const double excess = std::sqrt(jool.mu / 27184e3) * (std::sqrt(43152e3 / axis) - 1);
  const double burn =
      std::sqrt(excess * excess + 2 * laythe.mu * (1 / 580e3 - 1 / laythe.soi_radius)) -
      std::sqrt(laythe.mu / 580e3);
  EXPECT_NEAR(window.best.arrival - window.best.departure, flight, 2e-3 * flight);
  EXPECT_NEAR(window.best.departure_speed, excess, 0.01);
  EXPECT_NEAR(window.best.delta_v_departure, burn, 0.01);
}

TEST(TransferWindow, FindsTheWindowThatMarsMissionsUsedIn2020) {
  const auto sol = must(load_system("sol"));
  const double new_year = 7304.5 * 86400;
  const Transfer best =
      must(find_transfer_window(*sol, {sol->home(), must(sol->find("Mars")), Time(new_year)})).best;
  // Perseverance left on 30 July, day 211, and flew for 203 days.
  EXPECT_NEAR((best.departure.seconds() - new_year) / 86400, 211, 10);
  EXPECT_NEAR((best.arrival - best.departure) / 86400, 203, 10);
}

}  // namespace
}  // namespace periapse::testing
