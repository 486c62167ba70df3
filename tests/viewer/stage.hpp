#pragma once

#include "support/flights.hpp"
#include "viewer.hpp"

namespace periapse::viewer {

using periapse::must;
using periapse::testing::HasSubstr;

inline constexpr Size screen{1280, 720};

inline Scenario scenario_from(std::string_view toml) {
  return must(load_scenario(testing::write_file("viewed.toml", toml)));
}

/// In frames of a tenth of a second.
inline void play(PlaySession& session, double seconds) {
  for (long frame = 0; frame < std::lround(seconds * 10); ++frame) session.advance(0.1);
}

inline std::string last_entry(const PlaySession& session) {
  const auto& entries = session.journal().entries();
  return entries.empty() ? "" : entries.back().text;
}

}  // namespace periapse::viewer
