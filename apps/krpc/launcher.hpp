#pragma once

#include <span>
#include <string_view>

namespace periapse::krpc {

struct LauncherFile {
  std::string_view name;
  std::string_view text;
};

/// The Python package in launcher/, which runs a script in lockstep with a server.
std::span<const LauncherFile> launcher_files();

}  // namespace periapse::krpc
