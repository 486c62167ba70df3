// AutoPilot: its tuning and its diagnostics.
#include <algorithm>
#include <limits>

#include "services/autopilot.hpp"

namespace periapse::krpc {
namespace {

constexpr auto rate_filter_modes = in_space_center("RateFilterMode", "Automatic Off Notch LowPass");
enum class RateFilterMode : std::uint8_t {};
const Declaration& declaration_of(RateFilterMode /*any*/) { return rate_filter_modes; }

constexpr auto mitigation_modes = in_space_center("MitigationMode", "Automatic Off Forced");
enum class MitigationMode : std::uint8_t {};
const Declaration& declaration_of(MitigationMode /*any*/) { return mitigation_modes; }

/// A `Vec3` travels as pitch, roll and yaw, as a vector's y and z change places.
template <auto Setting>
void serve_tuned(Members& members, std::string_view name) {
  using Value = std::remove_cvref_t<decltype(Tuning{}.*Setting)>;
  members.get(name, [](ThisAutopilot it) { return it.own.tuning.*Setting; });
  members.set(name, [](ThisAutopilot it, Value value) { it.own.tuning.*Setting = value; });
}

template <Axis About>
void serve_gains(Members& members, std::string_view name) {
  members.get(name, [](ThisAutopilot it) {
    const RateLoop& loop = it.own.memory.loop;
    return Triple{loop.proportional_gain.*About, loop.integral_gain.*About,
                  loop.derivative_gain.*About};
  });
  members.set(name, [](ThisAutopilot it, Triple gains) {
    RateLoop& loop = it.own.memory.loop;
    loop.proportional_gain.*About = gains[0];
    loop.integral_gain.*About = gains[1];
    loop.derivative_gain.*About = gains[2];
  });
}

void serve_rate_loop(Members& autopilot) {
  serve_tuned<&Tuning::is_automatic>(autopilot, "AutoTune");
  serve_tuned<&Tuning::overshoot>(autopilot, "Overshoot");
  autopilot.get("TimeToPeak",
                [](ThisAutopilot it) { return it.own.tuning.time_to_peak_in(it.law()); });
  autopilot.set("TimeToPeak",
                [](ThisAutopilot it, Vec3 times) { it.own.tuning.time_to_peak = times; });
  serve_gains<&Vec3::x>(autopilot, "PitchPIDGains");
  serve_gains<&Vec3::y>(autopilot, "YawPIDGains");
  serve_gains<&Vec3::z>(autopilot, "RollPIDGains");
}

void serve_profiles(Members& autopilot) {
  serve_tuned<&Tuning::stopping_time>(autopilot, "StoppingTime");
  serve_tuned<&Tuning::deceleration_time>(autopilot, "DecelerationTime");
  serve_tuned<&Tuning::attenuation_angle>(autopilot, "AttenuationAngle");
  serve_tuned<&Tuning::roll_threshold>(autopilot, "RollThreshold");
  serve_tuned<&Tuning::top_spin>(autopilot, "MaxAngularVelocity");
  serve_tuned<&Tuning::pointing_attenuation>(autopilot, "PitchYawAttenuationAngle");
  serve_tuned<&Tuning::roll_attenuation>(autopilot, "RollAttenuationAngle");
  serve_tuned<&Tuning::roll_start>(autopilot, "RollStartAngle");
  serve_tuned<&Tuning::roll_engage>(autopilot, "RollEngageAngle");
  serve_tuned<&Tuning::soft_start_time>(autopilot, "SoftStartTime");
  autopilot.get("TargetSmoothingTime",
                [](ThisAutopilot it) { return it.own.tuning.smoothing_time; });
  autopilot.set("TargetSmoothingTime", [](ThisAutopilot it, double time) {
    it.own.tuning.smoothing_time = std::max(time, 0.0);
  });
}

void serve_thresholds(Members& autopilot) {
  autopilot.get<Float>("StoppingAngleThreshold",
                       [](ThisAutopilot it) { return it.own.tuning.stopping_angle_in(it.law()); });
  autopilot.set("StoppingAngleThreshold", [](ThisAutopilot it, Float degrees) {
    it.own.tuning.stopping_angle = degrees.value;
  });
  autopilot.get<Float>("StoppingVelocityThreshold",
                       [](ThisAutopilot it) { return it.own.tuning.stopping_spin; });
  autopilot.set("StoppingVelocityThreshold",
                [](ThisAutopilot it, Float spin) { it.own.tuning.stopping_spin = spin; });
}

/// They are for a vessel that bends, which none does here.
void serve_oscillation(Members& autopilot) {
  static constexpr std::string_view rigid = "A vessel is rigid, so none is ever found.";
  for (const std::string group : {"PitchYaw", "Roll"}) {
    autopilot.get(group + "OscillationLatched", [](ThisAutopilot /*it*/) { return false; })
        .note(rigid);
    autopilot
        .get(group + "OscillationDetectedFrequency",
             [](ThisAutopilot /*it*/) { return std::numeric_limits<double>::quiet_NaN(); })
        .note(rigid);
  }
  autopilot.get("OscillationLevel", [](ThisAutopilot /*it*/) { return Vec3{}; }).note(rigid);
  for (const char* name : {"PitchYawRateFilterMode", "RollRateFilterMode"})
    autopilot.remembered<RateFilterMode>(name, 0.0);
  for (const char* name : {"PitchYawOscillationFrequency", "RollOscillationFrequency"})
    autopilot.remembered<double>(name, 1.5);
  for (const char* name : {"OscillationBandwidthFloorMode", "OscillationFeedforwardMode",
                           "OscillationOutputFilterMode"})
    autopilot.remembered<MitigationMode>(name, 0.0);
  autopilot.remembered<double>("OscillationNotchQ", 2.5);
  autopilot.remembered<double>("OscillationBandwidthFloor", 1.0);
}

void serve_diagnostics(Members& autopilot) {
  autopilot.remembered<bool>("ShowInfoUI", 0.0);
  autopilot.get("DiagnosticLogging", [](ThisAutopilot it) { return it.own.log.is_on; });
  autopilot.set("DiagnosticLogging", [](ThisAutopilot it, bool is_on) {
    if (is_on) it.own.log = {};
    it.own.log.is_on = is_on;
  });
  autopilot.get("DiagnosticLog", [](ThisAutopilot it) { return it.own.log.text; })
      .note("It has the columns of the aim, the errors, the spins, the gains and the inputs.");
}

}  // namespace

void serve_autopilot_tuning(Members& autopilot) {
  serve_rate_loop(autopilot);
  serve_profiles(autopilot);
  serve_thresholds(autopilot);
  serve_oscillation(autopilot);
  serve_diagnostics(autopilot);
}

}  // namespace periapse::krpc
