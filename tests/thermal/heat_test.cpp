#include <algorithm>
#include <map>

#include "support/flights.hpp"
#include "thermal/conduction.hpp"
#include "thermal/heating.hpp"

namespace periapse::testing {
namespace {

/// Two plain blocks: each has 800 kJ/K inside, and 6 m2 of skin at 800 J/(K m2).
Craft two_blocks() {
  return craft_from("part = [{ type = 'block' }, { type = 'block' }]" + plain_parts);
}

double energy_of(const Craft& craft) {
  double energy = 0;
  for (const Part& part : craft.parts)
    energy += 796e3 * part.internal_temperature + 4000 * part.temperature;  // five faces are skin
  return energy;
}

TEST(Heat, ConductionEvensTwoPartsAtTheRateOfTheirJointAndKeepsTheirEnergy) {
  Craft craft = two_blocks();
  craft.parts[0].temperature = craft.parts[0].internal_temperature = 390;
  const double energy = energy_of(craft);
  Conduction conduction(craft, {false, false});
  std::vector<PartIndex> burned;
  for (int step = 0; step < 3000; ++step) conduction.step(craft, std::nullopt, 0.01, burned);
  const double rate = 2 * 120e3 * 0.12 / 800e3;
  EXPECT_NEAR(craft.parts[0].internal_temperature - craft.parts[1].internal_temperature,
              100 * std::exp(-rate * 30), 0.3);
  EXPECT_NEAR(energy_of(craft), energy, 1e-5 * energy);
}

TEST(Heat, TheShockFollowsTheConvectionOfThePhysics) {
  const Craft craft = craft_from(
      "part = [{ type = 'block' }]\n[physics.convection]\nhypersonic_shock_factor = 8\n"
      "hypersonic_shock_power = 0.8\nblend_end = 4\nblend_power = 2\n" +
      plain_parts);
  const double hypersonic = 4 * std::pow(1000, 0.8);
  EXPECT_NEAR(shock_temperature(craft.physics->convection, 1000, 4), hypersonic, 1e-9);
  EXPECT_NEAR(shock_temperature(craft.physics->convection, 1000, 3), 750 + hypersonic / 4, 1e-9);
  EXPECT_NEAR(shock_temperature({}, 1000, 5), 10.5 * std::pow(1000, 0.75), 1e-9);
}

TEST(Heat, InFlightAPartSettlesAsAGreySphereInSunlight) {
  World world = deep_space();
  Craft craft = craft_from(
      "part = [{ type = 'foil' }]\n[[part_type]]\nname = 'foil'\nmass = 1\nshapes = [{ slab.size = "
      "[1, 1, 1] }]");
  craft.parts[0].temperature = craft.parts[0].internal_temperature = 600;
  const VesselId id = add_craft(world, craft, adrift);
  must(world.apply(SetControls{id, {.keep_flying = true}}));
  world.advance(4000);
  EXPECT_NEAR(world.vessel(id).craft->parts[0].internal_temperature, 278.3, 0.3);
}

TEST(Heat, AnEngineWarmsItsPartAndARadiatorHoldsItDown) {
  const auto hottest = [](const std::string& more) {
    World world = deep_space();
    const VesselId id = add_craft(
        world,
        craft_from("part = [{ type = 'stove', stage = 0 }, { type = 'fin' }]" + plain_parts + R"(
      [[part_type]]
      name = "stove"
      base = "block"
      conductivity = 0
      tanks = [{ resource = "fuel", amount = 1 }]
      engines = [{ thrust = 1, heat = 4e6, isp = [[0, 1e4]], propellants = [{ resource = "fuel" }] }]
      [[part_type]]
      name = "fin"
      base = "block"
      )" + more),
        adrift);
    must(world.apply(FireStage{id}));
    must(world.apply(SetControls{id, {.throttle = 1}}));
    world.advance(100);
    return world.vessel(id).craft->parts[0].internal_temperature;
  };
  EXPECT_NEAR(hottest(""), 290 + 4e6 * 100 / 802'010, 6);
  EXPECT_NEAR(hottest("radiator.cooling = 5e6"), 400, 6);
}

TEST(Heat, NearTheSunItGoesByTheInverseSquare) {
  World world(kerbol());
  const Body& sun = body_named("Sun");
  const double radius = 500e6;
  const VesselId id = must(world.apply(
      AddVessel{"Probe", sun.id, State{{radius, 0, 0}, {0, std::sqrt(sun.mu / radius), 0}},
                std::make_shared<const Craft>(two_blocks())}));
  world.advance(20'000);
  EXPECT_NEAR(world.present_craft(id)->parts[0].temperature,
              278.3 * std::sqrt(13'599'840'256 / radius), 2);
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

double median_temperature(const World& world, VesselId id) {
  const auto craft = world.present_craft(id);
  std::vector<double> temperatures;
  for (const Part& part : craft->parts) temperatures.push_back(part.internal_temperature);
  return median_of(temperatures);
}

TEST(Heat, SavedTemperaturesAreReadAndSunlitVesselsSettleNearThem) {
  SKIP_WITHOUT_CORPUS();
  std::map<std::string, std::pair<World, World>> saves;
  std::vector<double> errors;
  for (const Row& row : read_rows(corpus_path("truth/heat-truth.tsv"), '\t')) {
    if (!saves.contains(row.at("save"))) {
      const World world = must(load_scenario(corpus_path("saves/" + row.at("save")))).world;
      saves.emplace(row.at("save"), std::pair(world, world)).first->second.second.advance(20'000);
    }
    const auto& [loaded, later] = saves.at(row.at("save"));
    const VesselId id = VesselId::at(static_cast<std::size_t>(number(row, "vessel_index")));
    const double truth = number(row, "temp_median_k");
    EXPECT_NEAR(median_temperature(loaded, id), truth, 0.03 * truth) << row.at("vessel");
    if (number(row, "in_shadow") == 0)
      errors.push_back(std::abs(median_temperature(later, id) / truth - 1));
  }
  RecordProperty("median_error", std::to_string(median_of(errors)));
  EXPECT_LT(median_of(errors), 0.2);
}

}  // namespace
}  // namespace periapse::testing
