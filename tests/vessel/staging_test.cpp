#include "support/crafts.hpp"
#include "vessel/part_tree.hpp"

namespace periapse::testing {
namespace {

constexpr double exhaust_speed = 300 * 9.80665;

Craft plain_craft(const std::string& parts) {
  return craft_from("part = [" + parts + "]\n" + plain_parts);
}

std::vector<double> delta_vs(const Craft& craft) {
  std::vector<double> values;
  for (const StageReport& stage : analyse_stages(craft)) values.push_back(stage.vacuum.delta_v);
  return values;
}

auto gives(double start, double end) {
  return ::testing::DoubleNear(exhaust_speed * std::log(start / end), 1e-9);
}

/// A core of 3 t with 2 t of fuel, and on its side a tank of 1 t with 4 t.
Craft with_drop_tank(const std::string& strap, const std::string& tank = "") {
  return plain_craft(
      R"({ type = "pod" }, { id = "core", type = "tank", resources.fuel = 2000 }, { type = "motor", stage = 1 },
    { id = "strap", type = "strap", on = "core")" +
      strap + R"( }, { type = "tank", on = "strap")" + tank + " }");
}

TEST(Staging, CrossFedDropTanksGetAStageOfTheirOwn) {
  using ::testing::DoubleNear;
  EXPECT_THAT(delta_vs(with_drop_tank(", stage = 0, crossfeed = true")),
              ElementsAre(DoubleNear(1502.85, 0.005), DoubleNear(1502.85, 0.005)));
  EXPECT_THAT(delta_vs(with_drop_tank(", crossfeed = true")),
              ElementsAre(DoubleNear(2695.72, 0.005), 0));
}

TEST(Staging, AFuelLineFeedsOneWayPastADecoupler) {
  EXPECT_THAT(delta_vs(with_drop_tank(", stage = 0", ", fuel_line = 'core'")),
              ElementsAre(gives(10, 6), gives(5, 3)));
  EXPECT_THAT(delta_vs(with_drop_tank(", stage = 0")), ElementsAre(0, gives(5, 3)));
}

TEST(Staging, SpentTanksGoEvenIfAnotherStageComesFirst) {
  Craft craft = with_drop_tank(", stage = 0, crossfeed = true");
  craft.parts[2].stage = 2;
  craft.stages_left = 3;
  EXPECT_THAT(delta_vs(craft), ElementsAre(gives(10, 6), 0, gives(5, 3)));
}

TEST(Staging, FuelLinesRelayThroughAPartWithNoCrossfeed) {
  const Craft craft = plain_craft(
      R"({ id = "pod", type = "pod" }, { type = "motor", stage = 0 }, { id = "strap", type = "strap", on = "pod" },
    { type = "tank", on = "strap", fuel_line = "strap" }, { type = "fuelLine", on = "strap", angle = 90, fuel_line = "pod" })");
  EXPECT_THAT(delta_vs(craft), ElementsAre(gives(7.05, 3.05)));
}

TEST(Staging, PriorityAndLocksDecideWhatDrains) {
  EXPECT_THAT(delta_vs(with_drop_tank(", stage = 0, crossfeed = true", ", flow_priority = -20")),
              ElementsAre(gives(10, 4), 0));
  Craft locked = with_drop_tank(", stage = 0, crossfeed = true");
  locked.parts[1].tanks[0].locked = true;
  EXPECT_THAT(delta_vs(locked), ElementsAre(gives(10, 6), 0));
}

TEST(Staging, AnInvertedDecouplerStaysOnItsParent) {
  const auto drops = [](const std::string& how) {
    return drop_stages(plain_craft("{ type = 'pod' }, { type = 'ring', stage = 0" + how +
                                   " }, { type = 'tank' }"));
  };
  EXPECT_THAT(drops(", node = 'bottom'"), ElementsAre(-1, -1, 0));
  EXPECT_THAT(drops(""), ElementsAre(-1, 0, 0));
}

TEST(Staging, PressureThrottleAndCantChangeWhatTheyShould) {
  const auto report = [](const std::string& motor) {
    return analyse_stages(
               plain_craft(
                   "{ type = 'pod' }, { id = 't', type = 'tank' }, { type = 'motor', stage = 0" +
                   motor + " }"))
        .at(0);
  };
  const StageReport plain = report(", thrust_limit = 0.5");
  EXPECT_THAT(plain.vacuum.delta_v, gives(7, 3));
  EXPECT_NEAR(plain.sea_level.delta_v, 0.8 * plain.vacuum.delta_v, 1e-9);
  EXPECT_NEAR(plain.sea_level.thrust, 40e3, 1e-9);
  EXPECT_NEAR(plain.vacuum.burn_time, 4000 * exhaust_speed / 50e3, 1e-9);
  EXPECT_NEAR(report(", on = 't', symmetry = 2, rotation = [0, 60, 0]").vacuum.delta_v,
              0.5 * exhaust_speed * std::log(2), 1e-9);
}

TEST(Staging, BoostersBurnOutWhileTheCoreGoesOn) {
  // Both motors burn 1 t while the booster lasts; then 6 t of core remain, with 3 t of fuel.
  const Craft craft = plain_craft(
      R"({ type = "pod" }, { id = "core", type = "tank" }, { type = "motor", stage = 1 },
    { id = "strap", type = "strap", on = "core", stage = 0 }, { type = "tank", on = "strap", resources.fuel = 1000 }, { type = "motor", stage = 1 })");
  EXPECT_THAT(delta_vs(craft), ElementsAre(gives(10, 8), gives(6, 3)));
}

TEST(Staging, JetsNeedAirAndIonEnginesIgnoreTheirCharge) {
  const auto report = [](const char* parts) {
    return analyse_stages(craft_from(std::string("part = [") + parts + "]")).at(0);
  };
  const StageReport jet = report(
      "{type='MK1Fuselage', id='f'}, {type='JetEngine', stage=0}, {type='CircularIntake', "
      "above='f'}");
  EXPECT_EQ(jet.vacuum.delta_v, 0);
  EXPECT_NEAR(jet.sea_level.delta_v,
              10500 * 9.80665 * std::log(jet.start_mass / (jet.start_mass - 2000)), 1e-6);
  const StageReport ion =
      report("{type='probeCoreOcto.v2'}, {type='xenonTank'}, {type='ionEngine', stage=0}");
  EXPECT_NEAR(ion.vacuum.delta_v, 4200 * 9.80665 * std::log(ion.start_mass / (ion.start_mass - 72)),
              1e-6);
}

TEST(Craft, InertiaFollowsTheTanksAsTheyDrain) {
  Craft craft = plain_craft("{ type = 'pod' }, { type = 'tank' }");
  for (const double fuel : {4000.0, 1000.0, 0.0}) {
    craft.parts[1].tanks[0].amount = fuel;
    const double total = 2000 + fuel;
    const MassProperties body = mass_properties(craft);
    const double across = total / 6 + 1000 * (1000 + fuel) / total;
    EXPECT_NEAR(body.centre.z, -(1000 + fuel) / total, 1e-14);
    EXPECT_LT(distance(body.inertia, Mat3::diagonal({across, across, total / 6})), 1e-10);
  }
}

/// As in the game, the mass of a physicsless part goes with its parent, whichever that is.
bool has_same_bearers(const Craft& craft, const Craft& other) {
  return std::ranges::equal(craft.parts, other.parts, [](const Part& a, const Part& b) {
    return !a.type->is_physicsless || a.parent == b.parent;
  });
}

void expect_same_when_turned_and_rerooted(const Craft& craft, Random& random) {
  const MassProperties body = mass_properties(craft);
  const auto stages = analyse_stages(craft);
  for (int trial = 0; trial < 3; ++trial) {
    Craft other = craft;
    const Pose pose{random.direction() * 10, random_rotation(random)};
    for (Part& part : other.parts) part.pose = pose * part.pose;
    for (int i = 0; i < 2; ++i)
      reroot(other, static_cast<PartIndex>(random.below(craft.parts.size())));
    ASSERT_FALSE(find_fault(other));
    const MassProperties back = mass_properties(other).placed(pose.inverse());
    if (has_same_bearers(craft, other)) {
      EXPECT_LT(length(back.centre - body.centre), 1e-10);
      EXPECT_LT(distance(back.inertia, body.inertia), 1e-11 * body.inertia.trace());
    }
    EXPECT_EQ(drop_stages(other), drop_stages(craft));
    const auto others = analyse_stages(other);
    for (std::size_t i = 0; i < stages.size(); ++i) {
      EXPECT_NEAR(others.at(i).vacuum.delta_v, stages[i].vacuum.delta_v, 1e-7);
      EXPECT_NEAR(others.at(i).sea_level.burn_time, stages[i].sea_level.burn_time, 1e-7);
    }
  }
}

TEST(Craft, TurningAndRerootingChangeNothingPhysical) {
  Random random(1);
  expect_same_when_turned_and_rerooted(craft_at("two-stage"), random);
  expect_same_when_turned_and_rerooted(
      with_drop_tank(", stage = 0, symmetry = 3", ", fuel_line = 'core'"), random);
}

TEST(Craft, NorDoTheyForAnyRealCraft) {
  SKIP_WITHOUT_CORPUS();
  Random random(2);
  for (const std::string& path : corpus_files("", ".craft")) {
    SCOPED_TRACE(path);
    expect_same_when_turned_and_rerooted(craft_at(path), random);
  }
}

TEST(Staging, JetsAreListedApartFromRockets) {
  const Craft craft = craft_from(R"(
part = [{ type = "pod" }, { type = "tank" }, { type = "motor", stage = 0 }, { type = "jet", stage = 0 }]
)" + plain_parts + R"(
[[part_type]]
name = "jet"
base = "block"
intake = { area = 1 }
engines = [{ kind = "air_breathing", thrust = 50e3, isp = 5000, propellants = [{ resource = "fuel" }] }]
)");
  const StageReport stage = analyse_stages(craft).at(0);
  const double per_second_of_isp = standard_gravity * std::log(8000.0 / 4000);
  EXPECT_NEAR(stage.vacuum.delta_v, 300 * per_second_of_isp, 1e-6);
  EXPECT_NEAR(stage.sea_level.delta_v, 240 * per_second_of_isp, 1e-6);
  EXPECT_NEAR(stage.jets.delta_v, 5000 * per_second_of_isp, 1e-6);
}

}  // namespace
}  // namespace periapse::testing
