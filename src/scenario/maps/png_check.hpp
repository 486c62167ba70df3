#pragma once

#include <string>

namespace periapse {

/// Refuses a PNG that is too large for a map, is cut short, or fails a checksum, without decoding
/// it. stb_image reads no checksums, and would make false ground of a damaged file.
void check_map_png(const std::string& path);

}  // namespace periapse
