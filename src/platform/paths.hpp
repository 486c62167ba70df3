// Periapse names a file by UTF-8 text, and Windows by UTF-16. So text becomes a path only through
// `to_path`, and a path text only through `to_utf8`: the standard library's own conversions may use
// the user's code page. Three more stand in for functions of libstdc++ that mistake
// \\server\share for a folder of the present drive, and know nothing of Windows' links.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace periapse::platform {

/// Neither conversion fails. On Windows, what is not Unicode becomes U+FFFD.
std::filesystem::path to_path(std::string_view utf8);
std::string to_utf8(const std::filesystem::path& path);

/// Names the same file after the working folder has changed.
std::filesystem::path absolute(const std::filesystem::path& path);
/// The absolute path with no "." or "..", worked out from its text alone.
std::filesystem::path normalised(const std::filesystem::path& path);
/// The absolute path with every link followed. The file need not exist.
std::filesystem::path resolved(const std::filesystem::path& path);

/// Whether writing to one path would replace what was written to the other.
bool is_same_place(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace periapse::platform
