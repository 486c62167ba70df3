#pragma once

#include <algorithm>

#include "play/play_session.hpp"

namespace periapse::viewer {

/// Figures of the active vessel that are too costly to work out in every frame.
struct Outlook {
  std::vector<StageReport> stages;
  std::vector<double> fuel;  // beside the stages, from 0 to 1
  std::optional<ClosestApproach> approach;
};

Outlook outlook_of(const PlaySession& session);

/// In s; a jet burns only in air.
inline double burn_time_of(const StageReport& stage) {
  return std::max({stage.vacuum.burn_time, stage.sea_level.burn_time, stage.jets.burn_time});
}

}  // namespace periapse::viewer
