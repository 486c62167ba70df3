#include "resources/cooling.hpp"

#include <algorithm>

#include "modules/kind.hpp"
#include "vessel/part_queries.hpp"

namespace periapse {
namespace {

/// In W.
struct Core {
  PartIndex part = 0;
  double heat = 0;
  double most_cooling = 0;
  double cooling = 0;
};

/// A drill works on the ground or on an asteroid, but never on both.
Core core_of(const Part& part, PartIndex index) {
  Core core{index};
  const auto add = [&](const Converter& converter, ModuleIndex place, bool is_alternative) {
    if (!part.state<Converter>(place).is_on) return;
    core.heat = is_alternative ? std::max(core.heat, converter.heat) : core.heat + converter.heat;
    core.most_cooling = std::max(core.most_cooling, converter.most_cooling);
  };
  for (const ModuleIndex i : part.type->places<Drill>()) add(part.type->at<Drill>(i), i, true);
  for (const ModuleIndex i : part.type->places<Converter>())
    add(part.type->at<Converter>(i), i, false);
  return core;
}

void share_radiator(const Craft& craft, const Part& radiator, std::span<Core> cores) {
  double heat = 0;
  for (const Core& core : cores) heat += is_cooled_by(craft, core.part, radiator) ? core.heat : 0;
  for (Core& core : cores) {
    if (is_cooled_by(craft, core.part, radiator))
      core.cooling += radiator.type->figures<Radiator>().cooling * core.heat / heat;
  }
}

}  // namespace

std::vector<double> cooling_shares(const Craft& craft, const std::vector<bool>& shielded) {
  std::vector<Core> cores;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    if (const Core core = core_of(craft.parts[i], i); core.heat > 0) cores.push_back(core);
  }
  if (cores.empty()) return {};
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    if (!shielded[i] && is_cooling(craft.parts[i])) share_radiator(craft, craft.parts[i], cores);
  }
  std::vector<double> shares(craft.parts.size());
  for (const Core& core : cores) {
    const double limit = core.most_cooling > 0 ? core.most_cooling : infinity;
    shares[core.part] = std::min({core.cooling, limit, core.heat}) / core.heat;
  }
  return shares;
}

}  // namespace periapse
