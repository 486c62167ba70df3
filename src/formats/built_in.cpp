#include "formats/built_in.hpp"

#include "core/text.hpp"

namespace periapse {

std::vector<std::string_view> built_in_names(std::string_view folder) {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.folder == folder) names.push_back(file.name);
  }
  return names;
}

std::optional<TomlTable> find_built_in(std::string_view folder, std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.folder == folder && equal_ignoring_case(file.name, name)) {
      return TomlTable::parse(file.text, std::string(file.name));
    }
  }
  return std::nullopt;
}

}  // namespace periapse
