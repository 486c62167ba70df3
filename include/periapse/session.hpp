// One game, as every front end plays it.
#pragma once

#include <functional>
#include <map>

#include "periapse/load.hpp"
#include "periapse/telemetry.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// What `Session::run` is to do.
struct Run {
  /// Whose mission is judged. With none that has one, it is the scenario's, and then any pilot's
  /// failure counts.
  VesselId vessel = {};
  Time until = Time(Time::limit);
  bool ends_with_mission = false;  // if it is still under way at `until`, it has failed
  Telemetry* telemetry = nullptr;
};

/// What a run leaves behind.
struct Voyage {
  Time start;
  std::vector<Event> events = {};
  VesselId flown = {};                      // the pilot's at the end; null without a mission
  bool has_changed_vessel = false;          // the pilot's own has docked, and the other goes on
  std::vector<Pilot::Remark> remarks = {};  // made since the start
  std::optional<Verdict> verdict = {};      // once the mission has ended
};

/// A state, relative to a body.
struct Located {
  BodyId body;
  State state;
};

/// Drives a scenario: its active vessel, target, SAS, nodes, warp and pilots. It acts on the world
/// only by commands and controllers, so a recording replays without it.
///
/// Either call `advance_to` or `run`; or call `steer`, advance the world, and `follow` its events.
/// A vessel that is passed in must be one that the world contains.
class Session {
 public:
  static constexpr std::size_t node_limit = 100;  // for each vessel

  /// Advances the world toward a time, as far as it likes, and returns the events. With it a host
  /// shows progress or hears an interrupt; no result depends on where it stops.
  using Advancer = std::function<std::span<const Event>(Time)>;

  explicit Session(Scenario start) : scenario(std::move(start)) {}

  [[nodiscard]] World& world() { return scenario.world; }
  [[nodiscard]] const World& world() const { return scenario.world; }

  /// Null only in a world with no vessels.
  [[nodiscard]] VesselId active() const { return scenario.active; }
  /// Its mission, if it has one, is then the scenario's.
  void activate(VesselId id);
  /// The vessel of the scenario's mission, or else the active one.
  [[nodiscard]] VesselId subject() const;

  [[nodiscard]] const Target& target() const { return scenario.console.target; }
  void set_target(const Target& target, PartId port = {});
  /// The target's centre, or its port's face; none if there is no target, or it is gone.
  std::optional<Located> locate_target();

  /// It shows the vessel's hold, whoever set that.
  Sas sas(VesselId id) { return dashboard(id).sas; }
  /// It takes effect at the next `steer`.
  Result<Done> set_sas(VesselId id, const Sas& sas);
  /// Changes its speed mode if it has crossed the height where the game's navball does.
  void follow_height(VesselId id);
  /// Where SAS is to point the nose; none in a mode that has no direction now.
  std::optional<Vec3> sas_direction(VesselId id);
  /// A host's own autopilot, which outranks SAS until it is set to none. No snapshot keeps it.
  void set_autopilot(VesselId id, const std::optional<Steering>& steering);
  /// Gives each vessel its hold, and returns whether any may need another after a step. On rails,
  /// as in the game, none is turned to a new direction.
  bool steer(bool is_on_rails = false);

  /// They are the world's, whoever set those, and any that have passed.
  std::span<const PlannedNode> nodes(VesselId id);
  /// Returns its serial.
  Result<std::uint32_t> add_node(VesselId id, const Node& node);
  /// With no node, it is removed.
  Result<Done> replace_node(VesselId id, std::uint32_t serial, const std::optional<Node>& node);
  /// In m/s, in the non-rotating axes. Only the first node's burn is ever partly done.
  Vec3 remaining_burn(VesselId id, const PlannedNode& planned);

  [[nodiscard]] Warp& warp() { return scenario.console.warp; }
  [[nodiscard]] const Warp& warp() const { return scenario.console.warp; }

  /// Of the last pilot that was given the vessel, or one docked with it; null if there is none.
  [[nodiscard]] ControllerId pilot_seat(VesselId id) const;
  [[nodiscard]] const Pilot* pilot(VesselId id) const;
  /// In place of any that it has. The active vessel's mission is the scenario's.
  void start_pilot(VesselId id, Mission mission);
  void stop_pilot(VesselId id);
  /// Makes it the active vessel, and starts that trip. With none, its own pilot goes on, or else
  /// the default trip is started.
  Result<Done> fly(VesselId id, const std::optional<Itinerary>& trip);

  /// Takes in what an advance has done.
  void follow(std::span<const Event> events);
  /// Adds the events to `unreported`. Even no time at all has the events of its one moment.
  void advance_to(Time end, const Advancer& advancer = {}, Telemetry* telemetry = nullptr);
  /// For so many seconds, or the scenario's own duration, or else to the end of the mission.
  [[nodiscard]] Result<Run> plan_run(VesselId vessel, std::optional<double> duration) const;
  Voyage run(const Run& plan, const Advancer& advancer = {});

  Scenario scenario;
  bool is_paused = false;
  std::vector<Event> unreported;  // kept if an advancer throws, for the next run

 private:
  /// It is made if there is none, and takes in any hold that another has set.
  Dashboard& dashboard(VesselId id);
  void check_target();
  Result<Done> replan(VesselId id, std::vector<PlannedNode> nodes, Time since);

  std::map<VesselId, Steering> autopilots_;
};

/// The orbit that a vessel is on, or would be on if the ground were not there.
Result<Orbit> orbit_of(const World& world, const VesselStatus& vessel);

}  // namespace periapse
