#include "ksp/model_library.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/raw_file.hpp"
#include "ksp/model_file.hpp"
#include "platform/paths.hpp"

namespace periapse::ksp {
namespace {

namespace fs = std::filesystem;

/// The first in the game's order of loading whose name `accepts`; or an empty path.
template <class Accepts>
fs::path first_in(const fs::path& folder, const Accepts& accepts) {
  const auto order = [](const fs::path& path) {
    return std::pair(to_lower(platform::to_utf8(path)), path);
  };
  fs::path first;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    const fs::path& path = entry->path();
    if (accepts(platform::to_utf8(path.filename())) &&
        (first.empty() || order(path) < order(first)))
      first = path;
  }
  return first;
}

/// Most mods are written on Windows, so letter case and the kind of slash are not to be trusted.
fs::path find_below(fs::path place, const std::string& relative) {
  for (const std::string_view step : split(relative, "/\\")) {
    std::error_code error;
    const fs::path exact = place / platform::to_path(step);
    place = fs::exists(exact, error) ? exact : first_in(place, [&](const auto& name) {
      return equal_ignoring_case(name, step);
    });
    if (place.empty()) break;
  }
  return place;
}

Vec3 vector_or(const ConfigNode& node, std::string_view key, Vec3 fallback) {
  if (node.text(key).empty()) return fallback;
  const std::vector<double> numbers = node.get(key).numbers(3);
  return {numbers[0], numbers[1], numbers[2]};
}

}  // namespace

Puppet lone_model(std::shared_ptr<const Model> model, double scale) {
  const Transform root{.scale = model->objects.front().transform.scale};
  Puppet puppet(scale);
  puppet.add(std::move(model), {}, root);
  return puppet;
}

ModelLibrary::ModelLibrary(const std::string& config_path, const std::string& game) {
  std::error_code error;
  // Links are not resolved: a mod that is linked into GameData belongs to that GameData.
  folder_ = platform::normalised(platform::to_path(config_path)).parent_path();
  for (fs::path above = folder_; above.has_relative_path(); above = above.parent_path())
    roots_.push_back(above);
  std::ranges::stable_partition(roots_, [](const fs::path& root) {
    return equal_ignoring_case(platform::to_utf8(root.filename()), "GameData");
  });
  if (game.empty()) return;
  const fs::path given = platform::to_path(game);
  if (!fs::is_directory(given, error)) refuse("there is no such folder", game);
  const fs::path data = find_below(given, "GameData");
  roots_.insert(roots_.begin(), data.empty() ? given : data);
}

Puppet ModelLibrary::assemble(const ConfigNode& part) {
  const double scale = part.number("rescaleFactor", 1.25);
  const std::vector<const ConfigNode*> nodes = part.children_named("MODEL");
  if (nodes.size() > model_limit)
    part.origin.refuse(fmt::format("a part has at most {} MODEL nodes", model_limit));
  if (nodes.empty()) {
    // The game takes no notice of what `mesh` says.
    const fs::path path =
        first_in(folder_, [](const std::string& name) { return extension_of(name) == ".mu"; });
    if (path.empty()) part.origin.refuse("it has no MODEL node, and its folder has no .mu file");
    return lone_model(load(path), scale);
  }
  Puppet puppet(scale);
  for (const ConfigNode* node : nodes) {
    const ConfigValue& url = node->get("model");
    puppet.add(
        load(locate(url)), std::string(url.text) + "(Clone)",
        {vector_or(*node, "position", {}), from_euler_angles(vector_or(*node, "rotation", {})),
         vector_or(*node, "scale", {1, 1, 1})});
  }
  return puppet;
}

fs::path ModelLibrary::locate(const ConfigValue& url) const {
  const std::string file = std::string(url.text) + ".mu";
  for (const fs::path& root : roots_) {
    if (fs::path path = find_below(root, file); !path.empty()) return path;
  }
  url.origin.refuse(fmt::format(
      "cannot find {} from any folder above this file; name the game's folder with --game",
      '"' + std::string(truncate(file, 300)) + '"'));
}

std::shared_ptr<const Model> ModelLibrary::load(const fs::path& path) {
  std::shared_ptr<const Model>& model = models_[path];
  if (!model) model = std::make_shared<const Model>(read_model(platform::to_utf8(path)));
  return model;
}

}  // namespace periapse::ksp
