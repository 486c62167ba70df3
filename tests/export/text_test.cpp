// What an export leaves alone, and what it refuses.
#include <fmt/format.h>

#include <filesystem>

#include "export/saves.hpp"
#include "io/config_draft.hpp"
#include "periapse/records.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

std::string with_each(std::string text, std::string_view old, std::string_view fresh) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size())
    text.replace(at, old.size(), fresh);
  return text;
}

std::string as_utf16(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char c : ascii) bytes.append({c, '\0'});
  return bytes;
}

TEST(Export, AfterNoTimeNoByteChanges) {
  const std::string save = small_save();
  for (const std::string& text :
       {save, with_each(save, "\r\n", "\n"), with_each(save, "\r\n", "\r"), "\ufeff" + save,
        as_utf16(save), with_each(save, "\r\n", " // a note }\r\n\r\n"),
        with_each(save, " = ", "="), with_each(with_each(save, "\t", ""), "\r\n{\r\n", " { "),
        save.substr(0, save.size() - 2)}) {
    Scenario scenario = open_save(text);
    EXPECT_EQ(exported(scenario), text);
    scenario.world.advance(0);
    EXPECT_EQ(exported(scenario), text);
  }
}

TEST(Export, ALaterOneKeepsTheLayoutOfItsInput) {
  const auto later = [](const std::string& text) {
    Scenario scenario = open_save(text);
    must(scenario.world.apply(RemoveVessel{must(scenario.world.find("Depot"))}));
    must(scenario.world.apply(FireStage{scenario.active}));
    must(scenario.world.apply(FireStage{scenario.active}));
    must(scenario.world.apply(SetNodes{scenario.active, {{Time(5000), 1, 2, 3}}}));
    scenario.world.advance(10);
    expect_reopens(scenario);
    return exported(scenario);
  };
  const std::string save = small_save();
  const std::string usual = later(save);
  EXPECT_THAT(usual, HasSubstr("\t\t\tFLIGHTPLAN\r\n\t\t\t{\r\n\t\t\t\tMANEUVER\r\n\t\t\t\t{\r\n"
                               "\t\t\t\t\tUT = 5000\r\n\t\t\t\t\tdV = 3,2,1\r\n\t\t\t\t}\r\n"));
  EXPECT_EQ(later(with_each(save, "\r\n", "\n")), with_each(usual, "\r\n", "\n"));
  EXPECT_EQ(later(with_each(save, "\t", "  ")), with_each(usual, "\t", "  "));
  later(with_each(with_each(with_each(save, "\t", ""), "\r\n{\r\n", " { "), "}\r\n", "} "));
}

std::string outline_of(const ksp::ConfigNode& node) {
  std::string outline;
  for (const ksp::ConfigValue& value : node.values)
    outline += fmt::format("<{}|{}>", value.key, value.text);
  for (const ksp::ConfigNode& child : node.children)
    outline += fmt::format("{}({})", child.name, outline_of(child));
  return outline;
}

TEST(Export, ADraftReadsAsTheParserDoesAndGivesBackEveryByte) {
  constexpr std::array<std::string_view, 10> pieces = {"a", " ", "=",  "\n", "\r",
                                                       "{", "}", "//", "/",  "\u00a0"};
  Random random(3);
  int sound = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text;
    for (int i = trial % 30; i > 0; --i) text += pieces.at(random.below(pieces.size()));
    const auto file =
        catch_refusal([&] { return ksp::ConfigFile::parse(with_each(text, "\r", "\n"), "text"); });
    if (!file) continue;
    const ksp::Draft draft = ksp::Draft::parse(text);
    ASSERT_EQ(draft.str(), text);
    ASSERT_EQ(outline_of(draft.config()), outline_of(file->root())) << text;
    ++sound;
  }
  EXPECT_GT(sound, 1000);
}

TEST(Export, ANameCannotBreakTheFile) {
  Scenario scenario = open_save(small_save());
  must(scenario.world.apply(RenameVessel{scenario.active, "a } b // c\nname = {d"}));
  const SaveText save(exported(scenario));
  EXPECT_THAT(save.names()[1], ::testing::MatchesRegex(R"(a \] b / / c.+name = \[d)"));
  expect_as_the_game_writes(save);
}

TEST(Export, ItIsOfTheInputAsThatWasRead) {
  const Scenario scenario = open_save(small_save());
  write_file("input.sfs", "The game has saved over it.");
  EXPECT_EQ(exported(scenario), small_save());
}

TEST(Export, OnlyForceReplacesASave) {
  const Scenario scenario = open_save(small_save());
  const std::string path = write_file("theirs.sfs", "GAME { FLIGHTSTATE { UT = 1 } }");
  EXPECT_THAT(error_of(export_save(scenario, path)), HasSubstr("this is a KSP save; only force"));
  EXPECT_THAT(error_of(export_save(scenario, scenario.inputs.back())), HasSubstr("an input"));
  EXPECT_EQ(bytes_in(path), "GAME { FLIGHTSTATE { UT = 1 } }");
  must(export_save(scenario, path, true));
  EXPECT_EQ(bytes_in(path), small_save());
  EXPECT_THAT(error_of(export_save(scenario, path)), HasSubstr("only force"));
}

TEST(Export, OnlyASaveCanBeExported) {
  const std::string path = write_file("empty.sfs", "");
  const std::string snapshot = must(snapshot_bytes(open_save(small_save())));
  for (const std::string& input :
       {std::string("mun-rocket"), write_file("hopper.craft", small_craft()),
        write_file("run.snap", snapshot)}) {
    EXPECT_THAT(error_of(export_save(must(load_scenario(input)), path)),
                HasSubstr("must be a KSP save"));
  }
  EXPECT_TRUE(std::filesystem::is_empty(path));
}

TEST(Export, RealSavesKeepEveryByteAfterNoTime) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string& path : corpus_files("saves", ".sfs")) {
    Scenario scenario = must(load_scenario(path));
    scenario.world.advance(0);
    EXPECT_TRUE(exported(scenario) == bytes_in(path)) << path;
  }
}

}  // namespace
}  // namespace periapse::testing
