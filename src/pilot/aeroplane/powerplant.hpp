// An aircraft's engines and drop tanks. It works each part itself, since players keep them in
// action groups as often as in stages.
#pragma once

#include "pilot/cockpit.hpp"

namespace periapse::aeroplane {

enum class Regime : std::uint8_t {
  off,      // as the pilot found them
  economy,  // jets alone, in their most frugal mode
  jets,     // in their strongest
  mixed,    // and the rockets too
  rockets,  // with every engine that has a closed cycle in it
};

inline constexpr auto words_for(Regime /*regime*/) {
  return std::to_array<std::string_view>({"off", "economy", "jets", "mixed", "rockets"});
}

struct Powerplant {
  Regime regime = Regime::off;
  Time next_look;

  /// Call it in each tick. It sets the engines for `wanted`, and drops what is spent.
  void run(Cockpit& cockpit, Regime wanted);
};

/// Whether it has jets or propellers that work in this air.
bool breathes_air(const Craft& craft, const Body& body);
bool has_rockets(const Craft& craft);
/// In m/s, through all its stages: by its rockets in a vacuum, and by its jets at sea level.
double rocket_delta_v(Craft craft);
double jet_delta_v(Craft craft);

/// The lowest stage that drops a booster or an outside tank and leaves the landing gear; or
/// `Craft::stage_limit` if none does.
int booster_stage(const Craft& craft);
/// Lets go of all that the stages from that one up would drop, and lights nothing that stays.
void shed_from(Cockpit& cockpit, int stage);

/// Lets go of any clamps, and fires its first stage if that only lights engines. Some may be solid.
void start_up(Cockpit& cockpit);
/// Shuts the bays, and folds the panels.
void stow(Cockpit& cockpit);

void persist(auto& field, Powerplant& it) {
  field("regime", it.regime);
  field("next_look", it.next_look);
}

}  // namespace periapse::aeroplane
