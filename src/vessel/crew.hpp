// Who is aboard.
#pragma once

#include "periapse/craft.hpp"

namespace periapse {

/// Seats `crew` in place of those who were there, with the change of mass that that makes.
void seat_crew(Part& part, std::vector<CrewMember> crew);

/// Calls each who has no name by their role and a number.
void name_crew(Craft& craft);

/// Of the best engineer who is alive; -1 if there is none.
int engineer_stars(const Craft& craft);

/// Whether one of them can repack a parachute: an engineer with a star; or, since five stars stand
/// for a game that counts no experience, anyone who has them and is no tourist.
bool can_repack(const Craft& craft);

std::size_t living_crew(const Part& part);

/// Null if they are sound.
const char* fault_in_needs(const LifeSupport& life_support);

}  // namespace periapse
