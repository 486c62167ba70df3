#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/refusal.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "io/built_in.hpp"
#include "io/mesh/mesh_file.hpp"
#include "vessel/crew.hpp"
#include "vessel/toml/catalogue_file.hpp"
#include "vessel/toml/part_fields.hpp"
#include "vessel/toml/part_proofing.hpp"

namespace periapse {
namespace {

using Key = TomlTable::Key;

std::vector<Vec3> read_vectors(const TomlTable& table, Key key) {
  std::vector<Vec3> vectors;
  for (const auto& row : table.rows(key)) {
    if (row.size() != 3) table.refuse_at(key, quote(key) + " must be a list of [x, y, z]");
    vectors.push_back({row[0], row[1], row[2]});
  }
  return vectors;
}

Mesh read_mesh(const TomlTable& table) {
  table.allow({"file", "scale", "vertices", "triangles"});
  TriangleMesh mesh;
  if (table.one_of({"file", "vertices"}) == "file") {
    mesh = read_mesh_file(table.path("file"));
  } else {
    mesh.vertices = read_vectors(table, "vertices");
    const auto corner = [&](double index) {
      if (index < 0 || index >= static_cast<double>(mesh.vertices.size()) ||
          index != std::floor(index)) {
        table.refuse_at("triangles",
                        fmt::format("there is no vertex {}; they count from 0", index));
      }
      return static_cast<std::uint32_t>(index);
    };
    for (const auto [a, b, c] : read_vectors(table, "triangles"))
      mesh.triangles.push_back({corner(a), corner(b), corner(c)});
  }
  const double scale = table.number("scale", 1);
  if (scale <= 0) table.refuse_at("scale", "the scale must be above 0");
  for (Vec3& vertex : mesh.vertices) vertex = vertex * scale;
  return std::make_shared<const TriangleMesh>(std::move(mesh));
}

/// Reads the fields that a table gives into a described type, and refuses any other key.
class FieldReader {
 public:
  static constexpr bool is_reader = true;

  template <class Described>
  static void read_all(const TomlTable& table, Described& value,
                       std::vector<Key> also_allowed = {}) {
    FieldReader reader(table, std::move(also_allowed));
    describe(reader, value);
    table.allow(reader.keys_);
  }

  template <class Value>
  void operator()(Key key, Value&& value) {
    keys_.push_back(key);
    if (table_.has(key)) read(key, value);
  }

  void added(Key key, auto& value) { (*this)(key, value); }

  void shape(Shape& shape) {
    keys_.insert(keys_.end(), shape_keys.begin() + 1, shape_keys.end());
    if (std::ranges::none_of(shape_keys, [this](Key key) { return table_.has(key); })) return;
    const Key key = table_.one_of({"cylinder", "cone", "slab", "sphere", "mesh"});
    if (key == "cylinder") read(key, shape.emplace<Cylinder>());
    if (key == "cone") read(key, shape.emplace<Cone>());
    if (key == "slab") read(key, shape.emplace<Slab>());
    if (key == "sphere") read(key, shape.emplace<Sphere>());
    if (key == "mesh") shape = read_mesh(table_.table(key));
  }

 private:
  FieldReader(const TomlTable& table, std::vector<Key> keys)
      : table_(table), keys_(std::move(keys)) {}

  void read(Key key, double& value) { value = table_.number(key); }
  void read(Key key, int& value) { value = table_.integer(key); }
  void read(Key key, bool& value) { value = table_.flag(key, value); }
  void read(Key key, std::string& value) { value = table_.text(key); }
  void read(Key key, Vec3& value) { value = table_.vector(key); }
  void read(Key key, Colour& value) { value = table_.colour(key, value); }
  void read(Key key, std::vector<std::string>& value) { value = table_.texts(key); }
  void read(Key key, std::vector<Vec3>& value) { value = read_vectors(table_, key); }
  void read(Key key, Degrees<double> value) { value.radians = table_.angle(key); }
  void read(Key key, Degrees<Vec3> value) { value.radians = table_.vector(key) * to_radians(1); }
  void read(Key key, Degrees<Rotation> value) {
    value.radians = Rotation::about(table_.vector(key) * to_radians(1));
  }

  void read(Key key, std::array<double, 6>& value) {
    const std::vector<double> numbers = table_.numbers(key);
    if (numbers.size() != value.size()) table_.refuse_at(key, quote(key) + " must be six numbers");
    std::ranges::copy(numbers, value.begin());
  }

  void read(Key key, KeyCurve& value) { value = table_.curve(key); }

  /// A set joins the others, or edits that of its name, since other parts still need theirs.
  void read(Key key, std::vector<LiftCurves>& sets) {
    for (const TomlTable& item : table_.tables(key)) {
      const std::string name = item.text("name");
      const auto known = std::ranges::find_if(
          sets, [&](const LiftCurves& set) { return equal_ignoring_case(set.name, name); });
      const std::string spelling = known == sets.end() ? name : known->name;
      LiftCurves& set = known == sets.end() ? sets.emplace_back() : *known;
      read_all(item, set);
      set.name = spelling;
    }
  }

  template <class Value>
  void read(Key key, std::optional<Value>& value) {
    read(key, value ? *value : value.emplace());
  }

  template <class Described>
  void read(Key key, std::vector<Described>& values) {
    values.clear();
    for (const TomlTable& item : table_.tables(key)) read_all(item, values.emplace_back());
  }

  /// A table edits the one that a `base` has, and a list replaces them all.
  void read(Key key, Repeated<ModuleType>& own) {
    if (own.is_single)
      return read(key, own.values.empty() ? own.values.emplace_back(own.blank) : own.values[0]);
    own.values.clear();
    for (const TomlTable& item : table_.tables(key))
      read_all(item, own.values.emplace_back(own.blank));
  }

  template <class Value>
  void read(Key key, Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(table_.choose(key, table_.text(key), words_for(value)));
    } else {
      read_all(table_.table(key), value);
    }
  }

  const TomlTable& table_;
  std::vector<Key> keys_;
};

void read_physics(const TomlTable& table, Physics& physics) {
  FieldReader::read_all(table, physics);
  for (const Key key : {"drag_multiplier", "drag_cube_multiplier", "angular_drag_multiplier",
                        "lift_multiplier", "lift_drag_multiplier", "body_lift_multiplier"}) {
    const double multiplier = table.number(key, 0);
    if (multiplier < 0 || multiplier > 1e6)
      table.refuse_at(key, quote(key) + " must be from 0 to 1,000,000");
  }
  const auto check = [&](Key key, double figure) {
    const double most = key.ends_with("power") ? 10 : 1e6;
    if (figure < 0 || figure > most)
      table.table("convection")
          .refuse_at(key, fmt::format("{} must be from 0 to {}", quote(key), most));
  };
  describe(check, physics.convection);
}

void read_life_support(const TomlTable& table, Catalogue& catalogue) {
  FieldReader::read_all(table, catalogue.life_support);
  if (const char* cause = fault_in_needs(catalogue.life_support)) table.refuse_at({}, cause);
  for (Need& need : catalogue.life_support.needs) {
    for (auto* rates : {&need.inputs, &need.outputs}) {
      for (ResourceRate& rate : *rates) {
        const ResourceType* known = catalogue.find_resource(rate.resource);
        if (known == nullptr)
          table.refuse_at("needs", "unknown resource " + quote(rate.resource) +
                                       suggest_among(rate.resource, catalogue.resources(),
                                                     &ResourceType::name));
        rate.resource = known->name;
      }
    }
  }
}

PartType read_part_type(const TomlTable& table, const Catalogue& catalogue, Warnings& warnings) {
  PartType type;
  if (table.has("base")) {
    const std::string name = table.text("base");
    const Catalogue::Entry base = catalogue.peek(name);
    if (!base)
      table.refuse_at("base", "unknown part " + quote(name) + suggest(name, catalogue.names()));
    type = *base;
    // The table may give it other modules than its base has in the game.
    type.game_modules.clear();
    type.menu_labels.clear();
    if (table.has("shapes")) type.cubes.clear();
  }
  about_part(table.text("name", ""), [&] { FieldReader::read_all(table, type, {"base"}); });
  type.name = table.text("name");
  std::ranges::move(proof_part(table, type, catalogue), std::back_inserter(warnings));
  return type;
}

}  // namespace

void read_part_fields(const TomlTable& table, PartType& type) {
  FieldReader::read_all(table, type);
}

void read_catalogue_entries(const TomlTable& root, Catalogue& catalogue, Warnings& warnings) {
  if (root.has("physics")) read_physics(root.table("physics"), catalogue.physics);
  for (const TomlTable& table : root.tables("resource")) {
    ResourceType resource;
    FieldReader::read_all(table, resource);
    resource.name = table.text("name");
    if (resource.unit_mass < 0)
      table.refuse_at("unit_mass", "a resource's mass cannot be negative");
    catalogue.add(resource);
  }
  if (root.has("life_support")) read_life_support(root.table("life_support"), catalogue);
  for (const TomlTable& table : root.tables("part_type"))
    value_or_refuse(catalogue.add(read_part_type(table, catalogue, warnings)), table.file(),
                    table.line());
}

void read_catalogue_file(const TomlTable& root, Catalogue& catalogue, Warnings& warnings) {
  root.check_format(catalogue_format);
  root.allow({"format", "physics", "resource", "part_type", "life_support"});
  read_catalogue_entries(root, catalogue, warnings);
}

Catalogue built_in_catalogue() {
  // The writer starts each part this way, so the text can be cut up without being parsed.
  constexpr std::string_view opening = "[[part_type]]\nname = \"";
  const std::string_view text = built_in_text("parts", "stock").value_or("");
  std::size_t start = text.find(opening);
  Catalogue catalogue;
  Warnings none;
  read_catalogue_entries(TomlTable::parse(text.substr(0, start), "stock"), catalogue, none);
  const std::string_view needs = built_in_text("parts", "life-support").value_or("");
  read_catalogue_entries(TomlTable::parse(needs, "life-support"), catalogue, none);
  const auto resources = std::make_shared<const Catalogue>(catalogue);
  while (start != std::string_view::npos) {
    const std::size_t next = text.find(opening, start + 1);
    const std::string_view entry = text.substr(start, next - start);
    const std::string_view name =
        entry.substr(opening.size(), entry.find('"', opening.size()) - opening.size());
    catalogue.add_lazily(name, [entry, resources] {
      Warnings unwanted;
      const TomlTable table = TomlTable::parse(entry, "stock").tables("part_type").at(0);
      return value_or_refuse(resources->compile(read_part_type(table, *resources, unwanted)), {});
    });
    start = next;
  }
  return catalogue;
}

}  // namespace periapse
