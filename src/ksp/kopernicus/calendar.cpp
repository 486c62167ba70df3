#include "ksp/kopernicus/calendar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "celestial/calendar.hpp"
#include "core/text.hpp"
#include "ksp/kopernicus/orbit.hpp"

namespace periapse::ksp {
namespace {

const PackBody* parent_among(std::span<const PackBody> bodies, const PackBody& body) {
  const auto found = std::ranges::find(bodies, body.parent, &PackBody::name);
  return body.parent.empty() || found == bodies.end() ? nullptr : &*found;
}

/// One of the units under CustomTime, in s.
double read_time_unit(const ConfigNode& kronometer, std::string_view name, double fallback) {
  const ConfigNode* units = kronometer.child("CustomTime");
  const ConfigNode* unit = units != nullptr ? units->child(name) : nullptr;
  if (unit == nullptr || unit->find("value") == nullptr) return fallback;
  const double length = std::abs(unit->get("value").number());
  if (length < 1 || length > 1e12)
    unit->get("value").origin.refuse(fmt::format("a {} must be from 1 to 1e12 s", to_lower(name)));
  return length;
}

/// Our dates start at Y1 D001 00:00:00.
void warn_of_date_offsets(const ConfigNode& kronometer, Warnings& warnings) {
  const ConfigNode* formats = kronometer.child("DisplayDate");
  const ConfigNode* format = formats != nullptr ? formats->child("PrintDateNew") : nullptr;
  if (format == nullptr) return;
  for (const auto& [key, usual] :
       {std::pair{"offsetTime", 0}, {"offsetDay", 1}, {"offsetYear", 1}}) {
    if (format->number(key, usual) == usual) continue;
    warnings.push_back(format->get(key).origin.error(
        fmt::format("{} is not obeyed: dates are shown from Y1 D001 00:00:00", key)));
  }
}

/// Where it sets nothing, the game's own six hours and 426 days stand.
Calendar read_kronometer(const ConfigNode& node, double home_day, double home_year,
                         Warnings& warnings) {
  constexpr Calendar usual{21600, 426};
  warn_of_date_offsets(node, warnings);
  const double year =
      node.flag("useHomeYear", false) ? home_year : read_time_unit(node, "Year", usual.year());
  const double day = node.flag("useHomeDay", false) ? std::min(home_day, year)
                                                    : read_time_unit(node, "Day", usual.day);
  if (!(year / day >= 1 && year / day <= 1e6))
    node.origin.refuse("its year must have from 1 to 1,000,000 days");
  return whole_calendar(day, year);
}

}  // namespace

std::optional<Calendar> read_pack_calendar(std::span<const PackBody> bodies, const PackBody& home,
                                           const ConfigNode* kronometer, Warnings& warnings) {
  const PackBody* parent = parent_among(bodies, home);
  if (parent == nullptr) return std::nullopt;
  const PackBody* planet = &home;
  const PackBody* star = parent;
  constexpr int depth_limit = 32;  // ends a loop of parents, which is refused later
  for (int depth = 0; depth < depth_limit && !star->is_star && !star->parent.empty(); ++depth)
    planet = std::exchange(star, parent_among(bodies, *star));
  if (!star->parent.empty()) {
    warnings.push_back(star->node->origin.error(
        quote(star->name) + " gives the home world no light: only the root of a system shines"));
  }
  const double own_period = period_of(home, *parent);
  const double year = period_of(*planet, *star);
  const double day = solar_day(home.tidally_locked ? own_period : home.rotation_period, year);
  // Kronometer's year is the home world's own orbit, even if that is a moon's.
  return kronometer != nullptr ? read_kronometer(*kronometer, day, own_period, warnings)
                               : whole_calendar(day, year);
}

}  // namespace periapse::ksp
