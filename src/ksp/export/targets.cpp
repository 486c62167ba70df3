#include "ksp/export/targets.hpp"

#include <fmt/format.h>

namespace periapse::ksp {
namespace {

/// A target spells a vessel's `pid` with the hyphens of a GUID.
std::string guid_of(std::string_view pid) {
  if (pid.size() != 32) return std::string(pid);
  return fmt::format("{}-{}-{}-{}-{}", pid.substr(0, 8), pid.substr(8, 4), pid.substr(12, 4),
                     pid.substr(16, 4), pid.substr(20));
}

}  // namespace

void follow_target(Draft& vessel, const Successors& successors) {
  const Draft* const target = vessel.child("TARGET");
  if (target == nullptr) return;
  std::string pid(target->text("vesselID"));
  std::erase(pid, '-');
  const auto found = successors.find(pid);
  if (found == successors.end()) return;
  if (found->second.empty() || found->second == vessel.text("pid")) return vessel.remove("TARGET");
  target_vessel(vessel, found->second);
}

void target_body(Draft& vessel, const Body& body) {
  Draft& target = vessel.ensure_child("TARGET");
  target.entries().clear();
  target.set({{"type", "CelestialBody"}, {"tgtId", body.name}});
}

void target_vessel(Draft& vessel, std::string_view pid) {
  Draft& target = vessel.ensure_child("TARGET");
  target.entries().clear();
  target.set({{"type", "Vessel"}, {"vesselID", guid_of(pid)}});
}

}  // namespace periapse::ksp
