#include "scenario/maps/png_check.hpp"

#include <zlib.h>

#include <cstdint>
#include <string_view>

#include "core/refusal.hpp"
#include "io/height_image.hpp"
#include "io/raw_file.hpp"

namespace periapse {
namespace {

std::uint32_t big_endian_word(std::string_view bytes) {
  std::uint32_t word = 0;
  for (const char byte : bytes.substr(0, 4)) word = word << 8U | static_cast<unsigned char>(byte);
  return word;
}

}  // namespace

void check_map_png(const std::string& path) {
  constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
  constexpr std::size_t framing = 12;  // bytes of a chunk: its size, its type and its checksum
  const std::string bytes = read_bytes(path, map_image_size_limit);
  if (!bytes.starts_with(png_signature)) {
    refuse(bytes.starts_with("version https://git-lfs")
               ? "this is a pointer of Git LFS, and not the image; fetch that with git lfs pull"
               : "this is not a PNG",
           path);
  }
  png_size(bytes, path);
  for (std::string_view rest = std::string_view(bytes).substr(png_signature.size());;) {
    const std::size_t size = big_endian_word(rest);
    if (rest.size() < framing || size > rest.size() - framing)
      refuse("this PNG is cut short", path);
    const std::string_view chunk = rest.substr(4, 4 + size);
    if (crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()) !=
        big_endian_word(rest.substr(8 + size)))
      refuse("this PNG is damaged: a checksum fails", path);
    if (chunk.starts_with("IEND")) return;
    rest.remove_prefix(framing + size);
  }
}

}  // namespace periapse
