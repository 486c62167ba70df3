// Choosing where to touch down, and knowing when to choose again.
#pragma once

#include <optional>

#include "pilot/lookout.hpp"

namespace periapse {

/// While the place where the vessel would stop by itself is level enough, it has no site.
struct LandingSite {
  Vec3 place;  // body-fixed; zero for none
  Time next_look;

  /// The level offset to the site while braking, with `time_left` s of full thrust to a stop.
  std::optional<Vec3> while_braking(const Cockpit& cockpit, const Lookout& lookout, double time_left);
  /// The same, while sinking upright, for a vessel that takes out its drift at `rate` per s.
  std::optional<Vec3> while_sinking(const Cockpit& cockpit, const Lookout& lookout, double rate);

 private:
  [[nodiscard]] std::optional<Vec3> offset(const Cockpit& cockpit, const Lookout& lookout) const;
  void look(const Cockpit& cockpit, const Lookout& lookout, Vec3 stop, const Lookout::Reach& reach);
};

void persist(auto& field, LandingSite& it) {
  field("place", it.place);
  field("next_look", it.next_look);
}

}  // namespace periapse
