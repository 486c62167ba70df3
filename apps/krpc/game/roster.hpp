// The astronaut complex: who can be put aboard, and who has not come back.
#pragma once

#include "game/game_state.hpp"

namespace periapse::krpc {

class Game;

struct Seat {
  VesselId vessel;
  PartId part;
  CrewMember member;
};

/// The four that every game starts with.
std::map<std::string, Kerbal> first_kerbals();

/// Adds the kerbal to the roster, unless it is there.
Kerbal& enrol(Game& game, const std::string& name, CrewRole role);

/// In the order of the vessels. Craft of ours number their crews alike, so there may be several.
std::vector<Seat> seats_of(const World& world, std::string_view name);

/// Puts a vessel's crew on the roster, as away or as back.
void note_crew(Game& game, const Craft& craft, bool is_away);

/// Throws a `Refusal` unless they are free to fly, and the craft has seats for them.
void check_crew(Game& game, const Craft& craft, const std::vector<std::string>& names);
/// Those who are named take the seats in order, and the rest stay empty. With no list, the seats
/// that the craft fills are filled from the roster, which hires if it must.
void seat_kerbals(Game& game, Craft& craft, const std::optional<std::vector<std::string>>& names);

}  // namespace periapse::krpc
