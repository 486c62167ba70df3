#include "schema/reader.hpp"

#include <cmath>

#include "core/text.hpp"

namespace periapse::schema {
namespace {

// Bytes are counted in 64 bits, even where an address has 32.
constexpr std::uint64_t memory_per_byte = 64;  // twice the worst case, a list of empty names
constexpr std::uint64_t memory_limit = std::uint64_t{4} << 30U;

}  // namespace

Reader::Reader(std::string_view document)
    : fields_(Item::parse(document).entries()),
      memory_left_(std::min(memory_per_byte * document.size(), memory_limit)) {
  const Item shared = require_field("shared");
  claim_memory(sizeof(Shared), shared.element_count());
  shared.for_each_element([&](Item item) { shared_.push_back({item}); });
}

std::optional<Item> Reader::find_field(std::string_view key) const {
  const auto found = std::ranges::find(fields_, key, &Item::Entry::key);
  return found == fields_.end() ? std::nullopt : std::optional(found->value);
}

Item Reader::require_field(std::string_view key) const {
  if (const auto item = find_field(key)) return *item;
  throw Refusal({"it is missing"}).about(key);
}

void Reader::read_field(std::string_view key, void* target,
                        void (*read_into)(Reader&, Item, void*)) {
  try {
    if (const auto item = find_field(key)) read_into(*this, *item, target);
  } catch (const Refusal& refusal) {
    throw refusal.about(key);
  }
}

Reader::Shared& Reader::shared_at(Item index) {
  const auto place = static_cast<std::uint64_t>(index.integer());
  require(place < shared_.size(), "there is no such shared value");
  return shared_[static_cast<std::size_t>(place)];
}

void Reader::claim_memory(std::uint64_t size, std::uint64_t count) {
  const std::uint64_t bytes = size * count;
  require(bytes <= memory_left_, "its lists would take too much memory");
  memory_left_ -= bytes;
}

double Reader::number_in(Item item) const {
  const double value = item.number();
  require(!is_in_shared_ || std::isfinite(value), "a number is not finite");
  return value;
}

std::size_t Reader::index_of(std::string_view word, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) throw Refusal({quote(word) + " is unknown to this release"});
  return static_cast<std::size_t>(found - words.begin());
}

}  // namespace periapse::schema
