// Advancing a world, and flying missions in it.
#include <algorithm>
#include <map>

#include "periapse/charts.hpp"
#include "shared_world.hpp"

namespace periapse_python {
namespace {

using Number = std::optional<double>;

Number radians_of(Number degrees) { return degrees ? Number(to_radians(*degrees)) : std::nullopt; }

/// Moves a world on without the GIL, and with an ear for Ctrl-C. A second may cost anything, so
/// strides adapt to the clock, and a frame's budget cuts short one that runs into flight.
Session::Advancer interruptible(World& world, ReleasedGil& gil) {
  static constexpr double shortest_stride = 1;  // s
  return [&world, &gil, stride = shortest_stride](Time stop) mutable {
    gil.allow_interrupt();
    const double left = stop - world.time();
    if (left <= shortest_stride) return world.advance_to(stop);
    // A frame's length is rounded, so it must end well short of the stop.
    const Frame frame = world.frame({.elapsed = std::min(stride, left - shortest_stride / 2),
                                     .budget = ReleasedGil::patience.count()});
    stride = std::max(shortest_stride, frame.is_over_budget ? frame.advanced : 2 * frame.advanced);
    return frame.events;
  };
}

template <class TimeOf>
py::list advance(SharedWorld& shared, const TimeOf& target_of) {
  const auto events = shared.work([&](PythonSession& session, ReleasedGil& gil) {
    session.advance_to(target_of(session.world()), interruptible(session.world(), gil));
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
struct Log : Voyage {
  World world;  // as it ended
  Telemetry telemetry;
};

/// By default the pilot's vessel, and then the active one.
VesselId subject_of(const PythonSession& session, VesselId vessel) {
  if (!vessel && !session.subject()) refuse("the world has no active vessel");
  return session.vessel(vessel ? vessel : session.subject()).id;
}

Log make_voyage(PythonSession& session, ReleasedGil& gil, Run plan) {
  Telemetry telemetry(session.world(), subject_of(session, plan.vessel));
  plan.telemetry = &telemetry;
  Voyage voyage = session.run(plan, interruptible(session.world(), gil));
  if (plan.vessel && session.pilot(plan.vessel) == nullptr)
    voyage = {voyage.start, std::move(voyage.events)};
  return {std::move(voyage), session.world(), std::move(telemetry)};
}

Log run(SharedWorld& shared, VesselId vessel, Number duration) {
  return shared.work([&](PythonSession& session, ReleasedGil& gil) {
    time_after(session.world(), duration.value_or(session.scenario.duration.value_or(0)));
    const Result<Run> plan = session.plan_run(vessel, duration);
    if (!plan) refuse("say for how long, as in run('30d')");
    return make_voyage(session, gil, *plan);
  });
}

/// With neither a trip nor a mission, the vessel's own pilot goes on.
Log fly(SharedWorld& shared, VesselId vessel, Number limit, const std::optional<Itinerary>& trip,
        const Mission* mission) {
  return shared.work([&](PythonSession& session, ReleasedGil& gil) {
    const VesselId subject = subject_of(session, vessel);
    const Time end = limit ? time_after(session.world(), *limit) : Time(Time::limit);
    if (mission != nullptr) session.start_pilot(subject, *mission);
    must(session.fly(mission != nullptr ? session.world().carrier(subject) : subject, trip));
    return make_voyage(session, gil, {subject, end, true});
  });
}

BodyId body_or_null(const System& system, const std::optional<std::string>& name) {
  return name ? must(system.find(*name)) : BodyId{};
}

using Name = std::optional<std::string>;
using Names = std::vector<std::string>;

std::vector<BodyId> bodies_named(const System& system, const Names& names) {
  std::vector<BodyId> bodies(names.size());
  std::ranges::transform(names, bodies.begin(),
                         [&](const std::string& name) { return must(system.find(name)); });
  return bodies;
}

Place place_or_anywhere(SharedWorld& shared, const Name& text) {
  if (!text) return {};
  return shared.work([&](PythonSession& session, ReleasedGil& /*gil*/) {
    return must(parse_place(session.world(), *text));
  });
}

/// The fields of `Itinerary`, with names for bodies and places, and the inclination in degrees.
using TripFields = std::tuple<Number, Number, Name, bool, bool, VesselId, Name, Name, Names, bool,
                              bool, bool, bool>;

Log fly_trip(SharedWorld& shared, VesselId vessel, Number limit,
             const std::optional<TripFields>& fields) {
  if (!fields) return fly(shared, vessel, limit, std::nullopt, nullptr);
  const auto& [orbit, inclination, to, lands, returns, dock, at, drive, via, assists, flyby,
               aerobrake, optimise] = *fields;
  const Itinerary trip{orbit,
                       radians_of(inclination),
                       body_or_null(shared.system(), to),
                       lands,
                       returns,
                       dock,
                       place_or_anywhere(shared, at),
                       place_or_anywhere(shared, drive),
                       bodies_named(shared.system(), via),
                       assists,
                       flyby,
                       aerobrake,
                       optimise};
  return fly(shared, vessel, limit, trip, nullptr);
}

AscentProfile profile_of(const std::map<std::string, Number>& values) {
  AscentProfile profile;
  for (const ProfileKey& key : profile_keys()) {
    const Number value = values.at(std::string(key.name));
    profile.*key.member = key.unit == ProfileKey::Unit::degrees ? radians_of(value) : value;
  }
  return profile;
}

/// The fields of `MissionStep`, likewise.
using StepFields =
    std::tuple<std::string, Name, Number, Number, double, Number, double, std::string, VesselId,
               Name, Names, bool, std::map<std::string, Number>, bool>;

Log fly_steps(SharedWorld& shared, VesselId vessel, Number limit,
              const std::vector<StepFields>& steps) {
  Mission mission;
  mission.steps.reserve(steps.size());
  for (const auto& [kind, body, altitude, inclination, heading, speed, duration, group, target, at,
                    via, assists, profile, optimise] : steps) {
    mission.steps.push_back({choose<StepKind>(kind, step_names()),
                             body_or_null(shared.system(), body), altitude, radians_of(inclination),
                             to_radians(heading), speed, duration, group, target,
                             place_or_anywhere(shared, at), bodies_named(shared.system(), via),
                             assists, profile_of(profile), optimise});
    if (const auto fault = find_fault(mission.steps.back())) refuse(fault->cause);
  }
  return fly(shared, vessel, limit, {}, &mission);
}

/// Empty if the flight has no ascent.
py::dict losses_at_end(const Log& log) {
  const std::vector<AscentLosses> losses = ascent_losses(log.world.system(), log.telemetry);
  if (losses.empty()) return {};
  const AscentLosses& end = losses.back();
  return py::dict("spent"_a = end.spent, "speed"_a = end.speed, "gravity"_a = end.gravity,
                  "air"_a = end.air, "steering"_a = end.steering);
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
      .def("losses", &losses_at_end)
      .def("draw_losses",
           [](const Log& log) { return must(draw_losses(log.world, log.telemetry)); })
      .def("draw", [](const Log& log) {
        return without_gil(
            [&] { return draw_flight_report(log.world, log.telemetry, log.events, log.verdict); });
      });
}

}  // namespace

py::list event_records(const System& system, std::span<const Event> events) {
  return list_of(events, [&](const Event& event) {
    return record("Event")(
        event.time.seconds(), to_string(event.kind), event.vessel, text(system[event.body].name),
        event.other, event.part,
        event.resource.empty() ? py::object(py::none()) : py::object(text(event.resource)));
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
  world.def("fly_trip", &fly_trip, "vessel"_a, "limit"_a, "trip"_a);
  world.def("fly_steps", &fly_steps, "vessel"_a, "limit"_a, "steps"_a);
}

}  // namespace periapse_python
