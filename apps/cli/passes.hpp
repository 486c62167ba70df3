#pragma once

#include "commands.hpp"

namespace periapse::cli {

struct PassFlags {
  std::string within;
  std::optional<std::string> duration;
  std::optional<std::string> vessel;
};

void passes_command(const CommonOptions& common, const PassFlags& flags);

}  // namespace periapse::cli
