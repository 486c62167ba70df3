// The plain values that several parts of the C API share, in each direction.
#pragma once

#include "c/failure.hpp"
#include "periapse/controls.hpp"
#include "periapse/rotation.hpp"
#include "periapse/trajectory.hpp"

namespace periapse::c {

constexpr PeriapseVec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
constexpr PeriapseRotation to_c(const Rotation& r) { return {to_c(r.vector), r.scalar}; }
constexpr PeriapsePose to_c(const Pose& p) { return {to_c(p.position), to_c(p.rotation)}; }
constexpr PeriapseState to_c(const State& s) { return {to_c(s.position), to_c(s.velocity)}; }
constexpr PeriapseColour to_c(Colour colour) { return {colour.red, colour.green, colour.blue}; }

constexpr Vec3 from_c(PeriapseVec3 v) { return {v.x, v.y, v.z}; }
constexpr Rotation from_c(const PeriapseRotation& r) { return {from_c(r.vector), r.scalar}; }
constexpr State from_c(const PeriapseState& s) { return {from_c(s.position), from_c(s.velocity)}; }

inline PeriapseConic to_c(const Conic& conic, Time time) {
  const Elements at = conic.elements_at(time);
  return {{at.semi_major_axis, at.eccentricity, at.inclination, at.longitude_of_ascending_node,
           at.argument_of_periapsis, at.mean_anomaly},
          conic.periapsis(),
          conic.apoapsis(),
          conic.period()};
}

inline Horizon from_c(const PeriapseHorizon& horizon) {
  require_argument(!std::isnan(horizon.until) && horizon.revolutions > 0 && horizon.patches > 0,
                   "a horizon needs a time, and more than 0 revolutions and patches");
  return {Time(horizon.until), horizon.patches, horizon.revolutions};
}

inline Controls from_c(const PeriapseControls& controls) {
  if (controls.hold < 0 || controls.hold > PERIAPSE_HOLD_SURFACE_RETROGRADE)
    fail(PERIAPSE_INVALID_ARGUMENT, {"there is no such hold"});
  return {.throttle = controls.throttle,
          .rotation = from_c(controls.rotation),
          .translation = from_c(controls.translation),
          .wheel_throttle = controls.wheel_throttle,
          .wheel_steering = controls.wheel_steering,
          .rcs = controls.rcs,
          .brakes = controls.brakes,
          .hold = static_cast<Hold>(controls.hold),
          .direction = from_c(controls.direction),
          .roof = from_c(controls.roof),
          .keep_flying = controls.keep_flying};
}

inline SurfacePoint surface_point(double latitude, double longitude) {
  require_argument(std::abs(latitude) <= pi / 2 && std::abs(longitude) <= 1e6,
                   "a latitude must be within pi / 2, and a longitude within 1e6 rad");
  return {latitude, longitude};
}

/// For checks that a C enumerator has the value of its C++ twin.
template <class Enumeration>
constexpr bool is_twin(int value, Enumeration twin) {
  return value == static_cast<int>(twin);
}

/// The engine's names are string literals, and so end in a zero.
template <class Enumeration>
const char* name_of(std::int32_t value, std::int32_t last) {
  return value >= 0 && value <= last ? to_string(static_cast<Enumeration>(value)).data()
                                     : "unknown";
}

}  // namespace periapse::c
