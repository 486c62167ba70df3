// Snapshots and recordings. Each holds everything, and opens without the files that it was made
// from: by `load_scenario`, whatever its name, or by the functions here. See docs/records.md.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "periapse/load.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// Going on from the loaded snapshot gives the bits of an unbroken run. It leaves out the
/// scenario's warnings, and the world's command log and the events of its last advance.
Result<std::string> snapshot_bytes(const Scenario& scenario);
/// Writes the file as `save_file` does.
Result<Done> save_snapshot(const Scenario& scenario, const std::string& path, bool force = false);

/// `start` is a copy of the scenario as it was when `World::record_commands` was called, and `end`
/// is the world that has kept the log since. The recording opens as `start` with no controllers,
/// which carries out the log as time advances, and whose `duration` reaches the time of `end`.
Result<std::string> recording_bytes(const Scenario& start, const World& end);
/// Writes the file as `save_file` does.
Result<Done> save_recording(const Scenario& start, const World& end, const std::string& path,
                            bool force = false);

/// Where the recording that a world came from ends, to more digits than a `duration` has.
std::optional<Time> recording_end(const World& world);

/// Restores a host's own controller from what its `kind` and `save` gave.
using ControllerFactory = std::function<Result<std::unique_ptr<Controller>>(
    std::string_view kind, std::string_view bytes)>;

/// Gives back the `GroundModel` that a host had supplied for the body of this name.
using GroundFactory = std::function<std::shared_ptr<const GroundModel>(std::string_view body)>;

struct RecordOptions {
  std::shared_ptr<Executor> executor = {};
  ControllerFactory controllers = {};  // for every kind but `Pilot`, which is built in
  GroundFactory grounds = {};
};

/// Opens a snapshot or a recording.
Result<Scenario> load_record(const std::string& path, const RecordOptions& options = {});
Result<Scenario> load_record_bytes(std::string_view bytes, const RecordOptions& options = {});

}  // namespace periapse
