#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "ksp/part_config.hpp"
#include "periapse/baking.hpp"
#include "support/fixtures.hpp"
#include "support/model_bytes.hpp"

namespace periapse::testing {
namespace {

/// A hull of 1 m. A door of the same size slides from inside it to 2 m along x, and a hat sits on
/// top.
std::string write_hut(const std::string& folder) {
  ModelBytes file;
  file.clip("slide", {{"door", "m_LocalPosition.x", 0, 2}});
  file.clip("swell", {{"door", "m_LocalScale.z", 1, 4}});
  file.box("hull", {}, {1, 1, 1}).box("door", {}, {-1, 1, 1});
  file.open("hat", {0, 1, 0}).box("brim", {}, {1, 1, 1}).close();
  return write_file(folder + "/hut.mu", file.finish());
}

std::vector<DragCube> cubes_from(const std::string& path, std::vector<Error>* warnings = nullptr) {
  const BakedPart part = must(bake_file(path, {.resolution = 48}, warnings)).at(0);
  std::vector<DragCube> cubes;
  cubes.reserve(part.poses.size());
  for (const BakedPose& pose : part.poses) cubes.push_back(part.in_file_axes(pose.cube));
  return cubes;
}

/// Bars stand for line ends.
std::string hut_config(std::string body) {
  std::ranges::replace(body, '|', '\n');
  write_hut("baking/GameData/Mod");
  return write_file("baking/GameData/Mod/hut.cfg",
                    "PART\n{\nname = hut\nrescaleFactor = 1\n" + body + "\n}\n");
}

/// Each cube's name and size.
std::string poses_of(const std::string& modules) {
  std::string text;
  for (const DragCube& cube : cubes_from(hut_config(modules)))
    text +=
        fmt::format("{} {:.3g}x{:.3g}x{:.3g}; ", cube.name, cube.size.x, cube.size.y, cube.size.z);
  return text;
}

TEST(PartBaking, EachModuleGivesTheGamesPoses) {
  EXPECT_EQ(poses_of(""), "Default 1x2x1; ");
  EXPECT_EQ(poses_of("MODULE {name = ModuleAnimateGeneric|animationName = slide}"),
            "A 3x2x1; B 1x2x1; ");
  EXPECT_EQ(poses_of("MODULE {name = ModuleLandingLeg|animationName = slide}"),
            "RETRACTED 1x2x1; DEPLOYED 3x2x1; ");
  EXPECT_EQ(
      poses_of(
          "MODULE {name = ModuleWheelDeployment|animationStateName = slide|deployedPosition = 0}"),
      "Deployed 1x2x1; Retracted 3x2x1; ");
  EXPECT_EQ(poses_of("MODULE {name = ModuleJettison|jettisonName = door, hat}"),
            "Fairing 1x2x1; Clean 1x1x1; ");
  EXPECT_EQ(
      poses_of("MODULE {name = ModuleJettison|jettisonName = hat|useMultipleDragCubes = false}"),
      "Default 1x2x1; ");
  EXPECT_EQ(
      poses_of("MODULE {name = ModuleDeployableSolarPanel|animationName = slide|pivotName = root}"),
      "RETRACTED 1x2x1; EXTENDED_A 3x2x1; EXTENDED_B 1x2x3; ");
  EXPECT_EQ(poses_of("MODULE {name = ModuleParachute|capName = hat|canopyName = door|"
                     "semiDeployedAnimation = slide|fullyDeployedAnimation = swell}"),
            "PACKED 1x2x1; SEMIDEPLOYED 3x1x1; DEPLOYED 3x1x4; ");
  EXPECT_EQ(
      poses_of("MODULE {name = ModuleControlSurface|transformName = root|ctrlSurfaceRange = 90}"),
      "neutral 1x2x1; fullDeflectionPos 1x1x2; fullDeflectionNeg 1x1x2; ");
}

TEST(PartBaking, AVariantCountsOnlyItsActiveObjects) {
  const std::string variants =
      "MODULE {name = ModulePartVariants|baseVariant = Bare|"
      "VARIANT {name = Tall|GAMEOBJECTS {hat = true}}|VARIANT {name = Bare|GAMEOBJECTS {hat = "
      "false}}|";
  EXPECT_EQ(poses_of(variants + "}|MODULE {name = ModuleAnimateGeneric|animationName = slide}"),
            "0 1x2x1; 1 1x1x1; A 3x1x1; B 1x1x1; ");
  EXPECT_EQ(poses_of(variants + "useMultipleDragCubes = false}"), "Default 1x1x1; ");
}

TEST(PartBaking, ModifiersMultiplyTheCubeTheyName) {
  const std::vector<DragCube> cubes = cubes_from(
      hut_config("MODULE {name = ModuleAnimateGeneric|animationName = slide}|"
                 "MODULE {name = ModuleDragModifier|dragCubeName = A|dragModifier = 12}|"
                 "MODULE {name = ModuleDragAreaModifier|dragCubeName = B|areaModifier = 3}"));
  EXPECT_THAT(cubes.at(0).coefficient, ::testing::Each(12));
  EXPECT_DOUBLE_EQ(cubes.at(0).area[4], 3);  // the mirrored door is still seen from outside
  EXPECT_DOUBLE_EQ(cubes.at(0).depth[4], 1.2 * 21 / 255);
  EXPECT_THAT(cubes.at(1).coefficient, ::testing::Each(1));
  EXPECT_DOUBLE_EQ(cubes.at(1).area[4], 6);
}

TEST(PartBaking, ModelNodesAreScaledThenTurnedThenMoved) {
  write_hut("placed/gamedata/Mod/Models");
  // A quarter turn about z takes the hat from +y to -x, and one about y takes it on to +z.
  const DragCube cube =
      cubes_from(
          write_file("placed/gamedata/Other/hut.cfg",
                     "PART\n{\nname = a\nMODEL\n{\nmodel = mod\\MODELS/Hut\nscale = 1, 2, 3\n"
                     "rotation = 0, 90, 90\nposition = 4, 0, 0\n}\n}\n"))
          .at(0);
  EXPECT_LT(length(cube.size - Vec3{3, 1, 4} * 1.25), 1e-12);
  EXPECT_LT(length(cube.centre - Vec3{4, 0, 1} * 1.25), 1e-12);
}

TEST(PartBaking, TheAirMissesWhatIsHiddenFromIt) {
  ModelBytes file;
  file.box("hull", {}, {1, 1, 1});
  file.open("flag", {1, 0, 0}).tag("Untagged", 1).visible_cube().close();
  file.open("plume", {0, 5, 0}).tag("Drag_Hidden", 0).visible_cube().close();
  file.open("icon", {0, 5, 0}).tag("Icon_Only", 0).box("shell", {}, {1, 1, 1}).close();
  file.open("unrendered", {0, 5, 0}).integers({7}).cube_arrays().integers({22}).close();
  const DragCube cube = cubes_from(write_file("hidden.mu", file.finish())).at(0);
  EXPECT_EQ(cube.size, (Vec3{2, 1, 1}));
  EXPECT_DOUBLE_EQ(cube.area[4], 1);
}

TEST(PartBaking, WhatIsMissingIsNamedWithItsLine) {
  std::vector<Error> warnings;
  cubes_from(hut_config("MODULE {name = ModuleAnimateGeneric|animationName = fly}"), &warnings);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(warnings[0].describe(),
              HasSubstr("hut.cfg:5: the model has no animation called \"fly\""));
  EXPECT_THAT(error_of(bake_file(hut_config("MODEL {model = Mod/shed}"))),
              HasSubstr("hut.cfg:5: part \"hut\": cannot find \"Mod/shed.mu\""));
  EXPECT_THAT(error_of(bake_file(hut_config("MODEL {model = Mod/hut|scale = 1e200, 1, 1}"))),
              HasSubstr("from its origin"));
}

TEST(PartBaking, AFileMayHoldSeveralPartsAndLieOutsideTheGame) {
  const std::filesystem::path model = write_hut("game/GameData/Mod");
  const std::string config = write_file(
      "elsewhere/huts.cfg",
      "PART:NEEDS[Other]\n{\nname = small\nrescaleFactor = 1\nMODEL {model = Mod/hut}\n}\n"
      "PART\n{\nname = lost\n}\n"
      "+PART[small]\n{\n@name = large\n@rescaleFactor = 2\n}\n");
  std::vector<Error> warnings;
  const auto parts =
      must(bake_file(config, {8, model.parent_path().parent_path().parent_path()}, &warnings));
  ASSERT_EQ(parts.size(), 2U);
  EXPECT_EQ(parts[1].name, "large");
  EXPECT_EQ(parts[1].poses.at(0).cube.size, (Vec3{2, 2, 4}));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(warnings[0].describe(), HasSubstr("huts.cfg:7: part \"lost\" is left out"));
}

TEST(PartBaking, AWrittenNodeReadsBack) {
  const auto parts = must(bake_file(write_hut("node")));
  const std::string path = write_file("node/cubes.cfg", "");
  must(save_drag_cubes(parts, path));
  const auto file = ksp::ConfigFile::read(path);
  const DragCube cube = ksp::read_cubes(file.root().children.at(0)).at(0);
  EXPECT_EQ(cube.name, "Default");
  EXPECT_THAT(cube.area, ElementsAre(2, 2, 2, 2, 1, 1));
  EXPECT_EQ(cube.centre, (Vec3{0, 0, 0.5}));
}

/// How many of the six faces agree with the game's in area, coefficient and depth together.
int faces_like_the_games(const DragCube& cube, const Row& truth) {
  int agreeing = 0;
  for (std::size_t face = 0; const std::string name : {"XP", "XN", "YP", "YN", "ZP", "ZN"}) {
    const double step = (number(truth, std::string("s") + "xyz"[face / 2]) + 0.2) / 255;
    const double leeway = number(truth, "normal_mapped") > 0 ? 0.03 : 0.003;
    if (std::abs(cube.area.at(face) / number(truth, name + "_area") - 1) <= 0.002 &&
        std::abs(cube.coefficient.at(face) - number(truth, name + "_cd")) <= leeway &&
        std::abs(cube.depth.at(face) - number(truth, name + "_depth")) <= 1.001 * step)
      ++agreeing;
    ++face;
  }
  return agreeing;
}

TEST(PartBaking, RealPartsMatchTheGamesCubes) {
  SKIP_WITHOUT_CORPUS();
  const std::vector<Row> rows = read_rows(corpus_path("meshes/cubes.tsv"), '\t');
  int agreeing = 0;
  for (const Row& row : rows) {
    SCOPED_TRACE(row.at("part") + " " + row.at("cube"));
    const auto parts = must(bake_file(corpus_path("meshes/" + row.at("cfg"))));
    const auto part = std::ranges::find(parts, row.at("part"), &BakedPart::name);
    ASSERT_NE(part, parts.end());
    const auto pose = std::ranges::find(part->poses, row.at("cube"),
                                        [](const BakedPose& baked) { return baked.cube.name; });
    ASSERT_NE(pose, part->poses.end());
    const DragCube cube = part->in_file_axes(pose->cube);
    EXPECT_LT(length(cube.centre - Vec3{number(row, "cx"), number(row, "cy"), number(row, "cz")}),
              0.003);
    EXPECT_LT(length(cube.size - Vec3{number(row, "sx"), number(row, "sy"), number(row, "sz")}),
              0.003);
    agreeing += faces_like_the_games(cube, row);
  }
  EXPECT_GE(agreeing, 0.95 * 6 * static_cast<double>(rows.size()));
}

}  // namespace
}  // namespace periapse::testing
