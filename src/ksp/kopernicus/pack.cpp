// Gathers and patches a planet pack's configs, and makes a system of their bodies.
#include "ksp/kopernicus/pack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "core/suggestion.hpp"
#include "io/raw_file.hpp"
#include "ksp/game_database.hpp"
#include "ksp/kopernicus/calendar.hpp"
#include "ksp/kopernicus/orbit.hpp"
#include "ksp/kopernicus/sigma_dimensions.hpp"
#include "ksp/kopernicus/space_centre.hpp"

namespace periapse::ksp {
namespace {

/// What Kopernicus itself supplies for packs to patch: its settings, and each stock body as its
/// own template.
std::string stock_shell(const SystemDefinition& stock) {
  std::string text = fmt::format(
      "Kopernicus_config {{ HomeWorldName = {}\n UseRealWorldDensity = false\n"
      "RecomputeSOIAndHillSpheres = false\n PrincipiaFriendlySOIComputation = false }}\n"
      "Kopernicus {{ name =\n",
      stock.home);
  for (const BodyDefinition& body : stock.bodies) {
    const std::string orbit =
        body.parent.empty() ? "" : fmt::format("Orbit {{ referenceBody = Squad/{} }}", body.parent);
    text += fmt::format(
        "Body {{ name = {0}\n identifier = Squad/{0}\n Template {{ name = {0} }} "
        "Properties {{ ScienceValues {{}} }} ScaledVersion {{}} {1} {2} }}\n",
        body.name, orbit, body.atmosphere.depth > 0 ? "Atmosphere {}" : "");
  }
  return text + "}";
}

/// Bodies that were dumped from a running game are tagged so that the game drops them.
bool is_dump(const ConfigNode* node) { return node->name == "@Kopernicus:NEEDS[!Kopernicus]"; }

/// Of two bodies with one name or one identifier, Kopernicus loads the first.
std::vector<PackBody> read_bodies(const ConfigNode& root, const SystemDefinition& stock,
                                  Warnings& warnings) {
  std::vector<PackBody> bodies;
  std::set<std::string_view> taken;
  for (const ConfigNode* node : root.children_named("Body")) {
    const std::string_view name = node->get("name").text;
    const std::string_view identifier = node->text("identifier", name);
    if (taken.contains(name) || taken.contains(identifier)) {
      warnings.push_back(node->origin.error(fmt::format(
          "body {} is left out: an earlier one has its name or identifier; delete that with !Body",
          quote(name))));
      continue;
    }
    if (bodies.size() == System::body_limit) node->origin.refuse("there are too many bodies");
    taken.insert({name, identifier});
    bodies.push_back(read_kopernicus_body(*node, stock));
  }
  return bodies;
}

/// Each takes the place of its namesake. A running game holds the sidereal period of rotation.
void read_dumps(std::span<const ConfigNode* const> dumps, const SystemDefinition& stock,
                std::vector<PackBody>& bodies) {
  for (const ConfigNode* dump : dumps) {
    for (const ConfigNode* node : dump->children_named("Body")) {
      if (bodies.size() == System::body_limit) node->origin.refuse("there are too many bodies");
      PackBody body = read_kopernicus_body(*node, stock);
      body.has_solar_day = false;
      const auto same = std::ranges::find(bodies, body.name, &PackBody::name);
      (same == bodies.end() ? bodies.emplace_back() : *same) = std::move(body);
    }
  }
}

OrbitRules read_orbit_rules(const ConfigNode& root, const ConfigNode& settings) {
  if (settings.flag("UseRealWorldDensity", false)) {
    settings.get("UseRealWorldDensity")
        .origin.refuse("UseRealWorldDensity is not modelled; give each body its geeASL instead");
  }
  return {root.number("Epoch", 0), settings.flag("RecomputeSOIAndHillSpheres", false) ||
                                       settings.flag("PrincipiaFriendlySOIComputation", false)};
}

/// By HomeWorldName. In a pack that leaves that at Kerbin and has no Kerbin, the body that claims
/// `isHomeWorld`, or else null.
PackBody* find_home(std::vector<PackBody>& bodies, const ConfigNode& settings,
                    const SystemDefinition& stock) {
  const std::string_view name = settings.text("HomeWorldName", stock.home);
  auto home = std::ranges::find(bodies, name, &PackBody::name);
  if (home != bodies.end()) return &*home;
  if (name != stock.home) {
    settings.get("HomeWorldName")
        .origin.refuse("the home world is an unknown body " + quote(name) +
                       suggest_among(name, bodies, &PackBody::name));
  }
  home = std::ranges::find_if(bodies, [](const PackBody& body) {
    const ConfigNode* properties = body.node->child("Properties");
    return properties != nullptr && properties->flag("isHomeWorld", false);
  });
  return home == bodies.end() ? nullptr : &*home;
}

/// `cbNameLater` is the name that scripts see. The old name and the displayed one still find it.
void settle_names(std::vector<PackBody>& bodies) {
  std::map<std::string, std::string> later_names;
  for (const PackBody& body : bodies)
    later_names[body.name] = body.node->text("cbNameLater", body.name);
  for (PackBody& body : bodies) {
    if (!body.parent.empty()) body.parent = later_names.at(body.parent);
    const std::string& name = later_names.at(body.name);
    if (name != body.name) body.aliases.push_back(std::exchange(body.name, name));
    const ConfigNode* properties = body.node->child("Properties");
    const std::string_view shown =
        without_grammar_marks(properties != nullptr ? properties->text("displayName") : "");
    if (!shown.empty() && !shown.starts_with('#') && shown != name)
      body.aliases.emplace_back(shown);
  }
}

/// Other plug-ins move and tilt bodies in ways that conics about upright axes cannot follow.
void warn_of_plug_ins(RootNodes& nodes, Warnings& warnings) {
  for (const auto& [type, effect] :
       {std::pair{"principia_gravity_model", "Principia is not modelled: orbits stay conics"},
        {"TiltEm", "Tilt'Em is not modelled: bodies have no axial tilt"}}) {
    if (!nodes[type].empty()) warnings.push_back(nodes[type].front().origin.error(effect));
  }
}

/// Kerbal Konstructs puts its launch sites on buildings, at heights that only their models know.
void warn_of_built_sites(const std::vector<ConfigNode>& statics, Warnings& warnings) {
  for (const ConfigNode& building : statics) {
    for (const ConfigNode* instance : building.children_named("Instances")) {
      if (instance->child("LaunchSite") == nullptr && instance->find("LaunchSiteName") == nullptr)
        continue;
      warnings.push_back(instance->origin.error(
          "Kerbal Konstructs is not modelled: this launch site and any others are left out"));
      return;
    }
  }
}

}  // namespace

SystemDefinition read_kopernicus(const std::string& path, const SystemDefinition& stock,
                                 Warnings& warnings) {
  Installation installation = survey_installation(path);
  installation.mods.add("Kopernicus");
  GameDatabase configs(installation, warnings);
  const std::vector<const ConfigNode*> written = configs.written("Kopernicus");
  if (written.empty() && configs.written("Kopernicus_config").empty())
    refuse("found no Kopernicus node here", path);
  configs.add_defaults(stock_shell(stock), "the stock system");
  RootNodes nodes = configs.patch({"Kopernicus", "Kopernicus_config", "Kronometer", "KSCSWITCHER",
                                   "principia_gravity_model", "TiltEm", "STATIC"});
  warn_of_plug_ins(nodes, warnings);
  warn_of_built_sites(nodes["STATIC"], warnings);
  const ConfigNode* root = first_of(nodes["Kopernicus"], warnings);
  if (root == nullptr) refuse("no Kopernicus node is left after :NEEDS and the patches", path);
  const ConfigNode no_settings;
  const ConfigNode* given_settings = first_of(nodes["Kopernicus_config"], warnings);
  const ConfigNode& settings = given_settings != nullptr ? *given_settings : no_settings;

  std::vector<PackBody> bodies = read_bodies(*root, stock, warnings);
  if (std::ranges::all_of(written, is_dump)) read_dumps(written, stock, bodies);
  read_kopernicus_orbits(bodies, read_orbit_rules(*root, settings), stock);

  SystemDefinition system;
  system.name = root->text("name", stem_of(path));
  PackBody* home = find_home(bodies, settings, stock);
  if (home != nullptr) {
    system.calendar =
        read_pack_calendar(bodies, *home, first_of(nodes["Kronometer"], warnings), warnings);
    const std::vector<ConfigNode>& switchers = nodes["KSCSWITCHER"];
    const std::array placings = {
        home->node->child("SpaceCenter"),
        switchers.empty() ? nullptr : default_launch_site(switchers.back())};
    place_space_centre(*home, *find_stock_body(stock, stock.home), placings);
    remove_launch_sites(*root, home->terrain);
  }
  for (PackBody& body : bodies) {
    if (const ConfigNode* rescale = body.node->child("SigmaDimensions"))
      finish_rescale(*rescale, body);
  }
  settle_names(bodies);
  if (home != nullptr) system.home = home->name;
  system.bodies.assign(bodies.begin(), bodies.end());
  return system;
}

}  // namespace periapse::ksp
