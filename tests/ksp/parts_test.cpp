#include <algorithm>
#include <filesystem>

#include "io/config_node.hpp"
#include "support/crafts.hpp"

namespace periapse::testing {
namespace {

const std::string small_craft = R"(ship = Hopper
PART { part = fuelTank_2
  pos = 1, 10, 3
  rot = 0.7071068, 0, 0, 0.7071068
  attN = top,mk1pod.v2_1_0|1|0_0|1|0
  link = Mystery_3
  modMass = 0.05
  RESOURCE { name = LiquidFuel
    amount = 90 } }
PART { part = mk1pod.v2_1
  pos = 1, 12, 0
  rot = 0, 0, 0, 1
  link = fuelTank_2
  MODULE { name = ModuleLight
    ACTIONS { Toggle { actionGroup = Light, Custom01 } } } }
PART { part = Mystery_3
  pos = 0, 0, 0
  rot = 0, 0, 0, 1
  RESOURCE { name = Ore
    amount = 2 } }
)";

Result<Scenario> load_edited(const std::string& from, const std::string& to) {
  std::string text = small_craft;
  return load_scenario(write_file("small.craft", text.replace(text.find(from), from.size(), to)));
}

TEST(KspCraft, ReadsTheTreeTheAxesAndTheMasses) {
  const Scenario scenario = must(load_edited("", ""));
  const Craft& craft = *scenario.world.vessel(scenario.active).craft;
  const Part& tank = craft.parts[0];
  EXPECT_EQ(craft.name, "Hopper");
  EXPECT_EQ(tank.parent, 1U);
  EXPECT_EQ(tank.node + " " + tank.parent_node, "top bottom");
  EXPECT_EQ(tank.pose.position, (Vec3{0, 3, -2}));
  EXPECT_LT(length(tank.pose.rotation * Vec3{0, 0, 1} - Vec3{0, 1, 0}),
            1e-7);  // the game's +Y turned to its +Z
  EXPECT_EQ(tank.mass(), 250 + 50 + 5 * (90 + 220));
  EXPECT_EQ(craft.parts[1].actions.at(1).group, "custom01");
  EXPECT_FALSE(craft.parts[2].type->known);
  EXPECT_EQ(craft.parts[2].mass(), 20);
  ASSERT_EQ(scenario.warnings.size(), 1U);
  EXPECT_THAT(scenario.warnings[0].describe(),
              HasSubstr("small.craft:16: unknown part \"Mystery\""));
}

TEST(KspCraft, AMisspeltPartGetsASuggestion) {
  const std::string text =
      "PART { part = fuelTnak_1\npos = 0, 0, 0\nrot = 0, 0, 0, 1\nmodMass = 1 }";
  EXPECT_THAT(must(load_scenario(write_file("slip.craft", text))).warnings.at(0).message,
              HasSubstr(R"(did you mean "fuelTank"?)"));
}

TEST(KspCraft, AJointThatIsNotRecordedIsTakenForAStack) {
  const Scenario scenario = must(load_edited("attN =", "unused ="));
  const Part& tank = scenario.world.vessel(scenario.active).craft->parts[0];
  EXPECT_EQ(tank.parent_node, "bottom");
}

TEST(KspCraft, AClipDeploysOnlyAPartThatHasCubesForIt) {
  const auto deployment_of = [](const std::string& type, const std::string& module) {
    const std::string text = "ship = One\nPART { part = " + type +
                             "_1\npos = 0, 0, 0\nrot = 0, 0, 0, 1\nMODULE { name = " + module +
                             " } }";
    return craft_at(write_file("one.craft", text)).parts[0].deployment();
  };
  EXPECT_EQ(deployment_of("InflatableHeatShield", "ModuleAnimateGeneric\nanimTime = 1"), 1);
  EXPECT_EQ(deployment_of("mk2CargoBayS", "ModuleAnimateGeneric\nanimTime = 1"), 0);
  EXPECT_EQ(deployment_of("Mark1Cockpit", "ModuleAnimateGeneric\nanimTime = 1"), 0);
  EXPECT_EQ(deployment_of("telescopicLadder", "RetractableLadder\nStateName = Extended"), 1);
}

TEST(KspCraft, FaultsNameTheFileLineAndPart) {
  EXPECT_THAT(error_of(load_edited("1, 12, 0", "1, 12,5, 0")), HasSubstr("decimal points"));
  EXPECT_THAT(error_of(load_edited("0, 0, 0, 1", "0, 0, 0, 0")), HasSubstr("no unit quaternion"));
  EXPECT_THAT(error_of(load_edited("modMass = 0.05", "modMass = -9")),
              HasSubstr(R"(:2: part "fuelTank_2": its mass)"));
  EXPECT_THAT(error_of(load_edited("1, 12, 0", "1, twelve, 0")),
              HasSubstr(R"(small.craft:11: part "mk1pod.v2_1": pos is)"));
  EXPECT_THAT(error_of(load_edited("amount = 90", "amount = NaN")),
              HasSubstr(R"(small.craft:9: part "fuelTank_2": amount)"));
  EXPECT_THAT(error_of(load_edited("link = Mystery_3", "link = Gone_9")),
              HasSubstr(R"(:6: part "fuelTank_2": it links to "Gone_9")"));
  EXPECT_THAT(error_of(load_edited("link = Mystery_3", "")),
              HasSubstr(R"(:16: part "Mystery_3": its parent is missing)"));
  EXPECT_THAT(error_of(load_edited("pos = 0, 0, 0", "pos = 0, 0, 0\nlink = mk1pod.v2_1")),
              HasSubstr("cycle"));
  EXPECT_THAT(error_of(load_edited("pos = 0, 0, 0", "pos = 0, 0, 0\nlink = fuelTank_2")),
              HasSubstr("cycle"));
}

TEST(KspSave, AStoredMassWinsAndABadTreeIsRefused) {
  const auto load = [](const std::string& second, const std::string& third) {
    return load_scenario(
        write_file("parts.sfs",
                   "GAME { FLIGHTSTATE { UT = 0\nVESSEL { name = V\nlanded = True\nlat = 0\nlon = "
                   "0\nalt = 0\nORBIT { REF = 1 }\n"
                   "PART { name = mk1pod.v2\nparent = 0\nmass = 0.7 }\nPART { name = fuelTank\n" +
                       second + " }\nPART { name = noseCone\n" + third + " } } } }"));
  };
  EXPECT_EQ(
      must(load("parent = 0", "parent = 1")).world.vessel(VesselId::at(0)).craft->parts[0].dry_mass,
      700);
  EXPECT_THAT(error_of(load("parent = 7", "parent = 1")),
              HasSubstr(R"(parts.sfs:12: part "fuelTank": its parent, number 7, is missing)"));
  EXPECT_THAT(error_of(load("parent = 2", "parent = 1")),
              AllOf(HasSubstr("parts.sfs:1"), HasSubstr("cycle")));
  EXPECT_THAT(error_of(load("mass = heavy", "parent = 1")),
              HasSubstr(R"(parts.sfs:12: part "fuelTank": mass is "heavy")"));
}

TEST(KspGame, AModsPartsPatchesCubesAndNamesGoOverTheStockOnes) {
  write_file("game/GameData/Mod/parts.cfg", R"(
PART { name = mod_motor
  title = #LOC_motor
  mass = 0.5
  node_stack_top = 0, 0.8, 0, 0, 1, 0, 1
  MODULE { name = ModuleEnginesFX
    maxThrust = 50
    PROPELLANT { name = Steam
      ratio = 1 }
    atmosphereCurve { key = 0 200 } } }
PART { name = broken
  mass = lots }
@PART[mod_*]:NEEDS[Plugin]:FINAL { @mass *= 3 }
RESOURCE_DEFINITION { name = Steam
  density = 0.001 }
Localization { en-us { #LOC_motor = Kettle^N } })");
  write_file("game/GameData/Other/Plugins/Plugin.dll", "");
  write_file("game/Physics.cfg", "dragMultiplier = 4");
  const std::string database =
      write_file("game/PartDatabase.cfg",
                 "PART { url = Mod/parts/mod_motor\nDRAG_CUBE { cube = Default, 1,0,0, 2,0,0, "
                 "3,0,0, 4,0,0, 5,0,0, 6,0,0, 0,0.5,0, 1,2,3 } }");
  std::vector<Error> warnings;
  const auto catalogue =
      must(load_catalogue(std::filesystem::path(database).parent_path(), &warnings));
  const PartType& motor = *catalogue->find("mod.motor");
  EXPECT_EQ(motor.title, "Kettle");
  EXPECT_EQ(motor.mass, 1500);
  EXPECT_EQ(motor.figures<Engine>().thrust, 50e3);
  EXPECT_EQ(motor.node("top")->position, (Vec3{0, 0, 1}));  // the default rescale is 1.25
  EXPECT_THAT(motor.cubes.at(0).area, ElementsAre(1, 2, 5, 6, 3, 4));
  EXPECT_EQ(motor.cubes.at(0).size, (Vec3{1, 3, 2}));
  EXPECT_EQ(catalogue->find_resource("Steam")->unit_mass, 1);
  EXPECT_EQ(catalogue->physics.drag_multiplier, 4);
  EXPECT_EQ(catalogue->physics.drag_cube_multiplier, 0.1);
  EXPECT_TRUE(catalogue->find("fuelTank"));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(warnings[0].describe(), HasSubstr(R"(parts.cfg:12: part "broken" is left out)"));

  write_file("game/GameData/ModuleManager.ConfigCache",
             "UrlConfig { PART { name = mod_motor\nmass = 9 } }");
  EXPECT_EQ(
      must(load_catalogue(std::filesystem::path(database).parent_path()))->find("mod.motor")->mass,
      9000);
}

void expect_same_vessels(const World& ours, const World& theirs) {
  for (std::size_t i = 0; i < ours.vessel_count(); ++i) {
    const Craft& a = *ours.vessel(VesselId::at(i)).craft;
    const Craft& b = *theirs.vessel(VesselId::at(i)).craft;
    for (std::size_t part = 0; part < a.parts.size(); ++part)
      ASSERT_EQ(a.parts[part].mass(), b.parts.at(part).mass());
    const auto stages = analyse_stages(b);
    for (std::size_t k = 0; const StageReport& stage : analyse_stages(a))
      EXPECT_NEAR(stage.vacuum.delta_v, stages.at(k++).vacuum.delta_v, 1e-6);
  }
}

TEST(KspGame, EveryRealVesselIsTheSameWithAndWithoutIt) {
  SKIP_WITHOUT_CORPUS();
  std::vector<Error> warnings;
  const auto game = must(load_catalogue(corpus_path("game"), &warnings));
  EXPECT_TRUE(warnings.empty());
  EXPECT_EQ(game->names(), stock_parts().names());
  auto paths = corpus_files("", ".craft");
  EXPECT_GE(paths.size(), 40U);
  std::ranges::copy(corpus_files("saves", ".sfs"), std::back_inserter(paths));
  for (const std::string& path : paths) {
    SCOPED_TRACE(path);
    expect_same_vessels(must(load_scenario(path)).world,
                        must(load_scenario(path, {.catalogue = game})).world);
  }
  const auto cached = must(load_catalogue(corpus_path("extra/1.12.4-ModuleManager.ConfigCache")));
  EXPECT_GT(cached->names().size(), 420U);
  EXPECT_EQ(cached->find("fuelTank")->mass, 250);
}

TEST(KspGame, TheCataloguesMassesAreThoseThatTheGameSaved) {
  SKIP_WITHOUT_CORPUS();
  int checked = 0;
  for (const std::string& path : corpus_files("saves", ".sfs")) {
    if (path.find("/1.12") == std::string::npos) continue;
    const auto file = ksp::ConfigFile::read(path);
    for (const auto* vessel :
         file.root().child("GAME")->child("FLIGHTSTATE")->children_named("VESSEL")) {
      for (const auto* part : vessel->children_named("PART")) {
        const auto type = stock_parts().find(part->text("name"));
        if (!type || type->crew > 0 || type->name.starts_with("Potato")) continue;
        EXPECT_NEAR(type->mass + 1000 * part->number("modMass", 0), 1000 * part->number("mass", 0),
                    0.01)
            << type->name;
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 500);
}

TEST(KspGame, OurNodesAndAxesAgreeWithHowPlayersPartsLie) {
  SKIP_WITHOUT_CORPUS();
  std::array<double, 4>
      counts{};  // stack joints, those that meet, parts on a tank, those facing it
  for (const std::string& path : corpus_files("", ".craft")) {
    const Craft craft = craft_at(path);
    for (const Part& part : craft.parts) {
      const Part& parent = craft.parts[part.parent.value_or(0)];
      const AttachNode* own = part.type->node(part.node, part.variant);
      if (own == nullptr) continue;
      if (const AttachNode* theirs = parent.type->node(part.parent_node, parent.variant)) {
        ++counts[0];
        counts[1] +=
            length(part.pose * own->position - parent.pose * theirs->position) < 5e-3 ? 1 : 0;
      } else if (parent.type->name.starts_with("fuelTank") ||
                 parent.type->name.starts_with("Rockomax")) {
        const Pose local = parent.pose.inverse() * part.pose;
        ++counts[2];
        counts[3] +=
            dot(local.rotation * own->direction, {local.position.x, local.position.y, 0}) < 0 ? 1
                                                                                              : 0;
      }
    }
  }
  // Players move and turn the rest by hand.
  EXPECT_GT(counts[1] / counts[0], 0.8);
  EXPECT_GT(counts[3] / counts[2], 0.8);
}

TEST(GameFolder, OnlyThePartsInUseAreBaked) {
  const std::string config = write_file("unbaked/GameData/parts.cfg",
                                        "PART { name = used\nmass = 1 }\n"
                                        "PART { name = spare\nmass = 1 }\n");
  const auto catalogue = must(load_catalogue(config.substr(0, config.rfind("/GameData"))));
  EXPECT_EQ(catalogue->find("used")->baked_cubes.size(), 1U);
  EXPECT_TRUE(catalogue->peek("spare")->baked_cubes.empty());
  EXPECT_THAT(error_of(Catalogue(*catalogue).add(PartType{})), HasSubstr("no name"));
}

}  // namespace
}  // namespace periapse::testing
