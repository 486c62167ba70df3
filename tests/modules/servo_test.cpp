#include <fmt/format.h>

#include <algorithm>

#include "periapse/aerodynamics.hpp"
#include "periapse/observation.hpp"
#include "periapse/records.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

/// Servos of no mass that need no charge. A block is a cube of 1 m and 1 t, so of 1000/6 kg m2.
const std::string plain_servos = plain_parts + R"(
[[part_type]]
name = "turntable"
shapes = [{ slab.size = [0.2, 0.2, 0.2] }]
servo = { kind = "rotation", axis = [0, 0, 1], low = -170, high = 170, output = 100 }
[[part_type]]
name = "spinner"
base = "turntable"
servo = { kind = "rotor", top_speed = 600, brake_torque = 1000 }
[[part_type]]
name = "elbow"
base = "turntable"
servo = { kind = "hinge", axis = [1, 0, 0], low = -90, high = 90, output = 1e4 }
[[part_type]]
name = "jack"
base = "turntable"
servo = { kind = "piston", low = 0, high = 2, top_speed = 1, output = 20e3 }
)";
constexpr double block_inertia = 1000.0 / 6;

struct Mechanics {
  Scenario scenario;
  VesselId id;

  explicit Mechanics(const std::string& parts, Vec3 spin = {})
      : scenario{deep_space()},
        id(add_craft(scenario.world, craft_from(parts + plain_servos), adrift, {}, spin)) {}
  explicit Mechanics(Scenario standing) : scenario(std::move(standing)), id(scenario.active) {}

  [[nodiscard]] VesselStatus status() const { return scenario.world.vessel(id); }
  [[nodiscard]] const Part& part(PartIndex index) const { return status().craft->parts[index]; }
  [[nodiscard]] Servo::State servo(PartIndex index) const { return part(index).state<Servo>(); }
  void set(PartIndex index, const std::string& field, double value) {
    must(scenario.world.apply(SetField{id, part(index).id, "servo", field, value}));
  }
};

struct Momenta {
  Vec3 linear;
  Vec3 angular;
};

/// Part by part, up the tree from each, about `origin`. The root must be the controlling part.
Momenta momenta_of(const VesselStatus& vessel, const State& origin) {
  const Craft& craft = *vessel.craft;
  const MassProperties whole = mass_properties(craft);
  Momenta inner;
  for (const Part& part : craft.parts) {
    const MassProperties own = mass_properties(part);
    Vec3 spin;
    Vec3 velocity;
    for (const Part* at = &part; at->parent; at = &craft.parts[*at->parent]) {
      const Part& holder = craft.parts[*at->parent];
      if (!holder.type->has<Servo>() || at->parent_node == "bottom" || at->parent_node.empty())
        continue;
      const auto& servo = holder.type->figures<Servo>();
      const Vec3 rate =
          holder.pose.rotation * servo.axis * (holder.state<Servo>().velocity * servo.unit());
      const bool slides = servo.kind == ServoKind::piston;
      spin += slides ? Vec3{} : rate;
      velocity += slides ? rate : cross(rate, own.centre - holder.pose.position);
    }
    inner.angular += own.inertia * spin + cross(own.centre - whole.centre, velocity) * own.mass;
  }
  const State apart = vessel.state - origin;
  return {apart.velocity * whole.mass,
          vessel.attitude *
                  (inner.angular + whole.inertia * (vessel.attitude.inverse() * vessel.spin)) +
              cross(apart.position, apart.velocity) * whole.mass};
}

std::string stacked_up(std::initializer_list<const char*> types) {
  std::string text;
  for (int number = 0; const char* type : types) {
    text += fmt::format("[[part]]\nid = 'p{}'\ntype = '{}'\n", number, type);
    if (number++ > 0) text += fmt::format("above = 'p{}'\n", number - 2);
  }
  return text;
}

TEST(Servo, TheHullTurnsAgainstItsArmAsTheirInertiasHaveIt) {
  Mechanics craft(stacked_up({"pod", "block", "turntable", "block"}));
  craft.set(2, "target", 90);
  craft.scenario.world.advance(20);
  EXPECT_EQ(craft.servo(2).position, 90);
  EXPECT_NEAR(to_degrees(craft.status().attitude.turn().z), -30, 0.01);
  EXPECT_NEAR(to_degrees(craft.part(3).pose.rotation.turn().z), 90, 1e-9);
  EXPECT_LT(length(craft.status().spin), 1e-12);
  EXPECT_FALSE(craft.scenario.world.is_stepping(craft.id));
}

TEST(Servo, ARotorGathersSpeedAsItsTorqueAllowsAndItsBrakeStopsIt) {
  Mechanics craft(stacked_up({"pod", "spinner", "block"}));
  World& world = craft.scenario.world;
  craft.set(1, "rpm", 30);
  world.advance(1);
  EXPECT_NEAR(to_radians(craft.servo(1).velocity), 100 / (block_inertia / 2), 1e-3);
  world.advance(100);
  EXPECT_NEAR(craft.servo(1).velocity, 180, 1e-9);
  EXPECT_NEAR(craft.status().spin.z, -pi / 2, 1e-6);
  EXPECT_FALSE(world.is_stepping(craft.id));
  must(world.apply(SetControls{craft.id, {.brakes = true}}));
  world.advance(1);
  EXPECT_EQ(craft.servo(1).velocity, 0);
  EXPECT_LT(length(craft.status().spin), 1e-9);
}

TEST(Servo, AnArmMovedAtRandomForAnHourKeepsBothMomenta) {
  Mechanics craft(
      stacked_up({"pod", "turntable", "elbow", "block", "elbow", "jack", "spinner", "block"}),
      {0.02, -0.01, 0.03});
  World& world = craft.scenario.world;
  const State start = craft.status().state;
  const Momenta before = momenta_of(craft.status(), start);
  Random random(19);
  double travel = 0;
  for (int second = 0; second < 3600; second += 4) {
    for (const PartIndex joint : {1U, 2U, 4U}) craft.set(joint, "target", random.uniform(-90, 90));
    craft.set(5, "target", random.uniform(0, 2));
    craft.set(6, "rpm", random.uniform(0, 20));
    const Vec3 hand = craft.part(7).pose.position;
    world.advance(4);
    travel += length(craft.part(7).pose.position - hand);
  }
  const VesselStatus end = craft.status();
  EXPECT_GT(travel, 1000);
  EXPECT_LT(length(end.state.velocity - start.velocity), 1e-12);
  EXPECT_LT(length(momenta_of(end, end.state).angular - before.angular),
            1e-9 * length(before.angular));
  EXPECT_NEAR(length(craft.part(3).pose.position - craft.part(2).pose.position), 0.6, 1e-9);
}

TEST(Servo, WhatIsLetGoInMidSwingTakesItsShareOfTheMomenta) {
  Mechanics craft(stacked_up({"pod", "elbow", "block", "ring", "pod"}));
  World& world = craft.scenario.world;
  craft.set(1, "target", 90);
  world.advance(0.5);
  ASSERT_GT(craft.servo(1).velocity, 30);
  const State origin = craft.status().state;
  must(world.apply(Decouple{craft.id, craft.part(3).id, 0}));
  const Momenta kept = momenta_of(craft.status(), origin);
  const Momenta thrown = momenta_of(world.vessel(VesselId::at(1)), origin);
  EXPECT_GT(length(thrown.linear), 50);
  EXPECT_LT(length(kept.linear + thrown.linear), 1e-8);
  EXPECT_LT(length(kept.angular + thrown.angular), 1e-5);
}

TEST(Servo, AJackLiftsWhatItsForceCanAndStallsUnderMore) {
  // The block weighs 9,810 N.
  for (const double force : {9000.0, 10'500.0}) {
    Mechanics craft(
        standing(stacked_up({"pod", "jack", "block"}) + plain_servos, {.system = still_world()}));
    craft.set(1, "motor_limit", force / 20e3);
    craft.set(1, "target", 1);
    craft.scenario.world.advance(20);
    EXPECT_EQ(craft.servo(1).position, force > 9810 ? 1 : 0);
    EXPECT_EQ(craft.servo(1).is_stalled, force < 9810);
    EXPECT_NEAR(craft.status().surface.altitude, force > 9810 ? 1.6 : 1.1, 0.01);
    EXPECT_FALSE(craft.scenario.world.is_stepping(craft.id));
  }
}

TEST(Servo, ALegLiftsItsHullOffTheGroundOnlyIfItCanBearIt) {
  for (const double force : {15e3, 30e3}) {
    Mechanics craft(standing(
        R"(part = [{ type = "pod" }, { type = "block" }, { type = "leg", node = "bottom" }, { type = "foot", parent_node = "top" }]
      [[part_type]]
      name = "foot"
      mass = 10
      shapes = [{ slab.size = [2, 2, 0.1] }]
      [[part_type]]
      name = "leg"
      shapes = [{ slab.size = [0.2, 0.2, 0.2] }]
      servo = { kind = "piston", axis = [0, 0, 1], low = 0, high = 2, top_speed = 1, output = 30e3 })" +
            plain_parts,
        {.system = still_world()}));
    const double height = craft.status().surface.altitude;
    craft.set(2, "motor_limit", force / 30e3);
    craft.set(2, "target", 1);
    craft.scenario.world.advance(20);
    EXPECT_NEAR(craft.status().surface.altitude - height, force > 19'620 ? 1 : 0, 0.05);
  }
}

TEST(Servo, ThrustAndRaysFollowTheArm) {
  Mechanics craft(
      R"(part = [{ id = "a", type = "tank" }, { id = "b", type = "elbow", above = "a" }, { type = "motor", above = "b", stage = 0 }])");
  World& world = craft.scenario.world;
  craft.set(1, "target", 90);
  world.advance(10);
  must(world.apply(FireStage{craft.id}));
  const Rotation attitude = craft.status().attitude;
  EXPECT_LT(length(attitude.inverse() * world.instruments(craft.id).available_thrust -
                   Vec3{0, -100e3, 0}),
            1e-3);
  const Observer observer = world.observer_at(craft.id);
  const Pose pose = world.pose(craft.id, observer);
  const auto hit = world.cast_ray(observer, {pose * Vec3{0, -10, 0.7}, attitude * Vec3{0, 1, 0}});
  if (!hit) FAIL();
  EXPECT_EQ(hit->part, craft.part(2).id);
  EXPECT_NEAR(hit->distance, 10 - 1.1, 1e-9);
}

TEST(Servo, AnArmPushesAnotherVesselAway) {
  Mechanics craft(stacked_up({"pod", "jack", "block"}));
  World& world = craft.scenario.world;
  const VesselId other = add_craft(world, craft_from("part = [{ type = 'pod' }]" + plain_parts),
                                   adrift + State{{0, 0, 1.8}, {}});
  craft.set(1, "target", 2);
  world.advance(5);
  // The head closes at a quarter of a metre a second, which the three blocks then share.
  const double speed = (world.vessel(other).state - adrift).velocity.z;
  EXPECT_NEAR(speed, 0.25 * 2 / 3, 0.02);
  EXPECT_NEAR(2 * (craft.status().state - adrift).velocity.z, -speed, 1e-6);
}

TEST(Servo, WithNoChargeItStaysAndAStrutHoldsIt) {
  Mechanics flat(
      R"(part = [{ id = "a", type = "pod" }, { id = "b", type = "hinge.01", above = "a" }, { type = "block", above = "b" }])");
  flat.set(1, "target", 45);
  flat.scenario.world.advance(5);
  EXPECT_EQ(flat.servo(1).position, 0);
  EXPECT_FALSE(flat.scenario.world.is_stepping(flat.id));

  Craft braced = craft_from(stacked_up({"pod", "elbow", "block"}) + plain_servos);
  braced.parts[2].linked_to = 0;
  braced.parts[1].set("servo", "target", 45);
  World world = deep_space();
  const VesselId id = add_craft(world, braced, adrift);
  world.advance(5);
  EXPECT_EQ(world.vessel(id).craft->parts[1].state<Servo>().position, 0);
}

const std::string stock_rotor = R"(part = [{ id = "a", type = "probeStackLarge" },
  { id = "b", type = "rotor.02", above = "a", fields.servo.rpm = 30 },
  { type = "structuralIBeam3", on = "b", symmetry = 2 }])";

TEST(Servo, ARotorThatCoastsInAVacuumDrawsNothing) {
  Mechanics craft(stock_rotor);
  World& world = craft.scenario.world;
  world.advance(10);
  EXPECT_FALSE(world.is_stepping(craft.id));
  const double charge = world.instruments(craft.id).charge;
  world.advance(100);
  const double load = craft.part(0).type->figures<CommandModule>().charge_rate;
  EXPECT_NEAR(world.instruments(craft.id).charge, charge - 100 * load, 1e-6);
}

TEST(Servo, ARotorWhoseChargeIsGoneStopsAndItsVesselRests) {
  Mechanics craft(standing(stock_rotor));
  EXPECT_EQ(count_of(craft.scenario.world.advance(600), EventKind::ran_out), 1);
  EXPECT_EQ(craft.servo(1).velocity, 0);
  EXPECT_TRUE(craft.servo(1).is_stalled);
  EXPECT_FALSE(craft.scenario.world.is_stepping(craft.id));
}

TEST(Servo, AHelicopterClimbsByTheForceThatTheWindTunnelFinds) {
  Mechanics craft(must(load_scenario("helicopter")));
  World& world = craft.scenario.world;
  world.advance(20);
  const Instruments gauges = world.instruments(craft.id);
  EXPECT_GT(gauges.height, 100);
  const Rotation back = craft.status().attitude.inverse();
  const DragReport report = WindTunnel(*craft.status().craft)
                                .measure({back * gauges.surface_velocity, gauges.air.density,
                                          gauges.mach, back * craft.status().spin});
  const double force = gauges.mass * length(gauges.felt_acceleration);
  EXPECT_NEAR((report.drag + report.lift).z, force, 0.02 * force);
}

TEST(Sequencer, PlaysItsTracksThereAndBack) {
  Mechanics arm(must(load_scenario(
      write_file("arm-orbit.toml", "[[vessel]]\ncraft = 'arm'\norbit = { altitude = '200km' }"))));
  arm.scenario.world.advance(6.1);
  EXPECT_NEAR(arm.servo(2).position, 120, 5);
  arm.scenario.world.advance(3);
  EXPECT_NEAR(arm.servo(2).position, 60, 5);
  EXPECT_NEAR(arm.servo(3).position, 50, 2);
}

TEST(Sequencer, PerformsAnActionEachTimeThatItPlaysPast) {
  struct Case {
    const char* mode;
    std::vector<double> switches;  // s
  };
  for (const auto& [mode, switches] :
       {Case{"rewinds", {0, 1.5, 4}}, Case{"repeats", {0, 1.5, 5.5, 9.5}},
        Case{"bounces", {0, 1.5, 4, 6.5, 8, 9.5}}}) {
    Mechanics craft(fmt::format(R"([[part]]
      id = "lamp"
      type = "spotLight1.v2"
      [[part]]
      type = "controller1000"
      on = "lamp"
      fields.sequencer = {{ length = 4, is_playing = true, {} = true }}
      tracks = [{{ part = "lamp", module = "light", action = "toggle", times = [0, 1.5, 4] }}])",
                                mode));
    for (int look = 0; look < 20; ++look) {
      const double time = 0.25 + 0.5 * look;
      craft.scenario.world.advance_to(Time(time));
      const Part& lamp = craft.part(0);
      const ModuleIndex place = lamp.type->places_of("light").front();
      EXPECT_EQ(lamp.type->modules[place].kind->find_field("is_on")->get(lamp, place),
                (std::ranges::upper_bound(switches, time) - switches.begin()) % 2)
          << mode << " at " << time;
    }
  }
}

TEST(Sequencer, TheGamesControllerKeepsItsActions) {
  SKIP_WITHOUT_CORPUS();
  const Scenario scenario = must(
      load_scenario(corpus_path("expansions/craft/robotics/Combined Minimus mission-2.craft")));
  std::vector<double> times;
  for (const Part& part : scenario.world.vessel(scenario.active).craft->parts) {
    for (const FieldTrack& track : part.tracks)
      times.insert(times.end(), track.times.begin(), track.times.end());
  }
  EXPECT_THAT(times, ::testing::IsSupersetOf({0.629684687 * 5, 0.500806689 * 5}));
  EXPECT_THAT(scenario.warnings, ::testing::IsEmpty());
}

void expect_snapshots_to_go_on(Scenario& scenario, double interval) {
  for (int round = 0; round < 8; ++round) {
    Scenario twin = must(load_record_bytes(must(snapshot_bytes(scenario))));
    scenario.world.advance(interval);
    twin.world.advance(interval);
    ASSERT_TRUE(must(snapshot_bytes(scenario)) == must(snapshot_bytes(twin))) << round;
  }
}

TEST(Servo, ASnapshotInMidMotionGoesOnWithTheSameBits) {
  Scenario scenario = must(load_scenario("arm"));
  expect_snapshots_to_go_on(scenario, 1.34);
}

TEST(Servo, ThePropellerPlaneOfTheCorpusFlies) {
  SKIP_WITHOUT_CORPUS();
  Scenario scenario =
      must(load_scenario(corpus_path("expansions/craft/robotics/Propellar plane.craft")));
  World& world = scenario.world;
  const ControllerId pilot = world.add_controller(
      std::make_unique<Pilot>(scenario.active, must(plan_mission(world, scenario.active, {}))));
  expect_snapshots_to_go_on(scenario, 3.14);
  world.advance(100);
  EXPECT_NE(world.next_tick(pilot), Time::never());
  EXPECT_GT(world.instruments(scenario.active).height, 500);
  EXPECT_GT(ground_speed(world, scenario.active), 80);
}

}  // namespace
}  // namespace periapse::testing
