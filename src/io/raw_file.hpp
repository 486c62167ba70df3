// A file's name, size and bytes, whatever it holds.
#pragma once

#include <cstdint>
#include <string>

namespace periapse {

inline constexpr std::size_t mebibyte = 1U << 20U;

/// In lower case, with its dot.
std::string extension_of(const std::string& path);
/// With no folder and no extension.
std::string stem_of(const std::string& path);
/// With no folder.
std::string file_name_of(const std::string& path);
/// Names the same file after the working folder has changed.
std::string absolute_path(const std::string& path);

/// Sizes and limits are in bytes.
void check_file_size(std::uintmax_t size, std::size_t size_limit, const std::string& path);
/// Refuses a file that is missing or too large.
std::size_t checked_file_size(const std::string& path, std::size_t size_limit);
std::string read_bytes(const std::string& path, std::size_t size_limit);

}  // namespace periapse
