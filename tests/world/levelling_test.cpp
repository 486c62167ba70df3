#include <fmt/format.h>

#include "celestial/spin.hpp"
#include "periapse/records.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

/// Landers on the Mun's own ground; each text adds to the `surface` of one.
Scenario landers_at(std::initializer_list<std::string> surfaces, const std::string& body = "Mun") {
  std::string toml;
  for (const std::string& surface : surfaces)
    toml +=
        fmt::format("[[vessel]]\ncraft = 'lander'\nbody = '{}'\nsurface = {{{}}}\n", body, surface);
  return standing(toml);
}

double ground_under(const World& world, std::size_t index) {
  const VesselStatus vessel = world.vessel(VesselId::at(index));
  return world.ground_height(vessel.body, vessel.surface);
}

TEST(Levelling, APullSparesAVesselThatStoodOnTheNaturalGround) {
  const std::string first = "latitude = 0, longitude = 10";
  const Scenario alone = landers_at({first});
  const Scenario both = landers_at({first, "latitude = 0.2, longitude = 10, altitude = 6500"});
  EXPECT_NEAR(ground_under(both.world, 0), ground_under(alone.world, 0), 1e-3);
  EXPECT_NEAR(ground_under(both.world, 1), 6500, 0.01);
}

TEST(Levelling, WhatStandsOnAnotherVesselLeavesTheGroundAlone) {
  Scenario scenario = landers_at({"latitude = 3, longitude = 10, altitude = 900"});
  const VesselStatus lander = scenario.world.vessel(scenario.active);
  SurfacePoint roof = lander.surface;
  roof.altitude += 1;
  must(scenario.world.apply(
      AddVessel{"kerbal", lander.body, Resting{roof},
                std::make_shared<const Craft>(craft_from("part = [{ type = 'kerbalEVA' }]"))}));
  EXPECT_NEAR(ground_under(scenario.world, 1), 900, 0.01);
}

TEST(Levelling, APullGoesWithItsVesselAndIsKeptInASnapshot) {
  Scenario scenario = landers_at({"latitude = 3, longitude = 10, altitude = 900"});
  const BodyId mun = scenario.world.vessel(scenario.active).body;
  const SurfacePoint near{to_radians(3.5), to_radians(10)};
  const double natural = World(rugged_kerbol()).ground_height(mun, near);
  EXPECT_LT(scenario.world.ground_height(mun, near), natural - 100);
  const Scenario restored = must(load_record_bytes(must(snapshot_bytes(scenario))));
  EXPECT_EQ(restored.world.ground_height(mun, near), scenario.world.ground_height(mun, near));
  must(scenario.world.apply(RemoveVessel{scenario.active}));
  EXPECT_EQ(scenario.world.ground_height(mun, near), natural);
}

TEST(Levelling, WhatFallsMeetsGroundThatWasPulledAfterItsSearch) {
  World world(rugged_kerbol());
  const Body& mun = world.system()[must(world.system().find("Mun"))];
  const VesselId stone = must(world.apply(AddVessel{
      "stone", mun.id, mun.surface_state({0, 1, world.highest_ground(mun.id) - 1}, Time())}));
  world.advance(1);
  must(world.apply(AddVessel{"lander", mun.id, Resting{{0.001, 1, 6500}},
                             std::make_shared<const Craft>(craft_at("lander"))}));
  world.advance(1000);
  const SurfacePoint end = world.vessel(stone).surface;
  EXPECT_GT(end.altitude, 6400);
  EXPECT_NEAR(end.altitude, world.ground_height(mun.id, end), 1e-5);
}

TEST(Levelling, ACraftThatIsPutOnASeaFloats) {
  const Scenario scenario = landers_at({"latitude = 0, longitude = -60"}, "Kerbin");
  EXPECT_EQ(scenario.world.vessel(scenario.active).situation, Situation::splashed);
  EXPECT_LT(ground_under(scenario.world, 0), -100);
}

TEST(Levelling, WhatFloatsBesideAnIslandKeepsAPoolAndNoChasm) {
  const Scenario scenario = landers_at(
      {"latitude = 0, longitude = -60", "latitude = 0.01, longitude = -60, altitude = 3"},
      "Kerbin");
  EXPECT_THAT(ground_under(scenario.world, 0),
              ::testing::AllOf(::testing::Lt(-3), ::testing::Gt(-40)));
  EXPECT_NEAR(ground_under(scenario.world, 1), 3, 0.01);
}

TEST(Levelling, AHomeWorldWithNoPadLaunchesUprightFromDryLand) {
  const auto system = must(load_system(write_file("eve.toml", "base = 'kerbol'\nhome = 'Laythe'")));
  const Scenario scenario = must(load_scenario("lander", {.system = system}));
  const VesselStatus vessel = scenario.world.vessel(scenario.active);
  const GroundPoint ground = scenario.world.ground_at(vessel.body, vessel.surface);
  EXPECT_EQ(vessel.situation, Situation::landed);
  EXPECT_GE(ground.height, 0);
  EXPECT_LT(to_degrees(ground.slope), 1);
}

/// In degrees: how far it has turned against the ground, between two worlds.
double tipping(const World& before, const World& after, VesselId id) {
  const Body& body = before.system()[before.vessel(id).body];
  const auto down_in_craft = [&](const World& world) {
    const Vec3 up = to_body_fixed(body, before.time()) * before.vessel(id).state.position;
    return (to_body_fixed(body, world.time()) * world.vessel(id).attitude).inverse() * up;
  };
  return to_degrees(elementary::angle_between(down_in_craft(before), down_in_craft(after)));
}

TEST(Levelling, LandedVesselsOfTheRealSavesStayUprightWhenWoken) {
  SKIP_WITHOUT_CORPUS();
  int woken = 0;
  for (const std::string& path : corpus_files("saves", ".sfs")) {
    const auto scenario = load_scenario(path);
    if (!scenario) continue;
    const World& before = scenario->world;
    World world = before;
    std::vector<VesselId> ids;
    for (std::size_t i = 0; i < world.vessel_count(); ++i) {
      const VesselStatus vessel = world.vessel(VesselId::at(i));
      const bool is_debris = vessel.name.find("Debris") != std::string_view::npos;
      if (vessel.situation == Situation::landed && vessel.craft != nullptr && !is_debris)
        ids.push_back(vessel.id);
    }
    for (const VesselId id : ids)
      must(world.apply(SetControls{id, {.brakes = true, .keep_flying = true}}));
    if (ids.empty()) continue;
    // A kerbal who is jostled falls over, and what has fallen already may roll.
    for (const Event& event : world.advance(15)) {
      if (event.kind == EventKind::collision &&
          before.vessel(event.vessel).craft->parts.size() == 1)
        std::erase(ids, event.vessel);
    }
    for (const VesselId id : ids) {
      const VesselStatus saved = before.vessel(id);
      if (dot(saved.attitude * Vec3{0, 0, 1}, normalized(saved.state.position)) < 0.5) continue;
      EXPECT_LT(tipping(before, world, id), 20) << path << ": " << before.vessel(id).name;
      ++woken;
    }
  }
  EXPECT_GT(woken, 80);
}

}  // namespace
}  // namespace periapse::testing
