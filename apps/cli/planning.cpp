#include "planning.hpp"

#include "periapse/planning.hpp"
#include "wording.hpp"

namespace periapse::cli {
namespace {

Node parse_node(const std::string& text, const World& world) {
  const std::size_t comma = text.find(',');
  const std::vector<double> burn =
      parse_numbers(comma == std::string::npos ? "" : text.substr(comma + 1), ',');
  if (burn.empty() || burn.size() > 3) {
    throw Refusal({"--node: write it as WAIT,PROGRADE[,NORMAL[,RADIAL]], such as 15m,850"});
  }
  const double wait =
      must(parse_duration(text.substr(0, comma), world.system().calendar()), "--node");
  return {world.time() + wait, burn[0], burn.size() > 1 ? burn[1] : 0,
          burn.size() > 2 ? burn[2] : 0};
}

/// The orbit at `time` of the body or vessel with this name.
Orbit orbit_of(const World& world, const std::string& name, Time time, std::string_view flag) {
  const auto target = must(find_target(world, name), flag);
  if (const auto* id = std::get_if<BodyId>(&target)) {
    const Body& body = world.system()[*id];
    return {body.parent, body.orbit};
  }
  const VesselStatus vessel = world.vessel(std::get<VesselId>(target));
  const Trajectory path = world.predict(vessel.id, {time});
  if (path.patches.empty())
    throw Refusal({std::string(flag) + ": that vessel " + gone_or(vessel, "is on the ground")});
  return path.patches.back().orbit;
}

/// Adds to one vessel's nodes, each goal starting where the last left off.
class PlanBuilder {
 public:
  PlanBuilder(World& world, VesselId vessel) : world_(world), vessel_(vessel) {}

  [[nodiscard]] Time last_time() const {
    const auto nodes = world_.nodes(vessel_);
    return nodes.empty() ? world_.time() : nodes.back().time;
  }

  [[nodiscard]] Trajectory path() const {
    return world_.predict(vessel_, {last_time()}, world_.nodes(vessel_));
  }

  [[nodiscard]] Planner planner() const {
    if (const VesselStatus status = world_.vessel(vessel_); status.is_gone())
      throw Refusal({"the vessel " + gone_or(status, "")});
    return must(Planner::after(world_.system(), path()));
  }

  void add(const Planner::Plan& plan, std::string_view flag) {
    std::vector<Node> nodes = must(plan, flag);
    nodes.insert(nodes.begin(), world_.nodes(vessel_).begin(), world_.nodes(vessel_).end());
    must(world_.apply(SetNodes{vessel_, nodes}), flag);
  }

 private:
  World& world_;
  VesselId vessel_;
};

/// The body being orbited stands for its equator.
void add_plane_change(PlanBuilder& plan, const World& world, const std::string& name) {
  const Planner planner = plan.planner();
  const BodyId here = plan.path().patches.back().orbit.body;
  const auto body = world.system().find(name);
  const Orbit target = body && *body == here
                           ? Orbit{here, {}}
                           : orbit_of(world, name, plan.last_time(), "--match-planes");
  plan.add(planner.match_planes(target), "--match-planes");
}

double arrival_periapsis(const Body& target, const PlanOptions& options) {
  if (options.periapsis) return must(parse_length(*options.periapsis), "--periapsis");
  if (!options.aerobrake) return low_orbit_altitude(target);
  if (target.atmosphere.depth == 0)
    throw Refusal({"--aerobrake: " + target.name + " has no air to brake in"});
  return entry_altitude(target);
}

void add_route(PlanBuilder& plan, const System& system, BodyId target, const PlanOptions& options) {
  const RouteGoal goal{.target = target,
                       .periapsis_altitude = arrival_periapsis(system[target], options),
                       .via = find_assists(system, options.via),
                       .assists = options.assists,
                       .is_flyby = options.flyby};
  const Planner planner = plan.planner();
  if (goal.via.empty() && plan.path().patches.back().orbit.body == target) {
    plan.add(planner.change_apsis(Apsis::periapsis, goal.periapsis_altitude), "--to");
    return;
  }
  plan.add(must(planner.route(goal), "--to").nodes, "--to");
}

}  // namespace

std::vector<BodyId> find_assists(const System& system, const std::vector<std::string>& names) {
  std::vector<BodyId> bodies;
  bodies.reserve(names.size());
  for (const std::string& name : names) bodies.push_back(must(system.find(name), "--via"));
  return bodies;
}

void write_node(Json& json, const Node& node) {
  json.field("time", node.time);
  json.field("prograde", node.prograde);
  json.field("normal", node.normal);
  json.field("radial", node.radial);
  json.field("delta_v", node.delta_v());
}

bool asks_for_nodes(const PlanOptions& options) {
  return !options.nodes.empty() || options.match_planes || options.to || options.apoapsis ||
         options.periapsis || options.circularise || options.intercept;
}

void apply_plan(Scenario& scenario, const PlanOptions& options) {
  World& world = scenario.world;
  for (std::size_t i = 0; options.ignore_nodes && i < world.vessel_count(); ++i) {
    if (!world.nodes(VesselId::at(i)).empty()) must(world.apply(SetNodes{VesselId::at(i), {}}));
  }
  if (!options.vessel && !asks_for_nodes(options)) return;

  PlanBuilder plan(world, required_vessel(scenario, options.vessel));
  for (const std::string& text : options.nodes)
    plan.add(std::vector{parse_node(text, world)}, "--node");
  if (options.match_planes) add_plane_change(plan, world, *options.match_planes);
  if (options.apoapsis) {
    const double altitude = must(parse_length(*options.apoapsis), "--apoapsis");
    plan.add(plan.planner().change_apsis(Apsis::apoapsis, altitude), "--apoapsis");
  }
  if (options.to) {
    add_route(plan, world.system(), must(world.system().find(*options.to), "--to"), options);
  } else if (options.periapsis) {
    const double altitude = must(parse_length(*options.periapsis), "--periapsis");
    plan.add(plan.planner().change_apsis(Apsis::periapsis, altitude), "--periapsis");
  }
  if (options.circularise) {
    const Apsis where = *options.circularise == "apoapsis" ? Apsis::apoapsis : Apsis::periapsis;
    plan.add(plan.planner().circularise(where), "--circularise");
  }
  if (const auto& name = options.intercept) {
    plan.add(plan.planner().intercept(orbit_of(world, *name, plan.last_time(), "--intercept")),
             "--intercept");
  }
}

}  // namespace periapse::cli
