// What the pilot chooses before it leaves orbit to land.
#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

/// Which parachutes a landing arms. Those that are spare go with a later stage in any case.
enum CanopyUse : std::uint8_t { no_canopies, spare_canopies, all_canopies };

struct LandingPlan {
  BodyId body = {};
  Time start = {};  // until then the pilot only thinks

  double periapsis = 0;                // m of altitude
  std::optional<Time> burn_time = {};  // of the burn for that; by default, if need be, the apoapsis
  double entry_speed = infinity;       // m/s, to which the engines slow it as it meets the air
  int stages_left = 0;                 // it sheds any above this,
  double shedding_speed = infinity;    // once it is slower than this, in m/s
  int canopies = all_canopies;
  double powered_height = 0;    // m; higher up, drag is trusted
  bool brakes_to_gate = false;  // in air too, where that is too thin to make it fall straight
  bool is_lean = false;         // it brakes late and hard
  bool steers = true;           // under power, for the mark or for level ground

  /// Body-fixed unit vectors, or zero: where it is to stand, and where its path would lead with no
  /// air. That is the periapsis; or with an `arrival`, where it would fall to the ground then.
  Vec3 mark = {};
  Vec3 aim = {};
  std::optional<Time> arrival = {};
  double braking_margin = 1.15;  // over the least distance in which it can stop
  bool strands = false;  // it can come down only by shedding the engines that it needs to leave

  [[nodiscard]] bool has_mark() const { return mark != Vec3{}; }
  friend bool operator==(const LandingPlan&, const LandingPlan&) = default;
};

void persist(auto& field, LandingPlan& it) {
  field("body", it.body);
  field("start", it.start);
  field("periapsis", it.periapsis);
  field("burn_time", it.burn_time);
  field("entry_speed", it.entry_speed);
  field("stages_left", it.stages_left);
  field("shedding_speed", it.shedding_speed);
  field("canopies", it.canopies);
  field("powered_height", it.powered_height);
  field("brakes_to_gate", it.brakes_to_gate);
  field("is_lean", it.is_lean);
  field("steers", it.steers);
  field("mark", it.mark);
  field("aim", it.aim);
  field("arrival", it.arrival);
  field("braking_margin", it.braking_margin);
  field("strands", it.strands);
}

/// The plan that suits most craft, made without a rehearsal. `mark` is zero for anywhere.
LandingPlan usual_landing(const Cockpit& cockpit, Vec3 mark);

/// Body-fixed unit vectors toward the most level ground at each of several distances from `place`,
/// clear of other vessels. The one to try first comes first.
std::vector<Vec3> marks_near(const Cockpit& cockpit, Vec3 place);

/// In s until the path next comes down to this altitude; 0 if it is below, and infinite for never.
double time_to_altitude(const Cockpit& cockpit, double altitude);

}  // namespace periapse
