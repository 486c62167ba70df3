#include <fmt/format.h>

#include <algorithm>

#include "periapse/records.hpp"
#include "resources/simplex.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

double stock_of(const World& world, VesselId id, std::string_view resource) {
  const std::vector<ResourceTotal> totals = resource_totals(*world.present_craft(id));
  return std::ranges::find(totals, resource, &ResourceTotal::resource)->amount;
}

std::vector<Event> shortages_in(std::vector<Event> events) {
  std::erase_if(events, [](const Event& event) { return event.resource.empty(); });
  return events;
}

/// A planet with a day of 1,000 s and a tenth of ore, far from a sun that hardly moves.
std::shared_ptr<const System> mining_world() {
  return must(load_system(write_file("mining.toml", R"(home = "Rock"
    body = [{ name = "Star", mu = 1e6, radius = 1e6 },
            { name = "Rock", parent = "Star", mu = 1e10, radius = 1e5, soi_radius = 1e8, rotation_period = 1000, terrain.ore = 0.1, orbit.semi_major_axis = 1e13 }])")));
}

/// The best of the vertices, each of which is where three of the bounds and the rows meet.
double best_by_enumeration(Vec3 worth, const std::vector<Vec3>& rows) {
  std::vector<std::pair<Vec3, double>> planes;
  for (const Vec3 axis : {Vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})
    planes.insert(planes.end(), {{axis, 1}, {-axis, 0}});
  for (const Vec3 row : rows) planes.emplace_back(row, 0);
  double best = 0;
  for (const auto& [a, p] : planes) {
    for (const auto& [b, q] : planes) {
      for (const auto& [c, r] : planes) {
        const Vec3 corner = Mat3{a, b, c}.transposed().solve({p, q, r});
        const auto holds = [&](const auto& plane) {
          return dot(plane.first, corner) <= plane.second + 1e-9;
        };
        if (std::ranges::all_of(planes, holds)) best = std::max(best, dot(worth, corner));
      }
    }
  }
  return best;
}

TEST(Simplex, FindsWhatTryingEveryVertexDoes) {
  Random random(3);
  Simplex simplex;
  for (int round = 0; round < 300; ++round) {
    const std::array worths = {random.uniform(0.1, 3), random.uniform(0.1, 3),
                               random.uniform(0.1, 3)};
    std::vector<Vec3> rows(1 + random.below(3));
    simplex.start(worths);
    for (Vec3& row : rows) {
      row = random.direction();
      std::ranges::copy(std::array{row.x, row.y, row.z}, simplex.add_row().begin());
    }
    std::array<double, 3> levels{};
    simplex.solve(levels);
    const Vec3 worth{worths[0], worths[1], worths[2]};
    const Vec3 found{levels[0], levels[1], levels[2]};
    EXPECT_NEAR(dot(worth, found), best_by_enumeration(worth, rows), 1e-7);
    for (const Vec3 row : rows) EXPECT_LT(dot(row, found), 1e-9);
  }
}

TEST(Network, AFuelCellTopsUpItsBatteryAndThenOnlyServesTheLoad) {
  // By the game's configs: 1.5 units/s for 0.0016875 of fuel, up to 95%; and a lamp of 0.04.
  for (const bool flies : {false, true}) {
    World world = deep_space();
    const VesselId id = add_craft(
        world,
        craft_from(R"(part = [{ id = "tank", type = "fuelTank", resources = { LiquidFuel = 0.09 } },
      { type = "FuelCell", on = "tank", resources = { ElectricCharge = 0 }, fields.converter.is_on = true },
      { type = "spotLight1.v2", on = "tank", angle = 90, fields.light.is_on = true }])"),
        adrift);
    must(world.apply(SetControls{id, {.keep_flying = flies}}));
    world.advance(500);
    EXPECT_NEAR(stock_of(world, id, "ElectricCharge"), 47.5, 1e-9);
    EXPECT_NEAR(stock_of(world, id, "LiquidFuel"), 0.09 - (47.5 + 0.04 * 500) / 1.5 * 0.0016875,
                1e-5);
    const std::vector<Event> events = shortages_in(run_until(world, 3000));
    ASSERT_EQ(events.size(), 2U);
    EXPECT_EQ(events[0].resource, "LiquidFuel");
    EXPECT_NEAR(events[0].time.seconds(), (80 - 47.5) / 0.04, flies ? 0.11 : 1e-6);
    EXPECT_NEAR(events[1].time.seconds(), 80 / 0.04, flies ? 0.11 : 1e-6);
  }
}

TEST(Network, ABatteryRunsFlatAtItsExactTimeAfterSunset) {
  // The planet starts at +x, so longitude 180 has noon, and the sun sets after a quarter of a day.
  const std::string craft = write_file("lamp-post.toml", R"(part = [{ type = "post" }]
    [[part_type]]
    name = "post"
    mass = 100
    shapes = [{ slab.size = [1, 1, 1e-6] }]
    tanks = [{ resource = "ElectricCharge", amount = 100 }]
    command.charge_rate = 1
    generator = { charge_output = 10, is_solar = true })");
  Scenario scenario = must(load_scenario(
      write_file(
          "lamp.toml",
          fmt::format("[[vessel]]\ncraft = '{}'\nsurface = {{ latitude = 0, longitude = 180 }}",
                      craft)),
      {.system = mining_world()}));
  const std::vector<Event> events = shortages_in(run_until(scenario.world, 1e6 + 780));
  ASSERT_EQ(events.size(), 1U);
  EXPECT_NEAR(events[0].time.seconds(), 250 + 100, 1e-3);
  EXPECT_NEAR(stock_of(scenario.world, scenario.active, "ElectricCharge"), (3 - 1) * 30, 0.01);
}

const std::string mine = R"(
[[part]]
id = "hut"
type = "crewCabin"
crew = [{ role = "engineer", stars = 2 }]
[[part]]
type = "plant"
[[part]]
id = "bin"
type = "SmallTank"
[[part]]
type = "RadialDrill"
on = "bin"
symmetry = 2
offset = [0, 0, 2]
deployed = true
fields.drill.is_on = true
[[part_type]]
name = "plant"
mass = 100
shapes = [{ slab.size = [2, 2, 1] }]
generator.charge_output = 100
)";

double ore_mined_in_a_minute(const std::string& radiator) {
  Scenario scenario = standing(mine + radiator, {.system = mining_world(), .life_support = false});
  scenario.world.advance(60);
  return stock_of(scenario.world, scenario.active, "Ore");
}

TEST(Network, ADrillGoesByTheOreItsEngineerAndItsCooling) {
  EXPECT_NEAR(ore_mined_in_a_minute("radiator.cooling = 200e3"),
              2 * 1.5 * 0.1 * (0.25 + 2 * 0.2) * 60, 1e-9);
  EXPECT_EQ(ore_mined_in_a_minute(""), 0);
  EXPECT_LT(ore_mined_in_a_minute("radiator.cooling = 100e3"),
            0.9 * ore_mined_in_a_minute("radiator.cooling = 200e3"));
}

TEST(Network, WhatCannotWorkAsItIsBuiltIsNamedAndMakesNothing) {
  EXPECT_THAT(standing(mine).warnings.at(0).message, HasSubstr("no radiator cools it"));
  // The cells could burn what the refinery makes, if anything held it.
  Scenario scenario = standing(mine + R"(radiator.cooling = 1e6
    [[part]]
    type = "ISRU"
    above = "hut"
    fields.converter = [{ is_on = true }]
    [[part]]
    type = "FuelCell"
    on = "hut"
    resources = { ElectricCharge = 0 }
    fields.converter.is_on = true)",
                               {.system = mining_world(), .life_support = false});
  ASSERT_EQ(scenario.warnings.size(), 2U);
  EXPECT_THAT(scenario.warnings[0].message, HasSubstr("no tank for \"LiquidFuel\""));
  scenario.world.advance(0.1);
  EXPECT_NEAR(stock_of(scenario.world, scenario.active, "ElectricCharge"),
              (100 - 2 * 15 * 0.65) * 0.1, 1e-9);
}

TEST(Network, ADrillTakesAnAsteroidsMassUntilOnlyRockIsLeft) {
  for (const bool flies : {false, true}) {
    World world = deep_space();
    Craft craft = craft_from(mine + R"(radiator.cooling = 200e3
      [[part_type]]
      name = "boulder"
      mass = 1000
      shapes = [{ sphere.radius = 1 }]
      asteroid = { ore_share = 0.5, abundance = 0.8 }
      [[part]]
      type = "boulder"
      above = "hut")");
    craft.life_support = nullptr;
    const VesselId id = add_craft(world, craft, adrift);
    must(world.apply(SetControls{id, {.keep_flying = flies}}));
    const std::vector<Event> events = shortages_in(run_until(world, 60));
    ASSERT_EQ(events.size(), 1U);
    EXPECT_NEAR(events[0].time.seconds(), 50 / (2 * 5 * 0.8 * 0.65), 0.11);
    EXPECT_NEAR(stock_of(world, id, "Ore"), 50, 1e-9);
    EXPECT_NEAR(world.instruments(id).mass, mass_properties(craft).mass, 1e-6);
  }
}

const std::string capsule =
    R"(part = [{ id = "pod", type = "mk1pod.v2", crew = [{ role = "pilot" }] }, { type = "rtg", on = "pod" }])";

TEST(LifeSupport, ACrewOutlivesItsOxygenByTwoHours) {
  World world = deep_space();
  const VesselId id = add_craft(world, craft_from(capsule), adrift);
  const std::vector<Event> events = shortages_in(run_until(world, 1e6));
  ASSERT_EQ(events.size(), 4U);
  for (const Event& event : std::span(events).first(3))
    EXPECT_NEAR(event.time.seconds(), 3 * 21'600, 1e-3);
  EXPECT_EQ(events[3].kind, EventKind::crew_died);
  EXPECT_EQ(events[3].resource, "Oxygen");
  EXPECT_NEAR(events[3].time.seconds(), 3 * 21'600 + 7200, 1e-3);
  EXPECT_FALSE(world.present_craft(id)->parts[0].crew[0].is_alive);
}

TEST(LifeSupport, ACrewThatIsSuppliedInTimeRecovers) {
  World world = deep_space();
  const VesselId id = add_craft(world, craft_from(capsule), adrift);
  world.advance(3 * 21'600 + 7000);
  must(world.apply(AddResource{id, "Oxygen", 1.71354}));
  const std::vector<Event> events = shortages_in(run_until(world, 1e6));
  EXPECT_NEAR(events.back().time.seconds(), 3 * 21'600 + 7000 + 1000 + 7200, 1e-3);
}

TEST(LifeSupport, IsOffForTheGamesSavesUnlessAskedFor) {
  SKIP_WITHOUT_CORPUS();
  for (const bool is_asked : {false, true}) {
    Scenario scenario =
        must(load_scenario(corpus_path("saves/1.12.5-career.sfs"),
                           {.life_support = is_asked ? std::optional(true) : std::nullopt}));
    EXPECT_EQ(count_of(scenario.world.advance(1e6), EventKind::crew_died) > 0, is_asked);
  }
}

TEST(Crew, SeatsWeighAsTheGameHasThemAndMassGoesWithWhoMoves) {
  World world = deep_space();
  const VesselId id = add_craft(
      world, craft_from(R"(part = [{ type = "mk1pod.v2" }, { type = "crewCabin" }])"), adrift);
  const auto part = [&](PartIndex index) { return world.vessel(id).craft->parts[index]; };
  EXPECT_EQ(part(1).dry_mass, 2070);
  const double pod = part(0).dry_mass;
  must(world.apply(TransferCrew{id, "Pilot 1", part(1).id}));
  EXPECT_EQ(part(0).dry_mass, pod - 94);
  EXPECT_EQ(part(1).dry_mass, 2164);
  EXPECT_THAT(error_of(world.apply(TransferCrew{id, "Pilot 2", part(1).id})), HasSubstr("nobody"));
}

TEST(Colony, MinesRefuelsAndLivesForAYearWithTheSameBitsAtAnyWarp) {
  const Scenario start = must(load_scenario("colony"));
  std::vector<std::string> ends;
  for (const double step : {infinity, 86'400.0, 777.7}) {
    Scenario scenario = start;
    EXPECT_EQ(count_of(run_until(scenario.world, 3e6, step), EventKind::crew_died), 0);
    if (step < 1000) scenario = must(load_record_bytes(must(snapshot_bytes(scenario))));
    EXPECT_EQ(
        count_of(run_until(scenario.world, start.duration.value_or(0), step), EventKind::crew_died),
        0);
    ends.push_back(must(snapshot_bytes(scenario)));
  }
  EXPECT_TRUE(ends[0] == ends[1] && ends[0] == ends[2]);

  World world = must(load_record_bytes(ends[0])).world;
  const std::vector<Part> parts = world.vessel(start.active).craft->parts;
  const auto port =
      std::ranges::find_if(parts, [](const Part& part) { return part.type->has<DockingPort>(); });
  const Pose before = world.pose(start.active, {world.vessel(start.active).body});
  must(world.apply(SetControls{start.active, {.brakes = true}}));
  EXPECT_LT(length(world.pose(start.active, {world.vessel(start.active).body}).position -
                   before.position),
            1e-6);
  must(world.apply(Decouple{start.active, port->id}));
  const VesselId lander = must(world.find("Lander"));
  EXPECT_GT(stock_of(world, lander, "LiquidFuel"), 0.9 * 90);
  must(world.apply(FireStage{lander}));
  must(world.apply(SetControls{lander, {.throttle = 1}}));
  world.advance(20);
  EXPECT_GT(world.instruments(lander).height, 500);
  EXPECT_EQ(
      world.vessel(start.active).craft->parts.size() + world.vessel(lander).craft->parts.size(),
      parts.size());
}

TEST(Colony, FlownStepByStepItComesToTheSameStocks) {
  Scenario rests = must(load_scenario("colony"));
  Scenario flies = rests;
  must(flies.world.apply(SetControls{flies.active, {.keep_flying = true}}));
  rests.world.advance(200);
  flies.world.advance(200);
  for (const ResourceTotal& total : resource_totals(*rests.world.present_craft(rests.active)))
    EXPECT_NEAR(stock_of(flies.world, flies.active, total.resource), total.amount,
                2e-3 * total.capacity)
        << total.resource;
}

}  // namespace
}  // namespace periapse::testing
