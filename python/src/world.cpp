// Opening and saving a world, and reading it.
#include "periapse/charts.hpp"
#include "periapse/export.hpp"
#include "periapse/records.hpp"
#include "shared_world.hpp"

namespace periapse_python {
namespace {

std::shared_ptr<SharedWorld> open_input(const std::string& source,
                                        const std::optional<SharedSystem>& system,
                                        const std::string& game, int threads,
                                        std::optional<bool> life_support,
                                        const std::string& terrain) {
  std::vector<Error> warnings;
  const auto executor = make_executor(threads);
  Scenario scenario = without_gil([&] {
    return must(load_scenario(source, {.system = system ? system->system : nullptr,
                                       .executor = executor,
                                       .catalogue = must(load_catalogue(game, &warnings)),
                                       .life_support = life_support,
                                       .terrain = terrain}));
  });
  warn(warnings);
  warn(std::exchange(scenario.warnings, {}));
  return std::make_shared<SharedWorld>(PythonSession{Session(std::move(scenario)), executor});
}

std::shared_ptr<SharedWorld> restore(const std::string& snapshot, int threads) {
  const auto executor = make_executor(threads);
  return std::make_shared<SharedWorld>(PythonSession{
      Session(must(without_gil([&] { return load_record_bytes(snapshot, {executor}); }))),
      executor});
}

void record_commands(SharedWorld& shared) {
  shared.work([](PythonSession& session, ReleasedGil&) {
    session.recording_start = session.scenario;
    session.world().record_commands();
  });
}

void save_log(SharedWorld& shared, const std::string& path, bool force) {
  must(shared.work([&](PythonSession& session, ReleasedGil&) {
    if (!session.recording_start) refuse("nothing is being recorded; call record_commands first");
    return save_recording(*session.recording_start, session.world(), path, force);
  }));
}

void export_to_game(SharedWorld& shared, const std::string& path, bool force) {
  std::vector<Error> warnings;
  must(shared.work([&](const PythonSession& session, ReleasedGil&) {
    return export_save(session.scenario, path, force, &warnings);
  }));
  warn(warnings);
}

void bind_storage(py::module_& module, WorldClass& world) {
  module.def("load", &open_input, "source"_a, "system"_a, "game"_a, "threads"_a, "life_support"_a,
             "terrain"_a);
  module.def("restore", &restore, "snapshot"_a, "threads"_a);
  module.def("built_in_scenarios", &built_in_scenarios);
  world.def("record_commands", &record_commands);
  world.def("save_recording", &save_log, "path"_a, "force"_a);
  world.def("copy", [](SharedWorld& shared) {
    return std::make_shared<SharedWorld>(
        shared.work([](const PythonSession& session, ReleasedGil&) { return session; }));
  });
  world.def("snapshot_bytes", [](SharedWorld& shared) {
    return py::bytes(must(shared.work([](const PythonSession& session, ReleasedGil&) {
      return snapshot_bytes(session.scenario);
    })));
  });
  world.def(
      "save_snapshot",
      [](SharedWorld& shared, const std::string& path, bool force) {
        must(shared.work([&](const PythonSession& session, ReleasedGil&) {
          return save_snapshot(session.scenario, path, force);
        }));
      },
      "path"_a, "force"_a);
  world.def("export_save", &export_to_game, "path"_a, "force"_a);
}

Array all_states(SharedWorld& shared) {
  const StateArray result(
      shared.use([](PythonSession& session) { return session.world().vessel_count(); }));
  shared.work([&](PythonSession& session, ReleasedGil&) { session.world().states(result.states); });
  return result.array;
}

void bind_overview(WorldClass& world) {
  world.def("system", [](const std::shared_ptr<SharedWorld>& shared) {
    return SharedSystem{{shared, &shared->system()}};
  });
  world.def("time", [](SharedWorld& shared) {
    return shared.use([](PythonSession& session) { return session.world().time().seconds(); });
  });
  world.def("step", [](SharedWorld& shared) {
    return shared.use([](PythonSession& session) { return session.world().step(); });
  });
  world.def("vessel_count", [](SharedWorld& shared) {
    return shared.use([](PythonSession& session) { return session.world().vessel_count(); });
  });
  world.def(
      "find",
      [](SharedWorld& shared, const std::string& name) {
        return must(shared.use([&](PythonSession& session) { return session.world().find(name); }));
      },
      "name"_a);
  world.def("states", &all_states);
}

py::object status_record(SharedWorld& shared, VesselId id) {
  // The status's own name and craft are good only under the lock.
  const auto [vessel, name] = shared.use([&](const PythonSession& session) {
    const VesselStatus status = session.vessel(id);
    return std::pair(status, std::string(status.name));
  });
  return record("Status")(text(name), text(shared.system()[vessel.body].name),
                          to_string(vessel.situation), vessel.state, vessel.surface.altitude,
                          to_degrees(vessel.surface.latitude), to_degrees(vessel.surface.longitude),
                          vessel.attitude, vessel.spin);
}

py::object present_orbit(SharedWorld& shared, VesselId id) {
  const auto [vessel, now] = shared.use([&](PythonSession& session) {
    return std::pair(session.vessel(id), session.world().time());
  });
  const std::optional<Conic> conic = vessel.conic;
  return conic ? orbit_record(shared.system(), {vessel.body, *conic}, now) : py::none();
}

py::object instruments_record(SharedWorld& shared, VesselId id) {
  const Instruments read = shared.use(
      [&](PythonSession& session) { return session.world().instruments(session.vessel(id).id); });
  return record("Instruments")(
      "mass"_a = read.mass, "pressure"_a = read.air.pressure,
      "temperature"_a = read.air.temperature, "density"_a = read.air.density,
      "speed_of_sound"_a = read.air.speed_of_sound, "mach"_a = read.mach,
      "dynamic_pressure"_a = read.dynamic_pressure, "surface_velocity"_a = read.surface_velocity,
      "felt_acceleration"_a = read.felt_acceleration, "height"_a = read.height,
      "nose"_a = read.nose, "roof"_a = read.roof, "thrust"_a = read.thrust,
      "available_thrust"_a = read.available_thrust, "available_flow"_a = read.available_flow,
      "agility"_a = read.agility, "delta_v_spent"_a = read.delta_v_spent, "heat"_a = read.heat,
      "charge"_a = read.charge, "is_stepping"_a = read.is_stepping);
}

py::object authority_record(const Authority& authority) {
  return record("Authority")(authority.is_on, authority.limit, authority.pitches, authority.yaws,
                             authority.rolls);
}

py::tuple module_records(const Part& part) {
  py::list modules;
  for (ModuleIndex i = 0; i < part.modules.size(); ++i) {
    const ModuleKind& kind = *part.type->modules[i].kind;
    const py::dict fields;
    for (const ModuleField& field : kind.fields) {
      const double value = field.get(part, i);
      if (field.access != ModuleField::Access::hidden)
        fields[text(field.name)] = field.is_flag ? py::cast(value > 0) : py::cast(value);
    }
    const py::list actions =
        list_of(kind.actions, [](const ModuleAction& action) { return action.name; });
    modules.append(record("Module")(kind.name, fields, py::tuple(actions)));
  }
  return py::tuple(modules);
}

py::object crew_record(const CrewMember& member) {
  return record("CrewMember")(text(member.name), to_string(member.role), member.stars, member.mass,
                              member.is_alive);
}

py::object part_record(const Craft& craft, const Part& part, bool shielded) {
  const py::dict resources;
  for (const Tank& tank : part.tanks)
    resources[text(tank.resource)] = record("Tank")(tank.amount, tank.capacity, tank.locked);
  return record("Part")(
      "id"_a = part.id, "name"_a = text(part.type->name), "title"_a = text(part.type->title),
      "tag"_a = text(part.tag), "known"_a = part.type->known,
      "parent"_a = part.parent ? craft.parts[*part.parent].id : PartId{},
      "position"_a = part.pose.position, "dry_mass"_a = part.dry_mass, "mass"_a = part.mass(),
      "shielded"_a = shielded, "stage"_a = part.stage, "temperature"_a = part.temperature,
      "deployment"_a = part.deployment(), "ignited"_a = part.engine_state().ignited,
      "engine_mode"_a = part.engine_mode(), "thrust_limit"_a = part.engine_state().thrust_limit,
      "spool"_a = part.engine_state().spool, "steering"_a = authority_record(part.steering()),
      "thrusters"_a = authority_record(part.state<Rcs>()), "resources"_a = resources,
      "modules"_a = module_records(part), "internal_temperature"_a = part.internal_temperature,
      "seats"_a = part.type->crew, "crew"_a = py::tuple(list_of(part.crew, crew_record)));
}

py::list part_records(SharedWorld& shared, VesselId id) {
  const auto [craft, shielded] = shared.use([&](PythonSession& session) {
    auto copy = session.world().present_craft(session.vessel(id).id);
    return std::pair(std::move(copy), session.world().shielded_parts(id));
  });
  py::list parts;
  for (std::size_t index = 0; index < shielded.size(); ++index)
    parts.append(part_record(*craft, craft->parts[index], shielded[index]));
  return parts;
}

PartId controlling_part(SharedWorld& shared, VesselId id) {
  return shared.use([&](const PythonSession& session) {
    const Craft* craft = session.vessel(id).craft;
    return craft == nullptr || craft->parts.empty() ? PartId{} : craft->parts[craft->control].id;
  });
}

py::list stage_records(SharedWorld& shared, VesselId id) {
  const auto craft = craft_of(shared, id);
  if (!craft || craft->parts.empty()) return py::list();
  return list_of(without_gil([&] { return analyse_stages(*craft); }), [](const StageReport& stage) {
    return record("StageReport")(
        stage.stage, stage.start_mass, stage.end_mass, stage.vacuum.delta_v, stage.vacuum.thrust,
        stage.vacuum.burn_time, stage.sea_level.delta_v, stage.sea_level.thrust,
        stage.sea_level.burn_time, stage.jets.delta_v, stage.jets.thrust, stage.jets.burn_time);
  });
}

Picture picture_of(SharedWorld& shared, VesselId id) {
  const auto craft = craft_of(shared, id);
  if (!craft || craft->parts.empty()) refuse("the vessel has no parts");
  Picture picture = without_gil([&] { return draw_craft(*craft); });
  picture.inputs = shared.system().inputs();
  return picture;
}

void bind_vessels(WorldClass& world) {
  world.def("status", &status_record, "vessel"_a);
  world.def("orbit", &present_orbit, "vessel"_a);
  world.def("instruments", &instruments_record, "vessel"_a);
  world.def("parts", &part_records, "vessel"_a);
  world.def("controlling_part", &controlling_part, "vessel"_a);
  world.def("stages", &stage_records, "vessel"_a);
  world.def("draw_craft", &picture_of, "vessel"_a);
}

}  // namespace

std::shared_ptr<const Craft> craft_of(SharedWorld& shared, VesselId id) {
  return shared.use([&](const PythonSession& session) {
    return session.world().present_craft(session.vessel(id).id);
  });
}

void bind_world(py::module_& module, WorldClass& world) {
  bind_storage(module, world);
  bind_overview(world);
  bind_vessels(world);
}

}  // namespace periapse_python
