// The AutoPilot class, whose members are in two files.
#pragma once

#include "services/classes.hpp"

namespace periapse::krpc {

inline constexpr auto autopilot_class = in_space_center(
    "AutoPilot",
    "It steers by the control law of kRPC 0.5 after engage(), and by the later one after engaged "
    "is set.");

struct AutopilotView : VesselView {
  AutopilotView(Call& call, VesselId vessel);

  /// The law that it is flying by, or else that of the client's release.
  [[nodiscard]] Law law() const;

  Autopilot& own;
};

using RemoteAutopilot = Remote<autopilot_class, AutopilotView>;
using ThisAutopilot = const RemoteAutopilot&;

void serve_autopilot_tuning(Members& autopilot);

}  // namespace periapse::krpc
