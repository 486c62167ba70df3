#include "flight/mass_table.hpp"

#include <algorithm>

#include "flight/rigid_motion.hpp"
#include "vessel/bearers.hpp"

namespace periapse {
namespace {

constexpr double least_mass = 1e-3;  // kg

}  // namespace

MassTable::MassTable(const Craft& craft) {
  double dry_mass = 0;
  for (const Part& part : craft.parts) dry_mass += part.dry_mass;
  const double padding =
      std::max(0.0, least_mass - dry_mass) / static_cast<double>(craft.parts.size());
  const Bearers bearers(craft);
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    const MassProperties unit = bearers.unit_mass_of(i);
    const Moments moments{unit.centre, unit.inertia + point_inertia(unit.centre)};
    const double mass = part.dry_mass + padding;
    fixed_mass_ += mass;
    fixed_ = {fixed_.first + moments.first * mass, fixed_.inertia + moments.inertia * mass};
    const double shortfall = std::max(0.0, part.type->least_inertial_mass - mass);
    if (std::ranges::any_of(part.tanks, [](const Tank& tank) { return tank.unit_mass > 0; })) {
      entries_.push_back({i, moments, unit.inertia, shortfall});
    } else {
      fixed_.inertia = fixed_.inertia + unit.inertia * shortfall;
    }
  }
}

MassProperties MassTable::total(const Craft& craft) const {
  double mass = fixed_mass_;
  Moments sum = fixed_;
  for (const auto& [part, unit, own_inertia, shortfall] : entries_) {
    double held = 0;
    for (const Tank& tank : craft.parts[part].tanks) held += tank.amount * tank.unit_mass;
    if (held == 0 && shortfall == 0) continue;
    mass += held;
    sum = {sum.first + unit.first * held, sum.inertia + unit.inertia * held};
    if (held < shortfall) sum.inertia = sum.inertia + own_inertia * (shortfall - held);
  }
  const Vec3 centre = sum.first / mass;
  return {mass, centre, sum.inertia - point_inertia(centre) * mass};
}

}  // namespace periapse
