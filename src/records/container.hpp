// The envelope of a snapshot: a signature, a version, a length and a checksum, and then one zstd
// frame. docs/records.md has the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "periapse/result.hpp"

namespace periapse {

/// Raise it when an older release would misread a file, as by passing over a key that matters.
inline constexpr std::uint32_t record_version = 2;
/// In bytes, of a file and of the document in it.
inline constexpr std::size_t record_size_limit = std::size_t{2} << 30U;

Result<std::string> seal(std::string_view document);
Result<std::string> unseal(std::string_view bytes);

/// Whether it is a file that starts as a snapshot does.
bool is_record_file(const std::string& path);
Result<std::string> read_record_file(const std::string& path);

}  // namespace periapse
