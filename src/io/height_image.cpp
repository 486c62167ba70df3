#include "io/height_image.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>

#include "core/refusal.hpp"
#include "io/raw_file.hpp"

namespace periapse {
namespace {

constexpr std::size_t image_size_limit = 128 * mebibyte;
constexpr std::size_t cell_limit = std::size_t{8192} * 4096;

HeightMap blank_map(int width, int height, const std::string& path) {
  const auto columns = static_cast<std::size_t>(width);
  const auto rows = static_cast<std::size_t>(height);
  if (width < 1 || height < 1 || columns > cell_limit / rows) {
    refuse(fmt::format("this image is {} by {}, but a height map has from 1 to {} cells", width,
                       height, cell_limit),
           path);
  }
  return {columns, rows, std::vector<float>(columns * rows)};
}

/// Whole shades, from 0 for black, in place of heights.
struct Image {
  HeightMap shades;
  int white = 0;
};

Image decode_png(std::string_view bytes, const std::string& path) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0) {
    refuse("this PNG's header is damaged, or gives a size far too large", path);
  }
  HeightMap map = blank_map(width, height, path);
  const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> pixels(
      stbi_load_16_from_memory(data, size, &width, &height, &channels, 1), stbi_image_free);
  if (!pixels) refuse("this PNG is damaged or cut short", path);
  std::copy_n(pixels.get(), map.heights.size(), map.heights.begin());
  return {std::move(map), 65535};
}

/// Takes a number from the front of a PGM, skipping comments.
int take_integer(std::string_view& rest, const std::string& path) {
  const auto skip_to = [&](std::size_t place) { rest.remove_prefix(std::min(place, rest.size())); };
  skip_to(rest.find_first_not_of(" \t\r\n"));
  while (rest.starts_with('#')) {
    skip_to(rest.find_first_of("\r\n"));
    skip_to(rest.find_first_not_of(" \t\r\n"));
  }
  int number = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
  if (error != std::errc()) refuse("this PGM's header is damaged", path);
  skip_to(static_cast<std::size_t>(end - rest.data()));
  return number;
}

/// One space should end the header, but some writers end its line their own way. Shades may look
/// like spaces, so that is believed only if `size` bytes are left after it.
std::string_view after_header(std::string_view rest, std::size_t size) {
  const std::size_t end = rest.find_first_not_of(" \t\r");
  const bool ends_line = end < rest.size() && rest[end] == '\n' && rest.size() - end > size;
  return rest.substr(std::min(ends_line ? end + 1 : 1, rest.size()));
}

/// stb_image ignores a PGM's white level, and reads its 16-bit shades in the wrong byte order.
Image decode_pgm(std::string_view rest, const std::string& path) {
  const int width = take_integer(rest, path);
  const int height = take_integer(rest, path);
  const int white = take_integer(rest, path);
  if (white < 1 || white > 65535) refuse("this PGM's white must be from 1 to 65535", path);
  HeightMap map = blank_map(width, height, path);
  const bool wide = white > 255;
  const std::size_t size = map.heights.size() * (wide ? 2 : 1);
  rest = after_header(rest, size);
  if (rest.size() < size) refuse("this PGM is cut short", path);
  const auto byte = [&](std::size_t i) -> int { return static_cast<unsigned char>(rest[i]); };
  for (std::size_t i = 0; i < map.heights.size(); ++i) {
    const int shade = wide ? 256 * byte(2 * i) + byte(2 * i + 1) : byte(i);
    map.heights[i] = static_cast<float>(std::min(shade, white));
  }
  return {std::move(map), white};
}

Image decode(std::string_view bytes, const std::string& path) {
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes, path);
  if (bytes.starts_with("P5")) return decode_pgm(bytes.substr(2), path);
  refuse("a height map must be a PNG or a binary PGM", path);
}

}  // namespace

HeightMap read_height_image(const std::string& path, double black, double white) {
  Image image = decode(read_bytes(path, image_size_limit), path);
  for (float& cell : image.shades.heights) {
    cell = static_cast<float>(std::lerp(black, white, double{cell} / image.white));
  }
  image.shades.file = absolute_path(path);
  return std::move(image.shades);
}

}  // namespace periapse
