#include "ksp/export/originals.hpp"

#include <iterator>
#include <utility>

#include "aero/shielding.hpp"

namespace periapse::ksp {
namespace {

/// A port describes its own side, and a claw both. One that has let go may keep a stale record.
void add_dockings(const Draft& part, std::vector<DockingRecord>& dockings) {
  for (const Draft* module : part.children("MODULE")) {
    const std::string_view state = module->text("state");
    if (!state.starts_with("Docked (dock") && state != "Grappled") continue;
    for (const std::string_view key : {"DOCKEDVESSEL", "DOCKEDVESSEL_Other"}) {
      if (const Draft* record = module->child(key))
        dockings.push_back({record, {part.text("uid"), module->text("dockUId")}});
    }
  }
}

}  // namespace

void Originals::add(VesselId id, Draft vessel, const Craft* craft, const Launch* launch) {
  Original& original = vessels_[id] = {std::move(vessel), {}, craft, launch};
  if (craft == nullptr) return;
  for (Draft* part : original.header.children("PART")) original.parts.push_back(part->take());
  for (const Draft& part : original.parts) add_dockings(part, original.dockings);
  original.shielded = Shielding(*craft).shielded();
  by_first_part_[craft->parts.front().id] = &original;
}

const Original* Originals::find(VesselId id) const {
  const auto found = vessels_.find(id);
  return found == vessels_.end() ? nullptr : &found->second;
}

std::optional<OriginalPart> Originals::find(PartId id) const {
  const auto after = by_first_part_.upper_bound(id);
  if (after == by_first_part_.begin()) return std::nullopt;
  const auto& [first, vessel] = *std::prev(after);
  const PartIndex index = id.value - first.value;
  if (index >= vessel->parts.size()) return std::nullopt;
  return OriginalPart{vessel, index};
}

}  // namespace periapse::ksp
