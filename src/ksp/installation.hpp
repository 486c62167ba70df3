#pragma once

#include <string>
#include <vector>

#include "ksp/patching/installed_mods.hpp"

namespace periapse::ksp {

/// The files of a game, or of as much of one as was given.
struct Installation {
  std::string folder;                // the game's own, which may hold Physics.cfg
  std::vector<std::string> configs;  // in the game's order of loading
  std::string cache;                 // ModuleManager's; empty if there is none
  InstalledMods mods;                // by their folders and their plug-ins
};

/// `path` is a game's folder, its GameData, a mod's folder or one file.
Installation survey_installation(const std::string& path);

}  // namespace periapse::ksp
