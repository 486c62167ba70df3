// The future of a world: advancing it, flying missions, and predicting and planning.
#include "driver.hpp"
#include "periapse/charts.hpp"

namespace periapse_python {
namespace {

using Number = std::optional<double>;

/// In the order of `StepKind`.
constexpr auto step_names = std::to_array<std::string_view>(
    {"ascend", "transfer", "circularise", "apoapsis", "periapsis", "nodes", "land", "cruise",
     "wait", "stage", "trigger", "rendezvous", "dock"});
constexpr auto apsis_names = std::to_array<std::string_view>({"periapsis", "apoapsis"});

py::list event_records(const System& system, std::span<const Event> events) {
  return list_of(events, [&](const Event& event) {
    return record("Event")(event.time.seconds(), to_string(event.kind), event.vessel,
                           text(system[event.body].name), event.other, event.part);
  });
}

Time time_after(const World& world, double duration) {
  if (!(duration >= 0)) refuse("a duration must be at least 0");
  checked_time(world.time().seconds() + duration);
  return std::min(world.time() + duration, Time(Time::limit));
}

template <class Target>
py::list advance(SharedWorld& shared, const Target& target_of) {
  const auto events = shared.work([&](Session& session, ReleasedGil& gil) {
    Driver(session, gil).advance_to(target_of(session.world()));
    return std::exchange(session.unreported, {});
  });
  return event_records(shared.system(), events);
}

py::list advance_by(SharedWorld& shared, double duration) {
  return advance(shared, [&](const World& world) { return time_after(world, duration); });
}

py::list advance_to(SharedWorld& shared, double time) {
  return advance(shared, [&](const World& world) {
    if (time < world.time().seconds()) refuse("time never runs backward");
    return checked_time(time);
  });
}

/// What a run leaves behind.
struct Log {
  World world;  // as it ended
  Telemetry telemetry;
  std::vector<Event> events;
  std::vector<Pilot::Remark> remarks = {};
  std::optional<Verdict> verdict = {};
};

void debrief(const Pilot& pilot, Time start, bool had_to_finish, Log& log) {
  const auto remarks = pilot.remarks();
  std::ranges::copy_if(remarks, std::back_inserter(log.remarks),
                       [&](const Pilot::Remark& remark) { return remark.time >= start; });
  if (pilot.status() == Pilot::Status::succeeded) {
    log.verdict = {.success = true};
  } else if (pilot.status() == Pilot::Status::failed) {
    log.verdict = {false, remarks.empty() ? "" : remarks.back().text};
  } else if (had_to_finish) {
    const Calendar& calendar = log.world.system().calendar();
    log.verdict = {false, "not done within the limit of " +
                              format_duration(log.world.time() - start, calendar)};
  }
}

Log make_voyage(Session& session, ReleasedGil& gil, VesselId vessel, Time end, bool with_mission) {
  const Time start = session.world().time();
  Telemetry telemetry(session.world(), vessel);
  Driver driver(session, gil, &telemetry);
  if (with_mission) {
    driver.follow_pilot(end);
  } else {
    driver.advance_to(end);
  }
  telemetry.observe(session.world());
  Log log{session.world(), std::move(telemetry), std::exchange(session.unreported, {})};
  if (const Pilot* pilot = session.pilot(); pilot != nullptr && pilot->vessel() == vessel)
    debrief(*pilot, start, with_mission, log);
  return log;
}

/// By default the pilot's vessel, and then the active one.
VesselId subject_of(const Session& session, VesselId vessel) {
  if (vessel) return session.vessel(vessel).id;
  if (const Pilot* pilot = session.pilot()) return session.vessel(pilot->vessel()).id;
  if (!session.scenario.active) refuse("the world has no active vessel");
  return session.scenario.active;
}

Log run(SharedWorld& shared, VesselId vessel, Number duration) {
  return shared.work([&](Session& session, ReleasedGil& gil) {
    const Number length = duration ? duration : session.scenario.duration;
    if (!length && session.pilot() == nullptr) refuse("say for how long, as in run('30d')");
    const Time end = length ? time_after(session.world(), *length) : Time(Time::limit);
    return make_voyage(session, gil, subject_of(session, vessel), end, !length);
  });
}

/// `mission_of` gives a mission for the vessel, or none to let its pilot go on.
template <class MissionOf>
Log fly(SharedWorld& shared, VesselId vessel, Number limit, const MissionOf& mission_of) {
  return shared.work([&](Session& session, ReleasedGil& gil) {
    World& world = session.world();
    const VesselId subject = subject_of(session, vessel);
    const Time end = limit ? time_after(world, *limit) : Time(Time::limit);
    if (std::optional<Mission> mission = mission_of(session, subject)) {
      world.remove_controller(session.scenario.pilot);
      session.scenario.pilot =
          world.add_controller(std::make_unique<Pilot>(subject, *std::move(mission)));
      session.scenario.active = subject;
    }
    return make_voyage(session, gil, subject, end, true);
  });
}

BodyId body_or_null(const System& system, const std::optional<std::string>& name) {
  return name ? must(system.find(*name)) : BodyId{};
}

Log fly_trip(SharedWorld& shared, VesselId vessel, Number limit, Number orbit, Number inclination,
             const std::optional<std::string>& to, bool lands, bool returns, VesselId dock) {
  const Itinerary trip{
      orbit, to_radians(inclination.value_or(0)), body_or_null(shared.system(), to), lands, returns,
      dock};
  const bool is_asked = orbit || inclination || to || lands || returns || dock;
  return fly(shared, vessel, limit,
             [&](Session& session, VesselId subject) -> std::optional<Mission> {
               const Pilot* own = session.pilot();
               if (!is_asked && own != nullptr && own->vessel() == subject) return std::nullopt;
               return must(plan_mission(session.world(), subject, trip));
             });
}

/// The fields of `MissionStep`, with names for the kind and the body, and angles in degrees.
using StepFields = std::tuple<std::string, std::optional<std::string>, Number, double, double,
                              Number, double, std::string, VesselId>;

void check(const MissionStep& step) {
  const auto needs = [&](bool is_given, StepKind kind, const char* field) {
    if (step.kind == kind && !is_given)
      refuse("the step '" + std::string(step_names.at(static_cast<std::size_t>(kind))) +
             "' needs its " + field);
  };
  needs(static_cast<bool>(step.body), StepKind::transfer, "body");
  needs(step.altitude.has_value(), StepKind::apoapsis, "altitude");
  needs(step.altitude.has_value(), StepKind::periapsis, "altitude");
  needs(!step.group.empty(), StepKind::trigger, "group");
  needs(static_cast<bool>(step.target), StepKind::rendezvous, "target");
  needs(static_cast<bool>(step.target), StepKind::dock, "target");
  if (!is_finite({step.altitude.value_or(0), step.heading, step.speed.value_or(1)}))
    refuse("a step's numbers must be finite");
  if (!(step.duration >= 0 && step.duration <= Time::limit))
    refuse("a duration is from 0 to 1e13 s");
  if (step.speed.value_or(1) <= 0) refuse("a speed must be above 0");
  if (!(step.inclination >= 0 && step.inclination <= pi))
    refuse("an inclination is from 0 to 180 degrees");
}

Log fly_steps(SharedWorld& shared, VesselId vessel, Number limit,
              const std::vector<StepFields>& steps) {
  Mission mission;
  mission.steps.reserve(steps.size());
  for (const auto& [kind, body, altitude, inclination, heading, speed, duration, group, target] :
       steps) {
    mission.steps.push_back({choose<StepKind>(kind, step_names),
                             body_or_null(shared.system(), body), altitude, to_radians(inclination),
                             to_radians(heading), speed, duration, group, target});
    check(mission.steps.back());
  }
  return fly(shared, vessel, limit, [&](Session&, VesselId) { return std::optional(mission); });
}

/// The columns of `Telemetry::csv` that are numbers, with NaN for an empty cell.
auto numbers_of(const Telemetry::Sample& sample) {
  const auto [position, velocity] = sample.state;
  const double absent = std::numeric_limits<double>::quiet_NaN();
  return std::to_array<std::pair<const char*, double>>({
      {"time", sample.time.seconds()},
      {"altitude", sample.surface.altitude},
      {"height", sample.height},
      {"latitude", to_degrees(sample.surface.latitude)},
      {"longitude", to_degrees(sample.surface.longitude)},
      {"x", position.x},
      {"y", position.y},
      {"z", position.z},
      {"vx", velocity.x},
      {"vy", velocity.y},
      {"vz", velocity.z},
      {"speed", length(velocity)},
      {"surface_speed", sample.surface_speed},
      {"vertical_speed", sample.vertical_speed},
      {"apoapsis", sample.apoapsis.value_or(absent)},
      {"periapsis", sample.periapsis.value_or(absent)},
      {"mach", sample.mach},
      {"dynamic_pressure", sample.dynamic_pressure},
      {"mass", sample.mass},
      {"thrust", sample.thrust},
      {"throttle", sample.throttle},
      {"heat", sample.heat},
      {"charge", sample.charge},
      {"delta_v_spent", sample.delta_v_spent},
      {"stages_left", sample.stages_left},
  });
}

py::dict telemetry_columns(const Log& log) {
  using Sample = Telemetry::Sample;
  const auto samples = log.telemetry.samples();
  const auto names = numbers_of(samples.front());
  Array table({names.size(), samples.size()});
  for (std::size_t row = 0; row < samples.size(); ++row) {
    for (std::size_t column = 0; const auto& cell : numbers_of(samples[row]))
      table.mutable_at(column++, row) = cell.second;
  }
  py::dict columns;
  for (std::size_t column = 0; const auto& cell : names)
    columns[cell.first] = table[py::int_(column++)];
  columns["body"] = py::array(list_of(
      samples, [&](const Sample& sample) { return text(log.world.system()[sample.body].name); }));
  columns["situation"] =
      py::array(list_of(samples, [](const Sample& sample) { return to_string(sample.situation); }));
  return columns;
}

void bind_log(py::module_& module) {
  py::class_<Log>(module, "Log")
      .def("vessel", [](const Log& log) { return log.telemetry.vessel(); })
      .def("events", [](const Log& log) { return event_records(log.world.system(), log.events); })
      .def("remarks",
           [](const Log& log) {
             return list_of(log.remarks, [](const Pilot::Remark& remark) {
               return record("Remark")(remark.time.seconds(), text(remark.text));
             });
           })
      .def("verdict",
           [](const Log& log) {
             return log.verdict ? py::make_tuple(log.verdict->success, text(log.verdict->reason))
                                      .cast<py::object>()
                                : py::make_tuple(py::none(), "").cast<py::object>();
           })
      .def("telemetry", &telemetry_columns)
      .def("draw", [](const Log& log) {
        return without_gil(
            [&] { return draw_flight_report(log.world, log.telemetry, log.events, log.verdict); });
      });
}

py::list node_records(std::span<const Node> nodes) {
  return list_of(nodes, [](const Node& node) {
    return record("Node")(node.time.seconds(), node.prograde, node.normal, node.radial);
  });
}

std::vector<Node> nodes_of(Session& session, VesselId id) {
  const auto nodes = session.world().nodes(session.vessel(id).id);
  return {nodes.begin(), nodes.end()};
}

void set_nodes(SharedWorld& shared, VesselId id, const std::vector<std::array<double, 4>>& rows) {
  SetNodes command{id, {}};
  command.nodes.reserve(rows.size());
  for (const auto& [time, prograde, normal, radial] : rows)
    command.nodes.push_back({Time(time), prograde, normal, radial});
  must(shared.use([&](Session& session) { return session.world().apply(command); }));
}

Trajectory path_of(Session& session, VesselId id, Time end) {
  return session.world().predict(id, {end}, nodes_of(session, id));
}

py::object trajectory_record(SharedWorld& shared, VesselId id, double duration) {
  const Trajectory path = shared.work([&](Session& session, ReleasedGil&) {
    return path_of(session, id, time_after(session.world(), duration));
  });
  const py::list patches = list_of(path.patches, [&](const Patch& patch) {
    return record("Patch")(orbit_record(shared.system(), patch.orbit, patch.start),
                           patch.start.seconds(), patch.end.seconds(), to_string(patch.ending),
                           patch.planned);
  });
  return record("Trajectory")(patches, event_records(shared.system(), path.events));
}

/// A body by its name, or a vessel by its id.
using Target = std::variant<std::string, VesselId>;

py::object approach_record(SharedWorld& shared, VesselId id, const Target& target,
                           double duration) {
  const System& system = shared.system();
  const auto closest = shared.work([&](Session& session, ReleasedGil&) {
    const Time end = time_after(session.world(), duration);
    const Trajectory path = path_of(session, id, end);
    if (const auto* name = std::get_if<std::string>(&target))
      return closest_approach(system, path, must(system.find(*name)));
    return closest_approach(system, path, path_of(session, std::get<VesselId>(target), end));
  });
  if (!closest) return py::none();
  return record("Approach")(closest->time.seconds(), closest->distance, closest->speed);
}

/// Where a vessel's plan leaves off.
struct PlanEnd {
  Session& session;
  Time time;
  BodyId body;
  Planner planner;

  /// The body being orbited stands for its equator.
  [[nodiscard]] Orbit orbit_of(const Target& target) const {
    if (const auto* name = std::get_if<std::string>(&target)) {
      const System& system = session.world().system();
      const Body& other = system[must(system.find(*name))];
      return other.id == body ? Orbit{body, {}} : Orbit{other.parent, other.orbit};
    }
    const Trajectory path = path_of(session, std::get<VesselId>(target), time);
    if (path.patches.empty()) refuse("the target is on the ground");
    return path.patches.back().orbit;
  }
};

/// Adds the nodes that `goal` plans to the vessel's own, and returns them.
template <class Goal>
py::list extend_plan(SharedWorld& shared, VesselId id, const Goal& goal) {
  return node_records(shared.work([&](Session& session, ReleasedGil&) {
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

py::list plan_planes(SharedWorld& shared, VesselId id, const Target& target) {
  return extend_plan(shared, id, [&](const PlanEnd& end) {
    return end.planner.match_planes(end.orbit_of(target));
  });
}

py::list plan_intercept(SharedWorld& shared, VesselId id, VesselId target) {
  return extend_plan(
      shared, id, [&](const PlanEnd& end) { return end.planner.intercept(end.orbit_of(target)); });
}

py::list plan_transfer(SharedWorld& shared, VesselId id, const std::string& body,
                       Number periapsis) {
  const Body& target = shared.system()[must(shared.system().find(body))];
  return extend_plan(shared, id, [&](const PlanEnd& end) {
    return end.planner.transfer(target.id, periapsis.value_or(low_orbit_altitude(target)));
  });
}

Picture map_of(SharedWorld& shared, VesselId vessel, const std::optional<Target>& focus,
               std::optional<Vec3> eye, double fov, std::pair<int, int> size) {
  return shared.work([&](Session& session, ReleasedGil&) {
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

void bind_voyages(py::module_& module, WorldClass& world) {
  bind_log(module);
  world.def("advance", &advance_by, "duration"_a);
  world.def("advance_to", &advance_to, "time"_a);
  world.def("run", &run, "vessel"_a, "duration"_a);
  world.def("fly_trip", &fly_trip, "vessel"_a, "limit"_a, "orbit"_a, "inclination"_a, "to"_a,
            "lands"_a, "returns"_a, "dock"_a);
  world.def("fly_steps", &fly_steps, "vessel"_a, "limit"_a, "steps"_a);
  world.def(
      "nodes",
      [](SharedWorld& shared, VesselId id) {
        return node_records(shared.use([&](Session& session) { return nodes_of(session, id); }));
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
  world.def("draw_map", &map_of, "vessel"_a, "focus"_a, "eye"_a, "fov"_a, "size"_a);
}

}  // namespace periapse_python
