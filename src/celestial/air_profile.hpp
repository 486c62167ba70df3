// Makes and checks the curves of an atmosphere.
#pragma once

#include <functional>
#include <string>

#include "periapse/atmosphere.hpp"

namespace periapse {

inline constexpr double gas_constant = 8.314462618;  // J/(mol K)
inline constexpr double coldest_air = 3;             // K; keeps the density finite
inline constexpr double usual_temperature = 288.15;  // K

/// The rise over which pressure falls by a factor of e, in m, as a function of altitude.
using ScaleHeight = std::function<double(double altitude)>;

/// The scale height of air that bears its own weight. `gravity` is in m/s2.
double balanced_scale_height(const Atmosphere& air, double altitude, double gravity);

/// Pressure from the ground up to `depth`, good to about one part in 100,000.
KeyCurve falling_pressure(double surface_pressure, double depth, const ScaleHeight& scale_height);

/// The same shape, `wider` times along x and `taller` times along y.
KeyCurve stretched(KeyCurve curve, double wider, double taller = 1);

/// Gives air that has a depth an Earth-like pressure and temperature, where it has none.
void complete_air(Atmosphere& air);

/// What is wrong with it; empty if nothing is.
std::string check_air(const Atmosphere& air);

}  // namespace periapse
