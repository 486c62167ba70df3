// The active vessel, the target and SAS.
#include "shared_world.hpp"

namespace periapse_python {
namespace {

/// In the order of `SasMode`.
constexpr auto sas_names = std::to_array<std::string_view>(
    {"stability", "node", "prograde", "retrograde", "normal", "anti_normal", "radial",
     "anti_radial", "target", "anti_target"});

/// A body by its name, and a vessel by its id.
using NamedTarget = std::optional<std::variant<std::string, VesselId>>;

NamedTarget named_target(SharedWorld& shared) {
  return shared.use([&](PythonSession& session) -> NamedTarget {
    if (!session.locate_target()) return std::nullopt;
    const auto* body = std::get_if<BodyId>(&session.target());
    if (body != nullptr) return shared.system()[*body].name;
    return std::get<VesselId>(session.target());
  });
}

void choose_target(SharedWorld& shared, const NamedTarget& target) {
  shared.use([&](PythonSession& session) {
    if (!target) return session.set_target({});
    if (const auto* name = std::get_if<std::string>(&*target))
      return session.set_target(must(shared.system().find(*name)));
    session.set_target(session.vessel(std::get<VesselId>(*target)).id);
  });
}

std::optional<std::string_view> sas_name(SharedWorld& shared, VesselId id) {
  const Sas sas =
      shared.use([&](PythonSession& session) { return session.sas(session.vessel(id).id); });
  return sas.is_on ? std::optional(sas_names.at(static_cast<std::size_t>(sas.mode))) : std::nullopt;
}

void choose_sas(SharedWorld& shared, VesselId id, const std::optional<std::string>& name) {
  const auto mode = choose<SasMode>(name.value_or("stability"), sas_names);
  shared.use([&](PythonSession& session) {
    session.follow_height(session.vessel(id).id);
    must(session.set_sas(id, {name.has_value(), mode, session.sas(id).speed_mode}));
    session.steer();
  });
}

}  // namespace

void bind_session(WorldClass& world) {
  world.def("active", [](SharedWorld& shared) {
    return shared.use([](const PythonSession& session) { return session.active(); });
  });
  world.def(
      "activate",
      [](SharedWorld& shared, VesselId id) {
        shared.use([&](PythonSession& session) {
          const VesselStatus vessel = session.vessel(session.world().carrier(id));
          if (vessel.is_gone()) refuse(printable(vessel.name) + " has been destroyed");
          session.activate(vessel.id);
        });
      },
      "vessel"_a);
  world.def("target", &named_target);
  world.def("set_target", &choose_target, "target"_a);
  world.def("sas", &sas_name, "vessel"_a);
  world.def("set_sas", &choose_sas, "vessel"_a, "mode"_a);
}

}  // namespace periapse_python
