// Advancing a world, and flying missions in it.
#include "driver.hpp"
#include "periapse/charts.hpp"
#include "periapse/records.hpp"

namespace periapse_python {
namespace {

using Number = std::optional<double>;

/// In the order of `StepKind`.
constexpr auto step_names = std::to_array<std::string_view>(
    {"ascend", "transfer", "circularise", "apoapsis", "periapsis", "nodes", "land", "cruise",
     "wait", "stage", "trigger", "rendezvous", "dock"});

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
  log.verdict = pilot.verdict();
  if (!log.verdict && had_to_finish) {
    const Calendar& calendar = log.world.system().calendar();
    log.verdict = {false, "not done within the limit of " +
                              format_duration(log.world.time() - start, calendar)};
  }
}

bool has_pilot(const Session& session, VesselId vessel) {
  const Pilot* pilot = pilot_of(session.scenario);
  return pilot != nullptr && pilot->vessel() == vessel;
}

Log make_voyage(Session& session, ReleasedGil& gil, VesselId vessel, Time end, bool with_mission) {
  const Time start = session.world().time();
  // It is asked now, since a pilot that docks may end in the other vessel.
  const bool had_pilot = has_pilot(session, vessel);
  Telemetry telemetry(session.world(), vessel);
  Driver driver(session, gil, &telemetry);
  if (with_mission) {
    driver.follow_pilot(end);
  } else {
    driver.advance_to(end);
  }
  telemetry.observe(session.world());
  Log log{session.world(), std::move(telemetry), std::exchange(session.unreported, {})};
  if (had_pilot || has_pilot(session, vessel))
    debrief(*pilot_of(session.scenario), start, with_mission, log);
  return log;
}

/// By default the pilot's vessel, and then the active one.
VesselId subject_of(const Session& session, VesselId vessel) {
  if (vessel) return session.vessel(vessel).id;
  if (const Pilot* pilot = pilot_of(session.scenario)) return session.vessel(pilot->vessel()).id;
  if (!session.scenario.active) refuse("the world has no active vessel");
  return session.scenario.active;
}

Log run(SharedWorld& shared, VesselId vessel, Number duration) {
  return shared.work([&](Session& session, ReleasedGil& gil) {
    const Number length = duration ? duration : session.scenario.duration;
    if (!length && pilot_of(session.scenario) == nullptr)
      refuse("say for how long, as in run('30d')");
    Time end = length ? time_after(session.world(), *length) : Time(Time::limit);
    // A duration has too few digits to name the end of a recording, and some may have been run.
    const std::optional<Time> recorded = recording_end(session.world());
    if (!duration && recorded && *recorded >= session.world().time()) end = *recorded;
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
               if (!is_asked && has_pilot(session, subject)) return std::nullopt;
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

py::dict telemetry_columns(const Log& log) {
  using Sample = Telemetry::Sample;
  const auto samples = log.telemetry.samples();
  py::dict columns;
  for (const auto& [name, numbers] : log.telemetry.columns())
    columns[text(name)] = Array(std::ssize(numbers), numbers.data());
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

}  // namespace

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

void bind_voyages(py::module_& module, WorldClass& world) {
  bind_log(module);
  world.def("advance", &advance_by, "duration"_a);
  world.def("advance_to", &advance_to, "time"_a);
  world.def("run", &run, "vessel"_a, "duration"_a);
  world.def("fly_trip", &fly_trip, "vessel"_a, "limit"_a, "orbit"_a, "inclination"_a, "to"_a,
            "lands"_a, "returns"_a, "dock"_a);
  world.def("fly_steps", &fly_steps, "vessel"_a, "limit"_a, "steps"_a);
}

}  // namespace periapse_python
