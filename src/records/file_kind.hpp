// What a file is, judged by its content alone.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "periapse/files.hpp"

namespace periapse {

struct FileKind {
  std::string_view name;                  // for a message: "a KSP save"
  std::optional<OutputKind> output = {};  // if the file is one of our outputs
};

FileKind file_kind(OutputKind output);
/// Knows the outputs of every release.
FileKind identify_file(const std::string& path);

}  // namespace periapse
