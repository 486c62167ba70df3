// Tells what kind of thing an input is, and hands it to its reader.
#include "periapse/load.hpp"

#include <algorithm>
#include <iterator>

#include "io/built_in.hpp"
#include "io/mesh/mesh_file.hpp"
#include "io/raw_file.hpp"
#include "ksp/editor_craft.hpp"
#include "ksp/game_folder.hpp"
#include "ksp/provenance.hpp"
#include "ksp/save_file.hpp"
#include "periapse/files.hpp"
#include "periapse/maps.hpp"
#include "periapse/records.hpp"
#include "records/container.hpp"
#include "scenario/sources.hpp"
#include "scenario/tables/launch.hpp"
#include "scenario/tables/object_table.hpp"
#include "scenario/tables/scenario_file.hpp"
#include "scenario/terrain_source.hpp"
#include "vessel/toml/catalogue_file.hpp"

namespace periapse {
namespace {

Catalogue read_catalogue(const std::string& source, Warnings& warnings) {
  Catalogue catalogue = built_in_catalogue();
  if (source.empty()) return catalogue;
  if (!exists(source)) refuse("there is no such folder or file", source);
  catalogue.source = absolute_path(source);
  if (extension_of(source) == ".toml") {
    read_catalogue_file(TomlTable::read(source), catalogue, warnings);
  } else {
    ksp::read_game(source, catalogue, warnings);
  }
  return catalogue;
}

Scenario on_the_pad(Design design, const LoadOptions& options, const std::string& source) {
  choose_life_support(design.craft, *options.catalogue, options.life_support);
  Scenario scenario{World(options.system, {}, options.executor, options.steps_per_second)};
  scenario.active = value_or_refuse(scenario.world.apply(launch(design, scenario.world)), source);
  return scenario;
}

Scenario read_game_craft(const std::string& path, const LoadOptions& options, Warnings& warnings) {
  ExactText text;
  const auto file =
      ksp::ConfigFile::parse(read_text(path, ksp::ConfigFile::size_limit, &text), path);
  ksp::PartReader reader(*options.catalogue, warnings);
  Scenario scenario = on_the_pad(ksp::read_craft(file, reader), options, path);
  keep_provenance(scenario, std::move(text));
  return scenario;
}

Scenario read_record(const std::string& path, const LoadOptions& options) {
  Scenario scenario = value_or_refuse(load_record(path, {options.executor}), path);
  if (options.system)
    scenario.warnings.push_back({"a snapshot keeps its own system; the other is not used", path});
  if (!options.terrain.empty())
    scenario.warnings.push_back({"a snapshot keeps its own ground", path});
  if (options.life_support)
    scenario.warnings.push_back({"a snapshot keeps its own life support", path});
  return scenario;
}

Scenario read_objects(const std::string& path, const std::string& kind,
                      const LoadOptions& options) {
  Scenario scenario{World(options.system, {}, options.executor, options.steps_per_second),
                    VesselId::at(0)};
  try {
    read_object_table(path, scenario.world);
  } catch (const Refusal& refusal) {
    if (kind == ".csv" || kind.empty() || scenario.world.vessel_count() > 0) throw;
    throw refusal.about("this is no save, craft or scenario; as a table");
  }
  return scenario;
}

Scenario read_scenario(const std::string& source, LoadOptions options) {
  if (is_record_file(source)) return read_record(source, options);
  auto table = built_in({"scenarios", "craft"}, source);
  const bool is_built_in = table.has_value();
  const std::string kind = is_built_in ? ".toml" : kind_of(source);
  if (!table && kind == ".toml") table = TomlTable::read(source);
  Warnings warnings;
  if (!options.system) options.system = system_for(table, warnings);
  if (options.terrain.empty() && table) options.terrain = terrain_source_of(*table);
  if (!options.terrain.empty()) {
    options.system =
        read_terrain_source(*options.system, options.terrain, {options.executor.get()}, warnings);
  }

  if (!options.catalogue)
    options.catalogue = std::make_shared<const Catalogue>(built_in_catalogue());

  Scenario scenario = [&] {
    if (table && table->has("part"))
      return on_the_pad(read_design(*table, *options.catalogue, warnings), options, source);
    if (kind == ".craft") return read_game_craft(source, options, warnings);
    if (table) return read_scenario_file(*table, options);
    if (kind == ".sfs") return ksp::read_save(source, options);
    return read_objects(source, kind, options);
  }();
  scenario.warnings.insert(scenario.warnings.begin(), warnings.begin(), warnings.end());
  scenario.has_game_axes = kind == ".craft" || kind == ".sfs";
  scenario.inputs = options.system->inputs();
  if (!is_built_in) scenario.inputs.push_back(absolute_path(source));
  return scenario;
}

}  // namespace

Result<std::shared_ptr<const System>> load_system(const std::string& source,
                                                  std::vector<Error>* warnings) {
  return catch_refusal(warnings, [&](Warnings& found) { return read_system(source, found); });
}

Result<std::shared_ptr<const System>> load_terrain(const System& system, const std::string& source,
                                                   std::vector<Error>* warnings) {
  return load_terrain(system, source, TerrainOptions(), warnings);
}

Result<std::shared_ptr<const System>> load_terrain(const System& system, const std::string& source,
                                                   const TerrainOptions& options,
                                                   std::vector<Error>* warnings) {
  return catch_refusal(warnings, [&](Warnings& found) {
    return read_terrain_source(system, source, options, found);
  });
}

Result<Scenario> load_scenario(const std::string& source, const LoadOptions& options) {
  return catch_refusal([&] { return read_scenario(source, options); });
}

std::vector<std::string_view> built_in_scenarios() {
  std::vector<std::string_view> names = built_in_names("scenarios");
  std::ranges::copy(built_in_names("craft"), std::back_inserter(names));
  return names;
}

Result<std::shared_ptr<const Catalogue>> load_catalogue(const std::string& source,
                                                        std::vector<Error>* warnings) {
  return catch_refusal(warnings, [&](Warnings& found) {
    return std::make_shared<const Catalogue>(read_catalogue(source, found));
  });
}

Result<Done> save_catalogue(const Catalogue& catalogue, std::span<const std::string_view> names,
                            const std::string& path, bool force) {
  if (extension_of(path) != ".toml") return Error{"a catalogue's name must end in .toml", path};
  return save_file(path, write_catalogue(catalogue, names), OutputKind::catalogue,
                   {catalogue.source}, force);
}

Result<Mesh> load_mesh(const std::string& path) {
  return catch_refusal([&] { return std::make_shared<const TriangleMesh>(read_mesh_file(path)); });
}

Result<ConicBatch> load_propagation_table(const std::string& path) {
  return catch_refusal([&] { return read_propagation_table(path); });
}

}  // namespace periapse
