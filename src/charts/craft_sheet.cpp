// A craft coloured by the stage that drops each part, with a key to the stages.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "charts/craft_views.hpp"
#include "charts/theme.hpp"
#include "periapse/charts.hpp"

namespace periapse {
namespace {

constexpr int craft_sheet_width = 1400;
constexpr int craft_sheet_height = 900;
constexpr Colour kept{222, 227, 238};
constexpr Colour unknown{255, 0, 200};

struct Group {
  Colour colour;
  double mass = 0;  // kg
};

/// By the stage that drops their parts, which is negative for those that are kept.
using Groups = std::map<int, Group>;

void add_key_line(Canvas& canvas, double y, Colour colour, const std::string& heading,
                  const std::string& detail) {
  canvas.box({28, y - 13}, {44, y + 3}, {.fill = solid(colour)});
  canvas.add(Canvas::Text{.anchor = {54, y}, .text = heading, .size = 15, .colour = theme::bright});
  theme::add_note(canvas, {54, y + 19}, detail);
}

/// In m/s in vacuum, between two drops. Stages count down, so `earlier` is the greater.
double delta_v_between(std::span<const StageReport> stages, int earlier, int later) {
  double total = 0;
  for (const StageReport& stage : stages) {
    if (stage.stage > later && stage.stage <= earlier) total += stage.vacuum.delta_v;
  }
  return total;
}

void add_stage_key(Canvas& canvas, const Craft& craft, const Groups& groups,
                   std::span<const StageReport> stages) {
  double y = 124;
  for (auto entry = groups.begin(); entry != groups.end() && y < craft_sheet_height - 130;
       ++entry) {
    const auto& [stage, group] = *entry;
    const auto next = std::next(entry);
    const double delta_v =
        delta_v_between(stages, next == groups.end() ? Craft::stage_limit : next->first, stage);
    std::string detail = format_mass(group.mass);
    if (delta_v >= 0.5)
      detail += fmt::format(", {} {:.0f} m/s", stage < 0 ? "with" : "after", delta_v);
    add_key_line(canvas, y, group.colour,
                 stage < 0 ? "Kept" : fmt::format("Dropped by stage {}", stage), detail);
    y += 48;
  }
  if (std::ranges::any_of(craft.parts, [](const Part& part) { return !part.type->known; })) {
    add_key_line(canvas, y, unknown, "Unknown part", "size and shape are guesses");
  }
  theme::add_note(canvas, {28, craft_sheet_height - 28}, "The yellow mark is the centre of mass.");
}

std::string summary_of(const Craft& craft, std::span<const StageReport> stages) {
  std::string text =
      fmt::format("{} part{}  ·  {}", craft.parts.size(), craft.parts.size() == 1 ? "" : "s",
                  format_mass(mass_properties(craft).mass));
  const auto total_of = [&](StagePerformance StageReport::* burn) {
    double total = 0;
    for (const StageReport& stage : stages) total += (stage.*burn).delta_v;
    return total;
  };
  const double by_jets = total_of(&StageReport::jets);
  const double at_sea_level = total_of(&StageReport::sea_level);
  for (const auto& [total, how] : {std::pair{total_of(&StageReport::vacuum), "in vacuum"},
                                   {at_sea_level == by_jets ? 0 : at_sea_level, "at sea level"},
                                   {by_jets, "by jets"}}) {
    if (total >= 0.5) text += fmt::format("  ·  {:.0f} m/s {}", total, how);
  }
  return text;
}

}  // namespace

Picture draw_craft(const Craft& craft) {
  const std::vector<int> drops = drop_stages(craft);
  Groups groups;
  for (std::size_t i = 0; i < drops.size(); ++i) groups[drops[i]].mass += craft.parts[i].mass();
  for (std::size_t count = 0; auto& [stage, group] : groups)
    group.colour = stage < 0 ? kept : theme::series_colour(count++);
  const std::vector<StageReport> stages = analyse_stages(craft);

  auto canvas =
      std::make_shared<Canvas>(Canvas{craft_sheet_width, craft_sheet_height, theme::background});
  const double scale = draw_craft_views(
      *canvas, {{330, 100}, {craft_sheet_width - 40, craft_sheet_height - 50}}, craft,
      [&](PartIndex part) {
        return craft.parts[part].type->known ? groups[drops[part]].colour : unknown;
      });
  theme::add_title(*canvas, craft.name, summary_of(craft, stages));
  theme::add_scale_bar(*canvas, scale);
  add_stage_key(*canvas, craft, groups, stages);
  return Picture(std::move(canvas));
}

}  // namespace periapse
