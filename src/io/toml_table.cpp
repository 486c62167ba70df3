#include "io/toml_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "io/text_file.hpp"
#include "io/toml_document.hpp"
#include "platform/paths.hpp"

namespace periapse {
namespace {

constexpr std::size_t toml_size_limit = 64 * mebibyte;

using Reading = TomlTable::Reading;

int line_of(const toml::node& node) { return static_cast<int>(node.source().begin.line); }

}  // namespace

struct TomlTable::Cursor {
  std::shared_ptr<const TomlDocument> document;
  const toml::table& table;

  [[nodiscard]] const toml::node* find(Key key) const {
    if (const toml::node* exact = table.get(key)) return exact;
    for (const auto& [name, node] : table) {
      if (equal_ignoring_case(name.str(), key)) return &node;
    }
    return nullptr;
  }

  [[nodiscard]] const toml::node& get(Key key) const {
    const toml::node* node = find(key);
    if (node == nullptr) refuse(quote(key) + " is missing", document->name, line_of(table));
    return *node;
  }

  void note(const toml::node* node, Reading reading) const {
    for (const TomlDocument::Edited& edited : document->edited) {
      if (edited.node == node && edited.reading == Reading::unread) edited.reading = reading;
    }
  }

  [[noreturn]] void refuse_type(Key key, const toml::node& node, std::string_view wanted) const {
    refuse(fmt::format("{} must be {}", quote(key), wanted), document->name, line_of(node));
  }

  [[nodiscard]] double number_in(Key key, const toml::node& node) const {
    note(&node, Reading::number);
    if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
    if (node.is_string())
      refuse_type(key, node, "a finite number, with no unit or quotation marks");
    const auto* real = node.as_floating_point();
    if (real == nullptr || !std::isfinite(real->get())) refuse_type(key, node, "a finite number");
    return real->get();
  }

  [[nodiscard]] std::vector<double> numbers_in(Key key, const toml::node& node) const {
    if (!node.is_array()) refuse_type(key, node, "a list of numbers");
    std::vector<double> values;
    for (const toml::node& item : *node.as_array()) values.push_back(number_in(key, item));
    return values;
  }

  [[nodiscard]] std::string text_in(Key key, const toml::node& node) const {
    note(&node, Reading::text);
    if (!node.is_string()) refuse_type(key, node, "text in quotes");
    return node.as_string()->get();
  }

  [[nodiscard]] TomlTable table_in(Key key, const toml::node& node) const {
    if (!node.is_table()) refuse_type(key, node, "a table");
    return TomlTable(std::make_shared<const Cursor>(Cursor{document, *node.as_table()}));
  }
};

TomlTable TomlTable::read(const std::string& path) {
  return parse(read_text(path, toml_size_limit), path);
}

TomlTable TomlTable::parse(std::string_view text, const std::string& name,
                           std::span<const Edit> edits) {
  const auto document = parse_toml_document(text, name, edits);
  return TomlTable(std::make_shared<const Cursor>(Cursor{document, document->root}));
}

const std::string& TomlTable::file() const { return cursor_->document->name; }

const std::string& TomlTable::source() const { return cursor_->document->source; }

std::vector<Reading> TomlTable::readings() const {
  std::vector<Reading> result(cursor_->document->edited.size());
  std::ranges::transform(cursor_->document->edited, result.begin(), &TomlDocument::Edited::reading);
  return result;
}

int TomlTable::line(Key key) const {
  const toml::node* node = cursor_->find(key);
  return line_of(node != nullptr ? *node : cursor_->table);
}

void TomlTable::refuse_at(Key key, const std::string& cause) const {
  refuse(cause, file(), line(key));
}

bool TomlTable::has(Key key) const { return cursor_->find(key) != nullptr; }

void TomlTable::allow(std::span<const Key> keys) const {
  for (const auto& [name, node] : cursor_->table) {
    const std::string key = to_lower(name.str());
    if (std::ranges::find(keys, key) == keys.end()) {
      std::string hint = suggest(key, keys);
      if (hint.empty()) hint = fmt::format("; the keys here are {}", fmt::join(keys, ", "));
      refuse("unknown key " + quote(name.str()) + hint, file(), line_of(node));
    }
    if (cursor_->find(key) != &node) refuse(quote(key) + " is given twice", file(), line_of(node));
  }
}

void TomlTable::check_format(int version) const {
  const int found = integer("format", version);
  if (found < 1 || found > version) {
    refuse_at("format",
              fmt::format("this is format {}, and this release reads up to {}", found, version));
  }
}

TomlTable::Key TomlTable::one_of(std::initializer_list<Key> keys) const {
  const auto is_here = [this](Key key) { return has(key); };
  if (std::ranges::count_if(keys, is_here) != 1) {
    refuse_at({}, fmt::format("give exactly one of {}", fmt::join(keys, ", ")));
  }
  return *std::ranges::find_if(keys, is_here);
}

std::size_t TomlTable::choose(Key key, std::string_view word,
                              std::span<const std::string_view> choices) const {
  const auto found = std::ranges::find(choices, to_lower(word));
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  refuse_at(key, fmt::format("{} must be one of {}, not {}{}", quote(key), fmt::join(choices, ", "),
                             quote(word), suggest(word, choices)));
}

std::string TomlTable::text(Key key, std::optional<std::string_view> fallback) const {
  return fallback && !has(key) ? std::string(*fallback) : cursor_->text_in(key, cursor_->get(key));
}

std::string TomlTable::path(Key key) const {
  return platform::to_utf8(platform::to_path(file()).parent_path() / platform::to_path(text(key)));
}

bool TomlTable::flag(Key key, bool fallback) const {
  if (!has(key)) return fallback;
  const toml::node& node = cursor_->get(key);
  cursor_->note(&node, Reading::flag);
  if (!node.is_boolean()) cursor_->refuse_type(key, node, "true or false");
  return node.as_boolean()->get();
}

int TomlTable::integer(Key key, std::optional<int> fallback) const {
  cursor_->note(cursor_->find(key), Reading::integer);
  const double value = number(key, fallback);
  if (value != std::floor(value) || std::abs(value) > 1e9) {
    cursor_->refuse_type(key, cursor_->get(key), "a whole number, at most 1000000000");
  }
  return static_cast<int>(value);
}

double TomlTable::number(Key key, std::optional<double> fallback) const {
  return fallback && !has(key) ? *fallback : cursor_->number_in(key, cursor_->get(key));
}

double TomlTable::length(Key key, std::optional<double> fallback) const {
  cursor_->note(cursor_->find(key), Reading::length);
  if (!has(key) || !cursor_->get(key).is_string()) return number(key, fallback);
  return value_or_refuse(parse_length(text(key)), file(), line(key));
}

double TomlTable::duration(Key key, const Calendar& calendar,
                           std::optional<double> fallback) const {
  cursor_->note(cursor_->find(key), Reading::duration);
  if (!has(key) || !cursor_->get(key).is_string()) return number(key, fallback);
  return value_or_refuse(parse_duration(text(key), calendar), file(), line(key));
}

double TomlTable::angle(Key key, std::optional<double> fallback) const {
  cursor_->note(cursor_->find(key), Reading::angle);
  return fallback && !has(key) ? *fallback : to_radians(number(key));
}

Colour TomlTable::colour(Key key, Colour fallback) const {
  if (!has(key)) return fallback;
  const std::string code = text(key);
  unsigned value = 0;
  const char* const end = code.data() + code.size();
  if (code.size() != 7 || code[0] != '#' || std::from_chars(&code[1], end, value, 16).ptr != end) {
    cursor_->refuse_type(key, cursor_->get(key), "a colour such as \"#4080ff\"");
  }
  return {static_cast<std::uint8_t>(value >> 16U), static_cast<std::uint8_t>(value >> 8U),
          static_cast<std::uint8_t>(value)};
}

std::vector<double> TomlTable::numbers(Key key) const {
  return cursor_->numbers_in(key, cursor_->get(key));
}

std::vector<std::vector<double>> TomlTable::rows(Key key) const {
  const toml::node& node = cursor_->get(key);
  if (!node.is_array()) cursor_->refuse_type(key, node, "a list of lists of numbers");
  std::vector<std::vector<double>> result;
  for (const toml::node& item : *node.as_array()) result.push_back(cursor_->numbers_in(key, item));
  return result;
}

KeyCurve TomlTable::curve(Key key) const {
  auto points = is_list(key) ? rows(key) : std::vector<std::vector<double>>{{0, number(key)}};
  if (std::ranges::any_of(points,
                          [](const auto& row) { return row.size() != 2 && row.size() != 4; })) {
    refuse_at(key, quote(key) + " must be a list of [x, y] or [x, y, slope in, slope out]");
  }
  return KeyCurve::from_rows(std::move(points));
}

std::vector<std::string> TomlTable::texts(Key key) const {
  if (!has(key)) return {};
  if (!is_list(key)) return {text(key)};
  std::vector<std::string> result;
  for (const toml::node& item : *cursor_->get(key).as_array())
    result.push_back(cursor_->text_in(key, item));
  return result;
}

std::vector<std::string> TomlTable::words(Key key) const {
  const toml::node& node = cursor_->get(key);
  if (!node.is_array()) cursor_->refuse_type(key, node, "a list");
  const auto word_in = [&](const toml::node& item) {
    if (const auto* truth = item.as_boolean()) return fmt::to_string(truth->get());
    if (item.is_number()) return fmt::to_string(cursor_->number_in(key, item));
    if (!item.is_string()) cursor_->refuse_type(key, item, "a list of numbers, texts or flags");
    return cursor_->text_in(key, item);
  };
  std::vector<std::string> result(node.as_array()->size());
  std::transform(node.as_array()->begin(), node.as_array()->end(), result.begin(), word_in);
  return result;
}

bool TomlTable::is_list(Key key) const { return has(key) && cursor_->get(key).is_array(); }

std::vector<std::string> TomlTable::keys() const {
  std::vector<std::string> names;
  for (const auto& [name, node] : cursor_->table) names.emplace_back(name.str());
  return names;
}

Vec3 TomlTable::vector(Key key, std::optional<Vec3> fallback) const {
  if (fallback && !has(key)) return *fallback;
  const std::vector<double> values = numbers(key);
  if (values.size() != 3) cursor_->refuse_type(key, cursor_->get(key), "three numbers: [x, y, z]");
  return {values[0], values[1], values[2]};
}

TomlTable TomlTable::table(Key key) const { return cursor_->table_in(key, cursor_->get(key)); }

std::vector<TomlTable> TomlTable::tables(Key key) const {
  if (!has(key)) return {};
  const toml::array* array = cursor_->get(key).as_array();
  if (array == nullptr) return {table(key)};
  std::vector<TomlTable> result;
  for (const toml::node& item : *array) result.push_back(cursor_->table_in(key, item));
  return result;
}

}  // namespace periapse
