// Opening and saving a world, reading it, and commanding it.
#include "periapse/charts.hpp"
#include "periapse/records.hpp"
#include "shared_world.hpp"

namespace periapse_python {
namespace {

/// In the order of `Hold`.
constexpr auto hold_names = std::to_array<std::string_view>(
    {"off", "attitude", "direction", "node", "prograde", "retrograde", "normal", "anti_normal",
     "radial_out", "radial_in", "surface_prograde", "surface_retrograde"});

std::shared_ptr<SharedWorld> open_input(const std::string& source,
                                        const std::optional<SharedSystem>& system,
                                        const std::string& game, int threads) {
  std::vector<Error> warnings;
  const auto executor = make_executor(threads);
  Scenario scenario = without_gil([&] {
    return must(load_scenario(source, {.system = system ? system->system : nullptr,
                                       .executor = executor,
                                       .catalogue = must(load_catalogue(game, &warnings))}));
  });
  warn(warnings);
  warn(std::exchange(scenario.warnings, {}));
  return std::make_shared<SharedWorld>(Session{std::move(scenario), executor});
}

std::shared_ptr<SharedWorld> restore(const std::string& snapshot, int threads) {
  const auto executor = make_executor(threads);
  return std::make_shared<SharedWorld>(Session{
      must(without_gil([&] { return load_record_bytes(snapshot, {executor}); })), executor});
}

void bind_storage(py::module_& module, WorldClass& world) {
  module.def("load", &open_input, "source"_a, "system"_a, "game"_a, "threads"_a);
  module.def("restore", &restore, "snapshot"_a, "threads"_a);
  module.def("built_in_scenarios", &built_in_scenarios);
  world.def("copy", [](SharedWorld& shared) {
    return std::make_shared<SharedWorld>(
        shared.work([](const Session& session, ReleasedGil&) { return session; }));
  });
  world.def("snapshot", [](SharedWorld& shared) {
    return py::bytes(must(shared.work(
        [](const Session& session, ReleasedGil&) { return snapshot_bytes(session.scenario); })));
  });
  world.def(
      "save",
      [](SharedWorld& shared, const std::string& path) {
        must(shared.work([&](const Session& session, ReleasedGil&) {
          return save_snapshot(session.scenario, path);
        }));
      },
      "path"_a);
}

Array all_states(SharedWorld& shared) {
  const StateArray result(
      shared.use([](Session& session) { return session.world().vessel_count(); }));
  shared.work([&](Session& session, ReleasedGil&) { session.world().states(result.states); });
  return result.array;
}

void bind_overview(WorldClass& world) {
  world.def("system", [](const std::shared_ptr<SharedWorld>& shared) {
    return SharedSystem{{shared, &shared->system()}};
  });
  world.def("time", [](SharedWorld& shared) {
    return shared.use([](Session& session) { return session.world().time().seconds(); });
  });
  world.def("step", [](SharedWorld& shared) {
    return shared.use([](Session& session) { return session.world().step(); });
  });
  world.def("active", [](SharedWorld& shared) {
    return shared.use([](const Session& session) { return session.scenario.active; });
  });
  world.def("vessel_count", [](SharedWorld& shared) {
    return shared.use([](Session& session) { return session.world().vessel_count(); });
  });
  world.def(
      "find",
      [](SharedWorld& shared, const std::string& name) {
        return must(shared.use([&](Session& session) { return session.world().find(name); }));
      },
      "name"_a);
  world.def("states", &all_states);
}

py::object status_record(SharedWorld& shared, VesselId id) {
  // The status's own name and craft are good only under the lock.
  const auto [vessel, name] = shared.use([&](const Session& session) {
    const VesselStatus status = session.vessel(id);
    return std::pair(status, std::string(status.name));
  });
  return record("Status")(text(name), text(shared.system()[vessel.body].name),
                          to_string(vessel.situation), vessel.state, vessel.surface.altitude,
                          to_degrees(vessel.surface.latitude), to_degrees(vessel.surface.longitude),
                          vessel.attitude, vessel.spin);
}

py::object present_orbit(SharedWorld& shared, VesselId id) {
  const auto [vessel, now] = shared.use(
      [&](Session& session) { return std::pair(session.vessel(id), session.world().time()); });
  const std::optional<Conic> conic = vessel.conic;
  return conic ? orbit_record(shared.system(), {vessel.body, *conic}, now) : py::none();
}

py::object instruments_record(SharedWorld& shared, VesselId id) {
  const Instruments read = shared.use(
      [&](Session& session) { return session.world().instruments(session.vessel(id).id); });
  return record("Instruments")(
      "mass"_a = read.mass, "pressure"_a = read.air.pressure, "density"_a = read.air.density,
      "mach"_a = read.mach, "dynamic_pressure"_a = read.dynamic_pressure,
      "surface_velocity"_a = read.surface_velocity, "height"_a = read.height, "nose"_a = read.nose,
      "roof"_a = read.roof, "thrust"_a = read.thrust, "available_thrust"_a = read.available_thrust,
      "delta_v_spent"_a = read.delta_v_spent, "heat"_a = read.heat, "charge"_a = read.charge);
}

py::object controls_record(SharedWorld& shared, VesselId id) {
  const Controls set =
      shared.use([&](Session& session) { return session.world().controls(session.vessel(id).id); });
  return record("Controls")(set.throttle, set.rotation, set.translation, set.wheel_throttle,
                            set.wheel_steering, set.rcs, set.brakes,
                            hold_names.at(static_cast<std::size_t>(set.hold)), set.direction,
                            set.roof, set.keep_flying);
}

/// A copy, which outlives the lock; null for a bare object.
std::shared_ptr<const Craft> copy_craft(const VesselStatus& vessel) {
  return vessel.craft != nullptr ? std::make_shared<const Craft>(*vessel.craft) : nullptr;
}

std::shared_ptr<const Craft> craft_of(SharedWorld& shared, VesselId id) {
  return shared.use([&](const Session& session) { return copy_craft(session.vessel(id)); });
}

py::object part_record(const Craft& craft, const Part& part, bool shielded) {
  const py::dict resources;
  for (const Tank& tank : part.tanks)
    resources[text(tank.resource)] = record("Tank")(tank.amount, tank.capacity);
  return record("Part")("id"_a = part.id, "name"_a = text(part.type->name),
                        "title"_a = text(part.type->title), "known"_a = part.type->known,
                        "parent"_a = part.parent ? craft.parts[*part.parent].id : PartId{},
                        "position"_a = part.pose.position, "dry_mass"_a = part.dry_mass,
                        "mass"_a = part.mass(), "shielded"_a = shielded, "stage"_a = part.stage,
                        "temperature"_a = part.temperature, "deployment"_a = part.deployment,
                        "resources"_a = resources);
}

py::list part_records(SharedWorld& shared, VesselId id) {
  const auto [craft, shielded] = shared.use([&](Session& session) {
    auto copy = copy_craft(session.vessel(id));
    return std::pair(std::move(copy), session.world().shielded_parts(id));
  });
  py::list parts;
  for (std::size_t index = 0; index < shielded.size(); ++index)
    parts.append(part_record(*craft, craft->parts[index], shielded[index]));
  return parts;
}

py::list stage_records(SharedWorld& shared, VesselId id) {
  const auto craft = craft_of(shared, id);
  if (!craft || craft->parts.empty()) return py::list();
  return list_of(without_gil([&] { return analyse_stages(*craft); }), [](const StageReport& stage) {
    return record("Stage")(stage.stage, stage.start_mass, stage.end_mass, stage.vacuum.delta_v,
                           stage.vacuum.thrust, stage.vacuum.burn_time, stage.sea_level.delta_v,
                           stage.sea_level.thrust, stage.sea_level.burn_time);
  });
}

Picture picture_of(SharedWorld& shared, VesselId id) {
  const auto craft = craft_of(shared, id);
  if (!craft || craft->parts.empty()) refuse("the vessel has no parts");
  return without_gil([&] { return draw_craft(*craft); });
}

void bind_vessels(WorldClass& world) {
  world.def("status", &status_record, "vessel"_a);
  world.def("orbit", &present_orbit, "vessel"_a);
  world.def("instruments", &instruments_record, "vessel"_a);
  world.def("controls", &controls_record, "vessel"_a);
  world.def("parts", &part_records, "vessel"_a);
  world.def("stages", &stage_records, "vessel"_a);
  world.def("draw_craft", &picture_of, "vessel"_a);
}

VesselId apply(SharedWorld& shared, const Command& command) {
  return must(shared.use([&](Session& session) { return session.world().apply(command); }));
}

/// Binds a command whose fields are the method's arguments, in order.
template <class Kind, class... Fields>
void bind_command(WorldClass& world, const char* name, const auto&... arguments) {
  world.def(
      name,
      [](SharedWorld& shared, VesselId vessel, const Fields&... fields) {
        apply(shared, Kind{vessel, fields...});
      },
      "vessel"_a, arguments...);
}

/// What is not given stays as it is.
void set_controls(SharedWorld& shared, VesselId id, std::optional<double> throttle,
                  std::optional<Vec3> rotation, std::optional<Vec3> translation,
                  std::optional<double> wheel_throttle, std::optional<double> wheel_steering,
                  std::optional<bool> rcs, std::optional<bool> brakes,
                  const std::optional<std::string>& hold, std::optional<Vec3> direction,
                  std::optional<Vec3> roof, std::optional<bool> keep_flying) {
  must(shared.use([&](Session& session) {
    const Controls old = session.world().controls(session.vessel(id).id);
    return session.world().apply(SetControls{
        id,
        {throttle.value_or(old.throttle), rotation.value_or(old.rotation),
         translation.value_or(old.translation), wheel_throttle.value_or(old.wheel_throttle),
         wheel_steering.value_or(old.wheel_steering), rcs.value_or(old.rcs),
         brakes.value_or(old.brakes), hold ? choose<Hold>(*hold, hold_names) : old.hold,
         direction.value_or(old.direction), roof.value_or(old.roof),
         keep_flying.value_or(old.keep_flying)}});
  }));
}

/// A `periapse.Resting`, or else a state.
Placement placement_of(const py::object& place) {
  if (!py::isinstance(place, record("Resting"))) return place.cast<State>();
  const auto number = [&](const char* name) -> double { return py::float_(place.attr(name)); };
  return Resting{
      {to_radians(number("latitude")), to_radians(number("longitude")), number("altitude")},
      py::bool_(place.attr("splashed"))};
}

/// Its craft is a copy of that of the vessel `model` of the world `source`, if there is one.
VesselId add_vessel(SharedWorld& shared, const std::string& name, const std::string& body,
                    const py::object& placement, SharedWorld* source, VesselId model,
                    Rotation attitude, Vec3 spin) {
  return apply(shared,
               AddVessel{name, must(shared.system().find(body)), placement_of(placement),
                         source != nullptr ? craft_of(*source, model) : nullptr, attitude, spin});
}

void place_vessel(SharedWorld& shared, VesselId id, const std::string& body,
                  const py::object& placement) {
  apply(shared, PlaceVessel{id, must(shared.system().find(body)), placement_of(placement)});
}

void bind_commands(WorldClass& world) {
  using Number = std::optional<double>;
  using Flag = std::optional<bool>;
  world.def("add_vessel", &add_vessel, "name"_a, "body"_a, "placement"_a, "source"_a, "model"_a,
            "attitude"_a, "spin"_a);
  world.def("place", &place_vessel, "vessel"_a, "body"_a, "placement"_a);
  world.def("set_controls", &set_controls, "vessel"_a, "throttle"_a, "rotation"_a, "translation"_a,
            "wheel_throttle"_a, "wheel_steering"_a, "rcs"_a, "brakes"_a, "hold"_a, "direction"_a,
            "roof"_a, "keep_flying"_a);
  bind_command<FireStage>(world, "fire_stage");
  bind_command<Decouple, PartId, Number>(world, "decouple", "part"_a, "impulse"_a);
  bind_command<Dock, PartId, VesselId, PartId>(world, "dock", "port"_a, "other"_a, "other_port"_a);
  bind_command<SetEngine, PartId, Flag, Number, std::optional<std::size_t>>(
      world, "set_engine", "part"_a, "ignited"_a, "thrust_limit"_a, "mode"_a);
  bind_command<Deploy, PartId, bool>(world, "deploy", "part"_a, "deployed"_a);
  bind_command<TriggerGroup, std::string, Flag>(world, "trigger_group", "group"_a, "active"_a);
  bind_command<TransferResource, PartId, PartId, std::string, double>(
      world, "transfer_resource", "source"_a, "destination"_a, "resource"_a, "amount"_a);
  bind_command<AddResource, std::string, double>(world, "add_resource", "resource"_a, "amount"_a);
  bind_command<Tow, PartId, VesselId, PartId, Number>(world, "tow", "part"_a, "other"_a,
                                                      "other_part"_a, "length"_a);
  bind_command<CastOff, PartId>(world, "cast_off", "part"_a);
}

}  // namespace

void bind_world(py::module_& module, WorldClass& world) {
  bind_storage(module, world);
  bind_overview(world);
  bind_vessels(world);
  bind_commands(world);
}

}  // namespace periapse_python
