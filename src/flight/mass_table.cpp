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
    const Moments moments{unit.centre, Symmetric(unit.inertia + point_inertia(unit.centre))};
    const double mass = part.dry_mass + padding;
    fixed_mass_ += mass;
    fixed_.first += moments.first * mass;
    fixed_.inertia.add(moments.inertia, mass);
    const double shortfall = std::max(0.0, part.type->least_inertial_mass - mass);
    if (std::ranges::any_of(part.tanks, [](const Tank& tank) { return tank.unit_mass > 0; })) {
      entries_.push_back({part.tanks, shortfall, moments, Symmetric(unit.inertia)});
    } else {
      fixed_.inertia.add(Symmetric(unit.inertia), shortfall);
    }
  }
}

MassProperties MassTable::total() const {
  double mass = fixed_mass_;
  Moments sum = fixed_;
  for (const auto& [tanks, shortfall, unit, own_inertia] : entries_) {
    double held = 0;
    for (const Tank& tank : tanks) held += tank.amount * tank.unit_mass;
    mass += held;
    sum.first += unit.first * held;
    sum.inertia.add(unit.inertia, held);
    if (held < shortfall) sum.inertia.add(own_inertia, shortfall - held);
  }
  const Vec3 centre = sum.first / mass;
  sum.inertia.add(Symmetric(point_inertia(centre)), -mass);
  const auto& [d, m] = sum.inertia;
  return {mass, centre, {{d.x, m.z, m.y}, {m.z, d.y, m.x}, {m.y, m.x, d.z}}};
}

}  // namespace periapse
