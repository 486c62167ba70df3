// Gathers and patches a planet pack's configs.
#include "formats/ksp/kopernicus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/text.hpp"
#include "formats/ksp/kopernicus_body.hpp"
#include "formats/ksp/patcher.hpp"
#include "formats/system_file.hpp"

namespace periapse::ksp {
namespace {

/// What Kopernicus itself supplies for packs to patch: each stock body, as its own template.
ConfigFile stock_shell(const SystemDefinition& stock) {
  std::string text = "Kopernicus {\n";
  for (const BodyDefinition& body : stock.bodies) {
    const std::string orbit =
        body.parent.empty() ? "" : fmt::format("Orbit {{ referenceBody = Squad/{} }}", body.parent);
    text += fmt::format(
        "Body {{ name = {0}\n identifier = Squad/{0}\n Template {{ name = {0} }} Properties {{}} "
        "{1} {2} }}\n",
        body.name, orbit, body.atmosphere.depth > 0 ? "Atmosphere {}" : "");
  }
  return ConfigFile::parse(text + "}", "the stock system");
}

/// ModuleManager counts each folder of GameData as a mod.
ModNames mods_among(const std::string& path, std::span<const std::string> files) {
  ModNames mods = {"kopernicus", "modulemanager", "squad"};
  for (const std::string& file : files) {
    const std::filesystem::path folder = std::filesystem::path(file).parent_path();
    const std::filesystem::path top = std::filesystem::path(path).parent_path();
    for (const auto& name : top.empty() ? folder : folder.lexically_relative(top)) {
      mods.insert(to_lower(name.string()));
    }
  }
  return mods;
}

/// The top-level nodes of all the files, with the wrappers of caches and dumps taken off.
ConfigNode gather(std::span<const ConfigFile> files) {
  ConfigNode all;
  for (const ConfigFile& file : files) {
    for (const ConfigNode& node : file.root().children) {
      const bool cached = node.name == "UrlConfig" && !node.children.empty();
      const ConfigNode& inner = cached ? node.children.front() : node;
      const PatchName name = PatchName::parse(inner.name);
      // Of other nodes only the name matters, for the mod that its :FOR declares.
      all.children.push_back(name.type == "Kopernicus" ? inner : ConfigNode{inner.name, {}});
      // Dumps of bodies are tagged so that the game drops them. Whoever names one wants it read.
      if (name.clause("NEEDS") == "!Kopernicus") all.children.back().name = "@Kopernicus";
    }
  }
  return all;
}

/// A later body of the same name replaces the earlier one in its place.
void add_body(SystemDefinition& system, BodyDefinition body, const ConfigNode& node) {
  if (system.bodies.size() >= System::body_limit) node.origin.refuse("there are too many bodies");
  const auto same = std::ranges::find(system.bodies, body.name, &BodyDefinition::name);
  if (same == system.bodies.end()) {
    system.bodies.push_back(std::move(body));
  } else {
    *same = std::move(body);
  }
}

}  // namespace

SystemDefinition read_kopernicus(const std::string& path, Warnings& warnings) {
  const SystemDefinition stock = stock_system();
  const std::vector<std::string> paths = find_config_files(path);
  std::vector<ConfigFile> files;
  files.reserve(paths.size());
  for (const std::string& file : paths) files.push_back(ConfigFile::read(file, &warnings));
  const ConfigNode all = gather(files);
  if (std::ranges::none_of(all.children, [](const ConfigNode& node) {
        return PatchName::parse(node.name).type == "Kopernicus";
      })) {
    refuse("found no Kopernicus node here", path);
  }

  const ConfigFile shell = stock_shell(stock);
  std::vector roots = {&all};
  if (all.child("Kopernicus") == nullptr) roots.insert(roots.begin(), &shell.root());
  Patcher patcher(mods_among(path, paths));
  SystemDefinition system;
  std::vector<const ConfigNode*> nodes;
  const std::vector<ConfigNode> patched = patcher.run(roots, "Kopernicus");
  for (const ConfigNode& root : patched) {
    system.name = root.text("name", std::filesystem::path(path).stem().string());
    for (const ConfigNode* node : root.children_named("Body")) {
      add_body(system, read_kopernicus_body(*node, stock, root.number("Epoch", 0)), *node);
      nodes.push_back(node);
    }
  }
  settle_kopernicus_orbits(system, nodes, stock);
  if (std::ranges::count(system.bodies, stock.home, &BodyDefinition::name) > 0) {
    system.home = stock.home;
  }
  return system;
}

}  // namespace periapse::ksp
