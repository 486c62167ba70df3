// The one place where the lists of fields are compiled.
#include "records/command_fields.hpp"
#include "records/craft_fields.hpp"
#include "records/system_fields.hpp"
#include "records/world_fields.hpp"
#include "storage/reader.hpp"
#include "storage/writer.hpp"

namespace periapse {

std::string encode(const Snapshot& snapshot) { return storage::Writer::document_of(snapshot); }

Snapshot decode(std::string_view document) {
  return storage::Reader::content_of<Snapshot>(document);
}

}  // namespace periapse
