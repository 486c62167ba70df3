#include "ksp/export/couplings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ksp/export/vessel_type.hpp"
#include "vessel/joints.hpp"

namespace periapse::ksp {
namespace {

/// Null if the PART has none.
Draft* port_in(Draft& part) {
  for (Draft* module : part.children("MODULE")) {
    const std::string_view name = module->text("name");
    if (name == "ModuleDockingNode" || name == "ModuleGrappleNode") return module;
  }
  return nullptr;
}

bool is_claw(const Part& part) {
  return part.type->has<DockingPort>() && part.type->figures<DockingPort>().size.empty();
}

/// Whether it is still joined as its text says: by docking, or as it was built.
bool still_holds(const Draft& port, const Layout& layout, PartIndex index) {
  const std::string_view state = port.text("state");
  const auto partner = layout.with_uid(port.text("dockUId"));
  if (state == "Docked (same vessel)") return partner.has_value();
  if (state != "PreAttached") return partner && layout.are_joined(index, *partner);
  const OriginalPart& original = layout.originals[index];
  const auto before = neighbour_at(*original.vessel->craft, original.index,
                                   original.part().type->figures<DockingPort>().node);
  const auto now = before ? layout.find(*original.vessel, *before) : std::nullopt;
  return !before || (now && layout.are_joined(index, *now));
}

/// A port that is still by its partner waits to be clear of it, or it would dock again at once.
void write_release(Draft& port, const Layout& layout, PartIndex index, const Uids& survivors) {
  const std::string_view state = port.text("state");
  const bool was_joined =
      state.starts_with("Docked") || state == "Grappled" || state == "PreAttached";
  if (was_joined && (layout.is_as_saved || still_holds(port, layout, index))) return;
  const Part& part = layout.craft.parts[index];
  const bool is_parting = part.state<DockingPort>().is_parting;
  if (!was_joined && is_parting == layout.originals[index].part().state<DockingPort>().is_parting)
    return;
  const bool waits = is_parting && !is_claw(part) && survivors.contains(port.text("dockUId"));
  if (state != "Disabled") port.set(SavedKey("state", waits ? "Disengage" : "Ready"));
  port.remove("DOCKEDVESSEL");
  port.remove("DOCKEDVESSEL_Other");
}

bool is_under(const Craft& craft, std::optional<PartIndex> part, PartIndex top) {
  while (part && *part != top) part = craft.parts[*part].parent;
  return part.has_value();
}

/// The vessel that hangs from the joint above `port`. Those that docked to it are listed after it.
SavedKeys guest_record(const Layout& layout, PartIndex port, const Originals& all) {
  const Craft& craft = layout.craft;
  const auto guest = std::ranges::find_if(
      craft.docked, [&](const DockedVessel& own) { return is_under(craft, own.control, port); });
  const bool is_known = guest != craft.docked.end();
  const Original* original = is_known ? all.find(guest->id) : nullptr;
  std::optional<PartIndex> root;
  if (original != nullptr) root = layout.find(*original, root_of(*original->craft));
  if (!is_under(craft, root, port)) root = is_known ? guest->control : port;
  const std::string_view type = original != nullptr ? original->header.text("type") : "";
  return {{"vesselName", is_known ? guest->name : craft.name},
          {"vesselType", type.empty() ? vessel_type(craft) : type},
          {"rootUId", layout.uid(root.value_or(port))}};
}

struct DockingSide {
  PartIndex part;
  SavedKeys record;
};

Draft& write_port(std::span<Draft> parts, const Layout& layout, const DockingSide& own,
                  const DockingSide& other, std::string_view state) {
  Draft* port = port_in(parts[own.part]);
  if (port == nullptr) {
    port = &parts[own.part].add_child("MODULE");
    port->add({"name", state == "Grappled" ? "ModuleGrappleNode" : "ModuleDockingNode"});
  }
  port->set({{"state", state}, {"dockUId", layout.uid(other.part)}});
  port->ensure_child("DOCKEDVESSEL").set(own.record);
  return *port;
}

/// The claw describes both sides, and the node that it makes up on its catch, in the catch's axes.
void write_grapple(std::span<Draft> parts, const Layout& layout, const DockingSide& claw,
                   const DockingSide& prey) {
  parts[prey.part].add({"attN", fmt::format("grapple, {}", layout.places[claw.part])});
  Draft& module = write_port(parts, layout, claw, prey, "Grappled");
  const Part& part = layout.craft.parts[claw.part];
  const auto& tip = part.type->figures<DockingPort>();
  const Pose pose = layout.craft.parts[prey.part].pose.inverse() * part.pose;
  module.set({{"grapplePos", pose * tip.position},
              {"grappleOrt", pose.rotation * tip.direction},
              {"grappleOrt2", pose.rotation * Vec3{0, -1, 0}}});
  module.ensure_child("DOCKEDVESSEL_Other").set(prey.record);
}

}  // namespace

void write_partings(Draft& node, const Part& part, std::span<const std::string> bared) {
  if (bared.empty()) return;
  const bool has_let_go =
      std::ranges::any_of(bared, [&](const std::string& name) { return releases(part, name); });
  for (Draft* module : node.children("MODULE")) {
    if (has_let_go) module->update({{"isDecoupled", true}});
    if (std::ranges::count(bared, "bottom") > 0) module->update({{"isJettisoned", true}});
  }
  std::erase_if(node.entries(), [](const Draft& entry) { return entry.value() == "grapple, -1"; });
}

void write_dockings(std::span<Draft> parts, const Draft& vessel, const Layout& layout,
                    const Originals& all, const Uids& survivors) {
  const Craft& craft = layout.craft;
  for (PartIndex i = 0; i < parts.size(); ++i) {
    Draft* const port = craft.parts[i].type->has<DockingPort>() ? port_in(parts[i]) : nullptr;
    if (port != nullptr) write_release(*port, layout, i, survivors);
  }
  for (PartIndex i = 0; i < parts.size(); ++i) {
    const auto parent = craft.parts[i].parent;
    if (!parent || layout.originals[i].touches(layout.originals[*parent])) continue;
    const DockingSide guest{i, guest_record(layout, i, all)};
    const DockingSide host{*parent,
                           {{"vesselName", vessel.text("name")},
                            {"vesselType", vessel.text("type")},
                            {"rootUId", layout.uid(layout.root)}}};
    if (is_claw(craft.parts[host.part])) {
      write_grapple(parts, layout, host, guest);
    } else if (is_claw(craft.parts[guest.part])) {
      write_grapple(parts, layout, guest, host);
    } else {
      write_port(parts, layout, host, guest, "Docked (dockee)");
      write_port(parts, layout, guest, host, "Docked (docker)");
    }
  }
}

}  // namespace periapse::ksp
