#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/overloaded.hpp"
#include "periapse/text.hpp"
#include "vessel/toml/catalogue_file.hpp"
#include "vessel/toml/part_fields.hpp"

namespace periapse {
namespace {

constexpr std::size_t line_width = 110;

/// A value as TOML: on one line, or for a list, item by item; for tables, also as sections.
struct Field {
  std::string_view key;
  std::string text;
  std::vector<std::string> items = {};
  std::vector<std::vector<Field>> tables = {};
};

using Fields = std::vector<Field>;

std::string inline_table(const Fields& fields) {
  std::string text;
  for (const Field& field : fields)
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", field.key, field.text);
  return text.empty() ? "{}" : "{ " + text + " }";
}

/// Collects the fields of a described type that differ from its defaults.
class FieldWriter {
 public:
  static constexpr bool is_reader = false;

  template <class Described>
  static Fields fields_of(Described value, Described plain = {}) {
    FieldWriter writer;
    describe(writer, value);
    FieldWriter defaults;
    describe(defaults, plain);
    std::erase_if(writer.fields_, [&](const Field& field) {
      return std::ranges::any_of(defaults.fields_, [&](const Field& usual) {
        return usual.key == field.key && usual.text == field.text;
      });
    });
    return writer.fields_;
  }

  template <class Value>
  void operator()(std::string_view key, const Value& value) {
    fields_.push_back(write(value));
    fields_.back().key = key;
  }

  void added(std::string_view key, const auto& value) { (*this)(key, value); }

  void shape(const Shape& shape) {
    std::visit(Overloaded{[](std::monostate) {},
                          [&](const auto& kind) { (*this)(shape_keys.at(shape.index()), kind); }},
               shape);
  }

 private:
  // Twelve digits hide the noise of converting units, and keep all that the game's files hold.
  static Field write(double value) {
    return {{}, fmt::format("{:.12g}", std::abs(value) < 1e-12 ? 0 : value)};
  }
  static Field write(int value) { return {{}, std::to_string(value)}; }
  static Field write(std::uint32_t value) { return {{}, std::to_string(value)}; }
  static Field write(bool value) { return {{}, value ? "true" : "false"}; }
  static Field write(Vec3 value) { return write(std::array{value.x, value.y, value.z}); }
  static Field write(Colour value) {
    return {{}, fmt::format("\"#{:02x}{:02x}{:02x}\"", value.red, value.green, value.blue)};
  }
  static Field write(Degrees<double> value) { return write(to_degrees(value.radians)); }
  static Field write(Degrees<Vec3> value) { return write(value.radians * to_degrees(1)); }
  static Field write(Degrees<Rotation> value) {
    return write(value.radians.turn() * to_degrees(1));
  }

  static Field write(const std::string& value) {
    std::string text = "\"";
    for (const char c : printable(value))
      text += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return {{}, text + '"'};
  }

  /// Slopes are left out where the reader would find the same ones.
  static Field write(const KeyCurve& curve) {
    std::vector<std::vector<double>> rows;
    rows.reserve(curve.keys.size());
    for (const auto& key : curve.keys) rows.push_back({key.x, key.y});
    const KeyCurve automatic = KeyCurve::from_rows(rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (curve.keys[i] != automatic.keys[i])
        rows[i].insert(rows[i].end(), {curve.keys[i].slope_in, curve.keys[i].slope_out});
    }
    return write(rows);
  }

  static Field write(const Mesh& mesh) {
    return {{},
            inline_table({{"vertices", write(mesh->vertices).text},
                          {"triangles", write(mesh->triangles).text}})};
  }

  static Field write(const ModuleType& module) {
    const Fields fields = fields_of(module, behaviour_of(module).blank_type);
    return {{}, inline_table(fields), {}, {fields}};
  }

  static Field write(const Repeated<ModuleType>& own) {
    if (!own.is_single) return write(own.values);
    return own.values.empty() ? Field{} : write(own.values[0]);
  }

  template <class Value>
  static Field write(const std::optional<Value>& value) {
    return value ? write(*value) : Field{};
  }

  template <class Value>
  static Field write(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      return write(std::string(words_for(value).at(static_cast<std::size_t>(value))));
    } else if constexpr (std::ranges::range<Value>) {
      Field list;
      for (const auto& item : value) {
        Field written = write(item);
        list.items.push_back(std::move(written.text));
        if (written.items.empty() && !written.tables.empty())
          list.tables.push_back(std::move(written.tables[0]));
      }
      list.text = fmt::format("[{}]", fmt::join(list.items, ", "));
      return list;
    } else {
      Fields fields = fields_of(value);
      return {{}, inline_table(fields), {}, {fields}};
    }
  }

  Fields fields_;
};

/// What fits on a line stays there; a longer list goes item by item, and longer tables become
/// sections.
void append_table(std::string& text, const std::string& header, const std::string& path,
                  const Fields& fields) {
  const auto is_long = [](const std::string& line) { return line.size() > line_width; };
  std::string sections;
  text += header + '\n';
  for (const Field& field : fields) {
    const std::string line = fmt::format("{} = {}", field.key, field.text);
    const std::string inner = fmt::format("{}.{}", path, field.key);
    if (!is_long(line) || (field.items.empty() && field.tables.empty())) {
      text += line + '\n';
    } else if (field.items.empty()) {
      append_table(sections, "[" + inner + "]", inner, field.tables[0]);
    } else if (!field.tables.empty() && std::ranges::any_of(field.items, is_long)) {
      for (const Fields& table : field.tables)
        append_table(sections, "[[" + inner + "]]", inner, table);
    } else {
      text += fmt::format("{} = [\n  {},\n]\n", field.key, fmt::join(field.items, ",\n  "));
    }
  }
  text += sections;
}

}  // namespace

std::string write_catalogue(const Catalogue& catalogue, std::span<const std::string_view> names) {
  std::string text = fmt::format(
      "# A catalogue of parts, written by `periapse parts --export`. Units are SI and "
      "degrees.\nformat = {}\n",
      catalogue_format);
  append_table(text, "\n[physics]", "physics", FieldWriter::fields_of(catalogue.physics));
  for (const ResourceType& resource : catalogue.resources()) {
    append_table(text, "\n[[resource]]", "resource", FieldWriter::fields_of(resource));
  }
  const Fields needs =
      FieldWriter::fields_of(catalogue.life_support, built_in_catalogue().life_support);
  if (!needs.empty()) append_table(text, "\n[life_support]", "life_support", needs);
  for (const std::string_view name : names) {
    if (const auto type = catalogue.peek(name))
      append_table(text, "\n[[part_type]]", "part_type", FieldWriter::fields_of(*type));
  }
  return text;
}

}  // namespace periapse
