#include "periapse/session.hpp"

#include "periapse/records.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

Session opened(const std::string& source) { return Session(must(load_scenario(source))); }

Session reopened(const Session& session) {
  return Session(must(load_record_bytes(must(snapshot_bytes(session.scenario)))));
}

/// In rad, between the active vessel's nose and a direction.
double error_from(const Session& session, Vec3 direction) {
  return std::acos(std::min(
      1.0, dot(session.world().instruments(session.active()).nose, normalized(direction))));
}

Session aimed_at_the_station() {
  Session session = opened("rendezvous");
  session.stop_pilot(session.active());
  session.set_target(must(session.world().find("Station")));
  must(session.set_sas(session.active(), {true, SasMode::target}));
  return session;
}

TEST(Session, SasFollowsTheTarget) {
  Session session = aimed_at_the_station();
  session.advance_to(Time(90));
  const Vec3 there = session.world().vessel(must(session.world().find("Station"))).state.position;
  const Vec3 here = session.world().vessel(session.active()).state.position;
  EXPECT_LT(error_from(session, there - here), 0.01);
}

Session adrift_with(const Craft& craft, const Rotation& attitude = {}) {
  World world(kerbol());
  const VesselId id = add_craft(world, craft, State{{7e5, 0, 0}, {0, 2246, 0}}, attitude);
  return Session(Scenario{world, id});
}

/// The figures are those that tests written against the game expect of its SAS.
TEST(Session, SasTurnsAnAgileProbeAQuarterTurnAndSettlesInTwoSeconds) {
  const Craft probe = craft_from(plain_parts + R"(
[[part_type]]
name = "probe"
base = "pod"
reaction_wheel = { torque = [716.7, 716.7, 716.7] }
[[part]]
type = "probe"
)");
  for (Random random(7); const SasMode mode : {SasMode::normal, SasMode::anti_normal}) {
    for (int trial = 0; trial < 5; ++trial) {
      const Rotation attitude = Rotation::about({0, 0, random.uniform(0, 2 * pi)}) *
                                Rotation::about({pi / 2, 0, 0}) *
                                Rotation::about({0, 0, random.uniform(0, 2 * pi)});
      Session session = adrift_with(probe, attitude);
      must(session.set_sas(session.active(), {true, mode}));
      for (const double time : {2.0, 2.5, 4.0}) {
        session.advance_to(Time(time));
        EXPECT_LT(error_from(session, {0, 0, mode == SasMode::normal ? 1.0 : -1.0}),
                  to_radians(0.6));
      }
    }
  }
}

TEST(Session, AnAutopilotsInputIsAddedToTheStickAndEndsWithIt) {
  Session session = adrift_with(craft_at("ferry"));
  const VesselId id = session.active();
  const double agility = session.world().instruments(id).agility.z;
  must(session.world().apply(SetControls{id, {.rotation = {0, 0, 0.05}}}));
  session.set_autopilot(id, Steering{.assist = {0, 0, 0.1}});
  session.advance_to(Time(1));
  EXPECT_NEAR(length(session.world().vessel(id).spin), 0.15 * agility, 0.005 * agility);
  Session later = reopened(session);
  later.steer();
  EXPECT_EQ(later.world().controls(id).assist, Vec3{});
}

TEST(Session, ASnapshotKeepsTheCheatsAndAnAttitudeThatWasSet) {
  Session session = adrift_with(craft_at("ferry"));
  const VesselId id = session.active();
  const Cheats cheats{.infinite_electricity = true, .no_heat_damage = true};
  must(session.world().apply(SetCheats{cheats}));
  must(session.world().apply(OrientVessel{id, Rotation::about({pi / 2, 0, 0}), {0, -0.1, 0}}));
  EXPECT_FALSE(session.world().apply(OrientVessel{id, {}, {infinity, 0, 0}}));
  Session later = reopened(session);
  later.advance_to(Time(3));
  EXPECT_EQ(later.world().cheats(), cheats);
  EXPECT_LT(error_from(later, {0, -1, 0}), 0.01) << "it rolls about its nose";
}

TEST(Session, ASnapshotKeepsTheConsoleAndGoesOnToTheSameBitsHoweverTimeIsCut) {
  Session whole = aimed_at_the_station();
  const VesselId ferry = whole.active();
  whole.warp() = {50, Warp::Mode::rails};
  const std::uint32_t serial = must(whole.add_node(ferry, {Time(5), 10}));
  must(whole.world().apply(TriggerGroup{ferry, "custom03"}));
  Session cut = reopened(whole);
  whole.advance_to(Time(20));
  for (Random random(3); cut.world().time() < Time(20);) {
    cut.advance_to(std::min(Time(20), cut.world().time() + random.uniform(0, 3)));
    cut = reopened(cut);
  }
  EXPECT_EQ(cut.world().vessel(ferry).attitude.scalar, whole.world().vessel(ferry).attitude.scalar);
  EXPECT_EQ(cut.target(), Target(must(cut.world().find("Station"))));
  EXPECT_EQ(cut.sas(ferry), (Sas{true, SasMode::target}));
  EXPECT_EQ(cut.warp().rate, 50);
  EXPECT_TRUE(is_group_on(*cut.world().vessel(ferry).craft, "custom03"));
  ASSERT_EQ(cut.nodes(ferry).size(), 1U) << "a node outlives its time";
  EXPECT_EQ(cut.nodes(ferry)[0].serial, serial);
  EXPECT_NEAR(length(cut.remaining_burn(ferry, cut.nodes(ferry)[0])), 10, 1e-3);
}

TEST(Session, SasShowsAHoldThatAnotherHasSetAndLeavesItAlone) {
  Session session = aimed_at_the_station();
  const VesselId ferry = session.active();
  session.advance_to(Time(1));
  must(session.world().apply(SetControls{ferry, {.hold = Hold::anti_normal}}));
  session.advance_to(Time(2));
  EXPECT_EQ(session.world().controls(ferry).hold, Hold::anti_normal);
  EXPECT_EQ(session.sas(ferry), (Sas{true, SasMode::anti_normal}));
}

TEST(Session, AModeNeedsWhatItAimsAt) {
  Session session = opened("rendezvous");
  EXPECT_EQ(error_of(session.set_sas(session.active(), {true, SasMode::node})), "there is no node");
  EXPECT_EQ(error_of(session.set_sas(session.active(), {true, SasMode::anti_target})),
            "there is no target");
}

TEST(Session, ANodeThatAnotherMovesKeepsItsSerialOnlyIfItKeepsItsTime) {
  Session session = opened("rendezvous");
  const VesselId ferry = session.active();
  const std::uint32_t first = must(session.add_node(ferry, {Time(100), 10}));
  const std::uint32_t second = must(session.add_node(ferry, {Time(200), 10}));
  must(session.world().apply(SetNodes{ferry, {{Time(100), 25}, {Time(300), 10}}}));
  const std::span<const PlannedNode> nodes = session.nodes(ferry);
  ASSERT_EQ(nodes.size(), 2U);
  EXPECT_EQ(nodes[0].serial, first);
  EXPECT_NEAR(length(nodes[0].burn()), 25, 1e-9);
  EXPECT_EQ(error_of(session.replace_node(ferry, second, {})), "the node has been removed");
}

TEST(Session, ADockingMakesTheCarrierActiveAndEndsItAsTheTarget) {
  Session session = opened("rendezvous");
  const VesselId ferry = session.active();
  const VesselId station = must(session.world().find("Station"));
  session.set_target(station);
  const Voyage voyage = session.run(must(session.plan_run({}, {})));
  EXPECT_TRUE(voyage.verdict.value_or(Verdict{}).success);
  EXPECT_EQ(session.world().carrier(ferry), station);
  EXPECT_EQ(session.active(), station);
  EXPECT_EQ(session.target(), Target());
}

TEST(Session, ARunJudgesTheVesselThatIsNamedOrElseEveryPilot) {
  const std::string path = write_file("two.toml", R"(
[[vessel]]
craft = "two-stage"
mission.steps = [{ do = "wait", duration = 1 }]
[[vessel]]
name = "Doomed"
craft = "lander"
body = "Tylo"
orbit = { altitude = "30km" }
mission.steps = [{ do = "land" }]
)");
  const auto verdict_of = [&](VesselId vessel, std::optional<double> duration) {
    Session session = opened(path);
    return session.run(must(session.plan_run(vessel, duration))).verdict.value_or(Verdict{});
  };
  EXPECT_TRUE(verdict_of(VesselId::at(0), 10'800).success);
  EXPECT_THAT(verdict_of(VesselId::at(1), {}).reason, HasSubstr("short of a landing"));
  EXPECT_THAT(verdict_of({}, 10'800).reason, HasSubstr("Doomed reports: out of fuel"));
}

struct Clumsy final : Controller {
  std::string heard;

  Time tick(const World& /*world*/, std::vector<Command>& commands) override {
    commands.emplace_back(Deploy{VesselId::at(0), PartId::at(999)});
    return Time::never();
  }
  void refused(const World& /*world*/, const Command& command, const Error& cause) override {
    if (std::holds_alternative<Deploy>(command)) heard = cause.message;
  }
  [[nodiscard]] std::unique_ptr<Controller> clone() const override {
    return std::make_unique<Clumsy>(*this);
  }
  [[nodiscard]] std::string kind() const override { return "clumsy"; }
  [[nodiscard]] std::string save() const override { return heard; }
};

TEST(Session, AControllerHearsOfItsRefusals) {
  World world = must(load_scenario("two-stage")).world;
  const ControllerId seat = world.add_controller(std::make_unique<Clumsy>());
  world.advance(1);
  EXPECT_THAT(world.controller(seat)->save(), HasSubstr("no such part"));
}

}  // namespace
}  // namespace periapse::testing
