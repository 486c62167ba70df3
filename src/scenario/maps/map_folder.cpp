#include "scenario/maps/map_folder.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <tuple>

#include "core/text.hpp"
#include "platform/paths.hpp"
#include "scenario/maps/scansat.hpp"

namespace periapse {
namespace {

namespace fs = std::filesystem;

constexpr int folder_depth_limit = 6;
constexpr std::size_t folder_entry_limit = 200'000;

using Paths = std::vector<fs::path>;

/// All the files that could be one body's, each list in the order of its paths.
struct Candidates {
  Paths heights;
  Paths biomes;
  Paths configs;
  Paths scans;
};

struct FileRole {
  std::string body;
  Paths Candidates::* list;
};

std::optional<FileRole> role_of(const fs::path& file) {
  using Ending = std::pair<std::string_view, Paths Candidates::*>;
  constexpr std::array<Ending, 5> endings = {{{"_height.png", &Candidates::heights},
                                              {"_heightmap.png", &Candidates::heights},
                                              {"_biomemap.png", &Candidates::biomes},
                                              {"_biome.png", &Candidates::biomes},
                                              {".cfg", &Candidates::configs}}};
  const std::string name = platform::to_utf8(file.filename());
  for (const auto& [ending, list] : endings) {
    const std::size_t stem = name.size() - ending.size();
    if (name.size() > ending.size() && equal_ignoring_case(name.substr(stem), ending))
      return FileRole{name.substr(0, stem), list};
  }
  if (const auto scan = ScanName::parse(name)) return FileRole{scan->body, &Candidates::scans};
  return std::nullopt;
}

/// Such as "Mun_Height (1).png".
bool looks_like_map(const fs::path& file) {
  const std::string name = to_lower(platform::to_utf8(file.filename()));
  const auto holds = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  return holds("height") || holds("biome") || (holds("elevation") && holds(".csv"));
}

/// Links to folders are followed, since the two limits end any loop.
void list_files(const fs::path& folder, Paths& files) {
  constexpr auto options = fs::directory_options::follow_directory_symlink |
                           fs::directory_options::skip_permission_denied;
  std::error_code error;
  std::size_t entries = 0;
  for (fs::recursive_directory_iterator entry(folder, options, error), end; entry != end && !error;
       entry.increment(error)) {
    if (++entries > folder_entry_limit)
      refuse("there are too many files here; name the folder that holds the maps",
             platform::to_utf8(folder));
    // Such as .git, and the ._Mun_Height.png that macOS leaves in archives.
    const bool is_hidden = platform::to_utf8(entry->path().filename()).starts_with('.');
    if (is_hidden || entry.depth() >= folder_depth_limit) entry.disable_recursion_pending();
    std::error_code dangling;
    if (!is_hidden && entry->is_regular_file(dangling)) files.push_back(entry->path());
  }
  if (error) refuse("cannot list it: " + error.message(), platform::to_utf8(folder));
}

bool is_part_of_dump(const fs::path& folder) {
  const std::string name = to_lower(platform::to_utf8(folder.filename()));
  return name == "heightmaps" || name == "biomemaps" || name == "configs";
}

/// A dump keeps a body's three files in three folders, so any one of those stands for all.
Paths folders_to_search(const fs::path& folder) {
  std::error_code error;
  const fs::path real = platform::resolved(folder);
  if (!is_part_of_dump(real)) return {folder};
  Paths folders = {folder};
  for (const fs::directory_entry& sibling : fs::directory_iterator(real.parent_path(), error)) {
    if (sibling.path() != real && is_part_of_dump(sibling) && sibling.is_directory(error))
      folders.push_back(sibling);
  }
  return folders;
}

Paths files_of(const std::string& folder) {
  std::error_code error;
  const fs::path given = platform::to_path(folder);
  if (!fs::is_directory(given, error)) {
    refuse(fs::exists(given, error)
               ? "this is a file; name the folder that holds the maps"
               : R"(there is no such folder of maps, and it is not "smooth" or "default")",
           folder);
  }
  Paths files;
  for (const fs::path& each : folders_to_search(given)) list_files(each, files);
  std::ranges::sort(files);
  return files;
}

/// The last, which is the newest where exports lie in folders that are named by their time.
std::string choose_last(const Paths& files, Warnings& warnings) {
  if (files.empty()) return {};
  for (const fs::path& other : std::span(files).first(files.size() - 1))
    warnings.push_back({"this is not used, since there is " + platform::to_utf8(files.back()),
                        platform::to_utf8(other)});
  return platform::to_utf8(files.back());
}

/// The finest rectangular one. With none, any other, which its reader will refuse.
std::string choose_scan(Paths files, Warnings& warnings) {
  std::ranges::stable_sort(files, {}, [](const fs::path& file) {
    const ScanName name = ScanName::parse(platform::to_utf8(file.filename())).value_or(ScanName());
    return std::tuple(name.projection.empty(), name.columns);
  });
  return choose_last(files, warnings);
}

/// The one whose path starts most like the image's.
std::string choose_config(const Paths& files, const fs::path& image) {
  if (files.empty()) return {};
  const auto shared_start = [&](const fs::path& file) {
    const auto parting = std::mismatch(file.begin(), file.end(), image.begin(), image.end());
    return std::distance(file.begin(), parting.first);
  };
  return platform::to_utf8(*std::ranges::max_element(files, {}, shared_start));
}

BodyMaps choose_maps(BodyId body, const Candidates& found, Warnings& warnings) {
  BodyMaps maps{body};
  maps.biomes = choose_last(found.biomes, warnings);
  if (found.heights.empty()) {
    maps.scan = choose_scan(found.scans, warnings);
  } else {
    Paths all = found.scans;
    all.insert(all.end(), found.heights.begin(), found.heights.end());
    maps.heights = choose_last(all, warnings);
  }
  if (!maps.heights.empty() || !maps.biomes.empty())
    maps.config = choose_config(
        found.configs, platform::to_path(maps.heights.empty() ? maps.biomes : maps.heights));
  return maps;
}

}  // namespace

std::vector<BodyMaps> find_maps(const System& system, const std::string& folder,
                                Warnings& warnings) {
  std::map<std::size_t, Candidates> by_body;
  bool has_map = false;
  for (const fs::path& file : files_of(folder)) {
    const std::optional<FileRole> role = role_of(file);
    if (!role && looks_like_map(file))
      warnings.push_back(
          {"this is left out, since its name is not like Mun_Height.png, Mun_biomeMap.png or "
           "Mun_elevation_720x360_data.csv",
           platform::to_utf8(file)});
    if (!role) continue;
    const bool is_map = role->list != &Candidates::configs;
    has_map = has_map || is_map;
    const Result<BodyId> body = system.find(role->body);
    if (body && system[*body].terrain.is_solid) {
      (by_body[body->index()].*role->list).push_back(file);
    } else if (is_map) {
      const std::string cause = body ? quote(role->body) + " has no ground" : body.error().message;
      warnings.push_back({"this map is left out: " + cause, platform::to_utf8(file)});
    }
  }
  if (!has_map) {
    refuse(
        "found no map here, such as Mun_Height.png, Mun_biomeMap.png or "
        "Mun_elevation_720x360_data.csv",
        folder);
  }
  std::vector<BodyMaps> maps;
  maps.reserve(by_body.size());
  for (const auto& [index, found] : by_body)
    maps.push_back(choose_maps(BodyId::at(index), found, warnings));
  return maps;
}

}  // namespace periapse
