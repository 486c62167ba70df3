#pragma once

#include "aero/airframe.hpp"
#include "flight/mixing.hpp"
#include "periapse/actuators.hpp"

namespace periapse {

/// A craft's control surfaces. They move together, at the mean of their rates.
class Flaps {
 public:
  /// It writes each surface's deflection to `craft`, which must outlive it.
  Flaps(Craft& craft, const Airframe& airframe);

  void balance(const Balance& balance, const Airframe& airframe);

  /// The torque that a full input would give, on each axis.
  Vec3 authority(double dynamic_pressure, double mach) {
    return leverage_ * (dynamic_pressure * lift_by_mach_(mach));
  }
  /// Each surface's share of that.
  [[nodiscard]] std::vector<FlapReading> read(const Airframe& airframe, double dynamic_pressure,
                                              double mach) const;
  /// Full strokes a second.
  [[nodiscard]] double rate() const { return rate_; }
  void deflect(Vec3 input, Airframe& airframe) const;

 private:
  const LiftCurves* curves_ = nullptr;  // of the first; null if there are none
  CurveCursor lift_by_mach_;
  std::vector<double> strengths_;  // m2 of lift at full stroke, before the Mach curve
  std::vector<Vec3> shares_;       // of a full stroke, that each axis may ask for
  std::vector<Vec3> mixes_;
  std::vector<double*> deflections_;
  std::vector<Vec3> leverages_;  // m3
  Vec3 leverage_;                // their sum
  double rate_ = 0;
};

}  // namespace periapse
