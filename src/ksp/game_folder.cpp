#include "ksp/game_folder.hpp"

#include <algorithm>
#include <filesystem>

#include "io/built_in.hpp"
#include "io/game_units.hpp"
#include "ksp/game_database.hpp"
#include "ksp/game_menus.hpp"
#include "ksp/part_config.hpp"
#include "ksp/part_fitting.hpp"
#include "modules/shared.hpp"
#include "vessel/part_names.hpp"
#include "vessel/toml/catalogue_file.hpp"

namespace periapse::ksp {
namespace {

namespace fs = std::filesystem;

void read_physics(const ConfigNode& source, Physics& physics) {
  for (const auto& [key, value] : {std::pair{"dragMultiplier", &physics.drag_multiplier},
                                   {"dragCubeMultiplier", &physics.drag_cube_multiplier},
                                   {"angularDragMultiplier", &physics.angular_drag_multiplier},
                                   {"liftMultiplier", &physics.lift_multiplier},
                                   {"liftDragMultiplier", &physics.lift_drag_multiplier},
                                   {"bodyLiftMultiplier", &physics.body_lift_multiplier}}) {
    *value = source.number(key, *value);
  }
  for (const auto& [key, curve] : {std::pair{"DRAG_TIP", &physics.drag_tip},
                                   {"DRAG_SURFACE", &physics.drag_surface},
                                   {"DRAG_TAIL", &physics.drag_tail},
                                   {"DRAG_MULTIPLIER", &physics.drag_by_mach},
                                   {"DRAG_CD_POWER", &physics.drag_coefficient_power},
                                   {"DRAG_CD", &physics.drag_coefficient},
                                   {"DRAG_PSEUDOREYNOLDS", &physics.drag_by_reynolds}}) {
    if (source.child(key) != nullptr) *curve = read_curve(source, key);
  }
  const ConfigNode* sets = source.child("LIFTING_SURFACE_CURVES");
  if (sets == nullptr) return;
  for (const ConfigNode& set : sets->children) {
    std::erase_if(physics.lifting_surfaces,
                  [&](const LiftCurves& known) { return known.name == set.text("name"); });
    physics.lifting_surfaces.push_back({std::string(set.text("name")), read_curve(set, "lift"),
                                        read_curve(set, "liftMach"), read_curve(set, "drag"),
                                        read_curve(set, "dragMach")});
  }
}

/// A text may end in a mark for grammar, as in "Kerbin^N", or in an escaped space.
std::string_view without_marks(std::string_view text) {
  return text.substr(
      0, std::min(text.find('^'), text.ends_with("\\u0020") ? text.rfind('\\') : text.size()));
}

void read_translations(const ConfigNode& localization, Catalogue& catalogue) {
  if (const ConfigNode* english = localization.child("en-us")) {
    for (const ConfigValue& entry : english->values) {
      catalogue.add_translation(std::string(entry.key), std::string(without_marks(entry.text)));
    }
  }
}

/// Turns PART nodes into catalogue entries.
class PartImporter {
 public:
  PartImporter(Catalogue& catalogue, const ConfigNode* database, Warnings& warnings)
      : catalogue_(catalogue), stock_(catalogue), warnings_(warnings) {
    if (const auto exceptions = find_built_in("ksp", "exceptions")) {
      for (const TomlTable& table : exceptions->tables("part_type"))
        exceptions_.emplace(table.text("name"), table);
    }
    if (database == nullptr) return;
    for (const ConfigNode* entry : database->children_named("PART")) {
      const std::string_view url = entry->text("url");
      cube_entries_.emplace(canonical_part_name(url.substr(url.rfind('/') + 1)), entry);
    }
  }

  void add(const ConfigNode& part, bool retired) {
    const std::string name = canonical_part_name(part.get("name").text);
    PartType type = read_part_config(part, cubes_for(name, part.get("name").origin));
    type.name = name;
    type.retired = retired;
    type.title = catalogue_.translate(type.title);
    const Catalogue::Entry stock = stock_.peek(name);
    if (type.title.starts_with('#') && stock) type.title = stock->title;
    translate_labels(type, catalogue_, stock.get());
    derive_places(type);
    if (const auto exception = exceptions_.find(name); exception != exceptions_.end())
      read_part_fields(exception->second, type);
    if (type.shapes.empty()) type.shapes = fit_shapes(type);
    assign_cubes(type);
    if (const auto added = catalogue_.add(std::move(type)); !added)
      part.origin.refuse(added.error().message);
  }

 private:
  /// The database keeps stale entries, so one made from this very file is preferred.
  [[nodiscard]] std::vector<DragCube> cubes_for(const std::string& name,
                                                const Origin& origin) const {
    std::vector<DragCube> cubes;
    for (auto [entry, end] = cube_entries_.equal_range(name); entry != end; ++entry) {
      const std::string_view url = entry->second->text("url");
      const ConfigNode* node = entry->second->child("DRAG_CUBE");
      const bool same_file = origin.file->find(url.substr(0, url.rfind('/'))) != std::string::npos;
      if (node == nullptr || (!cubes.empty() && !same_file)) continue;
      tolerate("the cube of " + quote(name), warnings_, [&] { cubes = read_cubes(*node); });
    }
    const Catalogue::Entry stock = cubes.empty() ? stock_.peek(name) : nullptr;
    return stock ? stock->cubes : cubes;
  }

  Catalogue& catalogue_;
  Catalogue stock_;  // as it was before this game's parts
  Warnings& warnings_;
  std::map<std::string, TomlTable> exceptions_;
  std::multimap<std::string, const ConfigNode*> cube_entries_;
};

/// An expansion adds to a kerbal by a second PART of the same name, which the game merges.
void merge_kerbals(std::vector<ConfigNode>& parts) {
  std::map<std::string_view, std::size_t> firsts;
  std::vector<ConfigNode> merged;
  for (ConfigNode& part : parts) {
    const std::string_view name = part.text("name");
    if (!name.starts_with("kerbalEVA") || firsts.emplace(name, merged.size()).second) {
      merged.push_back(std::move(part));
      continue;
    }
    ConfigNode& first = merged[firsts[name]];
    std::ranges::move(part.values, std::back_inserter(first.values));
    std::ranges::move(part.children, std::back_inserter(first.children));
  }
  parts = std::move(merged);
}

std::optional<ConfigFile> read_if_there(const fs::path& path, Warnings& warnings) {
  std::optional<ConfigFile> file;
  std::error_code error;
  if (fs::is_regular_file(path, error))
    tolerate("the file", warnings, [&] { file = ConfigFile::read(path, &warnings); });
  return file;
}

}  // namespace

void read_game(const std::string& path, Catalogue& catalogue, Warnings& warnings) {
  std::error_code error;
  fs::path data = fs::weakly_canonical(path, error);
  if (fs::is_directory(data / "GameData", error)) data /= "GameData";
  const fs::path top = (fs::is_directory(data, error) ? data : data.parent_path()).parent_path();
  GameDatabase configs(data, warnings);
  const auto physics = read_if_there(top / "Physics.cfg", warnings);
  const auto cubes = read_if_there(top / "PartDatabase.cfg", warnings);
  std::vector<ConfigNode> parts = configs.patched("PART");
  if (parts.empty() && !physics && !cubes)
    refuse("found no parts here; give the folder that holds GameData", path);

  if (physics) read_physics(physics->root(), catalogue.physics);
  for (const ConfigNode& node : configs.patched("PHYSICSGLOBALS"))
    read_physics(node, catalogue.physics);
  for (const ConfigNode& node : configs.patched("Localization")) read_translations(node, catalogue);
  for (const ConfigNode& node : configs.patched("RESOURCE_DEFINITION")) {
    tolerate("resource " + quote(node.text("name")), warnings, [&] {
      const ConfigValue* flow = node.find("flowMode");
      catalogue.add(ResourceType{std::string(node.get("name").text),
                                 kilo(std::max(0.0, node.number("density", 0))),
                                 flow != nullptr ? read_flow(*flow) : Flow::none,
                                 std::clamp(node.number("hsp", fuel_specific_heat), 0.0, 1e9)});
    });
  }
  // The game ships retired parts but does not load them, so a live part of the same name wins.
  const auto is_retired = [](const ConfigNode& part) {
    const ConfigValue* name = part.find("name");
    return name != nullptr && name->origin.file->find("zDeprecated") != std::string::npos;
  };
  std::ranges::stable_partition(parts, is_retired);
  merge_kerbals(parts);
  PartImporter importer(catalogue, cubes ? &cubes->root() : nullptr, warnings);
  for (const ConfigNode& part : parts) {
    tolerate("part " + quote(part.text("name")), warnings,
             [&] { importer.add(part, is_retired(part)); });
  }
}

}  // namespace periapse::ksp
