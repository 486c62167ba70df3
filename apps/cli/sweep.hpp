#pragma once

#include <cstdint>

#include "commands.hpp"

namespace periapse::cli {

struct SweepFlags {
  std::vector<std::string> parameters;
  std::optional<std::size_t> samples;
  std::optional<std::uint32_t> seed;
  std::string to;
  bool land = false;
  bool returns = false;
  std::vector<std::string> outputs;
  std::vector<std::string> plotted;
  std::optional<std::string> journal;
  std::optional<std::size_t> saved_case;
  std::string snapshot;
};

/// A case that fails is a result, and no failure of the command.
void sweep_command(const CommonOptions& common, const SweepFlags& flags);

}  // namespace periapse::cli
