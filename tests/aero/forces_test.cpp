#include <hwy/targets.h>

#include "aero/airframe.hpp"
#include "aero/stacks.hpp"

namespace periapse::testing {
namespace {

/// The built-in catalogue, and the game's own files.
std::vector<LoadOptions> both_catalogues() {
  return {{}, {.catalogue = must(load_catalogue(corpus_path("game")))}};
}

Craft craft_with(const LoadOptions& options, std::string_view toml) {
  const Scenario scenario = must(load_scenario(write_file("readout.toml", toml), options));
  return *scenario.world.vessel(scenario.active).craft;
}

void expect_readout(const Row& row, const LoadOptions& options) {
  const bool alone = row.at("case") == "1";
  const Craft craft = craft_with(
      options, alone ? R"(part = [{ type = "MK1Fuselage" }])"
                     : R"(part = [{ type = "miniFuselage" }, { type = "MK1Fuselage" }])");
  const double speed = std::sqrt(2 * number(row, "q_Pa") / number(row, "density"));
  const Vec3 velocity = Rotation::about({0, to_radians(number(row, "sideslip_deg")), 0}) *
                        velocity_at_attack(craft, speed, to_radians(number(row, "aoa_deg")));
  const DragReport report =
      WindTunnel(craft).measure({velocity, number(row, "density"), number(row, "mach")});
  const PartDrag& part = report.parts[!alone && row.at("part") == "MK1Fuselage" ? 1 : 0];
  EXPECT_NEAR(length(part.drag) / number(row, "game_drag_N"), 1, 0.003);
  if (alone) {
    EXPECT_NEAR(length(part.lift), number(row, "game_lift_N"), 0.5);
    return;
  }
  EXPECT_NEAR(report.parts[1].exposed.area[nose], 0.91, 0.005);
  EXPECT_NEAR(report.parts[1].exposed.coefficient[nose], 0.96, 0.005);
}

TEST(Forces, MatchTheGamesPartReadouts) {
  SKIP_WITHOUT_CORPUS();
  for (const LoadOptions& options : both_catalogues()) {
    for (const Row& row : read_rows(corpus_path("truth/part_readouts.tsv"), '\t'))
      expect_readout(row, options);
  }
}

TEST(Forces, MatchTheGamesCapsuleDescent) {
  SKIP_WITHOUT_CORPUS();
  for (const LoadOptions& options : both_catalogues()) {
    const WindTunnel tunnel(craft_with(options, R"(part = [{ type = "mk1pod_v2" }])"));
    for (const Row& row : read_rows(corpus_path("truth/capsule_descent.tsv"), '\t')) {
      const Air air = body_named("Kerbin").atmosphere.air_at(number(row, "altitude_m"));
      const double mach = number(row, "mach");
      const Vec3 drag =
          tunnel.measure({{0, 0, -mach * air.speed_of_sound}, air.density, mach}).drag;
      EXPECT_NEAR(drag.z / number(row, "game_force_N"), 1, 0.05);
    }
  }
}

TEST(Forces, ASlabAtLowSpeedHasItsClosedForm) {
  const Craft craft =
      stack_of({"slab"}, "[[part_type]]\nname = 'slab'\nshapes = [{ slab.size = [1, 1, 1] }]\n");
  // Tip and tail count 1 and each side 0.02; then the multipliers 0.5, 0.1 and 8.
  const Vec3 drag = WindTunnel(craft).measure({{0, 0, 10}, 1, 0}).drag;
  EXPECT_NEAR(drag.z, -50 * 2.08 * 0.4, 1e-6);
}

TEST(Forces, AWingLiftsAlongItsNormal) {
  const Craft craft = stack_of({"plank"}, R"([[part_type]]
    name = "plank"
    shapes = [{ slab.size = [4, 0.1, 1] }]
    wing = { lift = 2 }
    )");
  // At 30 degrees and Mach 0 the game's curves have keys: lift 0.9026583, and drag 0.24 times 0.35.
  const DragReport report = head_on(craft, 30, 0);
  const double pressure = 270.0 * 270 / 2;
  const double push = pressure * 2 * 36 * 0.9026583;
  EXPECT_NEAR(length(report.lift) / push, std::sqrt(0.75), 1e-6);
  EXPECT_LT(report.lift.y, 0) << "toward its back";
  EXPECT_NEAR(length(report.drag) / (push / 2 + pressure * 2 * 15 * 0.24 * 0.35), 1, 1e-6);
}

TEST(Forces, ACanopyTrailsWhicheverWayItsPartPoints) {
  Craft craft = stack_of({"parachuteSingle"});
  const double packed = length(head_on(craft, 0, 0).drag);
  craft.parts[0].set_deployment(1);
  const double open = length(head_on(craft, 0, 0).drag);
  EXPECT_GT(open, 1000 * packed);
  EXPECT_NEAR(length(head_on(craft, 70, 0).drag), open, 1e-9 * open);
}

TEST(Forces, FinsAtTheTailSteadyARocketAndAtTheNoseUpsetIt) {
  for (const std::string host : {"tail", "nose"}) {
    const Craft craft = craft_from(round_parts + R"([[part]]
      id = "nose"
      type = "drum"
      [[part]]
      id = "tail"
      type = "drum"
      [[part]]
      type = "wingConnector"
      symmetry = 4
      on = ")" + std::string(host).append("\""));
    const Stability stability = WindTunnel(craft).stability({{0, 0, 100}, 1, 0.3});
    EXPECT_EQ(stability.pitch > 0, host == "tail");
    EXPECT_NEAR(stability.yaw / stability.pitch, 1, 1e-6);
  }
}

Craft jumble(Random& random, std::size_t count) {
  std::vector<std::string_view> names = stock_parts().names();
  std::erase(names, "launchClamp1");  // which a wind tunnel leaves out
  Craft craft;
  for (std::size_t i = 0; i < count; ++i) {
    Part& part =
        craft.parts.emplace_back(Part::of(stock_parts().find(names[random.below(names.size())])));
    part.pose = {random.direction() * random.uniform(0, 10), random_rotation(random)};
    part.set_deployment(random.chance(0.5) ? random.uniform() : 0);
    if (i > 0) part.parent = 0;
  }
  return craft;
}

TEST(Forces, TheFastPassAgreesWithThePlainOneAndWithItselfOnEveryInstructionSet) {
  Random random(6);
  for (int trial = 0; trial < 30; ++trial) {
    const Craft craft = jumble(random, 1 + random.below(60));
    const WindTunnel tunnel(craft);
    Airframe used(craft, shielded_parts(craft));
    for (int step = 0; step < 10; ++step) {
      const Airflow flow{random.direction() * random.log_uniform(1, 3000), random.uniform(0, 2),
                         trial % 2 == 0 ? random.log_uniform(0.01, 30) : 0.9 + 0.004 * step,
                         random.direction()};
      const DragReport plain = tunnel.measure(flow);
      const Load fast = used.load(flow, mass_properties(craft).centre);
      const double scale = length(plain.drag) + length(plain.lift);
      EXPECT_LT(length(fast.force - plain.drag - plain.lift), 2e-4 * scale);
      EXPECT_LT(length(fast.torque - plain.torque), 2e-3 * scale);
      for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const Load again =
            Airframe(craft, shielded_parts(craft)).load(flow, mass_properties(craft).centre);
        EXPECT_EQ(std::pair(again.force, again.torque), std::pair(fast.force, fast.torque));
      }
      hwy::SetSupportedTargetsForTest(0);
    }
  }
}

TEST(Forces, LaunchClampsTakeNoPartInDragOrStability) {
  const std::string rocket =
      R"(part = [{ type = "mk1pod_v2" }, { id = "tank", type = "fuelTank_long" },
    { type = "basicFin", on = "tank", height = -1.5, symmetry = 4 })";
  const Craft bare = craft_from(rocket + "]");
  const Craft held = craft_from(
      rocket + R"(, { id = "clamp", type = "launchClamp1", on = "tank", angle = 45, stage = 0 },
    { type = "batteryPack", on = "clamp" }])");
  const Airflow flow{velocity_at_attack(bare, 300, 0.05), 1, 0.9};
  const DragReport report = WindTunnel(held).measure(flow);
  EXPECT_EQ(report.drag, WindTunnel(bare).measure(flow).drag);
  EXPECT_EQ(WindTunnel(held).stability(flow).pitch, WindTunnel(bare).stability(flow).pitch);
  ASSERT_EQ(report.parts.size(), held.parts.size());
  EXPECT_EQ(report.parts.back().drag, Vec3{});
  EXPECT_FALSE(report.parts.back().shielded);
}

}  // namespace
}  // namespace periapse::testing
