#include "game/roster.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/game.hpp"
#include "periapse/text.hpp"

namespace periapse::krpc {
namespace {

bool is_available(Game& game, const std::string& name) {
  const auto found = game.state.roster.find(name);
  return found != game.state.roster.end() && !found->second.is_away &&
         seats_of(game.world(), name).empty();
}

void reseat(Part& part, std::vector<CrewMember> crew) {
  const double before = part.seating_mass();
  part.crew = std::move(crew);
  part.dry_mass += part.seating_mass() - before;
}

/// The most senior of that role who is free, or else a new one.
std::string hire(Game& game, CrewRole role) {
  auto& roster = game.state.roster;
  std::string name;
  for (const auto& [other, kerbal] : roster) {
    const bool is_senior = name.empty() || kerbal.seniority < roster.at(name).seniority;
    if (is_senior && kerbal.role == role && is_available(game, other)) name = other;
  }
  for (std::size_t number = 1; name.empty(); ++number) {
    if (auto next = fmt::format("Recruit {} Kerman", number); !roster.contains(next)) name = next;
  }
  enrol(game, name, role).is_away = true;
  return name;
}

}  // namespace

std::map<std::string, Kerbal> first_kerbals() {
  return {{"Jebediah Kerman", {CrewRole::pilot}},
          {"Bill Kerman", {CrewRole::engineer}},
          {"Bob Kerman", {CrewRole::scientist}},
          {"Valentina Kerman", {CrewRole::pilot, false, false, 1}}};
}

Kerbal& enrol(Game& game, const std::string& name, CrewRole role) {
  auto& roster = game.state.roster;
  Kerbal& kerbal = roster.try_emplace(name, Kerbal{.seniority = roster.size()}).first->second;
  kerbal.role = role;
  return kerbal;
}

std::vector<Seat> seats_of(const World& world, std::string_view name) {
  std::vector<Seat> seats;
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    const VesselStatus vessel = world.vessel(VesselId::at(i));
    if (vessel.craft == nullptr || vessel.is_gone()) continue;
    for (const Part& part : vessel.craft->parts) {
      for (const CrewMember& member : part.crew) {
        if (member.name == name) seats.push_back({vessel.id, part.id, member});
      }
    }
  }
  return seats;
}

void note_crew(Game& game, const Craft& craft, bool is_away) {
  for (const Part& part : craft.parts) {
    for (const CrewMember& member : part.crew)
      enrol(game, member.name, member.role).is_away = is_away;
  }
}

void check_crew(Game& game, const Craft& craft, const std::vector<std::string>& names) {
  std::ptrdiff_t seats = 0;
  for (const Part& part : craft.parts) seats += part.type->crew;
  if (std::ssize(names) > seats)
    refuse_argument(fmt::format("the craft has {} seats for {} kerbals", seats, names.size()));
  for (const std::string& name : names) {
    if (!is_available(game, name) || std::ranges::count(names, name) > 1)
      refuse_argument(printable(name) + " is not a kerbal who is free to fly");
  }
}

void seat_kerbals(Game& game, Craft& craft, const std::optional<std::vector<std::string>>& names) {
  if (!names) {
    for (Part& part : craft.parts) {
      for (CrewMember& member : part.crew) member.name = hire(game, member.role);
    }
    return;
  }
  auto next = names->begin();
  for (Part& part : craft.parts) {
    std::vector<CrewMember> crew;
    for (; next != names->end() && std::ssize(crew) < part.type->crew; ++next)
      crew.push_back({*next, game.state.roster.at(*next).role});
    reseat(part, std::move(crew));
  }
  note_crew(game, craft, true);
}

}  // namespace periapse::krpc
