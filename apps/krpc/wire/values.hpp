// C++ values to and from the wire. This is the one place where our right-handed axes, with z north
// or along the nose, become the game's left-handed ones, with y there.
#pragma once

#include <array>
#include <cstring>
#include <functional>
#include <set>
#include <span>
#include <tuple>

#include "periapse/rotation.hpp"
#include "periapse/time.hpp"
#include "wire/bytes.hpp"
#include "wire/objects.hpp"

namespace periapse::krpc {

class Client;
class Game;
struct Procedure;

/// One call that is being carried out.
struct Call {
  Game& game;
  Client& client;
  Objects& objects;
  Dialect dialect;
  const Procedure& procedure;
  std::span<const std::string> arguments;
  bool result_is_null = false;
  /// If it is set, the reply waits until it holds. It is asked after each tick.
  std::function<bool()> is_done = {};

  /// The same for every call of this procedure with these arguments.
  [[nodiscard]] std::string recipe() const;
};

/// Travels in 32 bits. Unlike a double, it need not be finite.
struct Float {
  double value = 0;

  Float(double number) : value(number) {}
  operator double() const { return value; }
};

/// An angular velocity or a torque, which a mirror reverses.
struct Axial {
  Vec3 vector;
};

/// A value that is passed on as it is.
template <Type::Code Code>
struct Opaque {
  std::string bytes;
};

/// A tuple in protocol 0, and a named record in protocol 1.
template <const Declaration& Name, class... Fields>
struct Record {
  std::tuple<Fields...> fields;
};

/// An object, known by a key of plain numbers.
template <const Declaration& Class, class Key>
struct Ref {
  static_assert(std::has_unique_object_representations_v<Key>, "its bytes are its identity");
  Key key;
};

/// An object as a parameter: a `View`, which is made from the call and its `Key`.
template <const Declaration& Class, class View>
struct Remote : View {
  using Ref = krpc::Ref<Class, typename View::Key>;
  using View::View;
};

/// Each has `type(Dialect)`, and `read(Call&, bytes)` or `write(Call&, value)` or both.
template <class Value>
struct Wire;

template <Type::Code Code>
struct PlainType {
  static Type type(Dialect /*dialect*/) { return {Code}; }
};

template <>
struct Wire<void> : PlainType<Type::Code::none> {};

template <>
struct Wire<bool> : PlainType<Type::Code::flag> {
  static bool read(Call& /*call*/, std::string_view bytes) { return read_unsigned(bytes) != 0; }
  static std::string write(Call& /*call*/, bool value) { return write_unsigned(value ? 1 : 0); }
};

template <>
struct Wire<int> : PlainType<Type::Code::int32> {
  static int read(Call& /*call*/, std::string_view bytes) { return read_signed(bytes); }
  static std::string write(Call& /*call*/, int value) { return write_signed(value); }
};

template <std::unsigned_integral Number>
struct Wire<Number> : PlainType<sizeof(Number) == 8 ? Type::Code::uint64 : Type::Code::uint32> {
  static Number read(Call& /*call*/, std::string_view bytes) {
    return static_cast<Number>(read_unsigned(bytes));
  }
  static std::string write(Call& /*call*/, Number value) { return write_unsigned(value); }
};

template <>
struct Wire<double> : PlainType<Type::Code::real> {
  static double read(Call& call, std::string_view bytes);
  static std::string write(Call& /*call*/, double value) { return write_real(value); }
};

template <>
struct Wire<Float> : PlainType<Type::Code::single> {
  static Float read(Call& /*call*/, std::string_view bytes) { return read_single(bytes); }
  static std::string write(Call& /*call*/, Float value) { return write_single(value); }
};

template <>
struct Wire<Time> : PlainType<Type::Code::real> {
  static Time read(Call& call, std::string_view bytes);
  static std::string write(Call& /*call*/, Time value) { return write_real(value.seconds()); }
};

template <>
struct Wire<std::string> : PlainType<Type::Code::text> {
  static std::string read(Call& /*call*/, std::string_view bytes) {
    return std::string(read_text(bytes));
  }
  static std::string write(Call& /*call*/, std::string_view value) { return write_text(value); }
};

template <Type::Code Code>
struct Wire<Opaque<Code>> : PlainType<Code> {
  static Opaque<Code> read(Call& /*call*/, std::string_view bytes) { return {std::string(bytes)}; }
  static std::string write(Call& /*call*/, const Opaque<Code>& value) { return value.bytes; }
};

template <std::size_t Size>
struct Wire<std::array<double, Size>> {
  static Type type(Dialect /*dialect*/) {
    return {Type::Code::tuple, nullptr, std::vector<Type>(Size, Type{Type::Code::real})};
  }
  static std::array<double, Size> read(Call& call, std::string_view bytes) {
    std::array<double, Size> numbers{};
    for (std::size_t i = 0; const std::string_view item : read_items(bytes, Size))
      numbers[i++] = Wire<double>::read(call, item);
    return numbers;
  }
  static std::string write(Call& /*call*/, const std::array<double, Size>& numbers) {
    std::string items;
    for (const double number : numbers) append_item(items, write_real(number));
    return items;
  }
};

using Pair = std::array<double, 2>;
using Triple = std::array<double, 3>;

template <>
struct Wire<Vec3> : Wire<Triple> {
  static Vec3 read(Call& call, std::string_view bytes);
  static std::string write(Call& call, Vec3 value);
};

template <>
struct Wire<Axial> : Wire<Triple> {
  static Axial read(Call& call, std::string_view bytes) { return {-Wire<Vec3>::read(call, bytes)}; }
  static std::string write(Call& call, Axial value) {
    return Wire<Vec3>::write(call, -value.vector);
  }
};

template <>
struct Wire<Rotation> : Wire<std::array<double, 4>> {
  static Rotation read(Call& call, std::string_view bytes);
  static std::string write(Call& call, const Rotation& value);
};

/// Checks that `declaration` has such a value.
int read_enumerator(const Declaration& declaration, std::string_view bytes);

/// Its values count from 0, and `declaration_of` names them.
template <class Enumeration>
  requires std::is_enum_v<Enumeration>
struct Wire<Enumeration> {
  static Type type(Dialect /*dialect*/) {
    return {Type::Code::enumeration, &declaration_of(Enumeration{})};
  }
  static Enumeration read(Call& /*call*/, std::string_view bytes) {
    return static_cast<Enumeration>(read_enumerator(declaration_of(Enumeration{}), bytes));
  }
  static std::string write(Call& /*call*/, Enumeration value) {
    return write_signed(static_cast<int>(value));
  }
};

template <const Declaration& Name, class... Fields>
struct Wire<Record<Name, Fields...>> {
  static Type type(Dialect dialect) {
    if (dialect == Dialect::protocol_0)
      return {Type::Code::tuple, nullptr, {Wire<Fields>::type(dialect)...}};
    return {Type::Code::record, &Name, {Wire<Fields>::type(dialect)...}};
  }
  static std::string write(Call& call, const Record<Name, Fields...>& record) {
    std::string items;
    std::apply(
        [&](const Fields&... fields) {
          (append_item(items, Wire<Fields>::write(call, fields)), ...);
        },
        record.fields);
    return items;
  }
};

template <const Declaration& Class, class Key>
struct Wire<Ref<Class, Key>> {
  static Type type(Dialect /*dialect*/) { return {Type::Code::object, &Class}; }
  static Ref<Class, Key> read(Call& call, std::string_view bytes) {
    Ref<Class, Key> ref{};
    std::memcpy(&ref.key, call.objects.key_of(Class, read_unsigned(bytes)).data(), sizeof(Key));
    return ref;
  }
  static std::string write(Call& call, const Ref<Class, Key>& ref) {
    return write_unsigned(
        call.objects.id_of(Class, {reinterpret_cast<const char*>(&ref.key), sizeof(Key)}));
  }
};

template <const Declaration& Class, class View>
struct Wire<Remote<Class, View>> {
  static Type type(Dialect /*dialect*/) { return {Type::Code::object, &Class}; }
  static Remote<Class, View> read(Call& call, std::string_view bytes) {
    return {call, Wire<Ref<Class, typename View::Key>>::read(call, bytes).key};
  }
};

template <class Value>
struct Wire<std::optional<Value>> {
  static Type type(Dialect dialect) {
    Type nullable = Wire<Value>::type(dialect);
    nullable.is_nullable = true;
    return nullable;
  }
  static std::optional<Value> read(Call& call, std::string_view bytes) {
    if (bytes == null_value) return std::nullopt;
    return Wire<Value>::read(call, bytes);
  }
  static std::string write(Call& call, const std::optional<Value>& value) {
    call.result_is_null = !value;
    return value ? Wire<Value>::write(call, *value) : std::string(null_value);
  }
};

/// A field of a record that may be null. A flag goes before its value.
template <class Value>
struct Nullable {
  std::optional<Value> value;
};

template <class Value>
struct Wire<Nullable<Value>> {
  static Type type(Dialect dialect) { return Wire<std::optional<Value>>::type(dialect); }
  static std::string write(Call& call, const Nullable<Value>& field) {
    return field.value ? write_unsigned(1) + Wire<Value>::write(call, *field.value)
                       : write_unsigned(0);
  }
};

template <class Item>
struct Wire<std::vector<Item>> {
  static Type type(Dialect dialect) {
    return {Type::Code::list, nullptr, {Wire<Item>::type(dialect)}};
  }
  static std::vector<Item> read(Call& call, std::string_view bytes) {
    std::vector<Item> list;
    for (const std::string_view item : read_items(bytes))
      list.push_back(Wire<Item>::read(call, item));
    return list;
  }
  static std::string write(Call& call, const std::vector<Item>& list) {
    std::string items;
    for (const Item& item : list) append_item(items, Wire<Item>::write(call, item));
    return items;
  }
};

template <class Item>
struct Wire<std::set<Item>> {
  static Type type(Dialect dialect) {
    return {Type::Code::set, nullptr, {Wire<Item>::type(dialect)}};
  }
  static std::string write(Call& call, const std::set<Item>& set) {
    return Wire<std::vector<Item>>::write(call, {set.begin(), set.end()});
  }
};

template <class Item>
struct Wire<std::map<std::string, Item>> {
  static Type type(Dialect dialect) {
    return {Type::Code::dictionary, nullptr, {{Type::Code::text}, Wire<Item>::type(dialect)}};
  }
  static std::string write(Call& call, const std::map<std::string, Item>& map) {
    std::string entries;
    for (const auto& [key, item] : map)
      append_entry(entries, write_text(key), Wire<Item>::write(call, item));
    return entries;
  }
};

/// Throws a `Refusal` unless `bytes` is a value of this type.
void check_value(const Objects& objects, const Type& type, std::string_view bytes);

}  // namespace periapse::krpc
