#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "periapse/system.hpp"

namespace periapse {

/// A table of a TOML file, read with types and units. Keys match in any letter case, and whatever
/// is wrong is refused with its file and line. It keeps toml++ out of the readers.
class TomlTable {
 public:
  using Key = std::string_view;

  /// Sets or adds one value. Its path is keys and indices from the root: "vessel.0.name".
  struct Edit {
    std::string path;
    std::variant<double, bool, std::string> value;
  };

  /// What a value has been taken for.
  enum class Reading : std::uint8_t {
    unread,
    text,
    flag,
    integer,
    number,
    length,
    duration,
    angle
  };

  static TomlTable read(const std::string& path);
  static TomlTable parse(std::string_view text, const std::string& name,
                         std::span<const Edit> edits = {});

  /// Of the whole file, without its edits.
  [[nodiscard]] const std::string& source() const;
  /// For each edit, how its value was first read. So a file with edits is for one thread.
  [[nodiscard]] std::vector<Reading> readings() const;

  /// Refuses any other key, suggesting the nearest.
  void allow(std::span<const Key> keys) const;
  void allow(std::initializer_list<Key> keys) const { allow(std::span(keys)); }
  /// Refuses a `format` key that is newer than `version`.
  void check_format(int version) const;
  /// Refuses unless exactly one of `keys` is there, and returns it.
  [[nodiscard]] Key one_of(std::initializer_list<Key> keys) const;
  /// The place among `choices`, which are in lower case, of a word of `key`. Refuses any other.
  [[nodiscard]] std::size_t choose(Key key, std::string_view word,
                                   std::span<const std::string_view> choices) const;

  [[nodiscard]] bool has(Key key) const;
  [[nodiscard]] bool is_list(Key key) const;
  [[nodiscard]] std::vector<std::string> keys() const;

  // Each refuses a missing key, unless it is given a fallback.
  [[nodiscard]] std::string text(Key key, std::optional<std::string_view> fallback = {}) const;
  /// A file's name, which counts from the folder of this one.
  [[nodiscard]] std::string path(Key key) const;
  [[nodiscard]] bool flag(Key key, bool fallback) const;
  [[nodiscard]] int integer(Key key, std::optional<int> fallback = {}) const;
  [[nodiscard]] double number(Key key, std::optional<double> fallback = {}) const;
  /// Metres, or text such as "80km".
  [[nodiscard]] double length(Key key, std::optional<double> fallback = {}) const;
  /// Seconds, or text such as "6h".
  [[nodiscard]] double duration(Key key, const Calendar& calendar,
                                std::optional<double> fallback = {}) const;
  /// Degrees in the file, radians here.
  [[nodiscard]] double angle(Key key, std::optional<double> fallback = {}) const;
  /// "#rrggbb"
  [[nodiscard]] Colour colour(Key key, Colour fallback) const;
  [[nodiscard]] Vec3 vector(Key key, std::optional<Vec3> fallback = {}) const;
  [[nodiscard]] std::vector<double> numbers(Key key) const;
  /// A list of lists of numbers.
  [[nodiscard]] std::vector<std::vector<double>> rows(Key key) const;
  /// Rows of [x, y] or [x, y, slope in, slope out]. A plain number is a level curve.
  [[nodiscard]] KeyCurve curve(Key key) const;
  /// A list of texts, or a single one; empty if the key is missing.
  [[nodiscard]] std::vector<std::string> texts(Key key) const;
  /// A list of texts, numbers and flags, each as text.
  [[nodiscard]] std::vector<std::string> words(Key key) const;
  [[nodiscard]] TomlTable table(Key key) const;
  /// An array of tables, or a single one; empty if the key is missing.
  [[nodiscard]] std::vector<TomlTable> tables(Key key) const;

  [[nodiscard]] const std::string& file() const;
  /// The line of `key`, or else of the table.
  [[nodiscard]] int line(Key key = {}) const;
  [[noreturn]] void refuse_at(Key key, const std::string& cause) const;

 private:
  struct Cursor;
  explicit TomlTable(std::shared_ptr<const Cursor> cursor) : cursor_(std::move(cursor)) {}

  std::shared_ptr<const Cursor> cursor_;
};

}  // namespace periapse
