#include "vessel/crew.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "modules/kind.hpp"
#include "vessel/part_names.hpp"

namespace periapse {
namespace {

/// The units of a resource that a cabin takes or gives in a second, with every seat full.
double cabin_rate(const Part& part, const Need& need, const ResourceRate& flow) {
  return flow.rate * (need.is_per_cabin ? 1 : part.type->crew);
}

bool has_tank(const Craft& craft, const std::string& resource) {
  return std::ranges::any_of(craft.parts, [&](const Part& part) {
    return std::ranges::count(part.tanks, resource, &Tank::resource) > 0;
  });
}

void add_stores(Craft& craft, const Catalogue& catalogue, const Need& need,
                const ResourceRate& flow, bool is_input) {
  if (flow.resource == electric_charge || has_tank(craft, flow.resource)) return;
  for (Part& part : craft.parts) {
    const double capacity = cabin_rate(part, need, flow) * catalogue.life_support.stores;
    if (part.type->crew <= 0 || capacity <= 0) continue;
    describe_resource(
        catalogue, part.tanks.emplace_back(Tank{flow.resource, is_input ? capacity : 0, capacity}));
  }
}

}  // namespace

std::string_view to_string(CrewRole role) {
  constexpr std::array<std::string_view, 4> names = {"pilot", "engineer", "scientist", "tourist"};
  return names.at(static_cast<std::size_t>(role));
}

double Part::seating_mass() const {
  double mass = -type->seat_mass * type->crew;
  for (const CrewMember& member : crew) mass += member.mass;
  return mass;
}

void seat_crew(Part& part, std::vector<CrewMember> crew) {
  const double before = part.seating_mass();
  part.crew = std::move(crew);
  part.dry_mass = std::max(part.shell_mass, part.dry_mass + (part.seating_mass() - before));
}

void name_crew(Craft& craft) {
  constexpr std::array<std::string_view, 4> titles = {"Pilot", "Engineer", "Scientist", "Tourist"};
  std::array<int, 4> counts{};
  for (Part& part : craft.parts) {
    for (CrewMember& member : part.crew) {
      const auto role = static_cast<std::size_t>(member.role);
      ++counts.at(role);
      if (member.name.empty()) member.name = fmt::format("{} {}", titles.at(role), counts.at(role));
    }
  }
}

int engineer_stars(const Craft& craft) {
  int best = -1;
  for (const Part& part : craft.parts) {
    for (const CrewMember& member : part.crew) {
      if (member.is_alive && member.role == CrewRole::engineer) best = std::max(best, member.stars);
    }
  }
  return best;
}

bool can_repack(const Craft& craft) {
  const auto is_able = [](const CrewMember& member) {
    return member.is_alive && member.role != CrewRole::tourist &&
           member.stars >= (member.role == CrewRole::engineer ? 1 : 5);
  };
  return std::ranges::any_of(
      craft.parts, [&](const Part& part) { return std::ranges::any_of(part.crew, is_able); });
}

std::size_t living_crew(const Part& part) {
  return static_cast<std::size_t>(std::ranges::count(part.crew, true, &CrewMember::is_alive));
}

const char* fault_in_needs(const LifeSupport& life_support) {
  if (!(life_support.stores >= 0 && life_support.stores <= 1e13))
    return "its stores must be from 0 to 1e13 s";
  for (const Need& need : life_support.needs) {
    if (const char* cause = fault_in_rates(need.inputs)) return cause;
    if (const char* cause = fault_in_rates(need.outputs)) return cause;
    if (!(need.endurance > 0 && need.endurance <= 1e13))
      return "a need's endurance must be above 0, and at most 1e13 s";
  }
  return nullptr;
}

void add_life_support(Craft& craft, const Catalogue& catalogue) {
  if (craft.life_support) return;
  craft.life_support = std::make_shared<const LifeSupport>(catalogue.life_support);
  for (const Need& need : catalogue.life_support.needs) {
    for (const ResourceRate& input : need.inputs) add_stores(craft, catalogue, need, input, true);
    for (const ResourceRate& output : need.outputs)
      add_stores(craft, catalogue, need, output, false);
  }
}

}  // namespace periapse
