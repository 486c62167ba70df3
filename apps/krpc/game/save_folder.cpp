#include "game/save_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "periapse/records.hpp"
#include "periapse/text.hpp"
#include "platform/paths.hpp"
#include "wire/types.hpp"

namespace periapse::krpc {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 200;  // bytes

void check_name(const std::string& name) {
  const bool is_plain = !name.empty() && name.size() <= longest_name && !name.starts_with('.') &&
                        name.find_first_of("/\\") == std::string::npos && printable(name) == name &&
                        !platform::to_path(name).has_root_name();
  if (!is_plain) {
    refuse_argument(fmt::format("'{}' is not a plain name, as those of saves and craft must be",
                                printable(name.substr(0, longest_name))));
  }
}

bool is_hangar(std::string_view building) { return building == "VAB" || building == "SPH"; }

}  // namespace

SaveFolder::SaveFolder(const Options& options) : options_(options) {
  if (!options.loading.catalogue) options_.loading.catalogue = accept(load_catalogue());
  const fs::path beside = platform::absolute(platform::to_path(options.input)).parent_path();
  folder_ = platform::resolved(options.folder ? platform::to_path(*options.folder) : beside);
  // A script shares this process, and may change its working folder.
  std::string& terrain = options_.loading.terrain;
  if (!terrain.empty() && terrain != "smooth" && terrain != "default")
    terrain = platform::to_utf8(platform::absolute(platform::to_path(terrain)));
}

bool SaveFolder::holds(const fs::path& file) const {
  std::error_code error;
  const fs::path within = platform::resolved(file).lexically_relative(folder_);
  return !within.empty() && *within.begin() != ".." && fs::is_regular_file(file, error);
}

Scenario SaveFolder::open(const fs::path& file, const World& present) const {
  LoadOptions loading = options_.loading;
  loading.system = accept(System::create(present.system().definition()));
  return accept(load_scenario(platform::to_utf8(file), loading));
}

void SaveFolder::save(const std::string& name, const Scenario& scenario) {
  check_name(name);
  if (!saves_.contains(name) && saves_.size() >= save_limit)
    refuse_operation(fmt::format("there are {} saves already", save_limit));
  if (options_.folder) {
    const fs::path file = folder_ / platform::to_path(name + ".snap");
    std::error_code missing;
    if (fs::is_symlink(file, missing)) refuse_operation("a link has that name");
    accept(save_snapshot(scenario, platform::to_utf8(file), options_.force));
    saves_[name] = {};
    backgrounds_[name] = {scenario.provenance, scenario.career};
    return;
  }
  std::string bytes = accept(snapshot_bytes(scenario));
  std::size_t total = bytes.size();
  for (const auto& [other, held] : saves_) total += other == name ? 0 : held.size();
  if (total > memory_limit)
    refuse_operation(fmt::format("the saves would take over {} MiB", memory_limit >> 20U));
  saves_[name] = std::move(bytes);
  backgrounds_[name] = {scenario.provenance, scenario.career};
}

Scenario SaveFolder::load(const std::string& name, const World& present) const {
  check_name(name);
  const auto restore = [&](Scenario scenario) {
    const auto known = backgrounds_.find(name);
    if (!scenario.provenance && known != backgrounds_.end())
      std::tie(scenario.provenance, scenario.career) = known->second;
    return scenario;
  };
  if (const auto found = saves_.find(name); found != saves_.end() && !options_.folder)
    return restore(accept(load_record_bytes(found->second, {options_.loading.executor})));
  for (const char* extension : {".snap", ".sfs"}) {
    const fs::path file = folder_ / platform::to_path(name + extension);
    if (holds(file)) return restore(open(file, present));
  }
  refuse_argument(fmt::format("there is no save named '{}' in {}", name,
                              printable(platform::to_utf8(folder_))));
}

std::vector<fs::path> SaveFolder::hangars(const std::string& building) const {
  if (!is_hangar(building)) refuse_argument("craft are in 'VAB' or 'SPH'");
  return {folder_ / "Ships" / building, folder_};
}

std::vector<std::string> SaveFolder::craft_names(const std::string& building) const {
  std::vector<std::string> names;
  if (!is_hangar(building)) return names;
  for (const fs::path& hangar : hangars(building)) {
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(hangar, missing)) {
      const fs::path& file = entry.path();
      if (file.extension() == ".craft" && holds(file))
        names.push_back(platform::to_utf8(file.stem()));
    }
  }
  std::ranges::sort(names);
  return names;
}

Scenario SaveFolder::load_craft(const std::string& building, const std::string& name,
                                const World& present) const {
  check_name(name);
  for (const fs::path& hangar : hangars(building)) {
    const fs::path file = hangar / platform::to_path(name + ".craft");
    if (holds(file)) return open(file, present);
  }
  const auto built_in = built_in_scenarios();
  if (std::ranges::find(built_in, name) != built_in.end())
    return open(platform::to_path(name), present);
  refuse_argument(fmt::format("there is no craft named '{}' in {}", name,
                              printable(platform::to_utf8(folder_))));
}

}  // namespace periapse::krpc
