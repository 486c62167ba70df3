// Choosing where to touch down, and knowing when to choose again.
#pragma once

#include <optional>

#include "pilot/lookout.hpp"

namespace periapse {

/// Of gravity: the level acceleration with which a hovering vessel starts and stops.
inline constexpr double hover_grade = 0.3;

/// While the place where the vessel would stop by itself is level enough, it has no site.
struct LandingSite {
  Vec3 place;  // body-fixed; zero for none
  Time next_look;
  double hover_left = infinity;  // s for which it may still hold its height; set when it sinks
  bool is_marked = false;        // the site was given, and is kept for as long as fuel allows

  /// Zero is for none.
  void set_mark(Vec3 mark) {
    place = mark;
    is_marked = mark != Vec3{};
  }

  /// The level offset to the site while braking, with `time_left` s of full thrust to a stop.
  std::optional<Vec3> while_braking(const Cockpit& cockpit, double time_left);
  /// The same, while sinking upright, for a vessel that takes out its drift at `rate` per s.
  std::optional<Vec3> while_sinking(const Cockpit& cockpit, double rate);

 private:
  [[nodiscard]] std::optional<Vec3> offset(const Cockpit& cockpit, const Lookout& lookout) const;
  void look(const Cockpit& cockpit, const Lookout& lookout, Vec3 stop, const Lookout::Reach& reach);
};

void persist(auto& field, LandingSite& it) {
  field("place", it.place);
  field("next_look", it.next_look);
  field("hover_left", it.hover_left);
  field.added("is_marked", it.is_marked);
}

}  // namespace periapse
