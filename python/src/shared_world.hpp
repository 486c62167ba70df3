#pragma once

#include "bindings.hpp"
#include "guarded.hpp"
#include "periapse/session.hpp"

namespace periapse_python {

struct PythonSession : Session {
  std::shared_ptr<Executor> executor;
  std::optional<Scenario> recording_start = {};

  /// Refuses an id that the world does not contain.
  [[nodiscard]] VesselStatus vessel(VesselId id) const {
    if (!scenario.world.contains(id)) refuse("there is no vessel " + std::to_string(id.value));
    return scenario.world.vessel(id);
  }
};

/// What a `periapse.World` holds.
class SharedWorld : public Guarded<PythonSession> {
 public:
  explicit SharedWorld(PythonSession session)
      : Guarded(std::move(session)),
        system_(use([](PythonSession& own) { return &own.world().system(); })) {}

  /// It never changes, so it needs no lock.
  [[nodiscard]] const System& system() const { return *system_; }

 private:
  const System* system_;
};

using WorldClass = py::class_<SharedWorld, std::shared_ptr<SharedWorld>>;

void bind_world(py::module_& module, WorldClass& world);
void bind_session(WorldClass& world);
void bind_commands(WorldClass& world);
void bind_dynamics(WorldClass& world);
void bind_voyages(py::module_& module, WorldClass& world);
void bind_plans(WorldClass& world);
void bind_passes(WorldClass& world);
void bind_ground(WorldClass& world);
void bind_scenes(WorldClass& world);
void bind_arena(py::module_& module);
void bind_sweeps(py::module_& module);

/// A copy, which outlives the lock; null for a bare object.
std::shared_ptr<const Craft> craft_of(SharedWorld& shared, VesselId id);
/// Refuses a time that the world cannot reach.
Time time_after(const World& world, double duration);

py::list event_records(const System& system, std::span<const Event> events);
py::object orbit_record(const System& system, const Orbit& orbit, Time epoch);

}  // namespace periapse_python
