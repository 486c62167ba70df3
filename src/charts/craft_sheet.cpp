// A craft coloured by the stage that drops each part, with a key to the stages.
#include <fmt/core.h>

#include <algorithm>

#include "charts/craft_views.hpp"
#include "charts/theme.hpp"
#include "periapse/charts.hpp"

namespace periapse {
namespace {

constexpr int width = 1400;
constexpr int height = 900;
constexpr Colour kept{222, 227, 238};
constexpr Colour unknown{255, 0, 200};

struct Group {
  Colour colour;
  double mass = 0;
};

void add_key_line(Canvas& canvas, double y, Colour colour, const std::string& heading,
                  const std::string& detail) {
  canvas.box({28, y - 13}, {44, y + 3}, {.fill = solid(colour)});
  canvas.add(Canvas::Text{.anchor = {54, y}, .text = heading, .size = 15, .colour = theme::bright});
  canvas.add(
      Canvas::Text{.anchor = {54, y + 19}, .text = detail, .size = 13, .colour = theme::muted});
}

std::string summary_of(const Craft& craft, std::span<const StageReport> stages) {
  std::string text =
      fmt::format("{} part{}  ·  {}", craft.parts.size(), craft.parts.size() == 1 ? "" : "s",
                  format_mass(mass_properties(craft).mass));
  for (const auto& [burn, where] :
       {std::pair{&StageReport::vacuum, "in vacuum"}, {&StageReport::sea_level, "at sea level"}}) {
    double total = 0;
    for (const StageReport& stage : stages) total += (stage.*burn).delta_v;
    if (total >= 0.5) text += fmt::format("  ·  {:.0f} m/s {}", total, where);
  }
  return text;
}

}  // namespace

Picture draw_craft(const Craft& craft) {
  const std::vector<int> drops = drop_stages(craft);
  std::map<int, Group> groups;
  for (std::size_t i = 0; i < drops.size(); ++i) groups[drops[i]].mass += craft.parts[i].mass();
  for (std::size_t count = 0; auto& [stage, group] : groups)
    group.colour = stage < 0 ? kept : theme::series_colour(count++);
  const std::vector<StageReport> stages = analyse_stages(craft);

  auto canvas = std::make_shared<Canvas>(Canvas{width, height, theme::background});
  const double scale = draw_craft_views(
      *canvas, {{330, 100}, {width - 40, height - 50}}, craft, [&](PartIndex part) {
        return craft.parts[part].type->known ? groups[drops[part]].colour : unknown;
      });
  theme::add_title(*canvas, craft.name, summary_of(craft, stages));
  theme::add_scale_bar(*canvas, scale);

  double y = 124;
  for (auto group = groups.begin(); group != groups.end() && y < height - 130; ++group, y += 48) {
    // The delta-v between the drop before this one and this one.
    const int earlier =
        std::next(group) == groups.end() ? Craft::stage_limit : std::next(group)->first;
    double delta_v = 0;
    for (const StageReport& stage : stages)
      delta_v += stage.stage > group->first && stage.stage <= earlier ? stage.vacuum.delta_v : 0;
    add_key_line(*canvas, y, group->second.colour,
                 group->first < 0 ? "Kept" : fmt::format("Dropped by stage {}", group->first),
                 format_mass(group->second.mass) +
                     (delta_v >= 0.5 ? fmt::format(", {} {:.0f} m/s",
                                                   group->first < 0 ? "with" : "after", delta_v)
                                     : ""));
  }
  if (std::ranges::any_of(craft.parts, [](const Part& part) { return !part.type->known; })) {
    add_key_line(*canvas, y, unknown, "Unknown part", "size and shape are guesses");
  }
  canvas->add(Canvas::Text{.anchor = {28, height - 28},
                           .text = "The yellow mark is the centre of mass.",
                           .size = 13,
                           .colour = theme::muted});
  return Picture(std::move(canvas));
}

}  // namespace periapse
