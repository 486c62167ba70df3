// The one rule for outputs, which every function that writes a file follows. See docs/inputs.md.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "periapse/result.hpp"

namespace [[gnu::visibility("default")]] periapse {

enum class OutputKind : std::uint8_t {
  snapshot,
  recording,
  telemetry,
  picture,
  sweep_table,
  journal,
  catalogue,
  drag_cubes,
  report,
  game_save,  // one that exists is a player's, whoever wrote it
  pass_table,
};

/// Refuses a path that cannot be written. Unless `force` is set, also refuses a file that holds
/// anything but this kind of output, is read-only, or is one of `inputs`. An empty file holds
/// nothing, and a snapshot may replace the one that it continues. The error says what the file is.
Result<Done> check_output(const std::string& path, OutputKind kind,
                          const std::vector<std::string>& inputs = {}, bool force = false);

/// Writes the file if `check_output` allows. It is replaced whole, or left as it was: on a full
/// disk, or if the process is interrupted.
Result<Done> save_file(const std::string& path, std::string_view bytes, OutputKind kind,
                       const std::vector<std::string>& inputs = {}, bool force = false);

/// A PNG with the note by which `check_output` knows it for one of our pictures.
std::string marked_png(std::string png);

}  // namespace periapse
