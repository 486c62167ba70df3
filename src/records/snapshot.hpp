// A scenario as plain data: what is stored, with nothing that can be rebuilt from it.
#pragma once

#include "periapse/records.hpp"
#include "world/world_state.hpp"

namespace periapse {

struct Snapshot {
  /// Columns by vessel index, because there may be millions. For a vessel that is off the rails,
  /// the forecast is for never.
  struct Tracks {
    std::vector<BodyId> bodies;
    std::vector<Conic> conics;
    std::vector<Time> forecast_times;
    std::vector<BodyId> forecast_bodies;
    std::vector<std::uint8_t> forecast_kinds;  // places in `forecast_kinds_by_code`
  };

  static constexpr std::array<std::optional<EventKind>, 5> forecast_kinds_by_code = {
      std::nullopt, EventKind::soi_entry, EventKind::soi_exit, EventKind::atmosphere_entry,
      EventKind::impact};

  /// An entry of a map by vessel.
  template <class Value>
  struct Owned {
    VesselId vessel;
    Value value;
  };

  struct SavedSeat {
    std::optional<std::string> kind;  // none once its controller is removed
    std::vector<std::uint8_t> state;
    Time wake = Time::never();
  };

  SystemDefinition system;
  int steps_per_second = 50;
  Time time;
  std::vector<std::string> names;
  Tracks tracks;
  std::vector<Ground::Site> sites;
  Tick fleet_tick = 0;
  std::vector<FlightState> flights;
  std::vector<Owned<Assembly::Record>> assemblies;
  std::vector<Owned<Alarms::Alarm>> alarms;
  std::vector<Owned<Ledger::Record>> ledgers;
  std::vector<Owned<Ride>> rides;
  std::vector<Tether> tethers;
  std::vector<Sighting> sightings;
  std::vector<Overlap> overlaps;
  Cheats cheats;
  std::vector<Owned<std::vector<Node>>> plans;
  std::vector<Levelling> levellings;
  std::vector<BodyId> hosted_grounds;  // the bodies whose `GroundModel` is the host's own
  std::uint32_t parts_made = 0;
  std::vector<Event> pending_events;
  std::vector<Change> pending_changes;
  std::vector<Event> early_events;
  std::vector<SavedSeat> seats;
  std::vector<TimedCommand> replay;
  std::optional<Time> replay_end;

  VesselId active;
  ControllerId pilot;
  std::optional<double> duration;
  bool has_game_axes = false;
  Console console;
};

/// Rounded up, since a time has more digits than a duration.
double duration_between(Time start, Time end);

Snapshot capture(const Scenario& scenario);
/// With no controllers, and with the log of `end` to replay.
Snapshot capture_recording(const Scenario& start, const World& end);

// These throw `Refusal`.

std::string encode(const Snapshot& snapshot);
Snapshot decode(std::string_view document);
/// Whether the document is a recording, and not a snapshot.
bool holds_recording(std::string_view document);
/// A checksum does not stop a file that was made by hand, so nothing in one is trusted.
void verify(const Snapshot& snapshot, const System& system);
void verify(const PartType& type);
Scenario restore(Snapshot snapshot, const RecordOptions& options);

}  // namespace periapse
