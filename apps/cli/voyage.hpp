// Advancing a scenario and writing its files: the work that the commands which fly share.
#pragma once

#include "input.hpp"
#include "periapse/charts.hpp"
#include "periapse/session.hpp"

namespace periapse::cli {

/// A voyage, with what only the command tells of it.
struct Account : Voyage {
  std::size_t first_vessel_count = 0;
  double wall_time = 0;                 // s
  std::vector<std::string> files = {};  // that were written
  bool is_scripted = false;             // a client flew it, and not the pilot
};

/// Puts the files of a flight to `check_outputs`.
void check_files(const CommonOptions& common, const VoyageOptions& options,
                 const std::vector<std::string>& inputs,
                 const std::optional<std::string>& report = {});

/// The same, once the input is open.
void check_files(const CommonOptions& common, const VoyageOptions& options,
                 const Scenario& scenario);

/// What a voyage's files are made from.
struct FlightRecord {
  std::optional<Scenario> start = {};  // of the recording
  std::optional<Telemetry> telemetry = {};
  std::optional<Verdict> verdict = {};  // on the vessel that the telemetry is of
};

/// A file that cannot be written costs none of the others. The first such failure is then thrown.
void write_files(const Scenario& scenario, const FlightRecord& kept, const CommonOptions& common,
                 const VoyageOptions& options, Account& voyage);

/// The vessel that --vessel names, or else the mission's, or else the active one.
VesselId subject_of(const Session& session, const VoyageOptions& options);

Account make_voyage(Session& session, const CommonOptions& common, const VoyageOptions& options,
                    Run plan);

}  // namespace periapse::cli
