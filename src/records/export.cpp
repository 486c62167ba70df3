#include "periapse/export.hpp"

#include <algorithm>

#include "core/refusal.hpp"
#include "ksp/export/save_writer.hpp"
#include "ksp/provenance.hpp"
#include "periapse/files.hpp"

namespace periapse {
namespace {

bool has_save(const Scenario& scenario) {
  return scenario.provenance && scenario.provenance->input->is_save();
}

bool has_same_parts(const Craft* craft, const Craft& model) {
  return craft != nullptr &&
         std::ranges::equal(craft->parts, model.parts, {}, &Part::id, &Part::id);
}

}  // namespace

Result<Done> check_export(const Scenario& scenario, const std::string& path, bool force) {
  if (!has_save(scenario)) {
    return Error{
        "an export is the input save's own text, so the input must be a KSP save (.sfs), and not "
        "a craft, a scenario or a snapshot",
        path};
  }
  return check_output(path, OutputKind::game_save, scenario.inputs, force);
}

Result<Done> export_save(const Scenario& scenario, const std::string& path, bool force,
                         std::vector<Error>* warnings) {
  if (auto checked = check_export(scenario, path, force); !checked) return checked;
  const auto bytes =
      catch_refusal(warnings, [&](Warnings& found) { return ksp::write_save(scenario, found); });
  if (!bytes) return Error{"cannot export: " + bytes.error().message, path};
  return save_file(path, *bytes, OutputKind::game_save, scenario.inputs, force);
}

void note_launch(Scenario& scenario, VesselId added, const Craft& model,
                 const std::shared_ptr<const Provenance>& provenance) {
  if (!has_save(scenario) || !provenance || !scenario.world.contains(added)) return;
  const VesselStatus vessel = scenario.world.vessel(added);
  if (vessel.craft == nullptr || vessel.craft->parts.size() != model.parts.size()) return;
  const World& theirs = provenance->input->world;
  for (std::size_t i = 0; i < theirs.vessel_count(); ++i) {
    const Craft* original = theirs.vessel(VesselId::at(i)).craft;
    if (!has_same_parts(original, model)) continue;
    auto craft = std::make_shared<Craft>(*original);
    for (std::size_t j = 0; j < craft->parts.size(); ++j)
      craft->parts[j].id = vessel.craft->parts[j].id;
    auto grown = std::make_shared<Provenance>(*scenario.provenance);
    grown->launches.push_back(
        {provenance->input, VesselId::at(i), added, std::move(craft), scenario.world.time()});
    scenario.provenance = std::move(grown);
    return;
  }
}

}  // namespace periapse
