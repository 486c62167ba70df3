#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

namespace periapse::platform {

/// A file's bytes, which are read from the disk only when they are touched. This is for a library
/// such as FreeType, which would open the file by a narrow name that cannot spell every path.
struct MappedFile {
  std::shared_ptr<const unsigned char> bytes;
  std::size_t size = 0;
};

/// Empty if the file cannot be read.
MappedFile map_file(const std::filesystem::path& path);

}  // namespace periapse::platform
