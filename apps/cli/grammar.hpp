// The grammar of the command line.
#pragma once

#include <cstdint>

namespace periapse::cli {

enum class ExitStatus : std::uint8_t { done = 0, failed_mission = 1, bad_input = 2 };

/// Runs the command that the program's arguments give. Throws `Refusal`.
ExitStatus obey(int count, char** arguments);

}  // namespace periapse::cli
