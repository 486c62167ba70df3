// A vessel's inertia, the air, forces and the derivatives of a step; and the cheats.
#include "periapse/dynamics.hpp"

#include "shared_world.hpp"

namespace periapse_python {
namespace {

py::object dynamics_record(const char* name) {
  return py::module_::import("periapse._dynamics").attr(name);
}

template <class Matrix>
Array array_of_rows(const Matrix& rows) {
  Array array({rows.size(), rows[0].size()});
  for (double* next = array.mutable_data(); const auto& row : rows)
    next = std::ranges::copy(row, next).out;
  return array;
}

/// A `periapse.OperatingPoint`, whose levers change the vessel's present controls.
struct PointChanges {
  OperatingPoint point;
  std::optional<double> throttle;
  std::optional<Vec3> rotation;
  std::optional<Vec3> translation;
  std::optional<bool> rcs;

  explicit PointChanges(const py::dict& given) {
    const auto read = [&]<class Value>(const char* name, std::optional<Value>& value) {
      if (given.contains(name)) value = given[name].cast<std::optional<Value>>();
    };
    read("position", point.position);
    read("velocity", point.velocity);
    read("attitude", point.attitude);
    read("spin", point.spin);
    read("force", point.force);
    read("torque", point.torque);
    read("rotation", rotation);
    read("translation", translation);
    if (given.contains("throttle")) throttle = py::float_(given["throttle"]);
    if (given.contains("rcs")) rcs = py::bool_(given["rcs"]);
    point.is_settled = given.contains("settled") && py::bool_(given["settled"]);
  }

  [[nodiscard]] OperatingPoint applied_to(Controls controls) const {
    controls.throttle = throttle.value_or(controls.throttle);
    controls.rotation = rotation.value_or(controls.rotation);
    controls.translation = translation.value_or(controls.translation);
    controls.rcs = rcs.value_or(controls.rcs);
    if (rotation) controls.hold = Hold::off;
    OperatingPoint whole = point;
    whole.controls = controls;
    return whole;
  }
};

template <class Value>
Value examine(SharedWorld& shared, VesselId id, const py::dict& point,
              Result<Value> (*query)(const World&, VesselId, const OperatingPoint&)) {
  const PointChanges changes(point);
  return shared.work([&](PythonSession& session, ReleasedGil&) {
    const World& world = session.world();
    return must(query(world, id, changes.applied_to(world.controls(session.vessel(id).id))));
  });
}

py::object mass_record(SharedWorld& shared, VesselId id) {
  const auto [mass, centre, inertia] = must(
      shared.use([&](PythonSession& session) { return mass_properties(session.world(), id); }));
  return dynamics_record("MassProperties")(
      mass, centre, array_of_rows(std::bit_cast<std::array<std::array<double, 3>, 3>>(inertia)));
}

py::object forces_record(SharedWorld& shared, VesselId id, const py::dict& point) {
  const Forces found = examine(shared, id, point, &forces_on);
  const auto wrench = [type = dynamics_record("Wrench")](const Wrench& it) {
    return type(it.force, it.torque);
  };
  const Air& air = found.air;
  return dynamics_record("Forces")(
      wrench(found.gravity), wrench(found.engines), wrench(found.rcs),
      wrench(found.reaction_wheels), wrench(found.aerodynamic), wrench(found.outside),
      wrench(found.total), found.acceleration, found.angular_acceleration,
      dynamics_record("Air")(air.pressure, air.temperature, air.density, air.speed_of_sound));
}

py::object jacobian_record(SharedWorld& shared, VesselId id, const py::dict& point) {
  const StepJacobian found = examine(shared, id, point, &step_jacobian);
  return dynamics_record("StepJacobian")(array_of_rows(found.a), array_of_rows(found.b),
                                         found.next_state, found.next_attitude, found.next_spin);
}

/// From rows of a latitude, a longitude and an altitude, to rows of the fields of `Air`.
Array air_table(SharedWorld& shared, const std::string& name, const Array& places) {
  const BodyId body = must(shared.system().find(name));
  if (places.ndim() != 2 || places.shape(1) != 3) refuse("expected rows of 3 numbers");
  Array table({places.shape(0), py::ssize_t{4}});
  const auto in = places.unchecked<2>();
  auto out = table.mutable_unchecked<2>();
  shared.work([&](PythonSession& session, ReleasedGil&) {
    for (py::ssize_t row = 0; row < in.shape(0); ++row) {
      const Air air = must(air_at(session.world(), body,
                                  {to_radians(in(row, 0)), to_radians(in(row, 1)), in(row, 2)}));
      std::ranges::copy(std::bit_cast<std::array<double, 4>>(air), &out(row, 0));
    }
  });
  return table;
}

/// What is not given stays as it is.
void orient_vessel(SharedWorld& shared, VesselId id, std::optional<Rotation> attitude,
                   std::optional<Vec3> spin) {
  must(shared.use([&](PythonSession& session) {
    const VesselStatus now = session.vessel(id);
    return session.world().apply(
        OrientVessel{id, attitude.value_or(now.attitude), spin.value_or(now.spin)});
  }));
}

py::object cheats_record(SharedWorld& shared) {
  const Cheats cheats = shared.use([](PythonSession& session) { return session.world().cheats(); });
  return dynamics_record("Cheats")(cheats.infinite_propellant, cheats.infinite_electricity,
                                   cheats.no_crash_damage, cheats.no_heat_damage);
}

void set_cheats(SharedWorld& shared, const std::array<bool, 4>& flags) {
  const SetCheats command{{flags[0], flags[1], flags[2], flags[3]}};
  must(shared.use([&](PythonSession& session) { return session.world().apply(command); }));
}

}  // namespace

void bind_dynamics(WorldClass& world) {
  world.def("mass_properties", &mass_record, "vessel"_a);
  world.def("forces", &forces_record, "vessel"_a, "point"_a);
  world.def("step_jacobian", &jacobian_record, "vessel"_a, "point"_a);
  world.def("air_at", &air_table, "body"_a, "places"_a);
  world.def("orient", &orient_vessel, "vessel"_a, "attitude"_a, "spin"_a);
  world.def("cheats", &cheats_record);
  world.def("set_cheats", &set_cheats, "flags"_a);
}

}  // namespace periapse_python
