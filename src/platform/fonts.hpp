#pragma once

#include <filesystem>
#include <vector>

namespace periapse::platform {

/// The folders where fonts are installed, the user's before the system's. Some may not exist.
std::vector<std::filesystem::path> font_folders();

}  // namespace periapse::platform
