#include "ksp/game_database.hpp"

#include <algorithm>
#include <filesystem>

#include "core/text.hpp"
#include "io/raw_file.hpp"

namespace periapse::ksp {
namespace {

namespace fs = std::filesystem;

/// ModuleManager counts each folder of GameData as a mod, and each plug-in.
ModNames mods_at(const std::string& path) {
  ModNames mods = {"kopernicus", "modulemanager", "squad"};
  mods.insert(to_lower((fs::path(path) / "").parent_path().filename().string()));
  std::error_code error;
  constexpr int depth_limit = 4;
  for (fs::recursive_directory_iterator entry(path,
                                              fs::directory_options::follow_directory_symlink |
                                                  fs::directory_options::skip_permission_denied,
                                              error);
       !error && entry != end(entry); entry.increment(error)) {
    if (entry.depth() >= depth_limit) entry.disable_recursion_pending();
    const bool is_top = entry.depth() == 0 || entry->path().parent_path().filename() == "GameData";
    std::error_code unreadable;
    if (is_top && entry->is_directory(unreadable))
      mods.insert(to_lower(entry->path().filename().string()));
    if (entry->path().extension() == ".dll") mods.insert(to_lower(entry->path().stem().string()));
  }
  return mods;
}

/// Every .cfg file at or below `path`, in the game's order of loading.
std::vector<std::string> find_config_files(const std::string& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  // Mods are often linked into GameData; the depth limit ends a loop of links.
  constexpr int depth_limit = 16;
  const auto options = fs::directory_options::follow_directory_symlink |
                       fs::directory_options::skip_permission_denied;
  std::vector<std::string> files;
  for (fs::recursive_directory_iterator entry(path, options, error); !error && entry != end(entry);
       entry.increment(error)) {
    // The game loads nothing from PluginData.
    if (entry.depth() >= depth_limit || entry->path().filename() == "PluginData") {
      entry.disable_recursion_pending();
    }
    std::error_code unreadable;
    if (extension_of(entry->path()) == ".cfg" && entry->is_regular_file(unreadable)) {
      files.push_back(entry->path());
    }
  }
  if (error) refuse("cannot list the folder: " + error.message(), path);
  std::ranges::sort(files, {},
                    [](const std::string& file) { return std::pair(to_lower(file), file); });
  return files;
}

/// The cache is the patched result of all the rest, less the names' translations.
std::vector<std::string> files_at(const std::string& path) {
  std::vector<std::string> files = find_config_files(path);
  for (const fs::path& folder : {fs::path(path), fs::path(path) / "GameData"}) {
    std::error_code error;
    const fs::path cache = folder / "ModuleManager.ConfigCache";
    if (!fs::is_regular_file(cache, error)) continue;
    std::erase_if(files, [](const std::string& file) {
      return file.find("/Localization/") == std::string::npos;
    });
    files.push_back(cache);
  }
  return files;
}

}  // namespace

GameDatabase::GameDatabase(const std::string& path, Warnings& warnings) : patcher_(mods_at(path)) {
  for (const std::string& file : files_at(path)) {
    try {
      files_.push_back(ConfigFile::read(file, &warnings));
    } catch (const Refusal& refusal) {
      if (file == path) throw;
      warnings.push_back(refusal.about("the file is left out").error());
    }
  }
  for (const ConfigFile& file : files_) {
    for (const ConfigNode& node : file.root().children) {
      const bool cached = node.name == "UrlConfig" && !node.children.empty();
      nodes_.push_back(cached ? &node.children.front() : &node);
      // Dumps of bodies are tagged so that the game drops them. Whoever names one wants it read.
      if (node.name != "@Kopernicus:NEEDS[!Kopernicus]") continue;
      nodes_.back() = &dumps_.emplace_back(node);
      dumps_.back().name = "@Kopernicus";
    }
  }
}

bool GameDatabase::has(std::string_view type, bool or_patch) const {
  return std::ranges::any_of(nodes_, [&](const ConfigNode* node) {
    const PatchName name = PatchName::parse(node->name);
    return name.type == type && (or_patch || name.command == 0);
  });
}

std::vector<ConfigNode> GameDatabase::patched(std::string_view type, const ConfigNode* base) {
  std::vector<const ConfigNode*> nodes = nodes_;
  if (base != nullptr) nodes.insert(nodes.begin(), base);
  return patcher_.run(nodes, type);
}

}  // namespace periapse::ksp
