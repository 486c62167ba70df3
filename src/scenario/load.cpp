// Tells what kind of thing an input is, and hands it to its reader.
#include "periapse/load.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "core/text.hpp"
#include "formats/built_in.hpp"
#include "formats/ksp/kopernicus.hpp"
#include "formats/ksp/save_file.hpp"
#include "formats/object_table.hpp"
#include "formats/scenario_file.hpp"
#include "formats/system_file.hpp"
#include "formats/text_file.hpp"

namespace periapse {
namespace {

bool exists(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(path, error) || error;
}

/// The built-in file that `source` names. A real file of that name comes first.
std::optional<TomlTable> built_in(std::string_view folder, const std::string& source) {
  std::error_code error;
  if (std::filesystem::is_regular_file(source, error)) return std::nullopt;
  auto table = find_built_in(folder, source);
  if (table || exists(source)) return table;
  if (source.find_first_of("./") != std::string::npos) refuse("there is no such file", source);
  const auto names = built_in_names(folder);
  refuse(fmt::format("there is no such file, and the built-in {} are {}{}", folder,
                     fmt::join(names, ", "), suggest(source, names)),
         source);
}

std::shared_ptr<const System> read_system(const std::string& source, Warnings& warnings) {
  auto table = built_in("systems", source);
  if (!table && extension_of(source) == ".toml") table = TomlTable::read(source);
  return value_or_refuse(
      System::create(table ? read_system_file(*table) : ksp::read_kopernicus(source, warnings)),
      source);
}

/// A scenario names its system relative to its own folder.
std::shared_ptr<const System> system_for(const std::optional<TomlTable>& scenario,
                                         Warnings& warnings) {
  if (!scenario || !scenario->has("system")) {
    return value_or_refuse(System::create(stock_system()), {});
  }
  const std::string name = scenario->text("system");
  const std::string beside = std::filesystem::path(scenario->file()).parent_path() / name;
  if (exists(beside) && !name.empty()) return read_system(beside, warnings);
  if (const auto table = find_built_in("systems", name)) {
    return value_or_refuse(System::create(read_system_file(*table)), name);
  }
  scenario->refuse_at("system", quote(name) + " is neither a file nor a built-in system" +
                                    suggest(name, built_in_names("systems")));
}

/// The extension; or for a name such as persistent.sfs.bak, the one that the first lines suggest.
std::string kind_of(const std::string& path) {
  std::string extension = extension_of(path);
  std::error_code error;
  if (extension == ".sfs" || extension == ".toml" || extension == ".csv" ||
      !std::filesystem::is_regular_file(path, error)) {
    return extension;
  }
  std::string start;
  TextFile(path, std::numeric_limits<std::size_t>::max()).append_lines(start);
  for (const std::string_view line : split(start, "\n")) {
    if (line.starts_with("//") || line.starts_with('#')) continue;
    if (trim(line.substr(0, line.find('{'))) == "GAME") return ".sfs";
    break;
  }
  return start.find("[[vessel]]") != std::string::npos ? ".toml" : extension;
}

Scenario read_scenario(const std::string& source, LoadOptions options) {
  auto table = built_in("scenarios", source);
  const std::string kind = table ? ".toml" : kind_of(source);
  if (!table && kind == ".toml") table = TomlTable::read(source);
  Warnings warnings;
  if (!options.system) options.system = system_for(table, warnings);

  Scenario scenario = [&] {
    if (table) return read_scenario_file(*table, options);
    if (kind == ".sfs") return ksp::read_save(ksp::ConfigFile::read(source), options);
    Scenario objects{World(options.system, {}, options.executor), VesselId::at(0)};
    read_object_table(source, objects.world);
    return objects;
  }();
  scenario.warnings.insert(scenario.warnings.begin(), warnings.begin(), warnings.end());
  return scenario;
}

}  // namespace

Result<std::shared_ptr<const System>> load_system(const std::string& source,
                                                  std::vector<Error>* warnings) {
  Warnings unwanted;
  return catch_refusal(
      [&] { return read_system(source, warnings != nullptr ? *warnings : unwanted); });
}

Result<Scenario> load_scenario(const std::string& source, const LoadOptions& options) {
  return catch_refusal([&] { return read_scenario(source, options); });
}

std::vector<std::string_view> built_in_scenarios() { return built_in_names("scenarios"); }

Result<ConicBatch> load_propagation_table(const std::string& path) {
  return catch_refusal([&] { return read_propagation_table(path); });
}

}  // namespace periapse
