#pragma once

#include <filesystem>
#include <vector>

namespace periapse::platform {

/// The folders where fonts are installed, the user's before the system's. Some may not exist.
std::vector<std::filesystem::path> font_folders();

/// The .ttf, .otf and .ttc files under a folder: breadth first and by name, following links, and
/// visiting no file or folder twice.
std::vector<std::filesystem::path> font_files(const std::filesystem::path& folder);

}  // namespace periapse::platform
