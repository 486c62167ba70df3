#include "ksp/model_file.hpp"
#include "ksp/model_library.hpp"
#include "periapse/drag_cube.hpp"
#include "support/fixtures.hpp"
#include "support/model_bytes.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

Result<ksp::Model> try_model(std::string_view bytes) {
  return catch_refusal([&] { return ksp::parse_model(bytes, "part.mu"); });
}

ksp::Puppet puppet_of(ksp::Model model) {
  return ksp::lone_model(std::make_shared<const ksp::Model>(std::move(model)), 1);
}

std::string model_with_every_record(int version) {
  ModelBytes file(version);
  file.clip("open", {{"arm/tip", "m_LocalPosition.x", 0.5, 2.5},
                     {"arm/lost", "m_LocalScale.y", 1, 2},
                     {"hull", "_EmissiveColor.r", 0, 1}});
  file.open("hull").tag("Airlock", 21).visible_cube().close();
  file.open("skin").skinned_cube({6, 1, 1}).close();
  file.open("arm").open("tip", {0.5, 0, 0}).close().close();
  file.open(std::string(300, 'x'));
  file.integers({25}).fill(2).cube_arrays().integers({22});
  file.integers({26}).fill(1).numbers({2}).vector({0, 10, 0});
  file.integers({27}).fill(1).numbers({1, 6}).integers({1}).vector({});
  file.integers({28}).fill(1, 1).vector({1, 2, 3}).vector({5, 0, 0});
  file.integers({6}).vector({1, 1, 1}).vector({});
  file.integers({29}).fill(76).integers({23}).fill(36);
  file.integers({30}).fill(41).integers({31}).fill(290);
  return file.close().finish();
}

TEST(ModelFile, ReadsOrPassesEveryRecord) {
  for (const int version : {3, 5}) {
    const ksp::Model model = must(try_model(model_with_every_record(version)));
    ASSERT_EQ(model.objects.size(), 6U);
    EXPECT_EQ(model.objects[1].tag, "Airlock");
    EXPECT_EQ(model.objects[1].layer, 21);
    EXPECT_EQ(model.objects[1].mesh.surface.triangles.size(), 12U);
    EXPECT_THAT(model.objects[2].mesh.skin.bones, ElementsAre(0, 4));
    EXPECT_EQ(model.objects[4].parent, 3U);
    EXPECT_EQ(model.objects[5].name.size(), 300U);
    EXPECT_EQ(model.clips.at(0).duration, 2);
    EXPECT_EQ(model.clips.at(0).tracks.size(), 1U);
  }
}

TEST(ModelFile, CollidersComeInOurAxesWithTheirRoles) {
  const ksp::Figure figure = puppet_of(must(try_model(model_with_every_record(5)))).figure();
  const std::vector<std::pair<Vec3, Vec3>> centres_and_sizes = {{{}, {1, 1, 1}},
                                                                {{0, 0, 10}, {4, 4, 4}},
                                                                {{}, {2, 2, 6}},
                                                                {{5, 0, 0}, {1, 3, 2}},
                                                                {{}, {1, 1, 1}}};
  ASSERT_EQ(figure.colliders.size(), centres_and_sizes.size());
  for (std::size_t i = 0; const auto& [centre, size] : centres_and_sizes) {
    const std::vector<Component> solid = {{figure.colliders[i].shape}};
    EXPECT_LT(length(bounds_of(solid).centre() - centre), 1e-12);
    EXPECT_LT(length(bounds_of(solid).size() - size), 1e-12);
    EXPECT_GT(mass_properties(solid).mass, 0);  // it is right side out
    EXPECT_EQ(figure.colliders[i].role, i == 3 ? Role::trigger : Role::solid);
    ++i;
  }
}

TEST(ModelFile, ASkinFollowsItsBonesWithinItsStoredBox) {
  ksp::Puppet puppet = puppet_of(must(try_model(model_with_every_record(5))));
  EXPECT_FALSE(puppet.play("shut", 1));
  for (const double progress : {0.0, 0.25, 1.0}) {
    EXPECT_TRUE(puppet.play("open", progress));
    const ksp::Figure figure = puppet.figure();
    EXPECT_DOUBLE_EQ(bounds_of(figure.shapes).size().x, 1 + 2 * progress);
    EXPECT_EQ(figure.box.size(), (Vec3{6, 1, 1}));
  }
}

TEST(ModelFile, AnInfiniteSlopeIsAStep) {
  ModelBytes file;
  file.integers({2, 1}).text("jump").fill(28).integers({1}).text("hull").text("m_LocalPosition.x");
  file.integers({8, 8, 2});  // as the exporter that leaves out the kind
  file.numbers({0, 3, 0, infinity, 0, 1, 7, infinity, 0, 0}).text("").fill(1);
  ksp::Puppet puppet = puppet_of(must(try_model(file.box("hull", {}, {1, 1, 1}).finish())));
  for (const auto& [progress, x] : {std::pair{0.0, 3}, {0.9, 3}, {1.0, 7}}) {
    puppet.play("jump", progress);
    EXPECT_EQ(puppet.figure().box.centre().x, x);
  }
}

TEST(ModelFile, NamesTheByteAndTheCause) {
  // The header and the root take 59 bytes.
  const auto cause = [](ModelBytes& file) { return error_of(try_model(file.finish())); };
  EXPECT_EQ(error_of(try_model("solid cube")), "part.mu: at byte 0: this is not a .mu model");
  EXPECT_THAT(cause(ModelBytes(6).fill(0)), HasSubstr("byte 4: version 6"));
  EXPECT_THAT(cause(ModelBytes().integers({256})), HasSubstr("byte 59: 256 is not the code"));
  EXPECT_THAT(cause(ModelBytes().integers({7, 13, 2'000'000'000})),
              HasSubstr("byte 67: the rest of the file cannot hold 2000000000 vertices"));
  EXPECT_THAT(cause(ModelBytes().integers({2, -1})), HasSubstr("cannot hold -1 clips"));
  EXPECT_THAT(cause(ModelBytes().integers({7}).cube_arrays().integers({19, 3, 0, 1, 8})),
              HasSubstr("vertex 8 of 8"));
  EXPECT_THAT(cause(ModelBytes().integers({7, 13, 1, 1, 19, 3, 0, 0, 0, 22})),
              HasSubstr("without its positions"));
  EXPECT_THAT(cause(ModelBytes().open("a", {0, std::nan(""), 0})),
              HasSubstr("byte 69: a number is not finite"));
  EXPECT_THAT(cause(ModelBytes().close()), HasSubstr("never began"));
  ModelBytes deep;
  for (int i = 0; i < 1000; ++i) deep.open("a");
  EXPECT_THAT(cause(deep), HasSubstr("at most 200 levels"));
}

TEST(ModelFile, IsRefusedWhereverItIsCut) {
  const std::string whole = ModelBytes().visible_cube().box("a", {}, {1, 1, 1}).finish();
  // Until its first renderer, a file that ends between records is a model with nothing to show.
  const std::size_t first_renderer = whole.find(std::string("\x16\0\0\0\x08", 5)) + 4;
  for (std::size_t size = 0; size < whole.size(); ++size) {
    if (size == 59 || size == first_renderer) continue;
    EXPECT_THAT(error_of(try_model(whole.substr(0, size))), HasSubstr("part.mu: at byte ")) << size;
  }
}

TEST(ModelFile, MutantsAreRefusedOrBakeToNumbers) {
  Random random(5);
  int refused = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::string bytes = model_with_every_record(trial % 2 == 0 ? 3 : 5);
    for (std::size_t edits = 1 + random.below(3); edits > 0; --edits) {
      const std::size_t at = random.below(bytes.size() - 4);
      if (random.chance(0.7)) {
        bytes[at] = static_cast<char>(bytes[at] ^ (1 << random.below(8)));
      } else {
        bytes.replace(at, random.chance(0.8) ? 4 : 1, "\xff\xff\x7f\x7f");
      }
    }
    auto model = try_model(bytes);
    if (!model) {
      ++refused;
      EXPECT_THAT(error_of(model), HasSubstr("part.mu: at byte "));
      continue;
    }
    ksp::Puppet puppet = puppet_of(std::move(*model));
    puppet.play("open", 0.5);
    const ksp::Figure figure = puppet.figure();
    const DragCube cube = bake_cube(figure.shapes, {.resolution = 8, .box = figure.box});
    for (std::size_t face = 0; face < 6; ++face)
      ASSERT_TRUE(is_finite({cube.area.at(face), cube.coefficient.at(face), cube.depth.at(face)}));
  }
  EXPECT_GT(refused, 1000);
  EXPECT_LT(refused, 2900);
}

}  // namespace
}  // namespace periapse::testing
