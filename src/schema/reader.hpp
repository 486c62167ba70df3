// A document to values; forms.hpp tells how a type takes part. A missing key leaves its default,
// and an unknown key is passed over. A shared type may have `verify(it)`, which throws `Refusal`.
// Shared values describe things, so their numbers must be finite; a state may say "never".
#pragma once

#include <algorithm>
#include <any>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <variant>

#include "core/refusal.hpp"
#include "schema/cbor.hpp"
#include "schema/fields.hpp"
#include "schema/forms.hpp"

namespace periapse::schema {

class Reader {
 public:
  static constexpr bool is_reader = true;

  /// The inverse of `Writer::document_of`.
  template <class Value>
  static Value content_of(std::string_view document) {
    Reader reader(document);  // NOLINT(misc-const-correctness): `read` changes it
    Value content{};
    reader.read(reader.require_field("content"), content);
    return content;
  }

  template <class Value>
  void operator()(std::string_view key, Value& value) {
    read_field(key, &value, [](Reader& reader, Item item, void* target) {
      reader.read(item, *static_cast<Value*>(target));
    });
  }

  /// For a key that format 1 lacks.
  template <class Value>
  void added(std::string_view key, Value& value) {
    (*this)(key, value);
  }
  /// Whether the map that is being read has such a key.
  [[nodiscard]] bool holds_added(std::string_view key) const { return find_field(key).has_value(); }

 private:
  struct Shared {
    Item item;
    std::any pointer = {};  // once it has been read
  };

  explicit Reader(std::string_view document);

  [[nodiscard]] std::optional<Item> find_field(std::string_view key) const;
  [[nodiscard]] Item require_field(std::string_view key) const;
  /// With its type erased, so that the hundreds of fields share one body.
  void read_field(std::string_view key, void* target, void (*read_into)(Reader&, Item, void*));
  Shared& shared_at(Item index);
  /// One byte of a document can stand for a large struct, so their room is rationed.
  void claim_memory(std::uint64_t size, std::uint64_t count = 1);
  [[nodiscard]] double number_in(Item item) const;
  static std::size_t index_of(std::string_view word, std::span<const std::string_view> words);

  static void read(Item item, bool& value) { value = item.boolean(); }
  static void read(Item item, std::string& value) { value = item.text(); }
  static void read(Item /*item*/, std::monostate& /*nothing*/) {}

  template <class Tag>
  void read(Item item, Id<Tag>& id) {
    read(item, id.value);
  }

  template <class Value>
  void read(Item item, std::optional<Value>& value) {
    item.is_null() ? value.reset() : read(item, value.emplace());
  }

  template <std::size_t count>
  void read(Item item, std::array<double, count>& values) {
    require(item.element_count() == count, "an array has the wrong length");
    std::size_t next = 0;
    item.for_each_element([&](Item element) { values[next++] = number_in(element); });
  }

  template <Packed Value>
  static void read(Item item, std::vector<Value>& values) {
    const std::string_view bytes = item.bytes();
    require(bytes.size() % sizeof(Value) == 0, "a packed array ends within an element");
    values.resize(bytes.size() / sizeof(Value));
    std::ranges::copy(bytes, reinterpret_cast<char*>(values.data()));
  }

  template <class Value>
  void read(Item item, std::vector<Value>& values) {
    claim_memory(sizeof(Value), item.element_count());
    values.clear();
    values.reserve(item.element_count());
    item.for_each_element([&](Item element) {
      Value value{};
      read(element, value);
      values.push_back(std::move(value));
    });
  }

  template <class Value>
  void read(Item item, Repeated<Value>& list) {
    const auto add = [&](Item element) {
      claim_memory(sizeof(Value));
      read(element, list.values.emplace_back(list.blank));
    };
    list.values.clear();
    if (!list.is_single) return item.for_each_element(add);
    if (!item.is_null()) add(item);
  }

  template <class... Kinds>
  void read(Item item, std::variant<Kinds...>& value) {
    const std::vector<Item::Entry> entries = item.entries();
    require(entries.size() == 1, "expected a map of one key");
    const std::size_t index = index_of(entries[0].key, words_for(value));
    std::size_t next = 0;
    ((next++ == index ? read(entries[0].value, value.template emplace<Kinds>()) : void()), ...);
  }

  template <class Value>
  void read(Item item, std::shared_ptr<const Value>& pointer) {
    if (item.is_null()) return pointer.reset();
    Shared& shared = shared_at(item);
    if (!shared.pointer.has_value()) {
      claim_memory(sizeof(Value));
      const auto value = std::make_shared<Value>();
      const bool was_in_shared = std::exchange(is_in_shared_, true);
      read(shared.item, *value);
      is_in_shared_ = was_in_shared;
      if constexpr (requires { verify(*value); }) verify(*value);
      shared.pointer = value;
    }
    const auto* known = std::any_cast<std::shared_ptr<Value>>(&shared.pointer);
    if (known == nullptr) throw Refusal({"a shared value is of another type"});
    pointer = *known;
  }

  template <class Value>
  void read(Item item, Value& value) {
    if constexpr (std::same_as<Value, double>) {
      value = number_in(item);
    } else if constexpr (std::integral<Value>) {
      require(std::in_range<Value>(item.integer()), "an integer is out of range");
      value = static_cast<Value>(item.integer());
    } else if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(index_of(item.text(), words_for(value)));
    } else if constexpr (Tuple<Value>) {
      DoublesOf<Value> doubles{};
      read(item, doubles);
      value = std::bit_cast<Value>(doubles);
    } else {
      std::vector<Item::Entry> outer = std::exchange(fields_, item.entries());
      persist(*this, value);
      fields_ = std::move(outer);
    }
  }

  std::vector<Item::Entry> fields_;  // of the map that is being read
  std::vector<Shared> shared_;
  bool is_in_shared_ = false;
  std::uint64_t memory_left_;  // bytes
};

}  // namespace periapse::schema
