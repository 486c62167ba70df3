#include "ksp/roster.hpp"

#include <algorithm>

#include "io/game_units.hpp"

namespace periapse::ksp {
namespace {

using Worths = std::initializer_list<std::pair<std::string_view, double>>;

double worth_of(std::string_view name, Worths worths, double otherwise) {
  const auto found = std::ranges::find(worths, name, &Worths::value_type::first);
  return found == worths.end() ? otherwise : found->second;
}

/// The figures are those of the game's wiki, and each body's `recoveryValue`.
double experience_for(std::string_view deed, std::string_view body) {
  if (body == "Kerbin")
    return worth_of(deed,
                    {{"Flight", 1}, {"Suborbit", 1}, {"Orbit", 2}, {"Flyby", 2}, {"Escape", 2}}, 0);
  return worth_of(deed,
                  {{"Flyby", 1},
                   {"Escape", 1},
                   {"Orbit", 1.5},
                   {"Suborbit", 1.5},
                   {"Flight", 2},
                   {"Land", 2.3},
                   {"PlantFlag", 2.5}},
                  0) *
         worth_of(body,
                  {{"Mun", 2},
                   {"Minmus", 2.5},
                   {"Sun", 4},
                   {"Eve", 5},
                   {"Duna", 5},
                   {"Ike", 5},
                   {"Gilly", 6},
                   {"Dres", 6},
                   {"Jool", 6},
                   {"Moho", 7},
                   {"Eeloo", 10}},
                  8);
}

/// A save keeps no level, only a log, in which the best deed at each body counts.
int stars_of(const ConfigNode& kerbal) {
  std::map<std::string_view, double> best;
  const ConfigNode* log = kerbal.child("CAREER_LOG");
  for (const ConfigValue& entry :
       log != nullptr ? std::span(log->values) : std::span<const ConfigValue>()) {
    const std::vector<std::string_view> words = split(entry.text, ",");
    if (words.size() == 2)
      best[words[1]] = std::max(best[words[1]], experience_for(words[0], words[1]));
  }
  double points = parse_number(kerbal.text("extraXP")).value_or(0);
  for (const auto& [body, own] : best) points += own;
  return static_cast<int>(std::ranges::count_if(std::array{2, 8, 16, 32, 64},
                                                [&](int least) { return points >= least; }));
}

/// Before inventories, a kerbal added nothing to a part's mass.
double mass_of(const ConfigNode& kerbal) {
  constexpr double body_mass = 45;
  constexpr double jetpack_fuel = 25;
  const ConfigNode* inventory = kerbal.child("INVENTORY");
  const ConfigNode* stored = inventory != nullptr ? inventory->child("STOREDPARTS") : nullptr;
  if (stored == nullptr) return inventory != nullptr ? body_mass : 0;
  double mass = body_mass;
  for (const ConfigNode& item : stored->children) {
    const ConfigNode* part = item.child("PART");
    const double tonnes = part != nullptr ? parse_number(part->text("mass")).value_or(0) : 0;
    mass += std::round(1000 * std::clamp(tonnes, 0.0, 1.0)) +
            (item.text("partName") == "evaJetpack" ? jetpack_fuel : 0);
  }
  return mass;
}

bool counts_experience(const ConfigNode& game) {
  const ConfigNode* parameters = game.child("PARAMETERS");
  const ConfigNode* advanced =
      parameters != nullptr ? parameters->child("AdvancedParams") : nullptr;
  const std::string_view setting =
      advanced != nullptr ? advanced->text("EnableKerbalExperience") : "";
  return setting.empty() ? game.text("Mode") == "CAREER" || game.text("Mode") == "1"
                         : equal_ignoring_case(setting, "True");
}

}  // namespace

Roster read_roster(const ConfigNode& game) {
  Roster roster;
  const ConfigNode* list = game.child("ROSTER");
  if (list == nullptr) return roster;
  for (const ConfigNode& kerbal : list->children) {
    CrewMember member{std::string(kerbal.text("name")), CrewRole::pilot,
                      counts_experience(game) ? stars_of(kerbal) : 5, mass_of(kerbal)};
    for (const CrewRole role : {CrewRole::engineer, CrewRole::scientist, CrewRole::tourist}) {
      if (equal_ignoring_case(kerbal.text("trait"), to_string(role))) member.role = role;
    }
    roster.emplace(member.name, member);
  }
  return roster;
}

}  // namespace periapse::ksp
