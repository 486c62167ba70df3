// Each command's options, as typed, and its entry point. A command throws `BadInput` or succeeds.
#pragma once

#include <optional>
#include <string>

namespace periapse::cli {

struct CommonOptions {
  std::string input;
  std::optional<std::string> system;
  int threads = 0;
  bool json = false;
};

struct RunOptions {
  std::optional<std::string> duration;
  std::optional<std::string> step;
};

void run_command(const CommonOptions& common, const RunOptions& options);
void propagate_command(const CommonOptions& common);
void bodies_command(const CommonOptions& common);

}  // namespace periapse::cli
