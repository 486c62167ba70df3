// What several kinds have in common.
#pragma once

#include "modules/kind.hpp"

namespace periapse {

/// The module's rate of ElectricCharge, in a child node of this name.
double read_charge_rate(Config module, std::string_view child);
std::vector<Propellant> read_propellants(Config module);
Flow read_flow(const ksp::ConfigValue& mode);

/// The fields of an `Authority`, with the game's names for `is_on`, `limit` and the three axes.
std::vector<ModuleField> authority_fields(Stale stale,
                                          const std::array<std::string_view, 5>& game_names);
/// "toggle", "turn_on" and "turn_off", with the game's names for them.
std::vector<ModuleAction> switch_actions(std::string_view field, std::string_view toggle,
                                         std::string_view on = {}, std::string_view off = {});

/// Adds the action "release", by which a part lets go of what it holds.
void add_release(Behaviour& kind, std::vector<std::string_view> game_names);
/// Adds the part's crossfeed as a field, with the game's actions to toggle, open and shut it.
void add_crossfeed(Behaviour& kind, std::string_view toggle, std::string_view on,
                   std::string_view off);

/// True too of a part that cannot be stowed.
inline bool is_fully_out(const Part& part) {
  return !part.type->has<Mechanism>() || part.deployment() == 1;
}

/// Why a part that is shielded cannot take `value`, or null.
inline const char* refusal_if_shielded(double value, bool is_shielded) {
  return value > 0 && is_shielded ? "the part cannot deploy while it is shielded" : nullptr;
}

}  // namespace periapse
