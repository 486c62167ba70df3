#include "ksp/installation.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "io/raw_file.hpp"
#include "ksp/patching/scanning.hpp"
#include "platform/paths.hpp"

namespace periapse::ksp {
namespace {

namespace fs = std::filesystem;

/// The game takes the order of the file system. This is that of Windows, for which mods are
/// written: it compares capitals, so `_` comes after the letters.
std::vector<fs::directory_entry> list_folder(const fs::path& folder) {
  std::vector<std::pair<std::string, fs::directory_entry>> keyed;
  std::error_code error;
  for (fs::directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
       !error && entry != end(entry); entry.increment(error)) {
    std::string key = platform::to_utf8(entry->path().filename());
    for (char& c : key) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    if (!key.starts_with('.')) keyed.emplace_back(std::move(key), *entry);
  }
  if (error) refuse("cannot list the folder: " + error.message(), platform::to_utf8(folder));
  std::ranges::sort(keyed);
  std::vector<fs::directory_entry> entries(keyed.size());
  std::ranges::transform(keyed, entries.begin(), [](const auto& pair) { return pair.second; });
  return entries;
}

class InstallationSurvey {
 public:
  explicit InstallationSurvey(Installation& result) : result_(result) {}

  /// A folder's files are loaded before its subfolders. `url` is its path from GameData.
  void visit(const fs::path& folder, const std::string& url) {
    std::error_code error;
    // Mods are often linked into GameData, and links can loop.
    if (!visited_.insert(platform::resolved(folder)).second) return;
    const std::vector<fs::directory_entry> entries = list_folder(folder);
    for (const fs::directory_entry& entry : entries) {
      if (!entry.is_regular_file(error)) continue;
      const std::string extension = extension_of(platform::to_utf8(entry.path()));
      if (extension == ".cfg") result_.configs.push_back(platform::to_utf8(entry.path()));
      if (extension == ".dll") result_.mods.add(platform::to_utf8(entry.path().stem()));
    }
    for (const fs::directory_entry& entry : entries) {
      const std::string name = platform::to_utf8(entry.path().filename());
      if (entry.is_directory(error) && name != "PluginData") visit(entry.path(), enter(url, name));
    }
  }

  /// Notes a subfolder, and returns its url.
  std::string enter(const std::string& url, const std::string& name) {
    if (name == "GameData") return {};
    if (url.empty()) result_.mods.add(without_spaces(name));
    std::string inner = url.empty() ? name : url + '/' + name;
    result_.mods.add_folder(inner);
    return inner;
  }

 private:
  Installation& result_;
  std::set<fs::path> visited_;
};

}  // namespace

Installation survey_installation(const std::string& path) {
  Installation result;
  std::error_code error;
  const fs::path given = platform::to_path(path);
  const bool is_game = fs::is_directory(given / "GameData", error);
  const fs::path data = is_game ? given / "GameData" : given;
  const fs::path whole = (platform::resolved(data) / "").parent_path();
  if (!fs::is_directory(data, error)) {
    result.folder = platform::to_utf8(whole.parent_path().parent_path());
    if (extension_of(path) == ".configcache") result.cache = path;
    if (result.cache.empty()) result.configs = {path};
    return result;
  }
  result.folder = is_game ? path : platform::to_utf8(whole.parent_path());
  InstallationSurvey survey(result);
  const std::string own_url = is_game ? "" : survey.enter({}, platform::to_utf8(whole.filename()));
  // A folder that lies outside a game may be one mod, or hold several.
  survey.visit(data, whole.parent_path().filename() == "GameData" ? own_url : "");
  for (const fs::path& folder : {given, data}) {
    const fs::path cache = folder / "ModuleManager.ConfigCache";
    if (fs::is_regular_file(cache, error)) result.cache = platform::to_utf8(cache);
  }
  return result;
}

}  // namespace periapse::ksp
