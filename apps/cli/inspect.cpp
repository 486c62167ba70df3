#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "input.hpp"
#include "json.hpp"
#include "outputs.hpp"
#include "periapse/charts.hpp"
#include "periapse/text.hpp"
#include "table.hpp"
#include "wording.hpp"

namespace periapse::cli {
namespace {

double weight_of(double mass, const System& system) {
  const Body& home = system[system.home()];
  return mass * home.mu / (home.radius * home.radius);
}

void write_part(Json& json, const Part& part, int drop_stage, bool shielded) {
  json.field("id", part.id.value);
  json.field("name", part.type->name);
  json.field("known", part.type->known);
  json.field("parent", part.parent ? static_cast<int>(*part.parent) : -1);
  json.field("position", part.pose.position);
  json.field("dry_mass", part.dry_mass);
  json.field("mass", part.mass());
  json.field("shielded", shielded);
  json.field("stage", part.stage);
  json.field("drop_stage", drop_stage);
  json.objects("resources", part.tanks, [&](const Tank& tank) {
    json.field("name", tank.resource);
    json.field("amount", tank.amount);
    json.field("capacity", tank.capacity);
  });
}

void write_stage(Json& json, const StageReport& stage, const System& system) {
  const double weight = weight_of(stage.start_mass, system);
  json.field("stage", stage.stage);
  json.field("start_mass", stage.start_mass);
  json.field("end_mass", stage.end_mass);
  for (const auto& [suffix, burn] : {std::pair{"_vacuum", stage.vacuum},
                                     {"_sea_level", stage.sea_level},
                                     {"_jets", stage.jets}}) {
    json.field(std::string("delta_v") + suffix, burn.delta_v);
    json.field(std::string("thrust") + suffix, burn.thrust);
    json.field(std::string("thrust_to_weight") + suffix, weight > 0 ? burn.thrust / weight : 0);
    json.field(std::string("burn_time") + suffix, burn.burn_time);
  }
}

void write_vessel(Json& json, const VesselStatus& vessel, const World& world) {
  const System& system = world.system();
  const std::vector<bool> shielded = world.shielded_parts(vessel.id);
  const Craft bare;
  const Craft& craft = vessel.craft != nullptr ? *vessel.craft : bare;
  const MassProperties body = mass_properties(craft);
  const std::vector<int> drops = craft.parts.empty() ? std::vector<int>() : drop_stages(craft);
  json.field("id", vessel.id.value);
  json.field("name", vessel.name);
  json.field("mass", body.mass);
  json.field("centre_of_mass", body.centre);
  json.array("inertia", std::array{body.inertia.x, body.inertia.y, body.inertia.z},
             [&](Vec3 row) { json.value(row); });
  json.objects("parts", std::views::iota(std::size_t{0}, craft.parts.size()),
               [&](std::size_t i) { write_part(json, craft.parts[i], drops[i], shielded[i]); });
  json.objects("stages", craft.parts.empty() ? std::vector<StageReport>() : analyse_stages(craft),
               [&](const StageReport& stage) { write_stage(json, stage, system); });
  json.array("docked", craft.docked, [&](const DockedVessel& docked) { json.value(docked.name); });
}

std::string contents_of(const Part& part) {
  std::string text;
  for (const Tank& tank : part.tanks) {
    if (tank.amount > 0)
      text += fmt::format("{}{:.0f} {}", text.empty() ? "" : ", ", tank.amount, tank.resource);
  }
  return text;
}

struct TreeRow {
  PartIndex part;
  std::size_t depth;
};

/// A stack stays in one column. What is on a part's skin comes right after it, indented.
std::vector<TreeRow> tree_rows(const Craft& craft) {
  std::vector<std::vector<PartIndex>> children(craft.parts.size());
  std::vector<TreeRow> pending;
  for (auto i = static_cast<PartIndex>(craft.parts.size()); i-- > 0;) {
    if (const auto parent = craft.parts[i].parent) children[*parent].push_back(i);
    if (!craft.parts[i].parent) pending.push_back({i, 0});
  }
  std::vector<TreeRow> rows;
  while (!pending.empty()) {
    const TreeRow row = rows.emplace_back(pending.back());
    pending.pop_back();
    for (const bool on_skin : {false, true}) {
      for (const PartIndex child : children[row.part]) {
        if (craft.parts[child].parent_node.empty() == on_skin)
          pending.push_back({child, row.depth + (on_skin ? 1 : 0)});
      }
    }
  }
  return rows;
}

/// Of a symmetric set, the first stands for all.
void print_tree(const Craft& craft) {
  const std::vector<int> drops = drop_stages(craft);
  const auto kind_of = [&](PartIndex i) {
    return std::tuple(craft.parts[i].symmetry_group, drops[i], craft.parts[i].stage);
  };
  std::map<std::tuple<std::uint32_t, int, int>, int> copies;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) ++copies[kind_of(i)];
  const auto number = [](int stage) { return stage < 0 ? "" : std::to_string(stage); };

  Table table({"Part", ">Count", ">Each", ">Stage", ">Dropped", "Holds"});
  for (const auto [index, depth] : tree_rows(craft)) {
    const Part& part = craft.parts[index];
    const int count = part.symmetry_group == 0 ? 1 : std::exchange(copies[kind_of(index)], 0);
    if (count == 0) continue;
    table.add({std::string(2 * std::min<std::size_t>(depth, 12), ' ') + title_of(part),
               count > 1 ? std::to_string(count) : "", format_mass(part.mass()), number(part.stage),
               number(drops[index]), contents_of(part)});
  }
  table.print();
}

std::string delta_v_cell(double delta_v) {
  return delta_v > 0 ? fmt::format("{:.0f} m/s", delta_v) : "";
}

/// Of thrust to weight.
std::string ratio_cell(const StagePerformance& burn, const StageReport& stage,
                       const System& system) {
  if (burn.thrust <= 0) return "";
  return fmt::format("{:.2f}", burn.thrust / weight_of(stage.start_mass, system));
}

void print_stages(std::span<const StageReport> stages, const System& system) {
  Table table({">Stage", ">Start", ">End", ">Δv vacuum", ">Δv sea level", ">TWR vacuum",
               ">TWR sea level", ">Burn"});
  std::array<double, 2> totals{};
  for (const StageReport& stage : stages) {
    const double time =
        stage.vacuum.burn_time > 0 ? stage.vacuum.burn_time : stage.sea_level.burn_time;
    table.add({std::to_string(stage.stage), format_mass(stage.start_mass),
               format_mass(stage.end_mass), delta_v_cell(stage.vacuum.delta_v),
               delta_v_cell(stage.sea_level.delta_v), ratio_cell(stage.vacuum, stage, system),
               ratio_cell(stage.sea_level, stage, system),
               time > 0 ? format_duration(time, system.calendar()) : ""});
    totals = {totals[0] + stage.vacuum.delta_v, totals[1] + stage.sea_level.delta_v};
  }
  if (totals[0] + totals[1] > 0)
    table.add({"Total", "", "", delta_v_cell(totals[0]), delta_v_cell(totals[1])});
  table.print();
}

/// Only for a craft that has rockets too, since the other table then leaves its jets out.
void print_jets(std::span<const StageReport> stages, const System& system) {
  const auto is_apart = [](const StageReport& stage) {
    return stage.jets.delta_v > 0 && stage.jets.delta_v != stage.sea_level.delta_v;
  };
  if (std::ranges::none_of(stages, is_apart)) return;
  fmt::print("\nThose are its rockets. Its jets alone, standing still at sea level:\n\n");
  Table table({">Stage", ">Δv jets", ">TWR", ">Burn"});
  for (const StageReport& stage : stages | std::views::filter(is_apart)) {
    table.add({std::to_string(stage.stage), delta_v_cell(stage.jets.delta_v),
               ratio_cell(stage.jets, stage, system),
               format_duration(stage.jets.burn_time, system.calendar())});
  }
  table.print();
}

void print_vessel(const VesselStatus& vessel, const System& system) {
  if (vessel.craft == nullptr) {
    fmt::print("{} {}.\n", printable(vessel.name),
               gone_or(vessel, "is a bare object, with no parts"));
    return;
  }
  const Craft& craft = *vessel.craft;
  double dry = 0;
  for (const Part& part : craft.parts) dry += part.dry_mass;
  fmt::print("{}: {}, {} ({} dry)\n", printable(vessel.name), count_of(craft.parts.size(), "part"),
             format_mass(mass_properties(craft).mass), format_mass(dry));
  for (const DockedVessel& docked : craft.docked)
    fmt::print("Docked to it: {}\n", printable(docked.name));
  fmt::print("\n");
  print_tree(craft);
  fmt::print("\n");
  const std::vector<StageReport> stages = analyse_stages(craft);
  print_stages(stages, system);
  print_jets(stages, system);
}

void print_fleet(const World& world) {
  Table table({">Id", "Vessel", ">Parts", ">Mass", ">Δv vacuum"});
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    const VesselStatus vessel = world.vessel(VesselId::at(i));
    std::vector<std::string> cells = {std::to_string(vessel.id.value), std::string(vessel.name)};
    if (vessel.craft != nullptr) {
      double delta_v = 0;
      for (const StageReport& stage : analyse_stages(*vessel.craft))
        delta_v += stage.vacuum.delta_v;
      cells.insert(cells.end(),
                   {std::to_string(vessel.craft->parts.size()),
                    format_mass(mass_properties(*vessel.craft).mass), delta_v_cell(delta_v)});
    }
    table.add(std::move(cells));
  }
  table.print();
  fmt::print("\nThe active vessel follows; --vessel chooses another.\n\n");
}

}  // namespace

void inspect_command(const CommonOptions& common, const std::optional<std::string>& name) {
  const Scenario scenario = open_scenario(common);
  check_picture(common, scenario.inputs);
  const World& world = scenario.world;
  const VesselStatus chosen = world.vessel(required_vessel(scenario, name));
  if (common.output) {
    if (chosen.craft == nullptr)
      throw Refusal({"the vessel " + gone_or(chosen, "has no parts to draw")});
    must(draw_craft(*chosen.craft).save(*common.output, common.force));
  }
  if (!common.json) {
    if (!name && world.vessel_count() > 1) print_fleet(world);
    print_vessel(chosen, world.system());
    return;
  }
  Json::print([&](Json& json) {
    json.objects("vessels", std::views::iota(std::size_t{0}, name ? 1 : world.vessel_count()),
                 [&](std::size_t i) {
                   write_vessel(json, name ? chosen : world.vessel(VesselId::at(i)), world);
                 });
  });
}

}  // namespace periapse::cli
