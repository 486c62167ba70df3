#pragma once

#include <algorithm>

#include "celestial/air_profile.hpp"
#include "core/curve_cursor.hpp"

namespace periapse {

/// The air at one altitude after another. The atmosphere must outlive it.
class AirColumn {
 public:
  explicit AirColumn(const Atmosphere& atmosphere)
      : atmosphere_(&atmosphere),
        pressure_(atmosphere.pressure, 0),
        temperature_(atmosphere.temperature, 0),
        warming_(atmosphere.warming_by_altitude) {}

  [[nodiscard]] bool is_of(const Atmosphere& atmosphere) const {
    return &atmosphere == atmosphere_;
  }

  /// As `Atmosphere::air_at`.
  Air at(double altitude, double warming) {
    if (atmosphere_->depth == 0 || !(altitude < atmosphere_->depth)) return {};
    const double pascals = pressure_(altitude);
    if (!(pascals > 0)) return {};
    const double kelvins =
        std::max(coldest_air, temperature_(altitude) + warming_(altitude) * warming);
    const double pressure_per_density = kelvins * (gas_constant / atmosphere_->molar_mass);
    return {.pressure = pascals,
            .temperature = kelvins,
            .density = pascals / pressure_per_density,
            .speed_of_sound = std::sqrt(atmosphere_->adiabatic_index * pressure_per_density)};
  }

 private:
  const Atmosphere* atmosphere_;
  CurveCursor pressure_;
  CurveCursor temperature_;
  CurveCursor warming_;
};

}  // namespace periapse
