// Phrases that several commands print.
#pragma once

#include <string>

#include "periapse/craft.hpp"

namespace periapse::cli {

/// "1 vessel", "3 vessels"
std::string count_of(std::size_t count, const std::string& noun);

/// What a player calls it, marked if it is a placeholder.
std::string title_of(const Part& part);

}  // namespace periapse::cli
