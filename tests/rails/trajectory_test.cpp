#include <algorithm>

#include "support/orbits.hpp"
#include "support/traffic.hpp"

namespace periapse::testing {
namespace {

double coasting_distance(const World& start, const Event& collision) {
  const auto place_of = [&](VesselId id) {
    return start.vessel(id).conic.value_or(Conic{}).state_at(collision.time).position;
  };
  return length(place_of(collision.vessel) - place_of(collision.other));
}

void end_at_collisions(const World& start, std::span<const Event> events,
                       std::vector<Time>& on_rails_until) {
  for (const Event& event : events) {
    if (event.kind != EventKind::collision || event.vessel.index() >= on_rails_until.size())
      continue;
    Time& until = on_rails_until[event.vessel.index()];
    if (event.time > until) continue;
    until = event.time - 60;
    if (on_rails_until.at(event.other.index()) < until) continue;
    EXPECT_LT(coasting_distance(start, event), 50) << "their orbits do meet";
  }
}

/// A vessel with parts flies from where it meets the air or nears the ground, and is not foreseen.
void expect_prediction_comes_true(World& world, double duration) {
  const Time end = world.time() + duration;
  std::vector<Event> predicted;
  std::vector<Time> on_rails_until(world.vessel_count(), end);
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    const VesselStatus vessel = world.vessel(VesselId::at(i));
    const bool has_parts = vessel.craft != nullptr;
    if (has_parts && vessel.situation == Situation::flying) on_rails_until[i] = world.time() - 1;
    for (const Event& event :
         world.predict(vessel.id, {.until = end, .has_shortages = true}).events) {
      Time& until = on_rails_until[i];
      if (has_parts && event.kind == EventKind::impact && until == end) until = event.time - 60;
      if (event.time <= until) predicted.push_back(event);
      if (has_parts && event.kind == EventKind::atmosphere_entry)
        until = std::min(until, event.time);
    }
  }
  const World start = world;
  const std::span<const Event> events = world.advance_to(end);
  end_at_collisions(start, events, on_rails_until);
  const auto is_off_rails = [&](const Event& event) {
    return event.vessel.index() >= on_rails_until.size() ||
           event.time > on_rails_until[event.vessel.index()];
  };
  std::erase_if(predicted, is_off_rails);
  std::ranges::stable_sort(predicted, {}, &Event::time);
  std::vector<Event> simulated;
  std::ranges::remove_copy_if(events, std::back_inserter(simulated), is_off_rails);
  const auto [ours, theirs] = std::ranges::mismatch(predicted, simulated);
  EXPECT_TRUE(ours == predicted.end());
  EXPECT_TRUE(theirs == simulated.end())
      << to_string(theirs->kind) << " of " << world.vessel(theirs->vessel).name;
}

TEST(Prediction, EqualsTheSimulationToTheBitFromAnyMoment) {
  World world = make_traffic(3000);
  for (const double duration : {1e4, 3e5, 2e6}) expect_prediction_comes_true(world, duration);
}

TEST(Prediction, EqualsTheSimulationForEveryRealVessel) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string& path : corpus_files("saves", ".sfs")) {
    SCOPED_TRACE(path);
    World world = must(load_scenario(path)).world;
    expect_prediction_comes_true(world, 10 * kerbol()->calendar().year());
  }
}

TEST(Prediction, APlayersSavedNodesReachThePlayersTarget) {
  SKIP_WITHOUT_CORPUS();
  // An ejection, then a plane change a year later; with either sign wrong it misses Dres.
  const Scenario save = must(load_scenario(corpus_path("saves/1.4.5-kmarzec-74.sfs")));
  const Trajectory path =
      save.world.predict(save.active, {.patches = 5}, save.world.nodes(save.active));
  EXPECT_EQ(path.nodes.size(), 2U);
  EXPECT_EQ(path.patches.back().orbit.body, body_named("Dres").id);
}

TEST(Prediction, NodesPushAlongTheOrbitsAxes) {
  const State state{{7e5, 0, 0}, {0, 2300, 0}};
  EXPECT_LT(length(Node{{}, 1, 2, 3}.change(state) - Vec3{3, 1, 2}), 1e-15);
  Random random(1);
  for (const State& odd : {state, State{{0, 0, 7e5}, {}}, State{{7e5, 0, 0}, {-5, 0, 0}}}) {
    const Vec3 change = random.direction();
    EXPECT_LT(length(Node::from_change({}, odd, change).change(odd) - change), 1e-15);
  }
}

TEST(Prediction, FollowsAHohmannTransferThroughItsNodes) {
  const double low = std::sqrt(kerbin_mu / 7e5);
  const double high = std::sqrt(kerbin_mu / 21e5);
  const double flight = pi * std::sqrt(std::pow(14e5, 3) / kerbin_mu);
  World world = world_with("Kerbin", State{{7e5, 0, 0}, {0, low, 0}});
  must(world.apply(SetNodes{ship,
                            {{Time(100 + flight), high * (1 - std::sqrt(0.5))},
                             {Time(100), low * (std::sqrt(1.5) - 1)}}}));
  const Trajectory path = world.predict(ship, {Time(1e5)}, world.nodes(ship));
  ASSERT_EQ(path.patches.size(), 3U);
  EXPECT_FALSE(path.patches[0].planned);
  EXPECT_EQ(path.patches[1].ending, PatchEnd::node);
  EXPECT_NEAR(path.patches[2].orbit.conic.periapsis(), 21e5, 1e-6);
  EXPECT_NEAR(path.patches[2].orbit.conic.apoapsis(), 21e5, 1e-6);
  EXPECT_EQ(&path.patch_at(Time(100)), &path.patches[1]);
  world.advance(200);
  EXPECT_EQ(world.nodes(ship).size(), 1U);
  EXPECT_NEAR(world.vessel(ship).surface.altitude, 100e3, 1e-6);
}

TEST(Prediction, ApsidesAndPlaneCrossingsAreWhereTheyShouldBe) {
  Random random(2);
  for (int i = 0; i < 500; ++i) {
    const Conic conic =
        must(Conic::from_elements(kerbin_mu, random.orbit(7e5, random.uniform(0.01, 1.5))));
    const Patch patch{{{}, conic}, Time(-1e9), Time(1e9)};
    EXPECT_NEAR(length(conic.state_at(patch.periapsis_time().value_or(Time())).position), 7e5,
                1e-6);
    EXPECT_EQ(patch.apoapsis_time().has_value(), conic.is_closed());
    const Vec3 pole = random.direction();
    const auto up = patch.ascending_node_time(pole);
    const auto down = patch.descending_node_time(pole);
    ASSERT_TRUE(conic.is_closed() ? up && down : up || down);
    const State state = conic.state_at(up.value_or(down.value_or(Time())));
    EXPECT_NEAR(dot(normalized(state.position), pole), 0, 1e-12);
    EXPECT_EQ(dot(state.velocity, pole) > 0, up.has_value());
  }
}

Trajectory coast(const Conic& conic, double duration) {
  return predict(*kerbol(), {body_named("Kerbin").id, conic}, Time(), {Time(duration)});
}

Vec3 position_about_kerbin(const Trajectory& path, Time time) {
  const Orbit& orbit = path.patch_at(time).orbit;
  return (orbit.conic.state_at(time) + kerbol()->relative_state(orbit.body, kerbol()->home(), time))
      .position;
}

TEST(ClosestApproach, NoSampleIsNearer) {
  Random random(3);
  for (int i = 0; i < 40; ++i) {
    const auto orbit = [&] {
      return must(Conic::from_elements(
          kerbin_mu, random.orbit(random.uniform(7e5, 3e6), random.uniform(0, 0.8))));
    };
    const Trajectory a = coast(orbit(), 1e5);
    const Trajectory b = coast(orbit(), 1e5);
    const auto apart = [&](Time time) {
      return length(position_about_kerbin(a, time) - position_about_kerbin(b, time));
    };
    const auto to_mun = [&](Time time) {
      return length(position_about_kerbin(a, time) -
                    body_named("Mun").orbit.state_at(time).position);
    };
    const ClosestApproach vessels = closest_approach(*kerbol(), a, b).value_or(ClosestApproach{});
    const ClosestApproach mun =
        closest_approach(*kerbol(), a, body_named("Mun").id).value_or(ClosestApproach{});
    EXPECT_NEAR(apart(vessels.time), vessels.distance, 1e-4);
    EXPECT_NEAR(to_mun(mun.time), mun.distance, 1e-4);
    for (Time time; time < std::min(a.patches.back().end, b.patches.back().end); time = time + 20) {
      ASSERT_GE(apart(time), vessels.distance * (1 - 1e-5));
      ASSERT_GE(to_mun(time), mun.distance * (1 - 1e-5));
    }
  }
}

TEST(ClosestApproach, FindsOneBriefPassInHundredsOfRevolutions) {
  const Time time(777'777.7);
  const Conic one = must(Conic::from_state(kerbin_mu, {{8e5, 0, 0}, {0, 2150, 0}}, time));
  const Conic other = must(Conic::from_state(kerbin_mu, {{8e5 + 5, 0, 0}, {0, 0, 2300}}, time));
  const auto found =
      closest_approach(*kerbol(), coast(one, 1e6), coast(other, 1e6)).value_or(ClosestApproach{});
  EXPECT_NEAR(found.time - time, 0, 1e-6);
  EXPECT_NEAR(found.distance, 5, 1e-6);
  EXPECT_NEAR(found.speed, std::hypot(2150, 2300), 1e-6);
}

TEST(ClosestApproach, AFormationKeepsItsDistance) {
  const auto circle = [](double phase) {
    return must(Conic::from_elements(kerbin_mu, {.semi_major_axis = 8e5, .mean_anomaly = phase}));
  };
  const auto found =
      closest_approach(*kerbol(), coast(circle(0), 21600), coast(circle(1e-4), 21600));
  EXPECT_NEAR(found.value_or(ClosestApproach{}).distance, 80, 1e-6);
}

}  // namespace
}  // namespace periapse::testing
