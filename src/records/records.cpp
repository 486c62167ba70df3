// The public calls: scenario, snapshot, document and sealed bytes, in either direction.
#include "periapse/records.hpp"

#include "core/refusal.hpp"
#include "io/raw_file.hpp"
#include "periapse/files.hpp"
#include "records/container.hpp"
#include "records/snapshot.hpp"

namespace periapse {
namespace {

constexpr const char* failure_to_open = "the snapshot cannot be opened";

}  // namespace

Result<std::string> snapshot_bytes(const Scenario& scenario) {
  return attempt("no snapshot can be made", [&] { return seal(encode(capture(scenario))); });
}

Result<Done> save_snapshot(const Scenario& scenario, const std::string& path, bool force) {
  const auto bytes = snapshot_bytes(scenario);
  if (!bytes) return Error{bytes.error().message, path};
  return save_file(path, *bytes, OutputKind::snapshot, scenario.inputs, force);
}

Result<std::string> recording_bytes(const Scenario& start, const World& end) {
  return attempt("no recording can be made",
                 [&] { return seal(encode(capture_recording(start, end))); });
}

Result<Done> save_recording(const Scenario& start, const World& end, const std::string& path,
                            bool force) {
  const auto bytes = recording_bytes(start, end);
  if (!bytes) return Error{bytes.error().message, path};
  return save_file(path, *bytes, OutputKind::recording, start.inputs, force);
}

std::optional<Time> recording_end(const World& world) {
  return WorldAccess::state(world).replay.end();
}

Result<Scenario> load_record_bytes(std::string_view bytes, const RecordOptions& options) {
  return attempt(failure_to_open, [&]() -> Result<Scenario> {
    const auto document = unseal(bytes);
    if (!document) return document.error();
    return restore(decode(*document), options);
  });
}

Result<Scenario> load_record(const std::string& path, const RecordOptions& options) {
  const auto bytes = attempt(failure_to_open, [&] { return read_record_file(path); });
  auto scenario = bytes ? load_record_bytes(*bytes, options) : bytes.error();
  if (!scenario) return Error{scenario.error().message, path};
  scenario->inputs = {absolute_path(path)};
  return scenario;
}

}  // namespace periapse
