#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "drag_causes.hpp"
#include "input.hpp"
#include "json.hpp"
#include "outputs.hpp"
#include "periapse/charts.hpp"
#include "periapse/text.hpp"
#include "table.hpp"
#include "wording.hpp"

namespace periapse::cli {
namespace {

constexpr std::size_t most_rows = 15;  // of each table for a person

/// One craft in one flow.
struct Trial {
  const Craft& craft;
  DragConditions conditions;
  DragReport report;
  Stability stability;

  [[nodiscard]] double drag() const { return length(report.drag); }

  /// Less than the drag would give with a centimetre of leverage is too little to feel.
  [[nodiscard]] const char* verdict_on(double stiffness) const {
    if (std::abs(stiffness) <= 0.01 * drag()) return "neutral";
    return stiffness > 0 ? "stable" : "unstable";
  }
};

double within(double value, double least, double most, std::string_view flag,
              std::string_view unit = {}) {
  if (value >= least && value <= most) return value;
  throw Refusal({fmt::format("{} must be from {:g} to {:g}{}", flag, least, most, unit)});
}

/// Above the air, sound travels as at its top, so that --density needs no --mach.
double mach_of(double speed, const Body& body, double altitude, double density) {
  const Atmosphere& air = body.atmosphere;
  double sound = air.air_at(altitude).speed_of_sound;
  if (sound == 0 && density == 0) return 0;
  if (sound == 0) sound = air.air_at(0.99 * air.depth).speed_of_sound;
  if (sound == 0) throw Refusal({body.name + " has no air, so --density needs --mach too"});
  return speed / sound;
}

DragConditions conditions_of(const DragOptions& options, const Body& body, double altitude) {
  const double speed = within(options.speed, 1e-3, 1e6, "--speed", " m/s");
  const double density = options.density ? within(*options.density, 0, 1e5, "--density", " kg/m3")
                                         : body.atmosphere.air_at(altitude).density;
  return {.speed = speed,
          .angle_of_attack =
              to_radians(within(options.angle_of_attack, -180, 180, "--aoa", " degrees")),
          .density = density,
          .mach = options.mach ? within(*options.mach, 0, 1e4, "--mach")
                               : mach_of(speed, body, altitude, density)};
}

/// Takes a face to the input's own axes, and back: the game's y and z are our z and y.
std::size_t face_in_file(std::size_t face, bool has_game_axes) {
  return has_game_axes && face >= 2 ? face ^ 6U : face;
}

void write_part(Json& json, const Part& part, const PartDrag& result, bool has_game_axes) {
  const auto faces = [&](std::string_view name, const std::array<double, 6>& values) {
    json.array(name, std::views::iota(std::size_t{0}, values.size()),
               [&](std::size_t face) { json.value(values[face_in_file(face, has_game_axes)]); });
  };
  json.field("name", part.type->name);
  json.field("drag", length(result.drag));
  json.field("lift", length(result.lift));
  json.field("shielded", result.shielded);
  faces("area", result.exposed.area);
  faces("cd", result.exposed.coefficient);
  faces("face_drag", result.face_drag);
}

void write_trial(Json& json, const Trial& trial, bool has_game_axes) {
  const DragReport& report = trial.report;
  json.field("drag", trial.drag());
  json.field("lift", length(report.lift));
  json.field("density", trial.conditions.density);
  json.field("mach", trial.conditions.mach);
  json.field("dynamic_pressure", trial.conditions.dynamic_pressure());
  json.key("stability");
  json.object([&] {
    json.field("pitch", trial.verdict_on(trial.stability.pitch));
    json.field("yaw", trial.verdict_on(trial.stability.yaw));
    json.field("pitch_stiffness", trial.stability.pitch * to_radians(1));
    json.field("yaw_stiffness", trial.stability.yaw * to_radians(1));
  });
  json.objects("parts", std::views::iota(std::size_t{0}, report.parts.size()), [&](std::size_t i) {
    write_part(json, trial.craft.parts[i], report.parts[i], has_game_axes);
  });
  json.objects("open_joints", report.open_joints, [&](const OpenJoint& joint) {
    json.field("part", joint.part);
    json.field("neighbour", joint.neighbour);
    json.field("face", face_in_file(joint.face, has_game_axes));
  });
  json.objects("causes", drag_by_cause(trial.craft, report), [&](const DragShare& share) {
    json.field("text", share.text);
    json.field("count", share.count);
    json.field("drag", share.drag);
  });
}

/// To three figures, in `unit` or its thousands or millions.
std::string with_prefix(double value, std::string_view unit) {
  if (value >= 999.5e3) return fmt::format("{:.3g} M{}", value / 1e6, unit);
  if (value >= 999.5) return fmt::format("{:.3g} k{}", value / 1e3, unit);
  return fmt::format("{:.3g} {}", value < 1e-4 ? 0 : value, unit);
}

/// The worst first, and then the rest as one.
void print_ranking(const std::string& heading, std::vector<DragShare> shares, double total) {
  std::ranges::stable_sort(shares, std::greater(), &DragShare::drag);
  if (shares.size() > most_rows) {
    DragShare rest{fmt::format("{} more", shares.size() - most_rows + 1), 1, 0};
    for (; shares.size() >= most_rows; shares.pop_back()) rest.drag += shares.back().drag;
    shares.push_back(std::move(rest));
  }
  Table table({">Drag", ">Share", ">Count", heading});
  for (const auto& [text, count, drag] : shares) {
    table.add({with_prefix(drag, "N"), fmt::format("{:.1f}%", 100 * drag / total),
               count > 1 ? std::to_string(count) : "", text});
  }
  table.print();
  fmt::print("\n");
}

void print_remarks(const Trial& trial) {
  std::size_t open_bays = 0;
  double gear_drag = 0;
  for (std::size_t i = 0; i < trial.craft.parts.size(); ++i) {
    const Part& part = trial.craft.parts[i];
    if (part.type->has<Bay>() && part.deployment() > 0) ++open_bays;
    const double drag = length(trial.report.parts[i].drag);
    if (part.type->figures<Wheel>().retracts && part.deployment() > 0) gear_drag += drag;
  }
  fmt::print("Shielded by bays and fairings: {} of {}.\n",
             std::ranges::count(trial.report.parts, true, &PartDrag::shielded),
             count_of(trial.craft.parts.size(), "part"));
  if (open_bays > 0) fmt::print("Open, and so no shield: {}.\n", count_of(open_bays, "bay"));
  if (gear_drag > 0)
    fmt::print("Gear that is down and could retract makes {} of the drag.\n",
               with_prefix(gear_drag, "N"));
  if (const auto left = std::ranges::count(grounded_parts(trial.craft), true); left > 0)
    fmt::print("Left on the ground, and so left out: {}.\n",
               count_of(static_cast<std::size_t>(left), "part"));
}

void print_stability(const Trial& trial, std::string_view axis, double stiffness) {
  const std::string_view verdict = trial.verdict_on(stiffness);
  fmt::print(
      "In {} it is {}: the air {}.\n", axis, verdict,
      verdict == "neutral"
          ? "turns it neither back nor further"
          : fmt::format("turns it {} with {} for each degree", stiffness > 0 ? "back" : "further",
                        with_prefix(std::abs(stiffness) * to_radians(1), "N m")));
}

void print_trial(const Trial& trial) {
  const DragConditions& conditions = trial.conditions;
  if (conditions.density == 0) {
    fmt::print("There is no air there, and so no drag.\n");
    return;
  }
  fmt::print("Mach {:.2f} in air of {:.3g} kg/m³, for a dynamic pressure of {}\n", conditions.mach,
             conditions.density, with_prefix(conditions.dynamic_pressure(), "Pa"));
  const double mass = flying_mass_properties(trial.craft).mass;
  fmt::print("Drag {}{}; lift {}\n\n", with_prefix(trial.drag(), "N"),
             mass > 0 ? fmt::format(", which slows it by {:.2f} m/s²", trial.drag() / mass) : "",
             with_prefix(length(trial.report.lift), "N"));
  print_ranking("Part", drag_by_part(trial.craft, trial.report), trial.drag());
  print_ranking("Cause", drag_by_cause(trial.craft, trial.report), trial.drag());
  print_remarks(trial);
  print_stability(trial, "pitch", trial.stability.pitch);
  print_stability(trial, "yaw", trial.stability.yaw);
}

}  // namespace

void drag_command(const CommonOptions& common, const DragOptions& options) {
  const double altitude = must(parse_length(options.altitude), "--altitude");
  if (altitude < 0) throw Refusal({"--altitude must not be below sea level"});
  const Scenario scenario = open_scenario(common);
  check_picture(common, scenario.inputs);
  const World& world = scenario.world;
  const System& system = world.system();
  const Body& body =
      system[options.body ? must(system.find(*options.body), "--body") : system.home()];
  const DragConditions conditions = conditions_of(options, body, altitude);
  const VesselStatus vessel = world.vessel(required_vessel(scenario, options.vessel));
  if (vessel.craft == nullptr)
    throw Refusal({fmt::format(
        "{} {}", vessel.name, gone_or(vessel, "is a bare object, with no parts to meet the air"))});

  const Craft& craft = *vessel.craft;
  const WindTunnel tunnel(craft, world.shielded_parts(vessel.id));
  const Airflow flow = conditions.airflow(craft);
  const Trial trial{craft, conditions, tunnel.measure(flow), tunnel.stability(flow)};
  if (common.output) must(draw_drag(craft, tunnel, conditions).save(*common.output, common.force));
  if (common.json) {
    Json::print([&](Json& json) { write_trial(json, trial, scenario.has_game_axes); });
    return;
  }
  fmt::print("{} at {:g} m/s and {:g}° of attack, {} above {}\n", printable(vessel.name),
             options.speed, options.angle_of_attack, format_length(altitude), printable(body.name));
  print_trial(trial);
}

}  // namespace periapse::cli
