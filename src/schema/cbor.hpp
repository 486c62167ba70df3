// CBOR (RFC 8949) through libcbor's streaming calls. No tree is built in either direction, so a
// document costs no more memory than its bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace periapse::schema {

class Encoder {
 public:
  void null();
  void boolean(bool value);
  void integer(std::int64_t value);
  void number(double value);
  void text(std::string_view value);
  void bytes(std::string_view value);
  /// Follow it with that many items.
  void begin_array(std::size_t count);
  /// Follow it with a text and an item for each entry.
  void begin_map();
  void end_map();

  std::string output;
};

/// A view of one well-formed item. Asking for another type than its own throws `Refusal`.
class Item {
 public:
  static constexpr int depth_limit = 256;
  static constexpr std::size_t entry_limit = 1000;  // of one map

  struct Entry;

  /// Throws unless `document` is exactly one item, within the limits.
  static Item parse(std::string_view document);

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::string_view bytes() const;
  [[nodiscard]] std::size_t element_count() const;
  void for_each_element(const std::function<void(Item)>& visit) const;
  [[nodiscard]] std::vector<Entry> entries() const;

 private:
  explicit Item(std::string_view encoded) : encoded_(encoded) {}

  std::string_view encoded_;
};

struct Item::Entry {
  std::string_view key;
  Item value;
};

}  // namespace periapse::schema
