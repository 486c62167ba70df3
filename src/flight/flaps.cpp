#include "flight/flaps.hpp"

#include "core/elementary.hpp"

namespace periapse {

Flaps::Flaps(Craft& craft, const Airframe& airframe)
    : mixes_(airframe.flaps().size()), leverages_(mixes_.size()) {
  strengths_.reserve(mixes_.size());
  for (const std::size_t index : airframe.flaps()) {
    const Panel& panel = airframe.surfaces().panels[index];
    const LiftCurves& curves = *panel.curves;
    const double strength = panel.lift_area * curves.lift(elementary::sin_cos(panel.range).sin);
    strengths_.push_back(strength);
    Part& part = craft.parts[panel.part];
    Wing::State& steering = part.state<Wing>(part.type->places<Wing>().front());
    deflections_.push_back(&steering.deflection);
    shares_.push_back(steering.axes() * steering.share());
    if (curves_ == nullptr && strength > 0) curves_ = &curves;
    const double rate = part.type->figures<Wing>().rate / panel.range;
    rate_ += (rate > 0 ? rate : 2) / static_cast<double>(mixes_.size());
  }
  if (curves_ != nullptr) lift_by_mach_ = CurveCursor(curves_->lift_by_mach);
}

void Flaps::balance(const Balance& balance, const Airframe& airframe) {
  Mixer mixer;
  for (std::size_t i = 0; i < mixes_.size(); ++i) {
    const Panel& panel = airframe.surfaces().panels[airframe.flaps()[i]];
    // In flight along the nose. One that makes no lift, an airbrake, is left alone.
    const double bite = strengths_[i] > 0 ? (balance.to_axes * panel.swing).z : 0;
    mixer.include(mixes_[i] = balance.torque_of(panel.position, panel.normal * -bite));
  }
  const Vec3 scale = mixer.scale();
  leverage_ = {};
  for (std::size_t i = 0; i < mixes_.size(); ++i) {
    const Vec3 torque = mixes_[i];
    mixes_[i] = times(times(torque, scale), shares_[i]);
    leverages_[i] = times(torque, mixes_[i]) * strengths_[i];
    leverage_ += leverages_[i];
  }
}

std::vector<FlapReading> Flaps::read(const Airframe& airframe, double dynamic_pressure,
                                     double mach) const {
  const double pressure = curves_ == nullptr ? 0 : dynamic_pressure * curves_->lift_by_mach(mach);
  std::vector<FlapReading> readings(mixes_.size());
  for (std::size_t i = 0; i < readings.size(); ++i)
    readings[i] = {airframe.surfaces().panels[airframe.flaps()[i]].part, leverages_[i] * pressure};
  return readings;
}

void Flaps::deflect(Vec3 input, Airframe& airframe) const {
  for (std::size_t i = 0; i < mixes_.size(); ++i) {
    *deflections_[i] = std::clamp(dot(input, mixes_[i]), -1.0, 1.0);
    airframe.deflect(airframe.flaps()[i], *deflections_[i]);
  }
}

}  // namespace periapse
