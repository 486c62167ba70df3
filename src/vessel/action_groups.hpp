#pragma once

#include <array>
#include <string_view>

namespace periapse {

/// The groups that our own files may name: the game's, and our "solar" and "bays".
inline constexpr auto action_groups = std::to_array<std::string_view>(
    {"gear", "solar", "bays", "brakes", "abort", "light", "rcs", "sas", "stage", "custom01",
     "custom02", "custom03", "custom04", "custom05", "custom06", "custom07", "custom08", "custom09",
     "custom10"});

/// Those that work their own kind of part with no need to say so.
inline constexpr auto built_in_groups =
    std::to_array<std::string_view>({"gear", "solar", "bays", "brakes", "light"});

}  // namespace periapse
