// Gathers and patches a planet pack's configs.
#include "ksp/kopernicus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "ksp/game_database.hpp"
#include "ksp/kopernicus_body.hpp"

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

SystemDefinition read_kopernicus(const std::string& path, const SystemDefinition& stock,
                                 Warnings& warnings) {
  GameDatabase configs(path, warnings);
  if (!configs.has("Kopernicus", true)) refuse("found no Kopernicus node here", path);
  const ConfigFile shell = stock_shell(stock);
  SystemDefinition system;
  std::vector<const ConfigNode*> nodes;
  const std::vector<ConfigNode> patched = configs.patched(
      "Kopernicus", configs.has("Kopernicus", false) ? nullptr : shell.root().children.data());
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
