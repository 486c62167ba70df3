#include "io/text_file.hpp"

#include "core/refusal.hpp"
#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

Result<std::string> decoded(std::string_view bytes) {
  return catch_refusal([&] { return read_text(write_file("text.txt", bytes), mebibyte); });
}

std::string wide_bytes(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
  }
  return bytes;
}

/// The compiler encodes each piece both ways. The texts span several blocks, at every alignment.
TEST(TextFile, EveryEncodingAndLineEndingGivesTheSameText) {
  const std::vector<std::pair<std::string_view, std::u16string_view>> pieces = {
      {"a", u"a"}, {"Ж", u"Ж"}, {"火", u"火"}, {"🚀", u"🚀"}, {"é\n", u"é\r\n"}, {"b\n", u"b\r"}};
  Random random(11);
  for (int round = 0; round < 8; ++round) {
    std::string plain = "ship";
    std::u16string wide = u"ship";
    while (plain.size() < 200'000) {
      const auto& [narrow_piece, wide_piece] = pieces[random.below(pieces.size())];
      plain += narrow_piece;
      wide += wide_piece;
    }
    plain += "end\n";
    wide += u"end";
    for (const std::string& bytes :
         {plain, "\ufeff" + plain, wide_bytes(wide, false), wide_bytes(wide, true),
          wide_bytes(u'\ufeff' + wide, false), wide_bytes(u'\ufeff' + wide, true)})
      EXPECT_TRUE(must(decoded(bytes)) == plain) << round;
  }
}

TEST(TextFile, TheShortestFilesAreRead) {
  EXPECT_EQ(must(decoded("")), "");
  EXPECT_EQ(must(decoded("Ж")), "Ж\n");
  EXPECT_EQ(must(decoded("\ufeffa\n\ufeffb")), "a\nb\n");
}

TEST(TextFile, AnotherEncodingIsRefusedWithItsLineAndTheCure) {
  const auto refusal_at = [](const std::string& line) {
    return AllOf(HasSubstr("text.txt:" + line + ":"), HasSubstr("save it as UTF-8"));
  };
  EXPECT_THAT(error_of(decoded("a\r\nCaf\xe9\r\nb\r\n")), refusal_at("2"));     // Windows-1252
  EXPECT_THAT(error_of(decoded("a\rb\r\xcb\xf3\xed\xe0\r")), refusal_at("3"));  // Windows-1251
  EXPECT_THAT(error_of(decoded("a\n\xe7\x81")), refusal_at("2"));               // cut short
  EXPECT_THAT(error_of(decoded(std::string(100'000, '\n') + "\xc0\x80")), refusal_at("100001"));
  EXPECT_THAT(error_of(decoded(wide_bytes(u"ab\n\xdc00", false))), refusal_at("2"));
  EXPECT_THAT(error_of(decoded({"text\nb\0", 7})), AllOf(HasSubstr(":2:"), HasSubstr("zero byte")));
}

}  // namespace
}  // namespace periapse::testing
