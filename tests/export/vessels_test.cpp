// What an export writes of a run.
#include <algorithm>

#include "export/saves.hpp"
#include "periapse/session.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::IsEmpty;
using ::testing::Pointwise;

constexpr double kerbin_day = 21600;  // s

struct Yard {
  Scenario scenario = open_save(small_save());
  World& world = scenario.world;
  VesselId lander = must(world.find("Lander"));
  VesselId depot = must(world.find("Depot"));

  [[nodiscard]] PartId part(VesselId id, std::size_t place) const {
    return world.vessel(id).craft->parts.at(place).id;
  }
  void dock() { must(world.apply(Dock{lander, part(lander, 1), depot, part(depot, 2)})); }
};

TEST(Export, ADayLaterVesselsHaveMovedOnOrAreGone) {
  Yard yard;
  must(yard.world.apply(RemoveVessel{yard.depot}));
  yard.scenario.active = must(yard.world.find("Voyager"));
  yard.world.advance(kerbin_day);
  const SaveText save = expect_reopens(yard.scenario);
  EXPECT_THAT(save.names(), ElementsAre("Far", "Lander", "Base", "Voyager"));
  EXPECT_EQ(save.flight().text("UT"), "22600");
  EXPECT_EQ(save.flight().text("activeVessel"), "3");
  EXPECT_EQ(save.vessel("Far").text("lastUT"), "1000.0");

  const auto& lander = save.vessel("Lander");
  EXPECT_EQ(lander.child("ORBIT")->text("SMA"), "800000.0");
  EXPECT_EQ(lander.text("met"), "22500");
  EXPECT_EQ(lander.text("lastUT"), "22600");
  EXPECT_EQ(lander.child("VESSELMODULES")->child("ModData")->text("odd"), "a = b");
  EXPECT_EQ(lander.child("TARGET"), nullptr);
  const double longitude =
      std::sqrt(kerbin_mu / 5.12e17) * kerbin_day - pi / 2 - 2 * pi * 22600 / 21549.4251830898;
  EXPECT_NEAR(std::remainder(to_radians(lander.number("lon", 0)) - longitude, 2 * pi), 0, 1e-5);

  EXPECT_EQ(save.vessel("Base").text("lon"), "-384.0");
  EXPECT_EQ(save.vessel("Base").text("landedAt"), "Camp");
  EXPECT_EQ(save.vessel("Base").child("TARGET"), nullptr);
  EXPECT_EQ(save.vessel("Voyager").child("ORBIT")->text("REF"), "1");
  EXPECT_EQ(save.vessel("Voyager").child("FLIGHTPLAN")->children.size(), 2U);
  EXPECT_EQ(save.kerbal("Bo").text("state"), "Dead");
}

TEST(Export, AStageBurnsAndIsDropped) {
  Yard yard;
  must(yard.world.apply(RemoveVessel{yard.depot}));
  must(yard.world.apply(TriggerGroup{yard.lander, "solar"}));
  must(yard.world.apply(TriggerGroup{yard.lander, "custom01"}));
  must(yard.world.apply(FireStage{yard.lander}));
  must(yard.world.apply(SetControls{yard.lander, {.throttle = 0.5, .hold = Hold::attitude}}));
  yard.world.advance(5);
  const SaveText burning = expect_reopens(yard.scenario);
  const auto& groups = *burning.vessel("Lander").child("ACTIONGROUPS");
  EXPECT_EQ(groups.text("SAS"), "True, 1005");
  EXPECT_EQ(groups.text("Custom01"), "False, 1005");
  EXPECT_EQ(groups.text("Custom02"), "False, 0");
  EXPECT_EQ(burning.vessel("Lander").child("CTRLSTATE")->text("mainThrottle"), "0.5");
  EXPECT_EQ(burning.part("Lander", 4).text("state"), "1");
  EXPECT_EQ(module_in(burning.part("Lander", 4), "ModuleEngines").text("staged"), "True");
  // Half of 240 kN at 310 s, of which 9/20 is fuel at 5 kg a unit.
  EXPECT_NEAR(burning.part("Lander", 3).child("RESOURCE")->number("amount", 0),
              180 - 5 * 120e3 / (310 * 9.80665) * 0.45 / 5, 0.5);

  must(yard.world.apply(FireStage{yard.lander}));
  yard.world.advance(5);
  const SaveText save = expect_reopens(yard.scenario);
  EXPECT_EQ(save.vessel("Lander").text("stg"), "0");
  EXPECT_THAT(texts_of(save.part("Lander", 0), "attN"), ElementsAre("top, 1", "bottom, -1"));
  const auto& debris = save.vessel("Lander Debris");
  EXPECT_EQ(debris.text("type"), "Debris");
  EXPECT_EQ(debris.text("ref"), "0");
  EXPECT_EQ(debris.text("ctrl"), "False");
  EXPECT_NE(debris.text("persistentId"), save.vessel("Lander").text("persistentId"));
  const auto part = [&](std::size_t place) -> const auto& {
    return save.part("Lander Debris", place);
  };
  EXPECT_EQ(module_in(part(0), "ModuleDecouple").text("isDecoupled"), "True");
  EXPECT_THAT(texts_of(part(0), "attN"), ElementsAre("top, -1", "bottom, 1"));
  EXPECT_EQ(part(2).text("position"), "0,-2.75,0");
  EXPECT_EQ(part(3).text("sym"), "4");
  EXPECT_EQ(part(3).text("srfN"), "srfAttach, 1,skin");
  EXPECT_EQ(module_in(part(3), "ModuleDeployableSolarPanel").text("deployState"), "EXTENDED");
  EXPECT_EQ(part(5).child("PARTDATA")->text("tgt"), "0");
}

TEST(Export, InOrbitTheCoordinatesAreTheRootsAndTheOrbitTheCentres) {
  Yard yard;
  must(yard.world.apply(RemoveVessel{yard.depot}));
  yard.world.advance(1);
  const SaveText save = expect_reopens(yard.scenario);
  // Its nose is to the north, and its root is ahead of its centre of mass.
  const double lead = -mass_properties(*yard.world.vessel(yard.lander).craft).centre.z;
  EXPECT_GT(lead, 1);
  EXPECT_NEAR(to_radians(save.vessel("Lander").number("lat", 0)) * 800e3, lead, 1e-3);
}

TEST(Export, ADockingIsRecordedOnBothSidesAndCanBeUndone) {
  Yard yard;
  yard.dock();
  const SaveText save = expect_reopens(yard.scenario);
  EXPECT_THAT(save.names(), ElementsAre("Far", "Lander", "Doomed", "Base", "Voyager"));
  EXPECT_EQ(save.vessel("Lander").child("TARGET"), nullptr);
  EXPECT_EQ(save.part("Lander", 8).text("uid"), "22");
  EXPECT_EQ(save.part("Lander", 8).text("parent"), "1");
  EXPECT_THAT(texts_of(save.part("Lander", 8), "attN"), ElementsAre("top, -1", "bottom, 9"));
  const auto record = [&](std::size_t place) {
    const auto& port = module_in(save.part("Lander", place), "ModuleDockingNode");
    const auto& side = *port.child("DOCKEDVESSEL");
    return std::vector{port.text("state"), side.text("vesselName"), side.text("rootUId")};
  };
  EXPECT_THAT(record(1), ElementsAre("Docked (dockee)", "Lander", "10"));
  EXPECT_THAT(record(8), ElementsAre("Docked (docker)", "Depot", "20"));

  Scenario next = open_save(exported(yard.scenario));
  must(next.world.apply(Decouple{next.active, next.world.vessel(next.active).craft->parts[8].id}));
  const SaveText parted = expect_reopens(next);
  EXPECT_EQ(parted.vessel("Depot").text("type"), "Lander");
  EXPECT_EQ(parted.part("Depot", 0).text("uid"), "20");
  EXPECT_THAT(parted.part("Depot", 2).get("position").numbers(),
              Pointwise(DoubleNear(1e-9), {0.0, -2.2, 0.0}));
  for (const auto* port : {&parted.part("Lander", 1), &parted.part("Depot", 2)}) {
    EXPECT_EQ(module_in(*port, "ModuleDockingNode").text("state"), "Disengage");
    EXPECT_EQ(module_in(*port, "ModuleDockingNode").child("DOCKEDVESSEL"), nullptr);
  }
}

TEST(Export, AVesselThatDocksAndLeavesIsItselfAgain) {
  Yard yard;
  const PartId port = yard.part(yard.depot, 2);
  yard.dock();
  must(yard.world.apply(Decouple{yard.lander, port}));
  yard.world.advance(60);
  const SaveText save = expect_reopens(yard.scenario);
  EXPECT_EQ(save.vessel("Depot").text("persistentId"), "42");
  EXPECT_EQ(save.part("Depot", 0).text("uid"), "20");
  EXPECT_NE(save.vessel("Lander").child("TARGET"), nullptr);
}

TEST(Export, AVesselLandsAndAnotherLeavesTheGround) {
  Yard yard;
  const VesselId base = must(yard.world.find("Base"));
  const VesselId pod = must(yard.world.find("Doomed"));
  const Body& minmus = yard.world.system()[yard.world.vessel(base).body];
  const SurfacePoint above{0.3, 1, yard.world.ground_height(minmus.id, {0.3, 1}) + 3};
  must(yard.world.apply(
      PlaceVessel{pod, minmus.id, minmus.surface_state(above, yard.world.time())}));
  must(yard.world.apply(PlaceVessel{base, minmus.id, State{{1e5, 0, 0}, {0, 0, 140}}}));
  yard.world.advance(300);
  const SaveText save = expect_reopens(yard.scenario);
  const auto& landed = save.vessel("Doomed");
  EXPECT_EQ(landed.text("sit"), "LANDED");
  EXPECT_EQ(landed.text("landed"), "True");
  EXPECT_EQ(landed.text("skipGroundPositioning"), "False");
  EXPECT_EQ(landed.child("ORBIT")->text("REF"), "3");
  EXPECT_NEAR(landed.number("lat", 0), to_degrees(0.3), 0.1);
  EXPECT_NEAR(landed.number("hgt", -1), 0.6, 0.5);
  EXPECT_EQ(save.vessel("Base").text("sit"), "ORBITING");
  EXPECT_EQ(save.vessel("Base").text("landedAt"), "");
  EXPECT_NEAR(save.vessel("Base").child("ORBIT")->number("INC", 0), 90, 1e-9);
}

TEST(Export, ALaunchTakesItsPartsFromTheCraftAndItsCrewFromTheRoster) {
  Yard yard;
  const Scenario hopper = must(load_scenario(write_file("hopper.craft", small_craft())));
  const auto craft = hopper.world.present_craft(hopper.active);
  const BodyId home = yard.world.system().home();
  for (const std::string name : {"One", "Two", "Unknown"}) {
    const State state{{9e5 + 1e3 * static_cast<double>(yard.world.vessel_count()), 0, 0},
                      {0, 2e3, 0}};
    const VesselId added = must(yard.world.apply(AddVessel{name, home, state, craft}));
    if (name != "Unknown") note_launch(yard.scenario, added, *craft, hopper.provenance);
  }
  std::vector<Error> warnings;
  must(export_save(yard.scenario, write_file("launched.sfs", ""), false, &warnings));
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_THAT(warnings[0].message, HasSubstr("leaves out vessel \"Unknown\""));
  EXPECT_THAT(warnings[1].message, HasSubstr("1 of the launched seats"));

  must(yard.world.apply(RemoveVessel{must(yard.world.find("Unknown"))}));
  const SaveText save = expect_reopens(yard.scenario);
  EXPECT_EQ(save.game().text("launchID"), "10");
  EXPECT_EQ(save.vessel("One").text("type"), "Ship");
  EXPECT_EQ(save.vessel("One").text("ref"), save.part("One", 0).text("uid"));
  EXPECT_EQ(save.part("One", 0).text("crew"), "Di");
  EXPECT_THAT(texts_of(save.part("Two", 0), "crew"), IsEmpty());
  EXPECT_THAT(texts_of(save.part("One", 0), "attN"), ElementsAre("bottom, 1", "top, -1"));
  EXPECT_EQ(save.part("One", 1).text("position"), "0,-1.5,0");
  EXPECT_GT(save.part("One", 1).number("uid", 0), 0);
  EXPECT_NE(save.part("One", 1).text("uid"), save.part("Two", 1).text("uid"));
  EXPECT_NE(save.part("One", 1).text("persistentId"), "513");
}

TEST(Export, ALaunchOnThePadHasItsRootWhereTheGameWantsIt) {
  Yard yard;
  const Scenario hopper = must(load_scenario(write_file("hopper.craft", small_craft())));
  const VesselStatus model = hopper.world.vessel(hopper.active);
  const auto craft = hopper.world.present_craft(hopper.active);
  const Body& home = yard.world.system()[model.body];
  const Rotation turn =
      Rotation::about({0, 0, home.rotation_at(yard.world.time()) - home.rotation_at({})});
  const AddVessel launch{"Hopper", home.id, Resting{model.surface}, craft, turn * model.attitude};
  note_launch(yard.scenario, must(yard.world.apply(launch)), *craft, hopper.provenance);
  const SaveText save = expect_reopens(yard.scenario);
  EXPECT_EQ(save.vessel("Hopper").text("sit"), "PRELAUNCH");
  // The pod is 1.5 m above the middle of a tank that is 1.9 m long.
  EXPECT_NEAR(
      save.vessel("Hopper").number("alt", 0) - yard.world.ground_height(home.id, model.surface),
      1.5 + 0.95, 0.05);
}

TEST(Export, ALeverThatWasIgnoredDoesNotComeToLife) {
  std::string text = small_save();
  text.replace(text.find("mainThrottle = 0", text.find("name = Lander")), 16, "mainThrottle = 1");
  text.replace(text.find("EngineIgnited = False"), 21, "EngineIgnited = True");
  text.replace(text.find("activeVessel = 1"), 16, "activeVessel = 4");
  Scenario scenario = open_save(text);
  scenario.world.advance(1);
  const auto throttle = [&] {
    return SaveText(exported(scenario))
        .vessel("Lander")
        .child("CTRLSTATE")
        ->number("mainThrottle", -1);
  };
  EXPECT_EQ(throttle(), 1);
  scenario.active = must(scenario.world.find("Lander"));
  EXPECT_EQ(throttle(), 0);
}

TEST(Export, ARecoveredCrewIsAvailableAndTheTargetIsKept) {
  const Yard yard;
  Session session(yard.scenario);
  must(session.world().apply(RemoveVessel{yard.lander}));
  session.activate(yard.depot);
  session.set_target(must(yard.world.find("Voyager")));
  const SaveText save = expect_reopens(session.scenario);
  EXPECT_EQ(save.kerbal("Ann").text("state"), "Available");
  EXPECT_EQ(save.names().at(1), "Depot");
  EXPECT_EQ(save.flight().text("activeVessel"), "1");
  EXPECT_EQ(save.vessel("Depot").child("TARGET")->text("vesselID"),
            "00000000-0000-0000-0000-000000000005");
}

TEST(Export, AClawHoldsItsCatchAndLetsGo) {
  std::string text = small_save();
  text.replace(text.find("dockingPort2"), 12, "GrapplingDevice");
  text.replace(text.find("ModuleDockingNode"), 17, "ModuleGrappleNode");
  Yard yard{open_save(text)};
  must(yard.world.apply(
      Dock{yard.lander, yard.part(yard.lander, 1), yard.depot, yard.part(yard.depot, 1)}));
  const SaveText save = expect_reopens(yard.scenario);
  const auto& claw = module_in(save.part("Lander", 1), "ModuleGrappleNode");
  EXPECT_EQ(claw.text("state"), "Grappled");
  EXPECT_EQ(claw.text("dockUId"), "21");
  EXPECT_EQ(claw.child("DOCKEDVESSEL_Other")->text("vesselName"), "Depot");
  EXPECT_THAT(claw.get("grappleOrt").numbers(), Pointwise(DoubleNear(1e-9), {0.0, 1.0, 0.0}));
  EXPECT_THAT(texts_of(save.part("Lander", 8), "attN"), ::testing::Contains("grapple, 1"));

  Scenario next = open_save(exported(yard.scenario));
  must(next.world.apply(Decouple{next.active, next.world.vessel(next.active).craft->parts[1].id}));
  const SaveText parted = expect_reopens(next);
  EXPECT_EQ(module_in(parted.part("Lander", 1), "ModuleGrappleNode").text("state"), "Ready");
  EXPECT_EQ(parted.part("Depot", 0).text("uid"), "20");
  EXPECT_THAT(texts_of(parted.part("Depot", 1), "attN"), ElementsAre("top, 0", "bottom, 2"));
}

TEST(Export, AHingeCarriesItsPartsAlong) {
  std::string text = small_save();
  text.replace(text.find("tgt = 910"), 9, "tgt = 0");  // or the strut would hold it
  text.replace(text.find("Decoupler.1"), 11, "hinge.01");
  text.replace(text.find("ModuleDecouple"), 14,
               "ModuleRoboticServoHinge\ntargetAngle = 0\nservoTransformPosition = 0,0,0\n"
               "servoTransformRotation = 0,0,0,1");
  Yard yard{open_save(text)};
  must(yard.world.apply(RemoveVessel{yard.depot}));
  must(yard.world.apply(SetField{yard.lander, yard.part(yard.lander, 2), "servo", "target", -15}));
  yard.world.advance(10);
  const SaveText save = expect_reopens(yard.scenario);
  const auto& hinge = module_in(save.part("Lander", 2), "ModuleRoboticServoHinge");
  EXPECT_EQ(hinge.number("targetAngle", 0), -15);
  // As the game saved a hinge at that angle.
  EXPECT_THAT(hinge.get("servoTransformRotation").numbers(),
              Pointwise(DoubleNear(1e-3), {-0.131, 0.0, 0.0, 0.991}));
  EXPECT_NE(save.part("Lander", 4).text("position"), "0,-3.25,0");
}

TEST(Export, TheGameIsNotLeftToRunAConverterTwice) {
  std::string text = small_save();
  for (int panel = 0; panel < 2; ++panel) text.replace(text.find("solarPanels2"), 12, "FuelCell");
  text.replace(text.find("ModuleDeployableSolarPanel"), 26,
               "ModuleResourceConverter\nIsActivated = True\nlastUpdateTime = 700");
  Yard yard{open_save(text)};
  must(yard.world.apply(RemoveVessel{yard.depot}));
  yard.world.advance(50);
  const SaveText save = expect_reopens(yard.scenario);
  EXPECT_EQ(module_in(save.part("Lander", 5), "ModuleResourceConverter").text("lastUpdateTime"),
            "750");
}

TEST(Export, EveryKindOfOrbitReopens) {
  Random random(7);
  Yard yard;
  const VesselId probe = must(yard.world.find("Voyager"));
  for (int trial = 0; trial < 60; ++trial) {
    const Vec3 up = trial % 3 == 0 ? Vec3{1, 0, 0} : random.direction();
    const Vec3 way = std::array{Vec3{0, trial % 2 == 0 ? 1.0 : -1.0, 0}, random.direction(),
                                up + random.direction() * 1e-3}
                         .at(static_cast<std::size_t>(trial % 3));
    const State state{up * random.uniform(7e5, 5e6), way * random.uniform(0, 4000)};
    must(yard.world.apply(PlaceVessel{probe, yard.world.system().home(), state}));
    expect_reopens(yard.scenario);
  }
}

std::vector<std::string> saves_from_1_2() {
  std::vector<std::string> paths = corpus_files("saves", ".sfs");
  std::erase_if(paths, [](const std::string& path) {
    return path.find("/0.2") != std::string::npos || path.find("/1.0.") != std::string::npos;
  });
  EXPECT_GE(paths.size(), 11U);
  return paths;
}

TEST(Export, RealSavesReopenAfterADay) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string& path : saves_from_1_2()) {
    SCOPED_TRACE(path);
    expect_as_the_game_writes(SaveText(bytes_in(path)));
    Scenario scenario = must(load_scenario(path));
    scenario.world.advance(kerbin_day);
    expect_reopens(scenario);
  }
}

/// The game made this docking, so undoing and remaking it must give the game's text again.
TEST(Export, ARealStationIsDockedAsTheGameDockedIt) {
  SKIP_WITHOUT_CORPUS();
  const std::string path = corpus_path("saves/1.12.5-career.sfs");
  const std::string name = "Kerbin station-1";
  Scenario whole = must(load_scenario(path));
  const VesselId station = must(whole.world.find(name));
  must(whole.world.apply(Decouple{station, whole.world.vessel(station).craft->parts[8].id, 0}));
  Scenario parted = open_save(exported(whole));
  World& world = parted.world;
  const VesselStatus guest = world.vessel(VesselId::at(world.vessel_count() - 1));
  must(world.apply(
      Dock{station, world.vessel(station).craft->parts[8].id, guest.id, guest.craft->parts[4].id}));

  const SaveText theirs(bytes_in(path));
  const SaveText ours = expect_reopens(parted);
  const std::size_t count = theirs.vessel(name).children_named("PART").size();
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::string_view key : {"uid", "parent", "attN", "srfN", "sym"})
      EXPECT_EQ(texts_of(ours.part(name, i), key), texts_of(theirs.part(name, i), key)) << i;
    EXPECT_THAT(ours.part(name, i).get("position").numbers(),
                Pointwise(DoubleNear(1e-4), theirs.part(name, i).get("position").numbers()));
  }
  const auto record = [&](const SaveText& save, std::size_t place) {
    const auto& port = module_in(save.part(name, place), "ModuleDockingNode");
    const auto& side = *port.child("DOCKEDVESSEL");
    return std::vector{port.text("state"), port.text("dockUId"), side.text("vesselName"),
                       side.text("vesselType"), side.text("rootUId")};
  };
  EXPECT_EQ(record(ours, 8), record(theirs, 8));
  EXPECT_EQ(record(ours, 50), record(theirs, 50));
}

/// Many of these are refused, such as to open a panel in a shut bay.
void press_buttons(World& world, VesselId id, Random& random) {
  const auto craft = world.present_craft(id);
  for (const Part& part : craft->parts) {
    for (const ModuleType& module : part.type->modules) {
      for (const ModuleAction& action : module.kind->actions) {
        if (!random.chance(0.1)) continue;
        static_cast<void>(world.apply(
            PerformAction{id, part.id, std::string(module.kind->name), std::string(action.name)}));
      }
    }
  }
  static_cast<void>(world.apply(FireStage{id}));
}

TEST(Export, RealVesselsReopenAfterAnyActions) {
  SKIP_WITHOUT_CORPUS();
  Random random(11);
  for (const std::string& path : saves_from_1_2()) {
    SCOPED_TRACE(path);
    Scenario scenario = must(load_scenario(path));
    for (std::size_t i = scenario.world.vessel_count(); i-- > 0;)
      press_buttons(scenario.world, VesselId::at(i), random);
    scenario.world.advance(0.5);
    expect_reopens(scenario);
  }
}

}  // namespace
}  // namespace periapse::testing
