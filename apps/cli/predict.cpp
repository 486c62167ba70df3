#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "periapse/planning.hpp"
#include "periapse/text.hpp"
#include "planning.hpp"
#include "table.hpp"
#include "timeline.hpp"
#include "wording.hpp"

namespace periapse::cli {
namespace {

struct Prediction {
  VesselId vessel;
  Trajectory path;  // through its nodes
  std::optional<ClosestApproach> closest = {};
};

/// The end of a plan that leaves its capture to the air.
struct Aerobraking {
  const Body* body = nullptr;
  double periapsis = entry_altitude(*body);  // m of altitude, as is the orbit
  double orbit = low_orbit_altitude(*body);
  double delta_v = delta_v_after_aerobraking(*body, orbit);

  void print() const {
    fmt::print(
        "\nThe patches take no account of the air of {}, where the periapsis is {}.\n"
        "Once that has done the braking, {:.0f} m/s gives a circular orbit at {}.\n",
        printable(body->name), format_length(periapsis), delta_v, format_length(orbit));
  }

  void write(Json& json) const {
    json.key("aerobrake");
    json.object([&] {
      json.field("periapsis_altitude", periapsis);
      json.field("arrival_altitude", orbit);
      json.field("delta_v_arrival", delta_v);
    });
  }
};

void write_time(Json& json, std::string_view key, std::optional<Time> time) {
  json.field(key, time ? time->seconds() : infinity);
}

void write_patch(Json& json, const System& system, const Patch& patch) {
  const Conic& conic = patch.orbit.conic;
  const Elements elements = conic.elements_at(patch.start);
  const State state = conic.state_at(patch.start);
  json.field("body", system[patch.orbit.body].name);
  json.field("start", patch.start);
  json.field("end", patch.end);
  json.field("ending", to_string(patch.ending));
  json.field("planned", patch.planned);
  json.field("position", state.position);
  json.field("velocity", state.velocity);
  json.field("semi_major_axis", elements.semi_major_axis);
  json.field("eccentricity", elements.eccentricity);
  json.field("inclination", to_degrees(elements.inclination));
  json.field("longitude_of_ascending_node", to_degrees(elements.longitude_of_ascending_node));
  json.field("argument_of_periapsis", to_degrees(elements.argument_of_periapsis));
  json.field("periapsis_altitude", conic.periapsis() - system[patch.orbit.body].radius);
  json.field("apoapsis_altitude", conic.apoapsis() - system[patch.orbit.body].radius);
  write_time(json, "periapsis_time", patch.periapsis_time());
  write_time(json, "apoapsis_time", patch.apoapsis_time());
  write_time(json, "ascending_node_time", patch.ascending_node_time());
  write_time(json, "descending_node_time", patch.descending_node_time());
}

void write_prediction(Json& json, const World& world, const Prediction& prediction) {
  json.field("id", prediction.vessel.value);
  json.field("name", world.vessel(prediction.vessel).name);
  json.objects("patches", prediction.path.patches,
               [&](const Patch& patch) { write_patch(json, world.system(), patch); });
  json.objects("nodes", world.nodes(prediction.vessel),
               [&](const Node& node) { write_node(json, node); });
  if (const auto& closest = prediction.closest) {
    json.key("closest_approach");
    json.object([&] {
      json.field("time", closest->time);
      json.field("distance", closest->distance);
      json.field("speed", closest->speed);
    });
  }
}

std::string describe(const Node& node) {
  const auto tidy = [](double speed) { return std::round(10 * speed) / 10 + 0.0; };
  return fmt::format("burns {:.1f} m/s: {:.1f} prograde, {:.1f} normal, {:.1f} radial",
                     node.delta_v(), tidy(node.prograde), tidy(node.normal), tidy(node.radial));
}

void add_patches(Table& table, const World& world, const Prediction& prediction) {
  const System& system = world.system();
  const Trajectory& path = prediction.path;
  std::string id = std::to_string(prediction.vessel.value);
  std::string name(world.vessel(prediction.vessel).name);
  auto node = path.nodes.begin();
  for (const Patch& patch : path.patches) {
    const Body& body = system[patch.orbit.body];
    const Conic& conic = patch.orbit.conic;
    std::string then;
    if (patch.ending == PatchEnd::node) then = describe(*node++);
    if (patch.ending == PatchEnd::impact) then = "hits " + body.name;
    if (patch.ending == PatchEnd::soi_exit) then = "leaves " + body.name;
    if (patch.ending == PatchEnd::soi_entry)
      then = "meets " + system[std::next(&patch)->orbit.body].name;
    table.add({std::exchange(id, ""), std::exchange(name, ""), body.name,
               format_length(conic.periapsis() - body.radius),
               conic.apoapsis() < body.soi_radius ? format_length(conic.apoapsis() - body.radius)
                                                  : "escapes",
               fmt::format("{:.1f}°", to_degrees(conic.elements_at(patch.start).inclination)),
               then.empty() ? "" : format_date(patch.end, system.calendar()), then});
  }
}

void print_predictions(const World& world, std::span<const Prediction> predictions, Time end,
                       const std::optional<std::string>& target) {
  const Calendar& calendar = world.system().calendar();
  fmt::print("Patches from {} to {}\n\n", format_date(world.time(), calendar),
             format_date(end, calendar));
  Table table(
      {">Id", "Vessel", "Body", ">Periapsis", ">Apoapsis", ">Inclination", "Until", "Then"});
  Table approaches(
      {">Id", "Vessel", "Nearest to " + printable(target.value_or("")), ">Distance", ">Speed"});
  std::size_t grounded = 0;
  for (const Prediction& prediction : predictions) {
    add_patches(table, world, prediction);
    grounded += prediction.path.patches.empty() ? 1U : 0U;
    if (const auto& closest = prediction.closest) {
      approaches.add({std::to_string(prediction.vessel.value),
                      std::string(world.vessel(prediction.vessel).name),
                      format_date(closest->time, calendar), format_length(closest->distance),
                      fmt::format("{:.1f} m/s", closest->speed)});
    }
  }
  table.print();
  for (const Prediction& prediction : predictions) {
    const auto nodes = world.nodes(prediction.vessel);
    if (nodes.empty() || nodes.back().time <= end) continue;
    fmt::print("\nThe plan of {} goes on until {}; a longer --for shows it.\n",
               printable(world.vessel(prediction.vessel).name),
               format_date(nodes.back().time, calendar));
  }
  if (grounded > 0) fmt::print("\nOn the ground: {}.\n", count_of(grounded, "vessel"));
  if (target) fmt::print("\n");
  approaches.print();
}

/// Just after the last node, or after the encounter that it leads to.
Time end_of_plan(const World& world, VesselId vessel) {
  const auto nodes = world.nodes(vessel);
  if (nodes.empty()) return world.time();
  const Trajectory path =
      world.predict(vessel, {.patches = 4 * nodes.size() + 6, .revolutions = 1}, nodes);
  auto arrival = std::ranges::find_if(path.patches, [&](const Patch& patch) {
    return patch.ending == PatchEnd::soi_entry && patch.end > nodes.back().time;
  });
  if (arrival == path.patches.end()) return nodes.back().time + 1;
  // It may go straight on from a planet's sphere to its moon's.
  while (std::next(arrival) != path.patches.end() &&
         std::next(arrival)->ending == PatchEnd::soi_entry)
    ++arrival;
  return arrival->end + 1;
}

void find_closest(const World& world, std::span<Prediction> predictions, const std::string& name,
                  Time end) {
  const auto target = must(find_target(world, name), "--target");
  const auto* const vessel = std::get_if<VesselId>(&target);
  const Trajectory theirs =
      vessel != nullptr ? world.predict(*vessel, {end}, world.nodes(*vessel)) : Trajectory{};
  if (vessel != nullptr && theirs.patches.empty())
    throw Refusal({"--target: that vessel " + gone_or(world.vessel(*vessel), "is on the ground")});
  for (Prediction& prediction : predictions) {
    if (vessel == nullptr) {
      prediction.closest =
          closest_approach(world.system(), prediction.path, std::get<BodyId>(target));
    } else if (*vessel != prediction.vessel) {
      prediction.closest = closest_approach(world.system(), prediction.path, theirs);
    }
  }
}

}  // namespace

void predict_command(const CommonOptions& common, const PlanOptions& plan,
                     const PredictOptions& options) {
  Scenario scenario = open_scenario(common);
  const World& world = scenario.world;
  if (!scenario.duration) scenario.duration = world.system().calendar().year();
  Time end = world.time() + duration_of(options.duration, scenario);
  apply_plan(scenario, plan);
  if (asks_for_nodes(plan) && !options.duration)
    end = std::max(end, end_of_plan(world, chosen_vessel(scenario, plan.vessel)));

  const bool only_one = plan.vessel || asks_for_nodes(plan);
  std::vector<Prediction> predictions;
  // Nobody flies the nodes in a run, so the events are those of coasting.
  std::vector<Event> events;
  for (std::size_t index = 0; index < (only_one ? 1 : world.vessel_count()); ++index) {
    const VesselId id = only_one ? chosen_vessel(scenario, plan.vessel) : VesselId::at(index);
    Trajectory path = world.predict(id, {.until = end, .has_shortages = common.json});
    events.insert(events.end(), path.events.begin(), path.events.end());
    predictions.push_back({id, world.nodes(id).empty()
                                   ? std::move(path)
                                   : world.predict(id, {end}, world.nodes(id))});
  }
  std::ranges::stable_sort(events, {}, &Event::time);
  if (options.target) find_closest(world, predictions, *options.target, end);
  std::optional<Aerobraking> aerobraking;
  if (plan.aerobrake && plan.to)
    aerobraking = Aerobraking{&world.system()[must(world.system().find(*plan.to))]};

  if (!common.json) {
    print_predictions(world, predictions, end, options.target);
    if (aerobraking) aerobraking->print();
    return;
  }
  Json::print([&](Json& json) {
    json.objects("vessels", predictions,
                 [&](const Prediction& prediction) { write_prediction(json, world, prediction); });
    write_events(json, world.system(), events);
    if (aerobraking) aerobraking->write(json);
  });
}

}  // namespace periapse::cli
