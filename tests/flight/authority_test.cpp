// What can be switched on a part, and what is read of its actuators.
#include <cmath>

#include "periapse/observation.hpp"
#include "periapse/records.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

/// Three blocks of a tonne in a row, the middle one with 4 t of fuel.
struct Rig {
  World world = deep_space();
  VesselId id = add_craft(world, craft_from(plain_parts + R"(
[[part_type]]
name = "gyro"
base = "pod"
reaction_wheel = { torque = [900, 900, 900] }
[[part]]
type = "gyro"
tag = "top"
[[part]]
type = "tank"
[[part]]
type = "motor"
stage = 0
thrust_limit = 0.5
)"),
                          adrift);

  [[nodiscard]] const Craft& craft() const { return *world.vessel(id).craft; }
  [[nodiscard]] PartId part(std::size_t index) const { return craft().parts[index].id; }
};

TEST(Authority, AWheelGivesItsShareOnTheAxesThatItAnswers) {
  Rig rig;
  must(rig.world.apply(SetPart{rig.id, rig.part(0), {}, Authority{.limit = 0.5, .yaws = false}}));
  EXPECT_EQ(read_actuators(rig.world, rig.id).wheel_torque, (Vec3{450, 0, 450}));
  must(rig.world.apply(SetControls{rig.id, {.rotation = {0, 1, 1}}}));
  rig.world.advance(1);
  const double inertia = 7000.0 / 6;  // of cubes of 1 m, about their common axis
  EXPECT_LT(length(rig.world.vessel(rig.id).spin - Vec3{0, 0, 450 / inertia}), 1e-9);
  EXPECT_FALSE(rig.world.apply(SetPart{rig.id, rig.part(0), {}, Authority{.limit = 2}}));
}

TEST(Authority, AWideGimbalTakesNothingFromANarrowOnesStroke) {
  World world = deep_space();
  const Craft craft = craft_from(R"(part = [
    { id = "tank", type = "Rockomax32.BW" }, { type = "liquidEngineMainsail.v2", stage = 1 },
    { type = "smallRadialEngine.v2", on = "tank", height = -1.5, symmetry = 2, stage = 1 },
    { type = "radialEngineMini.v2", on = "tank", angle = 90, height = 1.5, symmetry = 2, stage = 0 }])");
  const VesselId id = add_craft(world, craft, adrift);
  must(world.apply(SetControls{id, {.throttle = 1}}));
  must(world.apply(FireStage{id}));
  world.advance(0.1);
  const Craft& flown = *world.vessel(id).craft;
  double expected = 0;
  for (const Part& part : flown.parts) {
    if (part.stage != 1) continue;
    const double arm = mass_properties(flown).centre.z - (part.pose * part.engine().position).z;
    expected += part.engine().thrust * std::abs(arm) * std::tan(part.type->figures<Gimbal>().range);
  }
  EXPECT_NEAR(read_actuators(world, id).gimbal_torque.x, expected, 0.01 * expected);
}

TEST(Authority, OvertravelSteersAsAWiderRangeDoes) {
  const auto spin_with = [](const std::string& range, const std::string& overtravel) {
    const Craft craft = craft_from(plain_parts + R"(
[[part_type]]
name = "tail"
base = "block"
wing = { lift = 2, moving_share = 1, range = )" +
                                   range + R"( }
[[part]]
type = "pod"
[[part]]
type = "tail"
fields.wing.overtravel = )" + overtravel);
    World world(kerbol());
    const VesselId id = add_craft(world, craft, State{{602e3, 0, 0}, {0, 175, 150}});
    must(world.apply(SetControls{id, {.rotation = {1, 0, 0}}}));
    world.advance(0.4);
    return world.vessel(id).spin.x;
  };
  const double wide = spin_with("15", "1");
  EXPECT_NEAR(spin_with("10", "1.5"), wide, 1e-9);
  EXPECT_GT(wide, 1.1 * spin_with("10", "1"));
}

TEST(Authority, AnEngineIsReadWhetherOrNotItIsLit) {
  Rig rig;
  must(rig.world.apply(SetControls{rig.id, {.throttle = 0.4}}));
  const EngineReading cold = read_actuators(rig.world, rig.id).engines.at(0);
  EXPECT_TRUE(cold.has_fuel);
  EXPECT_EQ(cold.thrust, 0);
  EXPECT_NEAR(cold.available_thrust, 50e3, 1e-6);
  EXPECT_NEAR(cold.full_thrust, 100e3, 1e-6);
  EXPECT_NEAR(cold.isp, 300, 1e-9);
  must(rig.world.apply(FireStage{rig.id}));
  rig.world.advance(0.02);
  EXPECT_NEAR(read_actuators(rig.world, rig.id).engines.at(0).thrust, 20e3, 1e-6);
  EXPECT_NEAR(length(rig.world.instruments(rig.id).felt_acceleration), 20e3 / 7000, 1e-3);

  must(rig.world.apply(LockTank{rig.id, rig.part(1), "fuel"}));
  rig.world.advance(0.02);
  EXPECT_FALSE(read_actuators(rig.world, rig.id).engines.at(0).has_fuel);
  EXPECT_EQ(rig.world.instruments(rig.id).thrust, 0);
}

TEST(Authority, TheNewsOfAVesselSurvivesARecording) {
  Rig rig;
  const Scenario start{rig.world, rig.id};
  rig.world.record_commands();
  EXPECT_EQ(rig.craft().parts[0].tag, "top");
  must(rig.world.apply(
      SetPart{rig.id, rig.part(0), "roof", Authority{false}, Authority{true, 0.25}}));
  must(rig.world.apply(RenameVessel{rig.id, "Gull"}));
  must(rig.world.apply(ControlFrom{rig.id, rig.part(2)}));
  must(rig.world.apply(LockTank{rig.id, rig.part(1), "fuel"}));
  rig.world.advance(1);
  must(rig.world.apply(RemoveVessel{rig.id}));
  EXPECT_EQ(count_of(rig.world.advance(1), EventKind::removed), 1);

  World replayed = must(load_record_bytes(must(recording_bytes(start, rig.world)))).world;
  replayed.advance(0.5);
  const VesselStatus vessel = replayed.vessel(rig.id);
  EXPECT_EQ(vessel.name, "Gull");
  EXPECT_EQ(vessel.craft->control, 2);
  EXPECT_EQ(vessel.craft->parts[0].tag, "roof");
  EXPECT_EQ(vessel.craft->parts[0].steering().share(), 0);
  EXPECT_TRUE(vessel.craft->parts[1].tanks[0].locked);
  replayed.advance(1.5);
  EXPECT_EQ(replayed.vessel(rig.id).situation, Situation::destroyed);
  EXPECT_EQ(replayed.vessel(rig.id).craft, nullptr) << "a removed vessel's parts are freed";
}

TEST(Authority, ABareObjectCanBeRemoved) {
  World world = deep_space();
  const VesselId id = must(world.apply(AddVessel{"speck", world.system().home(), adrift}));
  must(world.apply(RemoveVessel{id}));
  EXPECT_EQ(count_of(world.advance(10), EventKind::removed), 1);
  EXPECT_EQ(world.vessel(id).situation, Situation::destroyed);
  EXPECT_FALSE(world.apply(RemoveVessel{id}));
}

}  // namespace
}  // namespace periapse::testing
