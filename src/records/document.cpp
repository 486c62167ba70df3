// The one place where the lists of fields are compiled.
#include "records/command_fields.hpp"
#include "records/console_fields.hpp"
#include "records/craft_fields.hpp"
#include "records/system_fields.hpp"
#include "records/world_fields.hpp"
#include "schema/reader.hpp"
#include "schema/writer.hpp"

namespace periapse {
namespace {

/// The few fields of a `Snapshot` that tell a recording, which are cheap to read alone.
struct ReplaySpan {
  Time time;
  std::optional<Time> replay_end;
  std::optional<double> duration;
};

void persist(auto& field, ReplaySpan& it) {
  field("time", it.time);
  field("replay_end", it.replay_end);
  field("duration", it.duration);
}

}  // namespace

std::string encode(const Snapshot& snapshot) { return schema::Writer::document_of(snapshot); }

Snapshot decode(std::string_view document) {
  return schema::Reader::content_of<Snapshot>(document);
}

bool holds_recording(std::string_view document) {
  // A snapshot that was taken during a replay has the end too, but less than its duration is left.
  const auto span = schema::Reader::content_of<ReplaySpan>(document);
  return span.replay_end && span.duration == duration_between(span.time, *span.replay_end);
}

}  // namespace periapse
