// Predicting, planning and mapping a vessel's future.
#include "periapse/charts.hpp"
#include "shared_world.hpp"

namespace periapse_python {
namespace {

constexpr auto apsis_names = std::to_array<std::string_view>({"periapsis", "apoapsis"});

py::list node_records(std::span<const Node> nodes) {
  return list_of(nodes, [](const Node& node) {
    return record("Node")(node.time.seconds(), node.prograde, node.normal, node.radial);
  });
}

std::vector<Node> nodes_of(PythonSession& session, VesselId id) {
  const auto nodes = session.world().nodes(session.vessel(id).id);
  return {nodes.begin(), nodes.end()};
}

void set_nodes(SharedWorld& shared, VesselId id, const std::vector<std::array<double, 4>>& rows) {
  SetNodes command{id, {}};
  command.nodes.reserve(rows.size());
  for (const auto& [time, prograde, normal, radial] : rows)
    command.nodes.push_back({Time(time), prograde, normal, radial});
  must(shared.use([&](PythonSession& session) { return session.world().apply(command); }));
}

Trajectory path_of(PythonSession& session, VesselId id, Time end, bool has_shortages = false) {
  return session.world().predict(id, {.until = end, .has_shortages = has_shortages},
                                 nodes_of(session, id));
}

py::object trajectory_record(SharedWorld& shared, VesselId id, double duration) {
  const Trajectory path = shared.work([&](PythonSession& session, ReleasedGil&) {
    return path_of(session, id, time_after(session.world(), duration), true);
  });
  const py::list patches = list_of(path.patches, [&](const Patch& patch) {
    return record("Patch")(orbit_record(shared.system(), patch.orbit, patch.start),
                           patch.start.seconds(), patch.end.seconds(), to_string(patch.ending),
                           patch.planned);
  });
  return record("Trajectory")(patches, event_records(shared.system(), path.events));
}

/// A body by its name, or a vessel by its id.
using Named = std::variant<std::string, VesselId>;

py::object approach_record(SharedWorld& shared, VesselId id, const Named& target, double duration) {
  const System& system = shared.system();
  const auto closest = shared.work([&](PythonSession& session, ReleasedGil&) {
    const Time end = time_after(session.world(), duration);
    const Trajectory path = path_of(session, id, end);
    if (const auto* name = std::get_if<std::string>(&target))
      return closest_approach(system, path, must(system.find(*name)));
    return closest_approach(system, path, path_of(session, std::get<VesselId>(target), end));
  });
  if (!closest) return py::none();
  return record("ClosestApproach")(closest->time.seconds(), closest->distance, closest->speed);
}

/// Such a vessel has no path, and would be taken to be on the ground.
void refuse_if_gone(const VesselStatus& vessel, const std::string& role) {
  if (vessel.is_gone()) refuse("the " + role + " is " + std::string(to_string(vessel.situation)));
}

/// Where a vessel's plan leaves off.
struct PlanEnd {
  PythonSession& session;
  Time time;
  BodyId body;
  Planner planner;

  /// The body being orbited stands for its equator.
  [[nodiscard]] Orbit orbit_of(const Named& target) const {
    if (const auto* name = std::get_if<std::string>(&target)) {
      const System& system = session.world().system();
      const Body& other = system[must(system.find(*name))];
      return other.id == body ? Orbit{body, {}} : Orbit{other.parent, other.orbit};
    }
    refuse_if_gone(session.vessel(std::get<VesselId>(target)), "target");
    const Trajectory path = path_of(session, std::get<VesselId>(target), time);
    if (path.patches.empty()) refuse("the target is on the ground");
    return path.patches.back().orbit;
  }
};

/// Adds the nodes that `goal` plans to the vessel's own, and returns them.
template <class Goal>
py::list extend_plan(SharedWorld& shared, VesselId id, const Goal& goal) {
  return node_records(shared.work([&](PythonSession& session, ReleasedGil&) {
    refuse_if_gone(session.vessel(id), "vessel");
    std::vector<Node> nodes = nodes_of(session, id);
    const Time last = nodes.empty() ? session.world().time() : nodes.back().time;
    const Trajectory path = path_of(session, id, last);
    const Planner planner = must(Planner::after(shared.system(), path));
    std::vector<Node> added =
        must(goal(PlanEnd{session, last, path.patches.back().orbit.body, planner}));
    nodes.insert(nodes.end(), added.begin(), added.end());
    must(session.world().apply(SetNodes{id, nodes}));
    return added;
  }));
}

py::list plan_circularise(SharedWorld& shared, VesselId id, const std::string& where) {
  return extend_plan(shared, id, [&](const PlanEnd& end) {
    return end.planner.circularise(choose<Apsis>(where, apsis_names));
  });
}

py::list plan_apsis(SharedWorld& shared, VesselId id, const std::string& which, double altitude) {
  return extend_plan(shared, id, [&](const PlanEnd& end) {
    return end.planner.change_apsis(choose<Apsis>(which, apsis_names), altitude);
  });
}

py::list plan_planes(SharedWorld& shared, VesselId id, const Named& target) {
  return extend_plan(shared, id, [&](const PlanEnd& end) {
    return end.planner.match_planes(end.orbit_of(target));
  });
}

py::list plan_intercept(SharedWorld& shared, VesselId id, VesselId target) {
  return extend_plan(
      shared, id, [&](const PlanEnd& end) { return end.planner.intercept(end.orbit_of(target)); });
}

py::list plan_transfer(SharedWorld& shared, VesselId id, const std::string& body,
                       std::optional<double> periapsis) {
  const Body& target = shared.system()[must(shared.system().find(body))];
  return extend_plan(shared, id, [&](const PlanEnd& end) {
    return end.planner.transfer(target.id, periapsis.value_or(low_orbit_altitude(target)));
  });
}

py::list plan_route(SharedWorld& shared, VesselId id, const std::string& body,
                    std::optional<double> periapsis, const std::vector<std::string>& via,
                    bool assists, bool flyby, std::optional<double> inclination) {
  const System& system = shared.system();
  const Body& target = system[must(system.find(body))];
  RouteGoal goal{.target = target.id,
                 .periapsis_altitude = periapsis.value_or(low_orbit_altitude(target)),
                 .assists = assists,
                 .is_flyby = flyby};
  if (inclination) goal.inclination = to_radians(*inclination);
  for (const std::string& name : via) goal.via.push_back(must(system.find(name)));
  return extend_plan(shared, id, [&](const PlanEnd& end) {
    return Planner::Plan(must(end.planner.route(goal)).nodes);
  });
}

Picture map_of(SharedWorld& shared, VesselId vessel, const std::optional<Named>& focus,
               std::optional<Vec3> eye, double fov, std::pair<int, int> size) {
  return shared.work([&](PythonSession& session, ReleasedGil&) {
    MapOptions options{.vessel = vessel ? session.vessel(vessel).id : session.scenario.active,
                       .eye = eye,
                       .vertical_fov = to_radians(fov),
                       .width = size.first,
                       .height = size.second};
    if (focus && std::holds_alternative<VesselId>(*focus)) {
      options.focus = session.vessel(std::get<VesselId>(*focus)).id;
    } else if (focus) {
      options.focus = must(shared.system().find(std::get<std::string>(*focus)));
    }
    return must(draw_map(session.world(), options, session.executor.get()));
  });
}

}  // namespace

py::object orbit_record(const System& system, const Orbit& orbit, Time epoch) {
  const Body& body = system[orbit.body];
  const Conic& conic = orbit.conic;
  const Elements elements = conic.elements_at(epoch);
  return record("Orbit")(
      text(body.name), epoch.seconds(), conic.state_at(epoch), elements.semi_major_axis,
      elements.eccentricity, to_degrees(elements.inclination),
      to_degrees(elements.longitude_of_ascending_node), to_degrees(elements.argument_of_periapsis),
      to_degrees(elements.mean_anomaly), conic.periapsis() - body.radius,
      conic.apoapsis() - body.radius, conic.period());
}

void bind_plans(WorldClass& world) {
  world.def(
      "nodes",
      [](SharedWorld& shared, VesselId id) {
        return node_records(
            shared.use([&](PythonSession& session) { return nodes_of(session, id); }));
      },
      "vessel"_a);
  world.def("set_nodes", &set_nodes, "vessel"_a, "nodes"_a);
  world.def("predict", &trajectory_record, "vessel"_a, "duration"_a);
  world.def("closest_approach", &approach_record, "vessel"_a, "target"_a, "duration"_a);
  world.def("circularise", &plan_circularise, "vessel"_a, "where"_a);
  world.def("change_apsis", &plan_apsis, "vessel"_a, "which"_a, "altitude"_a);
  world.def("match_planes", &plan_planes, "vessel"_a, "target"_a);
  world.def("intercept", &plan_intercept, "vessel"_a, "target"_a);
  world.def("transfer", &plan_transfer, "vessel"_a, "body"_a, "periapsis"_a);
  world.def("route", &plan_route, "vessel"_a, "body"_a, "periapsis"_a, "via"_a, "assists"_a,
            "flyby"_a, "inclination"_a);
  world.def("draw_map", &map_of, "vessel"_a, "focus"_a, "eye"_a, "fov"_a, "size"_a);
}

}  // namespace periapse_python
