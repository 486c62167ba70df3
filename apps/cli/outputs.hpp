// Puts a command's outputs to the library's rule before any work is spent on them. Each function
// throws `Refusal`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "commands.hpp"
#include "periapse/files.hpp"

namespace periapse::cli {

struct OutputFile {
  std::string path;
  OutputKind kind{};
};

/// Also refuses two names for one file.
void check_outputs(std::span<const OutputFile> outputs, const CommonOptions& common,
                   const std::vector<std::string>& inputs);
/// For the picture of -o, if there is one.
void check_picture(const CommonOptions& common, const std::vector<std::string>& inputs);

}  // namespace periapse::cli
