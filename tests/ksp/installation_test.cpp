#include <filesystem>

#include "support/fixtures.hpp"

namespace periapse::testing {
namespace {

/// A game of that name with one part of a tonne, "brick", and these files in its GameData.
std::shared_ptr<const Catalogue> game_with(const std::string& name,
                                           const std::map<std::string, std::string>& files,
                                           std::vector<Error>* warnings = nullptr) {
  for (const auto& [path, text] : files)
    write_file((std::filesystem::path(name) / "GameData" / path).string(), text);
  const std::filesystem::path brick =
      write_file(name + "/GameData/brick.cfg", "PART { name = brick\n title = +\n mass = 1 }");
  return must(load_catalogue(brick.parent_path().parent_path().string(), warnings));
}

std::string adds_to_title(const std::string& letter, const std::string& tags = "") {
  return "@PART[brick]" + tags + " { @title ^= :$:" + letter + ": }\n";
}

TEST(Installation, FilesComeBeforeSubfoldersInTheOrderOfWindows) {
  const auto catalogue = game_with("order", {{"z.cfg", adds_to_title("1")},
                                             {"a/z.cfg", adds_to_title("2")},
                                             {"a/a/a.cfg", adds_to_title("3")},
                                             {"B/a.cfg", adds_to_title("4")},
                                             {"_c/a.cfg", adds_to_title("5")},
                                             {"a/PluginData/a.cfg", adds_to_title("x")},
                                             {"../Extras/a.cfg", adds_to_title("x")}});
  EXPECT_EQ(catalogue->find("brick")->title, "+12345");
}

TEST(Installation, NeedsAreMetByFoldersAndPlugIns) {
  const auto catalogue = game_with(
      "needs",
      {{"Other Mod/Parts/Deep/Er/Still/Tool.dll", ""},
       {"Bricks/Light/patches.cfg",
        adds_to_title("1", ":NEEDS[OtherMod]") + adds_to_title("2", ":NEEDS[Bricks/Light]") +
            adds_to_title("3", ":NEEDS[tool]") + adds_to_title("x", ":NEEDS[Bricks/Heavy]") +
            adds_to_title("x", ":NEEDS[Light]") + adds_to_title("x", ":NEEDS[Kopernicus]")}});
  EXPECT_EQ(catalogue->find("brick")->title, "+123");
}

TEST(Installation, PatchesMeetTranslatedTexts) {
  const std::string patches = "@PART[brick] { @title = #LOC_a }\n" + adds_to_title("s") +
                              "Localization { en-us { #LOC_a = Brick^N } }";
  EXPECT_EQ(game_with("texts", {{"a.cfg", patches}})->find("brick")->title, "Bricks");
}

TEST(Installation, AFaultyPartIsBlamedOnItsPatch) {
  std::vector<Error> warnings;
  game_with("faults",
            {{"a.cfg",
              "+PART[brick] { @name = copy\n MODULE { name = ModuleEngines } }\n"
              "@PART[brick] {\n @mass = -1 }"}},
            &warnings);
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_THAT(warnings[0].describe(), HasSubstr("a.cfg:4: part \"brick\""));
  EXPECT_THAT(warnings[1].describe(), HasSubstr("a.cfg:1: part \"copy\""));
}

TEST(Installation, PatchesReachThePhysicsWithOrWithoutItsFile) {
  const std::string patch = R"(@PHYSICSGLOBALS { @dragMultiplier /= 2
    @machConvectionFactor = 2
    @buoyancyScalar = 3
    @DRAG_TIP { @key,0[1, ] *= 5 } })";
  std::vector<Error> warnings;
  const Physics bare = game_with("bare", {{"a.cfg", patch}}, &warnings)->physics;
  EXPECT_EQ(bare.drag_multiplier, 4);
  EXPECT_EQ(bare.convection.hypersonic_factor, 2);
  EXPECT_EQ(bare.drag_tip(0), 5);
  EXPECT_EQ(bare.drag_tail.keys, Physics().drag_tail.keys);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(warnings[0].describe(), HasSubstr("a.cfg:3: buoyancyScalar = 3 is not obeyed"));
  EXPECT_EQ(game_with("whole", {{"a.cfg", patch}, {"../Physics.cfg", "dragMultiplier = 6"}})
                ->physics.drag_multiplier,
            3);
}

TEST(Installation, APatchToAPartThatIsOnlyBuiltInIsWarnedOf) {
  std::vector<Error> warnings;
  game_with("unreached", {{"a.cfg", "@PART[absent] {}\n@PART[brick|fuelTank] { @mass = 9 }"}},
            &warnings);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(warnings[0].describe(),
              HasSubstr("a.cfg:2: patches to \"fuelTank\" are not applied"));
}

}  // namespace
}  // namespace periapse::testing
