#include <algorithm>
#include <array>

#include "celestial/spin.hpp"
#include "periapse/records.hpp"
#include "support/flights.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

double gap_at(const World& world, const Body& body, const Conic& conic, Time time) {
  const SurfacePoint point = body.surface_point(conic.state_at(time).position, time);
  return point.altitude - world.surface_height(body.id, point);
}

/// Uphill from a random place, in ever smaller steps.
Vec3 find_peak(const GroundModel& ground, double radius, Random& random) {
  Vec3 up = random.direction();
  Elevation best = ground.at(up);
  double stride = 3000 / radius;
  for (int round = 0; round < 25; ++round) {
    const Vec3 next = normalized(up + normalized(best.gradient) * stride);
    const Elevation there = ground.at(next);
    stride *= there.height > best.height ? 1 : 0.5;
    if (there.height > best.height) std::tie(up, best) = std::pair(next, there);
  }
  return up;
}

/// A path whose periapsis, at `time`, is `depth` under a peak.
Conic plant_graze(const World& world, const Body& body, Time time, double depth, Random& random) {
  const auto ground = world.ground(body.id);
  const Vec3 peak = find_peak(*ground, body.radius, random);
  const double radius = body.radius + std::max(ground->at(peak).height, 0.0) - depth;
  const Vec3 up = to_body_fixed(body, time).inverse() * peak;
  const double speed = std::sqrt(body.mu / radius) * random.log_uniform(1.1, 8);
  return must(Conic::from_state(
      body.mu, {up * radius, normalized(cross(up, random.direction())) * speed}, time));
}

TEST(GroundContact, NoneOfTenThousandGrazesOfPeaksIsMissed) {
  constexpr std::array names = {"Mun", "Minmus", "Ike", "Tylo", "Pol", "Moho", "Vall", "Dres"};
  World world(rugged_kerbol());
  Random random(9);
  std::vector<std::pair<Conic, Time>> grazes;
  for (std::size_t i = 0; i < 10'000; ++i) {
    const Body& body = world.system()[must(world.system().find(names[i % names.size()]))];
    const Time time(random.uniform(1, 100));
    const double depth = i % 2 == 0 ? 1 : random.log_uniform(1, 100);
    grazes.emplace_back(plant_graze(world, body, time, depth, random), time);
    must(world.apply(AddVessel{"graze", body.id, grazes.back().first}));
  }
  std::size_t impacts = 0;
  std::size_t at_peaks = 0;
  for (const Event& event : world.advance(1e6)) {
    if (event.kind != EventKind::impact) continue;
    const auto& [conic, time] = grazes[event.vessel.index()];
    ASSERT_LE(event.time, time);
    if (event.time > Time()) {
      ASSERT_NEAR(gap_at(world, world.system()[event.body], conic, event.time), 0, 1e-5);
    }
    ++impacts;
    at_peaks += time - event.time < 1 ? 1U : 0U;
  }
  EXPECT_EQ(impacts, grazes.size());
  EXPECT_GT(at_peaks, 2000U);  // the rest met a higher mountain first
}

TEST(GroundContact, AnImpactIsTheFirstThatFineSamplingFindsAndANearMissIsNone) {
  const World world(rugged_kerbol());
  const Body& mun = world.system()[must(world.system().find("Mun"))];
  Random random(10);
  int misses = 0;
  for (int i = 0; i < 30; ++i) {
    const Conic conic = plant_graze(world, mun, Time(20), -2, random);
    const Trajectory path = predict(world.system(), {mun.id, conic}, Time(), {.until = Time(40)});
    const Patch& patch = path.patches[0];
    for (Time time; time < patch.end; time = time + 0.01)
      ASSERT_GT(gap_at(world, mun, conic, time), -0.25);
    if (patch.ending == PatchEnd::impact) {
      EXPECT_LT(gap_at(world, mun, conic, patch.end), 1e-5);
    }
    misses += patch.ending == PatchEnd::impact ? 0 : 1;
  }
  EXPECT_GT(misses, 3);
}

TEST(GroundContact, PredictionAndEveryWarpAgreeToTheBit) {
  World world(rugged_kerbol());
  const Body& mun = world.system()[must(world.system().find("Mun"))];
  Random random(11);
  std::vector<Event> foreseen;
  for (int i = 0; i < 30; ++i) {
    Elements elements =
        random.orbit(mun.radius + random.uniform(3000, 6500), random.uniform(0.01, 0.1));
    elements.mean_anomaly = pi;
    const Conic conic = must(Conic::from_elements(mun.mu, elements));
    const VesselId id = must(world.apply(AddVessel{"skimmer", mun.id, conic}));
    for (const Event& event : world.predict(id, {.until = Time(40e3)}).events) {
      foreseen.push_back(event);
      // A prediction that starts within the last pass finds the same instant.
      EXPECT_EQ(predict(world.system(), {mun.id, conic}, event.time - 3, {.until = Time(40e3)})
                    .patches[0]
                    .end,
                event.time);
    }
  }
  std::ranges::sort(foreseen, {}, &Event::time);
  EXPECT_GT(foreseen.size(), 10U);
  for (const double step : {7.0, 997.0, infinity}) {
    World copy = world;
    EXPECT_EQ(run_until(copy, 40e3, step), foreseen);
  }
}

TEST(GroundContact, ASeaStopsWhatFallsAndADryBasinDoesNot) {
  for (const auto& [ocean, altitude] : {std::pair("true", 0.0), {"false", -800.0}}) {
    World world(still_world(
        std::string(
            "terrain.height_map = [[-800, -800, 900], [-800, -800, 900]]\nterrain.ocean = ") +
        ocean));
    const double radius = 610e3;
    const VesselId id = must(world.apply(
        AddVessel{"stone", world.system().home(), State{direction_of(0, -1) * radius, {}}}));
    // The time of a fall from rest, by the closed form of a radial orbit.
    const double share = (600e3 + altitude) / radius;
    const double fall = std::sqrt(radius * radius * radius / (2 * kerbin_mu)) *
                        (std::sqrt(share * (1 - share)) + std::acos(std::sqrt(share)));
    EXPECT_NEAR(world.advance(100)[0].time.seconds(), fall, 1e-6);
    EXPECT_NEAR(world.vessel(id).surface.altitude, altitude, 1e-5);
  }
}

/// A plain at altitude 0, with one cone whose sides slope at 1 in 2.
class Volcano final : public GroundModel {
 public:
  static constexpr double radius = 600e3;
  static constexpr double height = 6000;

  explicit Volcano(Vec3 summit) : summit_(summit) {}

  [[nodiscard]] Elevation at(Vec3 up) const override {
    const double above = ceiling(up, 0);
    const Vec3 uphill = normalized(summit_ - up * dot(summit_, up));
    return {above, above > 0 ? uphill * (radius / 2) : Vec3{}};
  }
  [[nodiscard]] double ceiling(Vec3 up, double distance) const override {
    return std::clamp(height - (length(up - summit_) - distance) * radius / 2, 0.0, height);
  }
  [[nodiscard]] double lowest() const override { return 0; }
  [[nodiscard]] double highest() const override { return height; }

 private:
  Vec3 summit_;
};

/// A lander in an equatorial circle 300 m up, from zero longitude.
World skimming_past(Vec3 summit) {
  SystemDefinition definition = still_world()->definition();
  definition.bodies[0].terrain.model = std::make_shared<Volcano>(summit);
  World world(must(System::create(definition)));
  const double radius = Volcano::radius + 300;
  add_craft(world, craft_at("lander"),
            State{{radius, 0, 0}, {0, std::sqrt(kerbin_mu / radius), 0}});
  return world;
}

TEST(GroundContact, ALowOrbitOverLowlandsStaysOnRails) {
  World world = skimming_past(direction_of(0.03, 1));
  for (int i = 0; i < 500; ++i) {
    EXPECT_THAT(world.advance(13), ::testing::IsEmpty());
    ASSERT_FALSE(world.is_stepping(VesselId::at(0)));
  }
}

TEST(GroundContact, AVesselLeavesTheRailsJustBeforeAMountainAndHitsIt) {
  World world = skimming_past(direction_of(0, 1));
  const double rate = std::sqrt(kerbin_mu / std::pow(Volcano::radius + 300, 3));
  const double arrival = (1 - 2 * std::asin((Volcano::height - 300) / Volcano::radius)) / rate;
  EXPECT_NEAR(world.predict(VesselId::at(0), {.revolutions = 1}).patches[0].end.seconds(), arrival,
              1e-6);
  world.advance_to(Time(arrival - 1));
  EXPECT_FALSE(world.is_stepping(VesselId::at(0)));
  world.advance_to(Time(arrival - 0.05));
  EXPECT_TRUE(world.is_stepping(VesselId::at(0)));
  const auto events = world.advance(1e4);
  ASSERT_EQ(count_of(events, EventKind::impact), 1);
  EXPECT_NEAR(events.back().time.seconds(), arrival, 0.05);
}

TEST(GroundContact, ASnapshotAsksItsHostForTheHostsOwnGround) {
  Scenario scenario{skimming_past(direction_of(0, 1))};
  const std::string bytes = must(snapshot_bytes(scenario));
  EXPECT_THAT(error_of(load_record_bytes(bytes)), HasSubstr("the ground of \"Rock\""));
  Scenario restored = must(load_record_bytes(bytes, {.grounds = [](std::string_view /*body*/) {
                                               return std::make_shared<Volcano>(direction_of(0, 1));
                                             }}));
  EXPECT_EQ(run_until(restored.world, 1e3), run_until(scenario.world, 1e3));
}

}  // namespace
}  // namespace periapse::testing
