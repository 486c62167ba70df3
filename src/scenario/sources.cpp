#include "scenario/sources.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "core/text.hpp"
#include "io/built_in.hpp"
#include "io/text_file.hpp"
#include "ksp/kopernicus/pack.hpp"
#include "platform/paths.hpp"
#include "scenario/tables/system_file.hpp"

namespace periapse {

bool exists(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(platform::to_path(path), error) || error;
}

std::optional<TomlTable> built_in(std::initializer_list<std::string_view> folders,
                                  const std::string& source) {
  std::error_code error;
  if (std::filesystem::is_regular_file(platform::to_path(source), error)) return std::nullopt;
  std::vector<std::string_view> names;
  for (const std::string_view folder : folders) {
    if (auto table = find_built_in(folder, source)) return table;
    std::ranges::copy(built_in_names(folder), std::back_inserter(names));
  }
  if (exists(source)) return std::nullopt;
  if (source.find_first_of("./\\") != std::string::npos) refuse("there is no such file", source);

  refuse(fmt::format("there is no such file, and the built-in names are {}{}",
                     fmt::join(names, ", "), suggest(source, names)),
         source);
}

std::shared_ptr<const System> read_system(const std::string& source, Warnings& warnings) {
  auto table = built_in({"systems"}, source);
  if (!table && extension_of(source) == ".toml") table = TomlTable::read(source);
  return value_or_refuse(
      System::create(table ? read_system_file(*table)
                           : ksp::read_kopernicus(source, stock_system(), warnings)),
      source);
}

std::shared_ptr<const System> system_for(const std::optional<TomlTable>& scenario,
                                         Warnings& warnings) {
  if (!scenario || !scenario->has("system")) {
    return value_or_refuse(System::create(stock_system()), {});
  }
  const std::string name = scenario->text("system");
  const std::string beside = scenario->path("system");
  if (exists(beside) && !name.empty()) return read_system(beside, warnings);
  if (const auto table = find_built_in("systems", name)) {
    return value_or_refuse(System::create(read_system_file(*table)), name);
  }
  scenario->refuse_at("system", quote(name) + " is neither a file nor a built-in system" +
                                    suggest(name, built_in_names("systems")));
}

std::string kind_of(const std::string& path) {
  std::string extension = extension_of(path);
  std::error_code error;
  if (extension == ".sfs" || extension == ".craft" || extension == ".toml" || extension == ".csv" ||
      !std::filesystem::is_regular_file(platform::to_path(path), error)) {
    return extension;
  }
  std::string start;
  TextFile(path, std::numeric_limits<std::size_t>::max()).append_lines(start);
  for (const std::string_view line : split(start, "\n")) {
    if (line.starts_with("//") || line.starts_with('#')) continue;
    if (trim(line.substr(0, line.find('{'))) == "GAME") return ".sfs";
    if (trim(line.substr(0, line.find('='))) == "ship") return ".craft";
    break;
  }
  return start.find("[[vessel]]") != std::string::npos ||
                 start.find("[[part]]") != std::string::npos
             ? ".toml"
             : extension;
}

}  // namespace periapse
