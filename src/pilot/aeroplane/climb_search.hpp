// Finding the profile on which a spaceplane reaches orbit, by flying it in copies of the world.
#pragma once

#include "pilot/aeroplane/climb.hpp"
#include "pilot/rehearsal.hpp"

namespace periapse::aeroplane {

struct ClimbChoice {
  ClimbProfile profile;
  int rehearsals = 0;
  bool reaches_orbit = false;
  double reserve = 0;  // m/s that its rockets have left there
};

/// The profile that leaves the most delta-v in orbit, or else that comes nearest to it. With the
/// step's `optimise`, the search goes on from that one, and takes only what also spends no more.
Task<ClimbChoice> choose_climb(Rehearsal start, Climb climb, MissionStep step);

void persist(auto& field, ClimbChoice& it) {
  field("profile", it.profile);
  field("rehearsals", it.rehearsals);
  field("reaches_orbit", it.reaches_orbit);
  field("reserve", it.reserve);
}

}  // namespace periapse::aeroplane
