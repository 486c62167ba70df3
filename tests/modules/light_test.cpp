#include "periapse/observation.hpp"
#include "periapse/records.hpp"
#include "records/format_1.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

/// Its two lamps draw 0.04 units/s each, by the game's config, and nothing else draws any.
struct LitCraft {
  Scenario scenario{deep_space()};
  VesselId id =
      add_craft(scenario.world, craft_from(R"(part = [{ id = "cell", type = "batteryBank" },
      { type = "spotLight1.v2", on = "cell", symmetry = 2 }])"),
                adrift);

  [[nodiscard]] const Part& part(PartIndex index) const {
    return scenario.world.vessel(id).craft->parts[index];
  }
  double charge_used_in(double seconds) {
    const double before = scenario.world.instruments(id).charge;
    scenario.world.advance(seconds);
    return before - scenario.world.instruments(id).charge;
  }
};

TEST(Light, DrawsChargeWhileItIsOnBothInFlightAndOnRails) {
  for (const bool flies : {true, false}) {
    LitCraft craft;
    World& world = craft.scenario.world;
    must(world.apply(SetControls{craft.id, {.keep_flying = flies}}));
    EXPECT_EQ(craft.charge_used_in(10), 0);
    must(world.apply(SetField{craft.id, craft.part(1).id, "light", "is_on", 1}));
    EXPECT_NEAR(craft.charge_used_in(100), 4, 0.01);
    must(world.apply(PerformAction{craft.id, craft.part(1).id, "light", "toggle"}));
    EXPECT_NEAR(craft.charge_used_in(100), 0, 0.01);
  }
}

TEST(Light, AnswersItsGroupAndSurvivesASnapshot) {
  LitCraft craft;
  must(craft.scenario.world.apply(TriggerGroup{craft.id, "Light"}));
  craft.scenario = must(load_record_bytes(must(snapshot_bytes(craft.scenario))));
  EXPECT_TRUE(is_group_on(*craft.scenario.world.vessel(craft.id).craft, "light"));
  EXPECT_NEAR(craft.charge_used_in(100), 8, 0.01);
  must(craft.scenario.world.apply(TriggerGroup{craft.id, "light"}));
  EXPECT_NEAR(craft.charge_used_in(100), 0, 0.01);
}

TEST(Light, APartMayHaveTwoAndALegBeside) {
  World world = deep_space();
  const VesselId id = add_craft(world, craft_from(R"(part = [{ type = "twin" }]
[[part_type]]
name = "twin"
base = "GearSmall"
tanks = [{ resource = "ElectricCharge", amount = 100 }]
lights = [{ charge_rate = 0.1 }, { charge_rate = 0.3 }])"),
                                adrift);
  const PartId part = world.vessel(id).craft->parts[0].id;
  must(world.apply(SetField{id, part, "light", "is_on", 1, 1}));
  world.advance(100);
  EXPECT_NEAR(world.instruments(id).charge, 70, 0.05);
  EXPECT_EQ(world.vessel(id).craft->parts[0].deployment(), 1);
}

TEST(Modules, AWrongNameOrValueIsRefusedWithItsCause) {
  LitCraft craft;
  const auto refusal = [&](const std::string& module, const std::string& field, double value) {
    return error_of(
        craft.scenario.world.apply(SetField{craft.id, craft.part(1).id, module, field, value}));
  };
  EXPECT_THAT(refusal("ligt", "is_on", 1), HasSubstr(R"(did you mean "light"?)"));
  EXPECT_THAT(refusal("light", "is_onn", 1), HasSubstr(R"(did you mean "is_on"?)"));
  EXPECT_THAT(refusal("light", "is_on", 0.5), HasSubstr("must be 0 or 1"));
  EXPECT_THAT(
      error_of(load_scenario(write_file(
          "hot.toml", "part = [{ type = 'liquidEngine2', fields.engine.thrust_limit = 5 }]"))),
      HasSubstr("thrust_limit"));
}

/// A snapshot holds no cache, so the twin has worked out afresh all that an edit in place
/// refreshes.
TEST(Modules, AFlightThatIsEditedInPlaceGoesOnAsOneThatIsRebuilt) {
  for (const char* source : {"mun-mission", "aeroplane"}) {
    Scenario scenario = must(load_scenario(source));
    World& world = scenario.world;
    if (!scenario.pilot) {
      world.add_controller(
          std::make_unique<Pilot>(scenario.active, must(plan_mission(world, scenario.active, {}))));
    }
    world.advance(30);
    Random random(18);
    for (int round = 0; round < 40 && !world.vessel(scenario.active).is_gone(); ++round) {
      const std::vector<Part>& parts = world.vessel(scenario.active).craft->parts;
      const Part& part = parts[random.below(parts.size())];
      if (part.modules.empty()) continue;
      const ModuleKind& kind = *part.type->modules[random.below(part.modules.size())].kind;
      if (kind.fields.empty()) continue;
      const ModuleField& field = kind.fields[random.below(kind.fields.size())];
      const double value = random.uniform(0, 1);
      static_cast<void>(world.apply(SetField{scenario.active, part.id, std::string(kind.name),
                                             std::string(field.name),
                                             field.is_flag ? std::round(value) : value}));
      Scenario twin = must(load_record_bytes(must(snapshot_bytes(scenario))));
      world.advance(0.5);
      twin.world.advance(0.5);
      ASSERT_TRUE(must(snapshot_bytes(scenario)) == must(snapshot_bytes(twin))) << field.name;
    }
  }
}

TEST(Modules, EachOfTwoEnginesOfOnePartIsReadAlone) {
  World world = deep_space();
  const VesselId id = add_craft(world, craft_from("part = [{ type = 'pair' }]" + plain_parts + R"(
[[part_type]]
name = "pair"
base = "tank"
engines = [{ thrust = 1e3, isp = [[0, 300]], propellants = [{ resource = "fuel" }] },
           { thrust = 3e3, isp = [[0, 300]], propellants = [{ resource = "fuel" }] }])"),
                                adrift);
  must(world.apply(SetControls{id, {.throttle = 1}}));
  must(world.apply(
      PerformAction{id, world.vessel(id).craft->parts[0].id, "ModuleEngines", "activate", 1}));
  world.advance(1);
  const ActuatorReadings readings = read_actuators(world, id);
  EXPECT_EQ(readings.engines.at(0).thrust, 0);
  EXPECT_NEAR(readings.engines.at(1).thrust, 3e3, 1e-6);
  EXPECT_TRUE(world.vessel(id).craft->parts[0].engine_state().ignited);
}

TEST(Modules, AStockTypeOfFormatOneGainsTheKindsThatItHadNoPlaceFor) {
  PartType type = *stock_parts().find("GearSmall");
  ASSERT_EQ(type.modules.back().kind->name, "light");
  type.modules.pop_back();
  add_later_modules(type);
  EXPECT_EQ(type.places_of("light").size(), 1U);
}

}  // namespace
}  // namespace periapse::testing
