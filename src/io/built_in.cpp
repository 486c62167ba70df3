#include "io/built_in.hpp"

#include "core/text.hpp"

namespace periapse {

std::vector<std::string_view> built_in_names(std::string_view folder) {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.folder == folder) names.push_back(file.name);
  }
  return names;
}

std::optional<std::string_view> built_in_text(std::string_view folder, std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.folder == folder && equal_ignoring_case(file.name, name)) return file.text;
  }
  return std::nullopt;
}

std::optional<TomlTable> find_built_in(std::string_view folder, std::string_view name) {
  const auto text = built_in_text(folder, name);
  return text ? std::optional(TomlTable::parse(*text, to_lower(name))) : std::nullopt;
}

}  // namespace periapse
