// SAS, which both Control and AutoPilot have a switch for.
#pragma once

#include "services/classes.hpp"

namespace periapse::krpc {

inline constexpr auto sas_modes =
    in_space_center("SASMode",
                    "StabilityAssist Maneuver Prograde Retrograde Normal AntiNormal Radial "
                    "AntiRadial Target AntiTarget");
inline const Declaration& declaration_of(SasMode /*any*/) { return sas_modes; }

void set_sas(const VesselView& vessel, bool is_on);
void set_sas_mode(const VesselView& vessel, SasMode mode);

template <class Self>
void serve_sas(Members& members) {
  members.get("SAS", [](const Self& it) { return it.cockpit().sas; });
  members.set("SAS", [](const Self& it, bool is_on) { set_sas(it, is_on); });
  members.get("SASMode", [](const Self& it) { return it.cockpit().sas_mode; })
      .note("Every vessel has every mode.");
  members.set("SASMode", [](const Self& it, SasMode mode) { set_sas_mode(it, mode); });
}

}  // namespace periapse::krpc
