// Entries into a child's sphere of influence.
#include "rails/event_search.hpp"
#include "support/orbits.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

std::vector<double> mun_entries(double apoapsis, double phase, double end, double step) {
  World world = world_with("Kerbin", mun_transfer(apoapsis, phase));
  std::vector<double> times;
  for (const Event& event : run_until(world, end, step)) {
    if (event.kind == EventKind::soi_entry) times.push_back(event.time.seconds());
  }
  return times;
}

using ::testing::DoubleNear;

TEST(SoiEntry, IsFoundInTheSecondHalfOfAnOrbit) {
  for (const double step : {infinity, 60'000.0, 7.0}) {
    EXPECT_THAT(mun_entries(20'000e3, -50, 1e5, step), ElementsAre(DoubleNear(91'947.989, 1e-3)));
  }
}

TEST(SoiEntry, AGrazeDoesNotFlicker) {
  for (const double step : {infinity, 1e4, 333.3, 1.0}) {
    EXPECT_THAT(mun_entries(20'000e3, -37.523, 110e3, step),
                ElementsAre(DoubleNear(92'378.02, 0.01)));
    EXPECT_THAT(mun_entries(20'000e3, -37.503, 110e3, step), ElementsAre());
  }
}

TEST(SoiEntry, TogglingWarpAtTheBoundaryGivesOneEntry) {
  World world = world_with("Kerbin", mun_transfer(12'000e3, 110));
  std::vector<Event> events = run_until(world, 20'340);
  for (int tick = 0; tick < 200; ++tick) {
    for (const Event& event : world.advance(tick % 2 == 0 ? 0.02 : 0.2)) events.push_back(event);
  }
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].body, body_named("Mun").id);
  EXPECT_NEAR(events[0].time.seconds(), 20'352.291, 1e-3);
}

/// The first event between two times that is not an entry into the air.
Forecast first_crossing(const Orbit& orbit, Time from, Time until) {
  Forecast next{from};
  while (next.time <= until && (!next.kind || next.kind == EventKind::atmosphere_entry)) {
    next = search_next_event(*kerbol(), kerbol()->reliefs(), orbit, next.time);
  }
  return next.time <= until ? next : Forecast{};
}

/// A pass whose least distance from `body`, at `time`, is known by construction.
struct PlantedPass {
  const Body& body;
  Time time;
  Orbit orbit;
  double lead;  // s; for this long on either side the distance only grows
};

PlantedPass plant_pass(Random& random, double depth) {
  const Body& body = kerbol()->bodies()[1 + random.below(16)];
  const Body& parent = (*kerbol())[body.parent];
  const Time time(random.uniform(0, 1e8));
  // The distance has a minimum only if the pass is too fast for the tide to bend it inward.
  const double nearest = body.orbit.periapsis() - body.soi_radius;
  const double slowest = 4 * body.soi_radius * std::sqrt(parent.mu / std::pow(nearest, 3));
  const double speed = random.log_uniform(slowest, 100e3);
  const Vec3 outward = random.direction();
  const State relative{outward * (body.soi_radius - depth),
                       normalized(cross(outward, random.direction())) * speed};
  const auto conic = Conic::from_state(parent.mu, body.orbit.state_at(time) + relative, time);
  return {body, time, {parent.id, must(conic)}, random.uniform(0.5, 1) * body.soi_radius / speed};
}

double gap_at(const Orbit& orbit, const Body& body, Time time) {
  return length(orbit.conic.state_at(time).position - body.orbit.state_at(time).position) -
         body.soi_radius;
}

TEST(SoiEntry, NoPlantedGrazeIsMissed) {
  Random random(1);
  int found = 0;
  while (found < 100'000) {
    const PlantedPass pass =
        plant_pass(random, random.chance(0.5) ? 1 : random.log_uniform(1, 1e4));
    // From far enough back that the windows and boxes have their say.
    const Time from = pass.time - pass.lead * random.log_uniform(1, 3000);
    const Forecast entry = first_crossing(pass.orbit, from, pass.time);
    ASSERT_TRUE(entry.kind) << "missed " << pass.body.name << " after " << found;
    if (entry.kind != EventKind::soi_entry || entry.body != pass.body.id || entry.time == from)
      continue;
    ASSERT_NEAR(gap_at(pass.orbit, pass.body, entry.time), 0, 1e-3);
    ++found;
  }
}

TEST(SoiEntry, NoPassAMetreOutsideIsReported) {
  Random random(2);
  for (int i = 0; i < 100'000; ++i) {
    const PlantedPass pass = plant_pass(random, -1);
    const Forecast next = first_crossing(pass.orbit, pass.time - pass.lead, pass.time + pass.lead);
    ASSERT_FALSE(next.kind == EventKind::soi_entry && next.body == pass.body.id) << i;
  }
}

TEST(SoiEntry, SlowDriftsIntoASphereAreFound) {
  Random random(3);
  for (int i = 0; i < 2000; ++i) {
    const Body& body = kerbol()->bodies()[1 + random.below(16)];
    const Time time(random.uniform(0, 1e8));
    const State inside{random.direction() * (body.soi_radius - 1),
                       random.direction() * random.log_uniform(0.01, 100)};
    const Orbit orbit{body.parent,
                      must(Conic::from_state((*kerbol())[body.parent].mu,
                                             body.orbit.state_at(time) + inside, time))};
    ASSERT_TRUE(first_crossing(orbit, time - body.orbit.period() * random.uniform(0, 3), time).kind)
        << i;
  }
}

TEST(SoiEntry, DenseSamplingFindsNothingEarlier) {
  const Body& jool = body_named("Jool");
  Random random(4);
  int entries = 0;
  for (int i = 0; i < 150; ++i) {
    const Elements elements = random.orbit(random.uniform(8e6, 6e7), random.uniform(0, 0.8), 0.4);
    const Orbit orbit{jool.id, must(Conic::from_elements(jool.mu, elements))};
    const Forecast next = first_crossing(orbit, Time(), Time(4e5));
    entries += next.kind == EventKind::soi_entry ? 1 : 0;
    for (Time time; time < std::min(next.time, Time(4e5)); time = time + 200) {
      for (const BodyId moon : jool.children) ASSERT_GT(gap_at(orbit, (*kerbol())[moon], time), 0);
    }
  }
  EXPECT_GT(entries, 10);
}

TEST(SoiEntry, GeometryAloneRulesOutAPolarOrbitThatThreadsTheMunsPath) {
  // It reaches the Mun's distance only far above and below the Mun's plane.
  const Conic conic = must(Conic::from_elements(kerbin_mu, {.semi_major_axis = 8e6,
                                                            .eccentricity = 0.9,
                                                            .inclination = pi / 2,
                                                            .argument_of_periapsis = pi / 2}));
  EXPECT_EQ(
      search_next_event(*kerbol(), kerbol()->reliefs(), {body_named("Kerbin").id, conic}, Time())
          .time,
      Time::never());
}

}  // namespace
}  // namespace periapse::testing
