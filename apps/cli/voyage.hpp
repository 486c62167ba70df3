// Advancing a scenario and writing its files: the work that the commands which fly share.
#pragma once

#include "input.hpp"
#include "periapse/charts.hpp"

namespace periapse::cli {

/// When to stop.
struct Ending {
  double duration = infinity;  // s
  bool with_mission = false;   // stops as that ends, and fails it if the duration runs out first
  Time latest = Time(Time::limit);
};

struct Voyage {
  Time start;
  std::size_t first_vessel_count = 0;
  std::vector<Event> events = {};
  double wall_time = 0;                     // s
  VesselId flown = {};                      // null without a mission
  bool has_changed_vessel = false;          // the pilot's own has docked, and the other goes on
  std::vector<Pilot::Remark> remarks = {};  // made since the start
  std::optional<Verdict> verdict = {};      // once the mission has ended
  std::vector<std::string> files = {};      // that were written
  bool is_scripted = false;                 // a client flew it, and not the pilot
};

/// Puts the files of a flight to `check_outputs`.
void check_files(const CommonOptions& common, const VoyageOptions& options,
                 const std::vector<std::string>& inputs,
                 const std::optional<std::string>& report = {});

/// What a voyage's files are made from.
struct FlightRecord {
  std::optional<Scenario> start = {};  // of the recording
  std::optional<Telemetry> telemetry = {};
  std::optional<Verdict> verdict = {};  // on the vessel that the telemetry is of
};

void write_files(const Scenario& scenario, const FlightRecord& kept, const CommonOptions& common,
                 const VoyageOptions& options, Voyage& voyage);

/// The vessel that --vessel names, or else the mission's, or else the active one.
VesselId subject_of(const Scenario& scenario, const VoyageOptions& options);

Voyage make_voyage(Scenario& scenario, const CommonOptions& common, const VoyageOptions& options,
                   const Ending& ending);

}  // namespace periapse::cli
