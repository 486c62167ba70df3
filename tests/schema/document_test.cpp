// The expected bytes are written out by the rules of RFC 8949.
#include "schema/reader.hpp"
#include "schema/writer.hpp"
#include "support/fixtures.hpp"

namespace periapse::testing {
namespace {

using namespace std::string_literals;
using schema::Reader;
using schema::Writer;

struct Sample {
  int count = 7;
  double size = 0;
  Situation situation{};
  std::vector<Sample> children = {};
};

void persist(auto& field, Sample& it) {
  field("n", it.count);
  field("s", it.size);
  field("t", it.situation);
  field("u", it.children);
}

// Octal escapes, since a hexadecimal one would swallow the letters after it.
std::string document_with(const std::string& content) {
  return "\277\147content" + content + "\146shared\200\377";
}

std::string damage_of(const std::string& content) {
  try {
    Reader::content_of<Sample>(document_with(content));
    return "no damage";
  } catch (const Refusal& refusal) {
    return refusal.error().message;
  }
}

TEST(Document, IsPlainCbor) {
  EXPECT_EQ(Writer::document_of(Sample{-100, 1.1, Situation::landed}),
            document_with("\xbf\x61n\x38\x63\x61s\xfb\x3f\xf1\x99\x99\x99\x99\x99\x9a"
                          "\x61t\x66landed\x61u\x80\xff"));
}

TEST(Document, MissingKeysKeepTheirDefaultsAndUnknownOnesArePassedOver) {
  const auto sample =
      Reader::content_of<Sample>(document_with("\xa2\x61x\x82\x01\xa0\x61s\xf9\x3e\x00"s));
  EXPECT_EQ(sample.count, 7);
  EXPECT_EQ(sample.size, 1.5);
}

/// The values are examples from appendix A of RFC 8949.
TEST(Document, AnUnknownKeyMayHoldAnyItem) {
  for (const std::string& value :
       {"\xc1\x1a\x51\x4b\x67\xb0"s, "\xd8\x18\x45\x64\x49\x45\x54\x46"s, "\xf7"s,
        "\x9f\x01\x82\x02\x03\x9f\x04\x05\xff\xff"s, "\x5f\x42\x01\x02\x43\x03\x04\x05\xff"s,
        "\xa2\x01\x02\x03\x04"s}) {
    const std::string map = "\xa2\x61x" + value + "\x61s\xf9\x3e\x00"s;
    EXPECT_EQ(Reader::content_of<Sample>(document_with(map)).size, 1.5);
  }
  EXPECT_EQ(damage_of("\xa1\x61n\xc1\x01"), "n: expected an integer");
}

TEST(Document, KeepsEveryBitOfADouble) {
  for (const std::uint64_t bits :
       {0x8000000000000000U, 0x7ff0000000000000U, 0x7ff8000000000123U, std::uint64_t{1}}) {
    const std::string document = Writer::document_of(std::bit_cast<double>(bits));
    EXPECT_EQ(std::bit_cast<std::uint64_t>(Reader::content_of<double>(document)), bits);
  }
}

TEST(Document, DamageSaysWhereItLies) {
  EXPECT_EQ(damage_of("\xa1\x61u\x81\xa1\x61n\xf5"), "u: n: expected an integer");
  EXPECT_EQ(damage_of("\xa1\x61n\x1a\xff\xff\xff\xff"), "n: an integer is out of range");
  EXPECT_THAT(damage_of("\xa1\x61t\x64lost"), HasSubstr("\"lost\" is unknown"));
  EXPECT_THAT(damage_of("\xa1\x61u\x9b\x7f\xff\xff\xff\xff\xff\xff\xff"), HasSubstr("malformed"));
  EXPECT_THAT(damage_of("\x5b\xff\xff\xff\xff\xff\xff\xff\xff"), HasSubstr("malformed"));
}

TEST(Document, NestingIsLimitedInBothDirections) {
  EXPECT_THAT(damage_of(std::string(100'000, '\x81')), HasSubstr("256 deep"));
  Sample tree;
  for (int depth = 0; depth < 130; ++depth) tree = {.children = {tree}};
  EXPECT_THROW(Writer::document_of(tree), Refusal);
}

TEST(Document, AFewBytesCannotClaimMuchMemory) {
  const std::string arrays = document_with("\x98\xc8" + std::string(200, '\x80'));
  using Large = std::array<double, 100>;
  EXPECT_THAT([&] { Reader::content_of<std::vector<Large>>(arrays); },
              ::testing::ThrowsMessage<Refusal>(HasSubstr("too much memory")));
}

}  // namespace
}  // namespace periapse::testing
