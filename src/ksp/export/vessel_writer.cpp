#include "ksp/export/vessel_writer.hpp"

#include <algorithm>
#include <utility>

#include "aero/shielding.hpp"
#include "core/text.hpp"
#include "ksp/export/part_state.hpp"
#include "ksp/export/vessel_controls.hpp"
#include "ksp/export/vessel_place.hpp"
#include "ksp/export/vessel_type.hpp"
#include "ksp/saved_controls.hpp"
#include "vessel/part_tree.hpp"

namespace periapse::ksp {
namespace {

/// A piece starts from the header of the vessel that its root was in, less all that was that
/// vessel's alone. The world does not keep the time of a split, so the piece's clock starts now.
Draft header_of_piece(const Layout& layout, double now, FreshIds& ids) {
  Draft node = layout.originals[layout.root].vessel->header;
  ids.identify(node);
  node.set({{"type", vessel_type(layout.craft)}, {"lct", now}});
  node.update({{"prst", false}, {"lastUT", now}});
  node.remove("TARGET");
  if (Draft* modules = node.child("VESSELMODULES")) modules->entries().clear();
  return node;
}

/// `ref` is the part that it is controlled from, and 0 in one that cannot be controlled.
void write_make_up(Draft& node, const Layout& layout, const Original* own) {
  const Craft& craft = layout.craft;
  const Craft* source = own != nullptr ? own->craft : nullptr;
  const Craft* before = layout.is_as_saved ? source : nullptr;
  const Vec3 centre = mass_properties(craft).centre;
  if (before == nullptr || centre != mass_properties(*before).centre)
    node.update({{"CoM", layout.frame.inverse() * centre}});
  if (before == nullptr || craft.stages_left != before->stages_left)
    node.set({"stg", craft.stages_left});
  if (before != nullptr && craft.control == before->control) return;

  const bool has_command = std::ranges::any_of(
      craft.parts, [](const Part& part) { return part.type->has<CommandModule>(); });
  const bool has_same_control =
      source != nullptr && layout.find(*own, source->control) == craft.control;
  if (!has_same_control || !layout.with_uid(node.text("ref")))
    node.set({"ref", has_command ? layout.uid(craft.control) : "0"});
  if (before != nullptr) return;
  node.set({"root", 0});
  node.update({{"ctrl", has_command}});
  const bool has_own_root = source != nullptr && layout.find(*own, root_of(*source));
  if (layout.former_self != nullptr && !has_own_root)
    node.set({"type", layout.former_self->text("vesselType")});
  if (node.text("type").empty()) node.set({"type", vessel_type(craft)});
}

std::vector<Draft> parts_of(const VesselWriter& writer, const Draft& vessel, const Layout& layout) {
  const Craft& craft = layout.craft;
  const Interval run{writer.start.time().seconds(), writer.end.time().seconds()};
  const std::vector<bool> shielded = Shielding(craft).shielded();
  std::vector<Draft> parts;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const OriginalPart& original = layout.originals[i];
    const bool is_launched = original.vessel->launch != nullptr;
    Draft& node = parts.emplace_back(original.node());
    write_part_state(node, original, craft.parts[i], craft.stages_left, run);
    write_partings(node, craft.parts[i], write_relations(node, layout, i));
    if (is_launched || shielded[i] != original.vessel->shielded[original.index])
      node.update({{"shielded", static_cast<bool>(shielded[i])}});
    writer.crew.seat(node, craft.parts[i], is_launched ? nullptr : &original.part());
  }
  write_dockings(parts, vessel, layout, writer.originals, writer.survivors);
  std::vector<Draft> ordered;
  ordered.reserve(parts.size());
  for (const PartIndex i : layout.order) ordered.emplace_back(std::move(parts[i])).seal();
  return ordered;
}

}  // namespace

Draft VesselWriter::write(VesselId id) const {
  const Original* own = originals.find(id);
  std::optional<Layout> layout;
  if (const auto craft = end.present_craft(id)) layout.emplace(*craft, own, originals);
  Draft node = own != nullptr ? own->header : Draft();
  if (own == nullptr && layout) node = header_of_piece(*layout, end.time().seconds(), ids);
  const std::string_view name = end.vessel(id).name;
  if (!start.contains(id) || name != start.vessel(id).name) node.set({"name", name});
  write_place(node, start, end, id, own, layout ? &*layout : nullptr);
  const auto is_run = [id](const World& world, VesselId flown) {
    return world.contains(id) && world.contains(flown) &&
           is_in_range(world.vessel(id), world.vessel(flown));
  };
  write_controls(node, start, end, id, is_run(end, active) && !is_run(start, first_active));
  if (layout) {
    write_make_up(node, *layout, own);
    node.replace_children("PART", parts_of(*this, node, *layout));
  }
  return node;
}

}  // namespace periapse::ksp
