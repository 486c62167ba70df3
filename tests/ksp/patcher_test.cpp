// The expected nodes are those that ModuleManager 4.2.3 makes of the same patches.
#include "ksp/patching/patcher.hpp"

#include <fmt/format.h>

#include <cmath>

#include "ksp/patching/arithmetic.hpp"
#include "outline.hpp"
#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

const std::string own_values = "name=r;k=1;k=2;v=1, 2, 3;";
const std::string own_nodes = "B{name=one;x=2;}B{name=two;x=3;C{}}";

/// The outlines of the nodes of type R, with a bar between them.
std::string patch_sample(const std::string& patches, Warnings& warnings) {
  const auto file =
      ksp::ConfigFile::parse(patches +
                                 "\nR { name = r\n k = 1\n k = 2\n v = 1, 2, 3\n"
                                 "B { name = one\n x = 2 } B { name = two\n x = 3\n C {} } }",
                             "f");
  ksp::InstalledMods mods;
  mods.add("Here");
  ksp::Patcher patcher(mods, warnings);
  std::vector<const ksp::ConfigNode*> nodes;
  nodes.reserve(file.root().children.size());
  for (const ksp::ConfigNode& node : file.root().children) nodes.push_back(&node);
  constexpr std::string_view type = "R";
  const ksp::RootNodes roots = patcher.run(nodes, {&type, 1});
  std::string text;
  for (const ksp::ConfigNode& root : roots.at(type))
    text += (text.empty() ? "" : "|") + outline(root);
  return text;
}

std::string patched(const std::string& patches) {
  Warnings warnings;
  std::string result = patch_sample(patches, warnings);
  for (const Error& warning : warnings) ADD_FAILURE() << warning.describe();
  return result;
}

/// The one warning about a patch, which must have changed nothing.
std::string why_skipped(const std::string& patch) {
  Warnings warnings;
  EXPECT_EQ(patch_sample(patch, warnings), own_values + own_nodes) << patch;
  return warnings.size() == 1 ? warnings[0].describe()
                              : fmt::format("{} warnings", warnings.size());
}

std::string why_refused(const std::string& patch) {
  return error_of(catch_refusal([&] { return patched(patch); }));
}

std::string substituted(const std::string& text, const std::string& command) {
  const std::string result =
      patched(fmt::format("@R {{ !* = x\n !B,* {{}} s = {}\n @s ^= {} }}", text, command));
  return result.substr(2, result.size() - 3);
}

TEST(Patcher, EditsValues) {
  EXPECT_EQ(patched("@R { @k = 9 }"), "name=r;k=9;k=2;v=1, 2, 3;" + own_nodes);
  EXPECT_EQ(patched("@R { @k,1 *= 3\n @k,4 = 0 }"), "name=r;k=1;k=6;v=1, 2, 3;" + own_nodes);
  EXPECT_EQ(patched("@R { @k,* += 0.1\n @k != 2 }"), "name=r;k=1.21;k=2.1;v=1, 2, 3;" + own_nodes);
  EXPECT_EQ(patched("@R { k,0 = 0\n &k = 7\n &n = 8 }"),
            "name=r;v=1, 2, 3;k=0;k=1;k=2;n=8;" + own_nodes);
  EXPECT_EQ(patched("@R { %k = 5\n +k -= 1 }"), "name=r;v=1, 2, 3;k=5;k=4;" + own_nodes);
  EXPECT_EQ(patched("@R { !k,0 = x\n -n?m* = x }"), "k=2;v=1, 2, 3;" + own_nodes);
  EXPECT_EQ(patched("@R { @k*= 5\n @k,-1 = 5\n @K = 5 }"), own_values + own_nodes);
  EXPECT_EQ(patched("@R { @k /= 3\n @k,1 *= 1e20\n @v = -2\n @v != 3 }"),
            "name=r;k=0.333333333333333;k=2E+20;v=-8;" + own_nodes);
}

TEST(Patcher, EditsElementsOfVectors) {
  EXPECT_EQ(patched("@R { @v[1] = 9 }"), "name=r;k=1;k=2;v=1,9, 3;" + own_nodes);
  EXPECT_EQ(patched("@R { @v[*] *= 2 }"), "name=r;k=1;k=2;v=2,4,6;" + own_nodes);
  EXPECT_EQ(patched("@R { @v = 1  2 3\n @v,*[2, ] += 1 }"), "name=r;k=1;k=2;v=1 2 4;" + own_nodes);
}

TEST(Patcher, EditsNodes) {
  EXPECT_EQ(patched("@R { !B[t]* {} }"), own_values + "B{name=one;x=2;}");
  EXPECT_EQ(patched("@R { @B[t*] { y = 1\n !C {} } }"),
            own_values + "B{name=one;x=2;}B{name=two;x=3;y=1;}");
  EXPECT_EQ(patched("@R { +B[one] { @name = new } -B[two] {} }"),
            own_values + "B{name=one;x=2;}B{name=new;x=2;}");
  EXPECT_EQ(patched("@R { !B {} }"), own_values + "B{name=two;x=3;C{}}");
  EXPECT_EQ(patched("@R { !B,* {} %B[new] { x = 1 } &B[new] { x = 2 } }"),
            own_values + "B{name=new;x=1;}");
  EXPECT_EQ(patched("@R { @B,-1 { |_ = D } @B,7 { y = 1 } }"),
            own_values + "B{name=one;x=2;y=1;}D{name=two;x=3;C{}}");
  EXPECT_EQ(patched("@R { B,0 { x = 5\n @x *= 3 } }"), own_values + "B{x=15;}" + own_nodes);
  EXPECT_EQ(patched("@R { !B[one|two] {} }"), own_values + own_nodes);
  EXPECT_EQ(patched("@R { %B:HAS[@C] { y = 1 } }"),
            own_values + "B{name=one;x=2;}B{name=two;x=3;C{}}B{y=1;}");
}

TEST(Patcher, FiltersByContent) {
  EXPECT_EQ(patched("@R { !B:HAS[@C, #x[>2]] {} }"), own_values + "B{name=one;x=2;}");
  EXPECT_EQ(patched("@R { !B:HAS[!C&~y[]] {} }"), own_values + "B{name=two;x=3;C{}}");
  EXPECT_EQ(patched("@R:HAS[@B:HAS[@C],~k[3]] { !B,* {} }"), own_values);
  EXPECT_EQ(patched("@R:HAS[#k[]] { !B,* {} }"), own_values + own_nodes);
  EXPECT_EQ(patched("@R[a|?] { n = #$k,1$ } @R:HAS[#n[>1]] { !B,* {} }"), own_values + "n=2;");
}

TEST(Patcher, FillsInVariables) {
  EXPECT_EQ(patched("@R { n = #a$v[1]$b$B[two]/x$ }"), own_values + "n=a 2b3;" + own_nodes);
  EXPECT_EQ(patched("@R { @B { @x *= #$../k,1$\n D { y = #$/B:HAS[@C]/x$ } } }"),
            own_values + "B{name=one;x=4;D{y=3;}}B{name=two;x=3;C{}}");
  EXPECT_EQ(patched("S { name = s\n y = 6 } @R { @k = #$@S[s]/y$ }"),
            "name=r;k=6;k=2;v=1, 2, 3;" + own_nodes);
  EXPECT_EQ(patched("@R { @B { @x = 7\n own = #$x$\n old = #$../B/x$ } }"),
            own_values + "B{name=one;x=7;own=7;old=2;}B{name=two;x=3;C{}}");
  EXPECT_EQ(patched("S { y = 6 } @S { *@R/B/x += 5 }"),
            own_values + "B{name=one;x=7;}B{name=two;x=3;C{}}");
  EXPECT_EQ(patched("@R { +B[two] { @name = new } *@R/B/x = 0 } @R { *../B[new]/x = 9 }"),
            own_values + "B{name=one;x=2;}B{name=two;x=3;C{}}B{name=new;x=9;C{}}");
}

TEST(Patcher, PastesNodes) {
  EXPECT_EQ(patched("S { name = s\n D { y = 1 } } @R { #@S[s]/D {} }"),
            own_values + "B{name=one;x=2;}B{name=two;x=3;C{}}D{y=1;}");
  EXPECT_EQ(patched("@R { @B[one] { #../B[two]/C { y = 1 } } }"),
            own_values + "B{name=one;x=2;C{}}B{name=two;x=3;C{}}");
  EXPECT_EQ(patched("S { D { y = #$../k$ } } @R { #@S/D {} }"),
            own_values + "B{name=one;x=2;}B{name=two;x=3;C{}}D{y=1;}");
}

TEST(Patcher, Loops) {
  EXPECT_EQ(patched("@R:HAS[#k[<5]] { @k,* *= 2\n MM_PATCH_LOOP {} }"),
            "name=r;k=8;k=16;v=1, 2, 3;" + own_nodes);
}

TEST(Patcher, FiltersByMods) {
  EXPECT_EQ(patched("@R:NEEDS[Here|Gone] { !B,*:NEEDS[!Gone] {} @k:NEEDS[Here&Squad] *= 4\n "
                    "n:NEEDS[Here,Gone] = 1 }"),
            "name=r;k=4;k=2;v=1, 2, 3;");
  EXPECT_EQ(
      patched("@R:NEEDS[Kopernicus] { n = 1 } @S:FOR[New]:NEEDS[Gone] {} @R:NEEDS[new] { m = 1 }"),
      own_values + "m=1;" + own_nodes);
}

TEST(Patcher, ReplacesByRegularExpressionsOfDotNet) {
  EXPECT_EQ(substituted("testBrick", ":$:Two:"), "testBrickTwo");
  EXPECT_EQ(substituted("a.b.c", R"(:\.:-:)"), "a-b-c");
  EXPECT_EQ(substituted("abc", ":.*:X:"), "XX");
  EXPECT_EQ(substituted("abc", "/(?<first>a)(b)/$1$+$2$3$$$&/"), "baa$3$abc");
  EXPECT_EQ(substituted("abc", ":b:$`$'$_:"), "aacabcc");
  EXPECT_EQ(substituted("hello", ":[a-z-[aeiou]]:_:"), "_e__o");
  EXPECT_EQ(substituted("a-b c", R"(:[\w-.]+:<$0>:)"), "<a-b> <c>");
  EXPECT_EQ(substituted("Été", R"(:(?i)\u00e9|\b:|:)"), "|t||");
  EXPECT_EQ(substituted("1.5 t", R"(:(?<=\d)\.(?=\d):,:)"), "1,5 t");
}

TEST(Patcher, CopiesAndDeletesTopLevelNodes) {
  EXPECT_EQ(patched("@R { !B,* {} !k = x\n !v = x } R { name = z } +R[r] { @name ^= :$:Two: }"),
            "name=z;|name=r;|name=rTwo;");
  EXPECT_EQ(patched("R { name = y } R { name = z } !R[r,y] {}"), "name=z;");
}

TEST(Patcher, FindsNodesByNameAfterAnyRenaming) {
  std::string idle;  // enough patches by name for the names to be indexed
  for (int i = 0; i < 20; ++i) idle += "@R[none] {}";
  EXPECT_EQ(patched("!R[r] {} R { name = a }" + idle + "@R[a] { @name = b }" + idle +
                    "+R[b] { @name = c }" + idle + "@R[c] { *@R[b]/name = d }" + idle +
                    "@R[d|c] { k = 1 }"),
            "name=d;k=1;|name=c;k=1;");
}

TEST(Patcher, RunsPassesInOrder) {
  EXPECT_EQ(patched("@R:FINAL { j = 1 } @R:LAST[Gone] { i = 1 } @R:AFTER[ZZ] { h = 1 }"
                    "@R:FOR[zz] { g = 1 } @R:AFTER[Gone] { x = 1 } @R:FOR[z-y] { f = 1 }"
                    "@R:FOR[zx] { e = 1 } @R:FOR[z_z] { d = 1 } @R:BEFORE[Here] { c = 1 }"
                    "@R { b = 1 } @R:FIRST { !* = x\n a = 1\n -B,* {} }"),
            "a=1;b=1;c=1;d=1;e=1;f=1;g=1;h=1;i=1;j=1;");
}

TEST(Patcher, AFaultyLineIsSkippedWithAWarning) {
  EXPECT_THAT(why_skipped("\n%R[r] { k = 1 }"), AllOf(HasSubstr("f:2:"), HasSubstr("command %")));
  EXPECT_THAT(why_skipped("R:FINAL { k = 1 }"), HasSubstr("is an @ missing?"));
  EXPECT_THAT(why_skipped("@R[r { k = 1 }"), HasSubstr("brackets do not balance"));
  EXPECT_THAT(why_skipped("@R { @B,* {\n @x = #$y$ } }"),
              HasSubstr(R"(f:2: "@x" is skipped: there is no value at "y")"));
  EXPECT_THAT(why_skipped("@R { @v *= 2 }"), HasSubstr("not both numbers"));
  EXPECT_THAT(why_skipped("@R { @v[3] = 2 }"), HasSubstr("no element 3"));
  EXPECT_THAT(why_skipped("@R { @v ^= :(: }"), HasSubstr("regular expression"));
  EXPECT_THAT(why_skipped("@R { %k,1 = 5 }"), HasSubstr("neither an index"));
  EXPECT_THAT(why_skipped("@R { |_ = S }"), HasSubstr("cannot be renamed"));
  EXPECT_THAT(why_skipped("+R { k = 5 }"), HasSubstr("needs a new @name"));
  EXPECT_THAT(why_skipped("@R { #D {} }"), HasSubstr("no such node"));
  EXPECT_THAT(why_skipped("@R { k = 5\n #D/E {} }"), HasSubstr("the whole patch is skipped"));
  EXPECT_THAT(why_skipped("@R:AFETR[Here] {}"), HasSubstr(R"("AFETR" is ignored)"));
  EXPECT_EQ(why_skipped("%UNREAD[x] {}"), "0 warnings");
}

TEST(Patcher, RunawayPatchesAreRefused) {
  EXPECT_THAT(why_refused("\n@R { MM_PATCH_LOOP {} }"),
              HasSubstr("f:2: MM_PATCH_LOOP has not ended"));
  EXPECT_THAT(why_refused("@R { @v = #$v$$v$\n MM_PATCH_LOOP {} }"), HasSubstr("more than 1 MiB"));
  EXPECT_THAT(why_refused("@R { @v = " + std::string(50, 'a') + "!\n @v ^= :^(a+)+$:: }"),
              HasSubstr("f:2: the regular expression takes more than"));
  EXPECT_THAT(why_refused("@R { +B,* {} MM_PATCH_LOOP {} }"),
              HasSubstr("more than 10000000 entries"));
  EXPECT_THAT(why_refused("@R { B,0 { #../B {} } MM_PATCH_LOOP {} }"),
              HasSubstr("more than 100 deep"));
}

TEST(Patcher, PowersAgreeWithTheCLibrary) {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const double base = random.log_uniform(1e-12, 1e20);
    const double exponent =
        random.chance(0.3) ? std::round(random.uniform(-6, 6)) : random.uniform(-6, 6);
    const auto text = ksp::calculate(fmt::format("{}", base), '!', fmt::format("{}", exponent));
    EXPECT_NEAR(std::stod(text.value_or("")) / std::pow(base, exponent), 1, 7e-15);
  }
  EXPECT_EQ(ksp::calculate("1000", '!', "0.333333333333333333"), "10");
  EXPECT_EQ(ksp::calculate("-8", '!', "0.5"), "NaN");
  EXPECT_EQ(ksp::calculate("0", '!', "-1"), "Infinity");
}

TEST(Patcher, WildcardsMatchAsTheirRegularExpressionsDo) {
  Random random(2);
  const auto word = [&](std::string_view letters) {
    std::string text(1 + random.below(6), ' ');
    for (char& c : text) c = letters[random.below(letters.size())];
    return text;
  };
  for (int i = 0; i < 300; ++i) {
    const std::string text = word("ab");
    const std::string pattern = word("ab*?");
    std::string regex;
    for (const char c : pattern) regex += c == '*' ? ".*" : std::string(1, c == '?' ? '.' : c);
    const bool is_deleted =
        patched(fmt::format("!R[r] {{}} R {{ name = {} }} !R[{}] {{}}", text, pattern)).empty();
    EXPECT_EQ(is_deleted, ::testing::Value(text, ::testing::MatchesRegex(regex)))
        << text << ' ' << pattern;
  }
}

}  // namespace
}  // namespace periapse::testing
