// SAS, which both Control and AutoPilot have a switch for.
#pragma once

#include "services/classes.hpp"

namespace periapse {

/// It is found by its argument's namespace.
inline const krpc::Declaration& declaration_of(SasMode /*any*/) {
  static constexpr auto modes = krpc::in_space_center(
      "SASMode",
      "StabilityAssist Maneuver Prograde Retrograde Normal AntiNormal Radial AntiRadial Target "
      "AntiTarget");
  return modes;
}

inline const krpc::Declaration& declaration_of(SpeedMode /*any*/) {
  static constexpr auto modes = krpc::in_space_center("SpeedMode", "Orbit Surface Target");
  return modes;
}

}  // namespace periapse

namespace periapse::krpc {

/// Our name for the action group on that key.
std::string custom_group(std::uint32_t number);

/// The autopilot holds it off, and an attempt to switch it on is then refused. Under kRPC 0.5 it is
/// only ignored, unless `is_strict`.
void set_sas(const VesselView& vessel, bool is_on, bool is_strict = false);
void change_sas(const VesselView& vessel, const std::function<void(Sas&)>& change);

template <class Self, bool IsStrict = false>
void serve_sas(Members& members) {
  members.get("SAS", [](const Self& it) { return it.sas().is_on; });
  members.set("SAS", [](const Self& it, bool is_on) { set_sas(it, is_on, IsStrict); });
  members.get("SASMode", [](const Self& it) { return it.sas().mode; })
      .note("Every vessel has every mode.");
  members.set("SASMode", [](const Self& it, SasMode mode) {
    change_sas(it, [=](Sas& sas) { sas.mode = mode; });
  });
}

}  // namespace periapse::krpc
