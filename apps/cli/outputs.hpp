// Checks on the names of files, made before any work is spent on them. Each throws `BadInput`.
#pragma once

#include <span>

#include "commands.hpp"

namespace periapse::cli {

void check_not_input(const std::string& output, const std::string& input);
/// Refuses a file that could not be written, or that is an input or could be part of one.
void check_writable(const std::string& output, const CommonOptions& common);
/// Refuses two names for one file.
void check_distinct(std::span<const std::string> outputs);
/// For the picture of -o, if there is one.
void check_picture(const CommonOptions& common);

}  // namespace periapse::cli
