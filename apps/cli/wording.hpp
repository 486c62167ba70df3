// Phrases that several commands print.
#pragma once

#include <string>

#include "periapse/world.hpp"

namespace periapse::cli {

/// "1 vessel", "3 vessels"
std::string count_of(std::size_t count, const std::string& noun);

/// What a player calls it, marked if it is a placeholder.
std::string title_of(const Part& part);

/// Why a vessel has no parts or no orbit: "is docked, ...", "has been destroyed", or else `usual`.
std::string gone_or(const VesselStatus& vessel, std::string_view usual);

}  // namespace periapse::cli
