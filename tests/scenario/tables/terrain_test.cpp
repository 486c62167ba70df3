#include "support/fixtures.hpp"

namespace periapse::testing {
namespace {

using namespace std::string_view_literals;

Result<std::shared_ptr<const System>> system_with_terrain(const std::string& keys) {
  return load_system(
      write_file("land/rock.toml",
                 "[[body]]\nname = 'Rock'\nmu = 1e13\nradius = 1e6\n[body.terrain]\n" + keys));
}

std::vector<float> heights_from(const std::string& keys) {
  return must(system_with_terrain(keys))->bodies()[0].terrain.map->heights;
}

std::string image_keys(const std::string& path, int lowest = 0, int highest = 100) {
  return "height_map = '" + path + "'\nlowest = " + std::to_string(lowest) +
         "\nhighest = " + std::to_string(highest);
}

TEST(TerrainFile, ReadsInlineRows) {
  const auto system =
      must(system_with_terrain("ocean = true\nheight_map = [[1, 2, 3], [4, 5, -6]]"));
  const Terrain& terrain = system->bodies()[0].terrain;
  EXPECT_TRUE(terrain.has_ocean);
  EXPECT_EQ(terrain.map->columns, 3U);
  EXPECT_THAT(terrain.map->heights, ElementsAre(1, 2, 3, 4, 5, -6));
}

TEST(TerrainFile, ReadsPngsOfBothDepths) {
  // Their shades are 0, 51, 102, 255 and 0, 1, 256, 65535.
  EXPECT_THAT(heights_from(image_keys(PERIAPSE_TEST_DATA "/heights-8.png", -100, 400)),
              ElementsAre(-100, 0, 100, 400));
  EXPECT_THAT(heights_from(image_keys(PERIAPSE_TEST_DATA "/heights-16.png", 0, 65535)),
              ElementsAre(0, 1, 256, 65535));
}

TEST(TerrainFile, ReadsPgmsFromTheSystemsFolder) {
  write_file("land/narrow.pgm", "P5\n# a comment\n3 1\n200\n\x0a\x00\xc8"sv);
  EXPECT_THAT(heights_from(image_keys("narrow.pgm")), ElementsAre(5, 0, 100));
  write_file("land/windows.pgm", "P5\r\n2 1\r\n200\r\n\x0a\xc8");
  EXPECT_THAT(heights_from(image_keys("windows.pgm")), ElementsAre(5, 100));
  write_file("land/spaced.pgm", "P5 2 1 200 \x0a\xc8");
  EXPECT_THAT(heights_from(image_keys("spaced.pgm")), ElementsAre(5, 100));
  write_file("land/wide.pgm", "P5 1 2 1000\n\x01\x2c\x03\xe8");
  EXPECT_THAT(heights_from(image_keys("wide.pgm")), ElementsAre(30, 100));
}

TEST(TerrainFile, ASiteReplacesItsNamesake) {
  const auto system = must(load_system(write_file("moved.toml", R"(base = "kerbol"
[[body]]
name = "Kerbin"
terrain.level = [{ name = "pad", latitude = 45, longitude = 0, altitude = "1km", radius = 50 }])")));
  const Terrain& terrain = (*system)[system->home()].terrain;
  ASSERT_EQ(terrain.level.size(), 2U);
  EXPECT_EQ(terrain.level[1].name, "pad");
  EXPECT_EQ(terrain.level[1].latitude, pi / 4);
  EXPECT_EQ(terrain.level[1].altitude, 1000);
  EXPECT_TRUE(terrain.has_ocean);
}

TEST(TerrainFile, FaultsAreNamed) {
  const auto error = [](const std::string& keys) { return error_of(system_with_terrain(keys)); };
  EXPECT_THAT(error("height_map = [[1, 2], [3]]"), HasSubstr("rock.toml:6: the rows"));
  EXPECT_THAT(error("height_map = []"), HasSubstr("at least one"));
  EXPECT_THAT(error("height_map = [[-2e6]]"), HasSubstr("above its centre"));
  EXPECT_THAT(error("lowest = 1"), HasSubstr("rock.toml:6: \"lowest\" goes with"));
  EXPECT_THAT(error(image_keys("absent.png")), HasSubstr("rock.toml:6: there is no file"));
  EXPECT_THAT(error(image_keys(".")), HasSubstr("cannot open"));
  EXPECT_THAT(
      error("level = [{ name = 'a', latitude = 91, longitude = 0, altitude = 0, radius = 1 }]"),
      HasSubstr("site \"a\" needs a latitude"));
}

TEST(TerrainFile, BadImagesAreRefused) {
  const auto error = [](std::string_view content) {
    return error_of(system_with_terrain(image_keys(write_file("land/bad.img", content))));
  };
  EXPECT_THAT(error("GIF89a"), AllOf(HasSubstr("bad.img"), HasSubstr("PNG or a binary PGM")));
  EXPECT_THAT(error("\x89PNG\r\n"), HasSubstr("header is damaged"));
  EXPECT_THAT(error("P5 # no more"), HasSubstr("header is damaged"));
  EXPECT_THAT(error("P5 2 2 255\nabc"), HasSubstr("cut short"));
  EXPECT_THAT(error("P5 2 2 0\nabcd"), HasSubstr("white must be"));
  EXPECT_THAT(error("P5 -2 2 255\nabcd"), HasSubstr("-2 by 2"));
  EXPECT_THAT(error("P5 100000 100000 255\n"), HasSubstr("100000 by 100000"));
  EXPECT_THAT(error_of(system_with_terrain(image_keys(PERIAPSE_TEST_DATA "/heights-oversize.png"))),
              HasSubstr("16384 by 8192"));
}

}  // namespace
}  // namespace periapse::testing
