#include "io/config_node.hpp"

#include "outline.hpp"
#include "support/fixtures.hpp"

namespace periapse::testing {
namespace {

using ksp::ConfigFile;
using ksp::ConfigNode;

TEST(ConfigNode, KeepsOrderRepeatsAndLines) {
  const auto file = ConfigFile::parse(
      "a = 1 // remark\nA // remark\n{\n  k = x = y/z\n  stray\n  k =\n  B { n = .25 } B {}\n}",
      "f");
  EXPECT_EQ(outline(file.root()), "a=1;A{k=x = y/z;k=;B{n=.25;}B{}}");
  const ConfigNode& node = file.root().children[0];
  EXPECT_EQ(node.origin.line, 2);
  EXPECT_EQ(node.values[1].origin.line, 6);
  EXPECT_EQ(node.child("b")->number("N", 0), 0.25);
}

TEST(ConfigNode, TextPastedFromAForumHasNoBreakSpaces) {
  const auto file = ConfigFile::parse("\u00a0A\n{\n\u00a0 \u00a0k\u00a0=\u00a01\u00a0\n}", "f");
  EXPECT_EQ(outline(file.root()), "A{k=1;}");
}

TEST(ConfigNode, TooManyEntriesAreRefusedUnbuilt) {
  const std::string text(ConfigFile::entry_limit + 1, '=');
  EXPECT_THAT(error_of(catch_refusal([&] { return ConfigFile::parse(text, "f"); })),
              HasSubstr("more than 12000000 entries"));
}

TEST(ConfigNode, ReadsNumbersAsModsWriteThem) {
  const auto file = ConfigFile::parse("a = 2f\nb = 1, 5.0E-01 -3|4\nc = TRUE\nd = NaN", "f");
  EXPECT_EQ(file.root().get("a").number(), 2);
  EXPECT_THAT(file.root().get("b").numbers(), ElementsAre(1, 0.5, -3, 4));
  EXPECT_TRUE(file.root().flag("c", false));
  EXPECT_THAT(error_of(catch_refusal([&] { return file.root().get("d").number(); })),
              HasSubstr("f:4: d is"));
}

TEST(ConfigNode, UnbalancedBracesAreRefusedOrRepaired) {
  const auto error = [](const std::string& text) {
    return error_of(catch_refusal([&] { return ConfigFile::parse(text, "f"); }));
  };
  EXPECT_THAT(error("A\n{\nk = 1\n"),
              HasSubstr("f:3: the file ends inside \"A\", which opens at line 1"));
  EXPECT_THAT(error("A {}\n}"), HasSubstr("f:2: this } closes nothing"));
  EXPECT_THAT(error(std::string(1'000'000, '{')), HasSubstr("nest more than 100"));
  Warnings repairs;
  EXPECT_EQ(outline(ConfigFile::parse("A {} } B { k = 1", "f", &repairs).root()), "A{}B{k=1;}");
  EXPECT_EQ(repairs.size(), 2U);
}

}  // namespace
}  // namespace periapse::testing
