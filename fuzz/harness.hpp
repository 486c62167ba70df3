// A fuzz target is one file that defines `seeds` and `fuzz`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "periapse/load.hpp"

namespace periapse::fuzzing {

/// Sound inputs to start from.
std::vector<std::string> seeds();
/// May throw a `Refusal`. Anything else that goes wrong is a finding.
void fuzz(std::string_view input);

/// The stock system and parts, made once.
const LoadOptions& stock();
/// A path at which to read `bytes`, until the next call.
std::string as_file(std::string_view bytes);

}  // namespace periapse::fuzzing
