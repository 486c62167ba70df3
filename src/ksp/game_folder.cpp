#include "ksp/game_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "io/built_in.hpp"
#include "io/game_units.hpp"
#include "ksp/game_database.hpp"
#include "ksp/game_menus.hpp"
#include "ksp/part_config.hpp"
#include "ksp/part_fitting.hpp"
#include "ksp/physics_config.hpp"
#include "modules/shared.hpp"
#include "platform/paths.hpp"
#include "vessel/part_names.hpp"
#include "vessel/toml/catalogue_file.hpp"

namespace periapse::ksp {
namespace {

namespace fs = std::filesystem;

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
    std::string file = *origin.file;
    std::ranges::replace(file, '\\', '/');
    std::vector<DragCube> cubes;
    for (auto [entry, end] = cube_entries_.equal_range(name); entry != end; ++entry) {
      const std::string_view url = entry->second->text("url");
      const ConfigNode* node = entry->second->child("DRAG_CUBE");
      const bool same_file = file.find(url.substr(0, url.rfind('/'))) != std::string::npos;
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
    tolerate("the file", warnings,
             [&] { file = ConfigFile::read(platform::to_utf8(path), &warnings); });
  return file;
}

/// The built-in parts are not configs, so patches reach them only where the game's own files are.
void warn_of_unreached_parts(std::span<const Patcher::Target> targets,
                             std::span<const ConfigNode> parts, const Catalogue& built_in,
                             Warnings& warnings) {
  std::set<std::string> seen;
  for (const ConfigNode& part : parts) seen.insert(canonical_part_name(part.text("name")));
  std::vector<Patcher::Target> unreached;
  for (const Patcher::Target& target : targets) {
    const std::string name = canonical_part_name(target.name);
    if (target.type == "PART" && seen.insert(name).second && built_in.peek(name))
      unreached.push_back(target);
  }
  if (unreached.empty()) return;
  const std::size_t others = unreached.size() - 1;
  warnings.push_back(unreached.front().origin.error(fmt::format(
      "patches to {}{} are not applied, since only the built-in part is here, and not its config",
      quote(unreached.front().name), others > 0 ? fmt::format(" and {} more", others) : "")));
}

}  // namespace

void read_game(const std::string& path, Catalogue& catalogue, Warnings& warnings) {
  const Installation installation = survey_installation(path);
  GameDatabase configs(installation, warnings);
  const auto cubes =
      read_if_there(platform::to_path(installation.folder) / "PartDatabase.cfg", warnings);
  const auto is_here = [&](std::string_view type) { return !configs.written(type).empty(); };
  if (!cubes && std::ranges::none_of(std::array{"PART", "PHYSICSGLOBALS", "Kopernicus"}, is_here))
    refuse("found no parts here; give the folder that holds GameData", path);

  RootNodes nodes =
      configs.patch({"PART", "PHYSICSGLOBALS", "Localization", "RESOURCE_DEFINITION"});
  std::vector<ConfigNode>& parts = nodes["PART"];
  if (!installation.mods.meet("Squad/Parts", {}))
    warn_of_unreached_parts(configs.targets(), parts, catalogue, warnings);
  if (const ConfigNode* physics = first_of(nodes["PHYSICSGLOBALS"], warnings))
    read_physics(*physics, catalogue.physics, warnings);
  for (const auto& [key, text] : read_translations(nodes["Localization"]))
    catalogue.add_translation(std::string(key), std::string(text));
  for (const ConfigNode& node : nodes["RESOURCE_DEFINITION"]) {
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
    return std::ranges::any_of(part.values, [](const ConfigValue& value) {
      return value.origin.file->find("zDeprecated") != std::string::npos;
    });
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
