// Commanding a world.
#include "periapse/export.hpp"
#include "shared_world.hpp"

namespace periapse_python {
namespace {

/// In the order of `Hold`.
constexpr auto hold_names = std::to_array<std::string_view>(
    {"off", "attitude", "direction", "node", "prograde", "retrograde", "normal", "anti_normal",
     "radial_out", "radial_in", "surface_prograde", "surface_retrograde"});

py::object controls_record(SharedWorld& shared, VesselId id) {
  const Controls set = shared.use(
      [&](PythonSession& session) { return session.world().controls(session.vessel(id).id); });
  return record("Controls")(set.throttle, set.rotation, set.translation, set.wheel_throttle,
                            set.wheel_steering, set.rcs, set.brakes,
                            hold_names.at(static_cast<std::size_t>(set.hold)), set.direction,
                            set.roof, set.keep_flying, set.trim);
}

VesselId apply(SharedWorld& shared, const Command& command) {
  return must(shared.use([&](PythonSession& session) { return session.world().apply(command); }));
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
                  std::optional<Vec3> roof, std::optional<bool> keep_flying,
                  std::optional<Vec3> trim) {
  must(shared.use([&](PythonSession& session) {
    const Controls old = session.world().controls(session.vessel(id).id);
    return session.world().apply(SetControls{
        id,
        {throttle.value_or(old.throttle), rotation.value_or(old.rotation),
         translation.value_or(old.translation), wheel_throttle.value_or(old.wheel_throttle),
         wheel_steering.value_or(old.wheel_steering), rcs.value_or(old.rcs),
         brakes.value_or(old.brakes), hold ? choose<Hold>(*hold, hold_names) : old.hold,
         direction.value_or(old.direction), roof.value_or(old.roof),
         keep_flying.value_or(old.keep_flying), trim.value_or(old.trim), old.custom_axes,
         old.assist, old.is_brisk}});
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
  const AddVessel command{name,
                          must(shared.system().find(body)),
                          placement_of(placement),
                          source != nullptr ? craft_of(*source, model) : nullptr,
                          attitude,
                          spin};
  const VesselId added = apply(shared, command);
  if (!command.craft) return added;
  const auto provenance =
      source->use([](const PythonSession& theirs) { return theirs.scenario.provenance; });
  shared.use([&](PythonSession& session) {
    note_launch(session.scenario, added, *command.craft, provenance);
  });
  return added;
}

void place_vessel(SharedWorld& shared, VesselId id, const std::string& body,
                  const py::object& placement) {
  apply(shared, PlaceVessel{id, must(shared.system().find(body)), placement_of(placement)});
}

/// The fields of a `periapse.Authority`, in order.
using AuthorityFields = std::optional<std::tuple<bool, double, bool, bool, bool>>;

std::optional<Authority> authority_of(const AuthorityFields& fields) {
  if (!fields) return std::nullopt;
  const auto [is_on, limit, pitches, yaws, rolls] = *fields;
  return Authority{is_on, limit, pitches, yaws, rolls};
}

void set_part(SharedWorld& shared, VesselId id, PartId part, const std::optional<std::string>& tag,
              const AuthorityFields& steering, const AuthorityFields& thrusters) {
  apply(shared, SetPart{id, part, tag, authority_of(steering), authority_of(thrusters)});
}

}  // namespace

void bind_commands(WorldClass& world) {
  using Number = std::optional<double>;
  using Flag = std::optional<bool>;
  world.def("add_vessel", &add_vessel, "name"_a, "body"_a, "placement"_a, "source"_a, "model"_a,
            "attitude"_a, "spin"_a);
  world.def("place", &place_vessel, "vessel"_a, "body"_a, "placement"_a);
  world.def("controls", &controls_record, "vessel"_a);
  world.def("set_controls", &set_controls, "vessel"_a, "throttle"_a, "rotation"_a, "translation"_a,
            "wheel_throttle"_a, "wheel_steering"_a, "rcs"_a, "brakes"_a, "hold"_a, "direction"_a,
            "roof"_a, "keep_flying"_a, "trim"_a);
  world.def("set_part", &set_part, "vessel"_a, "part"_a, "tag"_a, "steering"_a, "thrusters"_a);
  bind_command<RemoveVessel>(world, "remove");
  bind_command<RenameVessel, std::string>(world, "rename", "name"_a);
  bind_command<ControlFrom, PartId>(world, "control_from", "part"_a);
  bind_command<LockTank, PartId, std::string, bool>(world, "lock_tank", "part"_a, "resource"_a,
                                                    "locked"_a);
  bind_command<FireStage>(world, "fire_stage");
  bind_command<Decouple, PartId, Number>(world, "decouple", "part"_a, "impulse"_a);
  bind_command<Dock, PartId, VesselId, PartId>(world, "dock", "port"_a, "other"_a, "other_port"_a);
  bind_command<SetEngine, PartId, Flag, Number, std::optional<std::size_t>>(
      world, "set_engine", "part"_a, "ignited"_a, "thrust_limit"_a, "mode"_a);
  bind_command<SetField, PartId, std::string, std::string, double, std::optional<std::size_t>>(
      world, "set_field", "part"_a, "module"_a, "field"_a, "value"_a, "instance"_a);
  bind_command<PerformAction, PartId, std::string, std::string, std::optional<std::size_t>>(
      world, "perform", "part"_a, "module"_a, "action"_a, "instance"_a);
  bind_command<Deploy, PartId, bool>(world, "deploy", "part"_a, "deployed"_a);
  bind_command<TriggerGroup, std::string, Flag>(world, "trigger_group", "group"_a, "active"_a);
  bind_command<TransferResource, PartId, PartId, std::string, double>(
      world, "transfer_resource", "source"_a, "destination"_a, "resource"_a, "amount"_a);
  bind_command<TransferCrew, std::string, PartId>(world, "transfer_crew", "name"_a,
                                                  "destination"_a);
  bind_command<SetLoad, Vec3, Vec3>(world, "set_load", "force"_a, "torque"_a);
  bind_command<AddResource, std::string, double>(world, "add_resource", "resource"_a, "amount"_a);
  bind_command<Tow, PartId, VesselId, PartId, Number>(world, "tow", "part"_a, "other"_a,
                                                      "other_part"_a, "length"_a);
  bind_command<CastOff, PartId>(world, "cast_off", "part"_a);
}

}  // namespace periapse_python
