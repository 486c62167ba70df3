#include "ksp/game_database.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "ksp/patching/patch_header.hpp"
#include "ksp/physics_config.hpp"
#include "platform/paths.hpp"

namespace periapse::ksp {
namespace {

void add_translations(const ConfigNode& localization, Translations& translations) {
  if (const ConfigNode* english = localization.child("en-us")) {
    for (const ConfigValue& entry : english->values)
      translations[entry.key] = without_grammar_marks(entry.text);
  }
}

}  // namespace

GameDatabase::GameDatabase(const Installation& installation, Warnings& warnings)
    : warnings_(warnings), patcher_(installation.mods, warnings) {
  if (!installation.cache.empty()) {
    read_cache(installation);
  } else {
    for (const std::string& path : installation.configs) {
      if (const ConfigNode* root = read(path, installation.configs.size() == 1)) add_nodes(*root);
    }
  }
  if (installation.cache.empty() || !defines("PHYSICSGLOBALS")) read_physics_file(installation);
}

const ConfigNode* GameDatabase::read(const std::string& path, bool is_vital) {
  try {
    return &files_.emplace_back(ConfigFile::read(path, &warnings_)).root();
  } catch (const Refusal& refusal) {
    if (is_vital) throw;
    warnings_.push_back(refusal.about("the file is left out").error());
    return nullptr;
  }
}

/// A cache, whatever its file is called, wraps each node in a UrlConfig.
void GameDatabase::add_nodes(const ConfigNode& root) {
  for (const ConfigNode& node : root.children) {
    const bool is_cached = node.name == "UrlConfig" && !node.children.empty();
    nodes_.push_back(is_cached ? &node.children.front() : &node);
  }
}

/// The cache is the patched result of all the other files, though it may lack their translations.
void GameDatabase::read_cache(const Installation& installation) {
  for (const std::string& path : installation.configs) {
    const bool translates = path.find("/Localization/") != std::string::npos;
    if (const ConfigNode* root = translates ? read(path, false) : nullptr)
      std::ranges::copy(root->children_named("Localization"), std::back_inserter(nodes_));
  }
  add_nodes(*read(installation.cache, true));
}

/// ModuleManager offers the file's keys to patches as one node.
void GameDatabase::read_physics_file(const Installation& installation) {
  const auto path = platform::to_path(installation.folder) / "Physics.cfg";
  std::error_code error;
  const ConfigNode* root =
      is_regular_file(path, error) ? read(platform::to_utf8(path), false) : nullptr;
  if (root == nullptr) return;
  physics_ = *root;
  physics_.name = "PHYSICSGLOBALS";
  nodes_.insert(nodes_.begin(), &physics_);
}

std::vector<const ConfigNode*> GameDatabase::written(std::string_view type) const {
  std::vector<const ConfigNode*> found;
  std::ranges::copy_if(nodes_, std::back_inserter(found),
                       [&](const ConfigNode* node) { return type_in_header(node->name) == type; });
  return found;
}

bool GameDatabase::defines(std::string_view type) const {
  return std::ranges::any_of(written(type),
                             [&](const ConfigNode* node) { return node->name.starts_with(type); });
}

void GameDatabase::add_defaults(std::string text, std::string name) {
  files_.push_back(ConfigFile::parse(std::move(text), std::move(name)));
  for (const ConfigNode& node : files_.back().root().children) {
    if (!defines(node.name)) nodes_.push_back(&node);
  }
}

RootNodes GameDatabase::patch(std::initializer_list<std::string_view> types) {
  if (!defines("PHYSICSGLOBALS")) add_defaults(stock_physics_config(), "the stock physics");
  Translations translations;
  for (const ConfigNode* node : written("Localization")) add_translations(*node, translations);
  patcher_.translate_by(std::move(translations));
  return patcher_.run(nodes_, types);
}

const ConfigNode* first_of(std::span<const ConfigNode> nodes, Warnings& warnings) {
  if (nodes.empty()) return nullptr;
  for (const ConfigNode& node : nodes.subspan(1)) {
    warnings.push_back(node.origin.error(fmt::format(
        "only the first {} node is read, as in the game; is an @ missing?", node.name)));
  }
  return &nodes.front();
}

std::string_view without_grammar_marks(std::string_view text) {
  return text.substr(
      0, std::min(text.find('^'), text.ends_with("\\u0020") ? text.rfind('\\') : text.size()));
}

Translations read_translations(std::span<const ConfigNode> nodes) {
  Translations translations;
  for (const ConfigNode& node : nodes) add_translations(node, translations);
  return translations;
}

}  // namespace periapse::ksp
