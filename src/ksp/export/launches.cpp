// A craft file's PARTs hold the same modules as a save's, under other keys for the part itself.
#include "ksp/export/launches.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <utility>

#include "core/text.hpp"
#include "ksp/saved_controls.hpp"
#include "ksp/saved_tree.hpp"

namespace periapse::ksp {
namespace {

using Labels = std::unordered_map<std::string_view, int>;  // to places in the craft file

int place_of_label(const Labels& labels, std::string_view text) {
  const auto found = labels.find(label_in(text));
  return found == labels.end() ? -1 : found->second;
}

/// A joint is "node,label" in a craft file, and "node, place" in a save.
std::string saved_joint(const Labels& labels, std::string_view joint) {
  const std::size_t comma = joint.find(',');
  const std::string_view rest = joint.substr(comma + 1);
  const std::string_view collider = collider_in(joint);
  return fmt::format("{}, {}{}{}", trim(joint.substr(0, comma)),
                     place_of_label(labels, rest.substr(0, rest.find(','))),
                     collider.empty() ? "" : ",", collider);
}

void add_joints(Draft& node, const Draft& design, const Labels& labels) {
  for (const std::string& other : design.texts("sym"))
    node.add({"sym", place_of_label(labels, other)});
  node.add({"srfN", design.has("srfN") ? saved_joint(labels, design.text("srfN")) : ", -1"});
  for (const std::string& joint : design.texts("attN"))
    node.add({"attN", saved_joint(labels, joint)});
}

/// The keys are in the game's own order. A temperature of -1 is that of a part not yet flown.
void describe_part(Draft& node, const Draft& design, const Part& part, const Labels& labels,
                   std::string_view flag) {
  const auto copy = [&](std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (design.has(key)) node.add({key, design.text(key)});
    }
  };
  const std::string_view label = design.text("part");
  const std::size_t mark = label.rfind('_');
  node.set({{"name", label.substr(0, mark)},
            {"cid", label.substr(mark + 1)},
            {"uid", label},
            {"mid", 0},
            {"persistentId", design.has("persistentId") ? design.text("persistentId") : "0"},
            {"launchID", 0},
            {"parent", 0},
            {"position", Vec3{}},
            {"rotation", Rotation{}},
            {"mirror", design.has("mir") ? design.text("mir") : "1,1,1"}});
  copy({"symMethod", "istg", "resPri", "dstg", "sqor", "sepI", "sidx", "attm",
        "sameVesselCollision"});
  add_joints(node, design, labels);
  node.set({{"mass", part.dry_mass / 1000},
            {"shielded", false},
            {"temp", -1},
            {"tempExt", 0},
            {"tempExtUnexp", 0},
            {"expt", 0.5},
            {"state", 0},
            {"attached", true}});
  copy({"autostrutMode", "rigidAttachment"});
  node.set({{"flag", flag}, {"rTrf", label.substr(0, mark)}});
  copy({"modCost", "modMass", "cData"});
  for (const Draft& entry : design.entries()) {
    if (entry.is_node()) node.add_copy(entry);
  }
  for (Draft* module : node.children("MODULE")) module->update({{"EngineIgnited", false}});
}

void add_idle_state(Draft& vessel) {
  Draft& groups = vessel.add_child("ACTIONGROUPS");
  for (const std::string_view group : saved_groups) groups.add({group, "False, 0"});
  vessel.add_child("DISCOVERY")
      .set({{"state", -1},
            {"lastObservedTime", 0},
            {"lifetime", "Infinity"},
            {"refTime", "Infinity"},
            {"size", 2}});
  vessel.add_child("FLIGHTPLAN");
  Draft& levers = vessel.add_child("CTRLSTATE");
  for (const std::string_view lever :
       {"pitch", "yaw", "roll", "trimPitch", "trimYaw", "trimRoll", "mainThrottle"})
    levers.add({lever, 0});
  vessel.add_child("VESSELMODULES");
}

void describe_craft(Draft& vessel, const Draft& design, const Craft& craft) {
  const std::string_view site = design.text("type") == "SPH" ? "Runway" : "LaunchPad";
  vessel.set({{"pid", ""},
              {"persistentId", 0},
              {"name", craft.name},
              {"type", ""},
              {"sit", "PRELAUNCH"},
              {"landed", true},
              {"skipGroundPositioning", false},
              {"launchedFrom", site},
              {"landedAt", site},
              {"splashed", false},
              {"met", 0},
              {"lct", 0},
              {"lastUT", 0},
              {"root", 0},
              {"lat", 0},
              {"lon", 0},
              {"alt", 0},
              {"hgt", -1},
              {"nrm", Vec3{0, 0, 1}},
              {"rot", Rotation{}},
              {"CoM", Vec3{}},
              {"stg", craft.stages_left},
              {"prst", false},
              {"ref", 0},
              {"ctrl", false}});
  vessel.add_child("ORBIT");
  const std::vector<const Draft*> parts = design.children("PART");
  Labels labels;
  for (const Draft* part : parts) labels.emplace(part->text("part"), labels.size());
  for (std::size_t i = 0; i < parts.size(); ++i)
    describe_part(vessel.add_child("PART"), *parts[i], craft.parts[i], labels,
                  design.text("missionFlag"));
  add_idle_state(vessel);
}

}  // namespace

Draft launched_vessel(const Launch& launch, const Draft& file, Draft& game, FreshIds& ids) {
  // It is made inside the save to take on its layout, and taken out again.
  Draft& flight = *game.child("FLIGHTSTATE");
  if (launch.file->is_save()) {
    const auto vessels = file.child("GAME")->child("FLIGHTSTATE")->children("VESSEL");
    flight.add_copy(*vessels[launch.file->places[launch.model.index()]]);
  } else {
    describe_craft(flight.add_child("VESSEL"), file, *launch.craft);
  }
  Draft* const last = flight.children("VESSEL").back();
  Draft vessel = std::move(*last);
  flight.entries().erase(flight.entries().begin() + (last - flight.entries().data()));

  ids.identify(vessel);
  ids.renumber_parts(vessel);
  const double number = game.number("launchID", 0);
  game.update({{"launchID", number + 1}});
  for (Draft* part : vessel.children("PART")) {
    part->update({{"launchID", number}});
    if (part->text("persistentId") == "0") part->set({"persistentId", ids.number()});
  }
  vessel.set({"lct", launch.time.seconds()});
  vessel.remove("TARGET");
  return vessel;
}

}  // namespace periapse::ksp
