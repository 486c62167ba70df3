#include "vessel/bearers.hpp"

namespace periapse {
namespace {

bool is_borne(const Craft& craft, const Part& part) {
  return part.type->is_physicsless && part.parent && !craft.parts[*part.parent].type->has<Servo>();
}

}  // namespace

Bearers::Bearers(const Craft& craft) : craft_(craft), bearers_(craft.parts.size()) {
  for (PartIndex i = 0; i < bearers_.size(); ++i)
    bearers_[i] = is_borne(craft, craft.parts[i]) ? craft.parts[i].parent.value_or(i) : i;
  // Each pass halves the longest chain, so even one with a cycle ends.
  bool is_settled = false;
  for (std::size_t reach = 1; !is_settled && reach < bearers_.size(); reach *= 2) {
    is_settled = true;
    for (PartIndex& bearer : bearers_) {
      is_settled = is_settled && bearer == bearers_[bearer];
      bearer = bearers_[bearer];
    }
  }
}

MassProperties Bearers::unit_mass_of(PartIndex part) const {
  const Part& bearer = craft_.parts[of(part)];
  const MassProperties& unit = bearer.type->unit_mass_properties;
  if (of(part) == part) return unit.placed(bearer.pose);
  return {1, bearer.pose * unit.centre, {}};
}

MassProperties Bearers::mass_of(PartIndex part) const {
  if (of(part) == part) return mass_properties(craft_.parts[part]);
  return {craft_.parts[part].mass(), unit_mass_of(part).centre, {}};
}

}  // namespace periapse
