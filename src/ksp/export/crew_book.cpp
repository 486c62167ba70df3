#include "ksp/export/crew_book.hpp"

#include <algorithm>
#include <ranges>

#include "core/text.hpp"

namespace periapse::ksp {
namespace {

std::vector<std::string> living_names(const Part& part) {
  std::vector<std::string> names;
  for (const CrewMember& member : part.crew) {
    if (member.is_alive) names.push_back(member.name);
  }
  return names;
}

/// A wreck keeps its parts, and a vessel that a command has removed does not.
bool is_recovered(const VesselStatus& vessel) {
  return vessel.situation == Situation::destroyed && vessel.craft == nullptr;
}

template <class Visit>
void for_each_member(const VesselStatus& vessel, const Visit& visit) {
  if (vessel.craft == nullptr) return;
  for (const Part& part : vessel.craft->parts) std::ranges::for_each(part.crew, visit);
}

}  // namespace

CrewBook::CrewBook(Draft& game, const World& start) : first_vessel_count_(start.vessel_count()) {
  if (Draft* roster = game.child("ROSTER")) {
    for (Draft& kerbal : roster->entries() | std::views::reverse) {
      kerbals_[std::string(kerbal.text("name"))] = &kerbal;
      if (kerbal.text("state") == "Available" && kerbal.text("type") == "Crew")
        available_.emplace_back(kerbal.text("name"));
    }
  }
  for (std::size_t i = 0; i < start.vessel_count(); ++i) {
    const VesselStatus vessel = start.vessel(VesselId::at(i));
    if (vessel.is_gone()) continue;
    for_each_member(vessel, [&](const CrewMember& member) { away_[member.name] = vessel.id; });
  }
  std::erase_if(available_, [&](const std::string& name) { return away_.contains(name); });
  const Draft* parameters = game.child("PARAMETERS");
  if (const Draft* rules = parameters != nullptr ? parameters->child("DIFFICULTY") : nullptr) {
    respawns_ = equal_ignoring_case(rules->text("MissingCrewsRespawn"), "True");
    respawn_time_ = rules->number("RespawnTimer", respawn_time_);
  }
}

void CrewBook::update(std::string_view name, const SavedKeys& keys) {
  if (const auto found = kerbals_.find(name); found != kerbals_.end()) found->second->update(keys);
}

void CrewBook::seat(Draft& node, const Part& part, const Part* before) {
  for (const CrewMember& member : part.crew) {
    if (!member.is_alive) dead_.insert(member.name);
  }
  const std::vector<std::string> living = living_names(part);
  if (before != nullptr && living == living_names(*before)) {
    for (const std::string& name : living) away_.erase(name);
    return;
  }
  std::vector<std::string> names;
  for (const std::string& name : living) {
    if (away_.erase(name) > 0) {
      names.push_back(name);
    } else if (!available_.empty()) {
      names.push_back(available_.back());
      available_.pop_back();
    } else {
      ++empty_seats_;
    }
  }
  node.set_all("crew", names);
  for (int seat = 0; const std::string& name : names)
    update(name, {{"state", "Assigned"}, {"idx", seat++}});
}

/// The world forgets which parts a removed vessel had. So a kerbal who is in no wreck lives, if the
/// vessel that was removed is their own, or is any that has come off another.
void CrewBook::close(const World& end) {
  bool has_recovered_piece = false;
  for (std::size_t i = 0; i < end.vessel_count() && !away_.empty(); ++i) {
    const VesselStatus vessel = end.vessel(VesselId::at(i));
    has_recovered_piece = has_recovered_piece || (i >= first_vessel_count_ && is_recovered(vessel));
    if (vessel.is_gone())
      for_each_member(vessel, [&](const CrewMember& member) { dead_.insert(member.name); });
  }
  const double now = end.time().seconds();
  for (const auto& [name, vessel] : away_) {
    if (!dead_.contains(name) && (is_recovered(end.vessel(vessel)) || has_recovered_piece)) {
      update(name, {{"state", "Available"}});
    } else {
      update(name, {{"state", respawns_ ? "Missing" : "Dead"},
                    {"ToD", now + (respawns_ ? respawn_time_ : 0)}});
    }
  }
}

}  // namespace periapse::ksp
