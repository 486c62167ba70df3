#include "schema/writer.hpp"

namespace periapse::schema {

std::int64_t Writer::index_of(std::string encoded) {
  return index_by_content_.try_emplace(std::move(encoded), std::ssize(index_by_content_))
      .first->second;
}

std::string Writer::finish() {
  std::vector<std::string_view> shared(index_by_content_.size());
  for (const auto& [encoded, index] : index_by_content_)
    shared[static_cast<std::size_t>(index)] = encoded;
  encoder_.text("shared");
  encoder_.begin_array(shared.size());
  for (const std::string_view encoded : shared) encoder_.output += encoded;
  encoder_.end_map();
  Item::parse(encoder_.output);  // what is past a limit is refused now, and not when it is needed
  return std::move(encoder_.output);
}

}  // namespace periapse::schema
