// Values to a document; forms.hpp tells how a type takes part.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "core/refusal.hpp"
#include "schema/cbor.hpp"
#include "schema/fields.hpp"
#include "schema/forms.hpp"

namespace periapse::schema {

/// A digest that is kept from one release to the next takes only the keys of format 1.
enum class Keys : std::uint8_t { all, of_format_1 };

class Writer {
 public:
  static constexpr bool is_reader = false;

  /// A map of the "content" and the "shared" values to which that refers by index. Every field is
  /// written, so that a later change to a default alters no file.
  template <class Value>
  static std::string document_of(const Value& content, Keys keys = Keys::all) {
    Writer writer;
    writer.keys_ = keys;
    writer.encoder_.begin_map();
    writer("content", content);
    return writer.finish();
  }

  template <class Value>
  void operator()(std::string_view key, const Value& value) {
    encoder_.text(key);
    write(value);
  }

  /// For a key that format 1 lacks.
  template <class Value>
  void added(std::string_view key, const Value& value) {
    if (keys_ == Keys::all) (*this)(key, value);
  }
  [[nodiscard]] bool holds_added(std::string_view /*key*/) const { return keys_ == Keys::all; }

 private:
  std::string finish();
  /// Equal values get one index, so a document does not depend on which pointers are equal.
  std::int64_t index_of(std::string encoded);

  void write(bool value) { encoder_.boolean(value); }
  void write(double value) { encoder_.number(value); }
  void write(const std::string& value) { encoder_.text(value); }

  template <class Tag>
  void write(Id<Tag> id) {
    encoder_.integer(id.value);
  }

  template <class Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : encoder_.null();
  }

  template <class Value, std::size_t count>
  void write(const std::array<Value, count>& values) {
    write_elements(values);
  }

  template <class Value>
  void write(const std::vector<Value>& values) {
    if constexpr (Packed<Value>) {
      encoder_.bytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)});
    } else {
      write_elements(values);
    }
  }

  template <class Value>
  void write(const Repeated<Value>& list) {
    if (!list.is_single) return write_elements(list.values);
    list.values.empty() ? encoder_.null() : write(list.values[0]);
  }

  template <class... Kinds>
  void write(const std::variant<Kinds...>& value) {
    static_assert(decltype(words_for(value))().size() == sizeof...(Kinds));
    encoder_.begin_map();
    std::visit([&](const auto& kind) { (*this)(words_for(value)[value.index()], kind); }, value);
    encoder_.end_map();
  }
  void write(std::monostate /*nothing*/) { encoder_.null(); }

  template <class Value>
  void write(const std::shared_ptr<const Value>& value) {
    if (!value) return encoder_.null();
    if (!index_by_address_.contains(value.get())) {
      Encoder outer = std::exchange(encoder_, {});
      write(*value);
      index_by_address_[value.get()] = index_of(std::exchange(encoder_, std::move(outer)).output);
    }
    encoder_.integer(index_by_address_[value.get()]);
  }

  template <class Value>
  void write(const Value& value) {
    if constexpr (std::integral<Value>) {
      encoder_.integer(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_enum_v<Value>) {
      const auto words = words_for(value);
      require(static_cast<std::size_t>(value) < words.size(), "an enumerator has no name");
      encoder_.text(words[static_cast<std::size_t>(value)]);
    } else if constexpr (Tuple<Value>) {
      write_elements(std::bit_cast<DoublesOf<Value>>(value));
    } else {
      encoder_.begin_map();
      persist(*this, const_cast<Value&>(value));  // one list of fields serves the reader too
      encoder_.end_map();
    }
  }

  void write_elements(const auto& values) {
    encoder_.begin_array(values.size());
    for (const auto& value : values) write(value);
  }

  Keys keys_ = Keys::all;
  Encoder encoder_;
  std::map<const void*, std::int64_t> index_by_address_;
  std::map<std::string, std::int64_t> index_by_content_;
};

}  // namespace periapse::schema
