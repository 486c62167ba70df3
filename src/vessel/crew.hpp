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

std::size_t living_crew(const Part& part);

/// Null if they are sound.
const char* fault_in_needs(const LifeSupport& life_support);

}  // namespace periapse
