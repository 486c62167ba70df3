#include "io/height_image.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/refusal.hpp"
#include "io/raw_file.hpp"

namespace periapse {
namespace {

constexpr std::size_t cell_limit = std::size_t{8192} * 4096;

/// The height of each shade, from black to `white_shade`.
std::vector<float> heights_of_shades(int white_shade, double black, double white) {
  std::vector<float> heights;
  for (int shade = 0; shade <= white_shade; ++shade)
    heights.push_back(static_cast<float>(std::lerp(black, white, 1.0 * shade / white_shade)));
  return heights;
}

/// `load` is stb_image's function for samples of 8 bits or of 16.
template <class Sample>
auto decode_pixels(Sample* (*load)(const stbi_uc*, int, int*, int*, int*, int),
                   std::string_view bytes, int channels, const std::string& path) {
  int width = 0;
  int height = 0;
  int own_channels = 0;
  std::unique_ptr<Sample, decltype(&stbi_image_free)> pixels(
      load(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
           &height, &own_channels, channels),
      stbi_image_free);
  if (!pixels) refuse("this PNG is damaged or cut short", path);
  return pixels;
}

HeightMap decode_png(std::string_view bytes, double black, double white, const std::string& path) {
  const ImageSize size = png_size(bytes, path);
  const auto convert = [&](const auto& pixels, int white_shade) {
    const std::vector<float> heights = heights_of_shades(white_shade, black, white);
    HeightMap map{size.columns, size.rows, std::vector<float>(size.columns * size.rows)};
    std::transform(pixels.get(), pixels.get() + map.heights.size(), map.heights.begin(),
                   [&](std::size_t shade) { return heights[shade]; });
    return map;
  };
  const bool is_wide = stbi_is_16_bit_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                                  static_cast<int>(bytes.size())) != 0;
  return is_wide ? convert(decode_pixels(stbi_load_16_from_memory, bytes, 1, path), 65535)
                 : convert(decode_pixels(stbi_load_from_memory, bytes, 1, path), 255);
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
HeightMap decode_pgm(std::string_view rest, double lowest, double highest,
                     const std::string& path) {
  const int width = take_integer(rest, path);
  const int height = take_integer(rest, path);
  const int white = take_integer(rest, path);
  if (white < 1 || white > 65535) refuse("this PGM's white must be from 1 to 65535", path);
  if (width < 0 || height < 0) refuse(fmt::format("no image is {} by {}", width, height), path);
  HeightMap map{static_cast<std::size_t>(width), static_cast<std::size_t>(height), {}};
  check_map_size(map.columns, map.rows, path);
  map.heights.resize(map.columns * map.rows);
  const std::vector<float> heights = heights_of_shades(white, lowest, highest);
  const bool wide = white > 255;
  const std::size_t size = map.heights.size() * (wide ? 2 : 1);
  rest = after_header(rest, size);
  if (rest.size() < size) refuse("this PGM is cut short", path);
  const auto byte = [&](std::size_t i) -> int { return static_cast<unsigned char>(rest[i]); };
  for (std::size_t i = 0; i < map.heights.size(); ++i) {
    const int shade = wide ? 256 * byte(2 * i) + byte(2 * i + 1) : byte(i);
    map.heights[i] = heights[static_cast<std::size_t>(std::min(shade, white))];
  }
  return map;
}

struct ColourMatch {
  std::uint8_t biome = 0;
  bool is_close = false;
};

ColourMatch nearest_biome(Colour colour, std::span<const Biome> biomes) {
  constexpr int close = 3 * 8 * 8;  // each channel within about 8 of 255
  const auto squared_distance = [&](const Biome& biome) {
    const int red = biome.colour.red - colour.red;
    const int green = biome.colour.green - colour.green;
    const int blue = biome.colour.blue - colour.blue;
    return red * red + green * green + blue * blue;
  };
  const auto nearest = std::ranges::min_element(biomes, {}, squared_distance);
  return {static_cast<std::uint8_t>(nearest - biomes.begin()), squared_distance(*nearest) <= close};
}

}  // namespace

void check_map_size(std::size_t columns, std::size_t rows, const std::string& path) {
  if (columns < 1 || rows < 1 || columns > cell_limit / rows) {
    refuse(fmt::format("this is {} by {}, but a map has from 1 to {} cells", columns, rows,
                       cell_limit),
           path);
  }
}

ImageSize png_size(std::string_view bytes, const std::string& path) {
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &width, &height, &channels) == 0) {
    refuse("this PNG's header is damaged, or gives a size far too large", path);
  }
  const ImageSize size{static_cast<std::size_t>(width), static_cast<std::size_t>(height)};
  check_map_size(size.columns, size.rows, path);
  return size;
}

HeightMap read_height_image(const std::string& path, double black, double white) {
  const std::string bytes = read_bytes(path, map_image_size_limit);
  const bool is_png = bytes.starts_with("\x89PNG");
  if (!is_png && !bytes.starts_with("P5"))
    refuse("a height map must be a PNG or a binary PGM", path);
  HeightMap map = is_png ? decode_png(bytes, black, white, path)
                         : decode_pgm(std::string_view(bytes).substr(2), black, white, path);
  map.file = absolute_path(path);
  return map;
}

BiomeMap read_biome_image(const std::string& path, std::span<const Biome> biomes) {
  const std::string bytes = read_bytes(path, map_image_size_limit);
  const auto [columns, rows] = png_size(bytes, path);
  const auto pixels = decode_pixels(stbi_load_from_memory, bytes, 4, path);
  BiomeMap map{columns, rows, std::vector<std::uint8_t>(columns * rows), absolute_path(path)};
  // Nearly every pixel has the colour of the one before.
  Colour last;
  ColourMatch match = nearest_biome(last, biomes);
  std::size_t strays = 0;
  const stbi_uc* pixel = pixels.get();
  for (std::uint8_t& cell : map.biomes) {
    const Colour colour{pixel[0], pixel[1], pixel[2]};
    if (colour != last) match = nearest_biome(colour, biomes);
    last = colour;
    cell = match.biome;
    if (!match.is_close && ++strays > columns * rows / 2)
      refuse("most of this map's colours are those of no biome in its config", path);
    pixel += 4;
  }
  return map;
}

}  // namespace periapse
