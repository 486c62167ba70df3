// A craft's soundness and its mass.
#include "periapse/craft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "modules/kind.hpp"
#include "vessel/bearers.hpp"
#include "vessel/crew.hpp"
#include "vessel/part_tree.hpp"
#include "vessel/tracks.hpp"

namespace periapse {
namespace {

bool is_amount(double value) { return value >= 0 && value <= 1e15; }

/// Empty if nothing is wrong with the part's modules.
std::string fault_in_modules(const Part& part) {
  if (part.modules.size() != part.type->modules.size()) return "its modules are not its type's";
  for (ModuleIndex i = 0; i < part.modules.size(); ++i) {
    const Behaviour& kind = behaviour_of(part, i);
    for (const ModuleField& field : kind.fields) {
      if (const double value = field.get(part, i); !(value >= field.least && value <= field.most))
        return fmt::format("the {} of its {} must be from {:g} to {:g}", field.name, kind.name,
                           field.least, field.most);
    }
  }
  const auto is_lost = [&](const GroupedAction& grouped) {
    return !grouped.action.empty() &&
           (grouped.module >= part.modules.size() ||
            behaviour_of(part, grouped.module).find_action(grouped.action) == nullptr);
  };
  return std::ranges::any_of(part.actions, is_lost) ? "one of its actions is missing" : "";
}

/// Empty if nothing is wrong with the part itself.
std::string fault_in(const Part& part, std::size_t count) {
  if (!part.type) return "it has no type";
  if (part.parent >= count) return "its parent is missing";
  if (part.linked_to >= count) return "the part that it is linked to is missing";
  if (!is_amount(part.dry_mass) || !(part.shell_mass >= 0 && part.shell_mass <= part.dry_mass)) {
    return fmt::format("its mass is {:g} kg, but must be from 0 to 1e15", part.dry_mass);
  }
  const Rotation& turn = part.pose.rotation;
  if (!(length(part.pose.position) <= 1e9) ||
      !(std::abs(dot(turn.vector, turn.vector) + turn.scalar * turn.scalar - 1) < 1e-6)) {
    return "its position or rotation is impossible";
  }
  if (part.stage >= Craft::stage_limit)
    return fmt::format("its stage must be below {}", Craft::stage_limit);
  for (const double temperature : {part.temperature, part.internal_temperature}) {
    if (!(temperature > 0 && temperature <= 1e6)) return "its temperature is impossible";
  }
  for (const Tank& tank : part.tanks) {
    if (tank.capacity < 0) return fmt::format("its capacity for {} is negative", tank.resource);
    if (!is_amount(tank.amount) || !is_amount(tank.unit_mass))
      return fmt::format("it holds {:g} {}", tank.amount, tank.resource);
  }
  return fault_in_modules(part);
}

/// A part on a loop of parents, found from `start`, which leads into one.
PartIndex part_on_loop(const Craft& craft, PartIndex start) {
  for (std::size_t i = 0; i < craft.parts.size(); ++i)
    start = craft.parts[start].parent.value_or(start);
  return start;
}

/// Empty if nothing is wrong with those aboard.
std::string fault_in_crew(const Part& part) {
  for (const CrewMember& member : part.crew) {
    if (member.role > CrewRole::tourist || member.stars < 0 || member.stars > 5)
      return "one of its crew has no such role, or stars outside 0 to 5";
    if (!is_amount(member.mass)) return "the mass of one of its crew is impossible";
  }
  return {};
}

std::string fault_in_tracks(const Craft& craft, const Part& part) {
  const auto is_lost = [&](const FieldTrack& track) {
    return track.source > FieldTrack::Source::custom_4 || field_of(craft, track) == nullptr;
  };
  return std::ranges::any_of(part.tracks, is_lost) ? "one of its tracks has no field to set" : "";
}

/// Its parts must be sound.
std::optional<CraftFault> fault_in_crews_and_tracks(const Craft& craft) {
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    for (const std::string& cause :
         {fault_in_crew(craft.parts[i]), fault_in_tracks(craft, craft.parts[i])}) {
      if (!cause.empty()) return CraftFault{i, cause};
    }
  }
  if (const char* cause = craft.life_support ? fault_in_needs(*craft.life_support) : nullptr)
    return CraftFault{0, cause};
  if (!std::ranges::all_of(craft.deprivation, is_amount))
    return CraftFault{0, "its crew's deprivation is impossible"};
  return std::nullopt;
}

}  // namespace

Part Part::of(Catalogue::Entry type) {
  Part part{.type = std::move(type)};
  part.dry_mass =
      part.type->mass + (part.type->variants.empty() ? 0 : part.type->variants[0].extra_mass);
  part.tanks = part.type->tanks;
  part.crossfeed = part.type->crossfeed;
  // Only the game's parts count a crew in their mass.
  const bool is_manned = part.type->has<CommandModule>() && part.type->seat_mass > 0;
  for (int seat = 0; is_manned && seat < part.type->crew; ++seat)
    part.crew.push_back(
        {.name = {}, .role = static_cast<CrewRole>(seat % 3), .mass = part.type->seat_mass});
  part.dry_mass += part.seating_mass();
  start_modules(part);
  return part;
}

double Part::mass() const {
  double total = dry_mass;
  for (const Tank& tank : tanks) total += tank.amount * tank.unit_mass;
  return total;
}

Mat3 Part::inertia() const {
  return type->unit_mass_properties.inertia * std::max(mass(), type->least_inertial_mass);
}

std::optional<CraftFault> find_fault(const Craft& craft) {
  const std::size_t count = craft.parts.size();
  if (!craft.physics) return CraftFault{0, "a craft needs its physics"};
  if (count == 0 || count > Craft::part_limit)
    return CraftFault{0, fmt::format("a craft has from 1 to {} parts", Craft::part_limit)};
  std::vector<PartIndex> roots;
  for (PartIndex i = 0; i < count; ++i) {
    if (const std::string cause = fault_in(craft.parts[i], count); !cause.empty())
      return CraftFault{i, cause};
    if (!craft.parts[i].parent) roots.push_back(i);
  }
  if (auto fault = fault_in_crews_and_tracks(craft)) return fault;
  if (roots.size() > 1) {
    const bool first_is_stray = walk(craft, roots[0]).size() < walk(craft, roots[1]).size();
    return CraftFault{roots[first_is_stray ? 0 : 1],
                      "its parent is missing: nothing joins it to the rest"};
  }
  std::vector<bool> reached(count);
  for (const TreeVisit visit : roots.empty() ? std::vector<TreeVisit>() : walk(craft))
    reached[visit.part] = true;
  const auto stray =
      static_cast<PartIndex>(std::find(reached.begin(), reached.end(), false) - reached.begin());
  if (stray < count)
    return CraftFault{part_on_loop(craft, stray), "it is its own ancestor: the tree has a cycle"};
  const auto is_lost = [&](const DockedVessel& vessel) {
    return vessel.control >= count || vessel.stages_left > Craft::stage_limit;
  };
  if (craft.control >= count || craft.stages_left > Craft::stage_limit ||
      std::ranges::any_of(craft.docked, is_lost)) {
    return CraftFault{0, "a controlling part or a count of stages is out of range"};
  }
  return std::nullopt;
}

bool has_nozzle(const Part& part, const Rcs& block, std::size_t nozzle) {
  if (block.fitted_to.size() != block.directions.size() ||
      part.variant >= part.type->variants.size())
    return true;
  const std::string word = " " + part.type->variants[part.variant].name + " ";
  return (" " + block.fitted_to[nozzle] + " ").find(word) != std::string::npos;
}

MassProperties mass_properties(const Part& part) {
  const Vec3 centre = part.type->unit_mass_properties.centre;
  return MassProperties{part.mass(), centre, part.inertia()}.placed(part.pose);
}

std::vector<ResourceTotal> resource_totals(const Craft& craft) {
  std::vector<ResourceTotal> totals;
  for (const Part& part : craft.parts) {
    for (const Tank& tank : part.tanks) {
      auto total = std::ranges::find(totals, tank.resource, &ResourceTotal::resource);
      if (total == totals.end()) total = totals.insert(total, {tank.resource});
      total->amount += tank.amount;
      total->capacity += tank.capacity;
    }
  }
  return totals;
}

MassProperties mass_properties(const Craft& craft) {
  const Bearers bearers(craft);
  MassProperties total;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) total += bearers.mass_of(i);
  return total;
}

std::vector<bool> grounded_parts(const Craft& craft) {
  std::vector<bool> stays(craft.parts.size());
  for (const auto [part, from] : walk(craft, craft.control))
    stays[part] = part != from && (stays[from] || craft.parts[part].type->has<Clamp>());
  return stays;
}

MassProperties flying_mass_properties(const Craft& craft) {
  const std::vector<bool> stays = grounded_parts(craft);
  const Bearers bearers(craft);
  MassProperties total;
  for (PartIndex i = 0; i < stays.size(); ++i) {
    if (!stays[i]) total += bearers.mass_of(i);
  }
  return total;
}

}  // namespace periapse
