// Days and years, from a body's turning and its orbit. All periods are in seconds.
#pragma once

#include <cmath>

#include "periapse/units.hpp"

namespace periapse {

/// From noon to noon. Infinite for a body that does not turn, or that always faces its sun.
inline double solar_day(double rotation_period, double year) {
  return rotation_period == 0 ? infinity : 1 / std::abs(1 / rotation_period - 1 / year);
}

/// The rotation period that gives a solar day.
inline double sidereal_day(double solar_day, double year) {
  return solar_day * year / (solar_day + year);
}

/// Whole seconds in the day and whole days in the year: 21,600 and 426 for Kerbin. Packs tune their
/// years to whole days, so a day that lacks only a hundredth still counts. A year of under a day,
/// or over a million, gives the default calendar.
inline Calendar whole_calendar(double day, double year) {
  const double days = year / std::round(day) + 0.01;
  if (!(days >= 1 && days <= 1e6)) return {};
  return {std::round(day), static_cast<int>(days)};
}

}  // namespace periapse
