// Encodes pictures with libpng.
#include <fmt/format.h>
#include <png.h>

#include "charts/canvas.hpp"
#include "charts/raster.hpp"
#include "periapse/files.hpp"

namespace periapse {
namespace {

Result<std::string> encode_png(std::span<const std::uint8_t> samples, int columns, int rows,
                               png_uint_32 format, png_uint_32 flags = 0) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(columns);
  image.height = static_cast<png_uint_32>(rows);
  image.format = format;
  image.flags = flags;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, samples.data(), 0, nullptr) == 0)
    return Error{fmt::format("cannot make the picture: {}", image.message)};
  return marked_png(bytes.substr(0, size));
}

/// PNG's colours are not multiplied by their alpha.
std::vector<std::uint8_t> straight_rgba(std::span<const std::uint32_t> premultiplied_argb) {
  std::vector<std::uint8_t> rgba;
  rgba.reserve(4 * premultiplied_argb.size());
  for (const std::uint32_t pixel : premultiplied_argb) {
    const std::uint32_t alpha = pixel >> 24U;
    for (const unsigned shift : {16U, 8U, 0U}) {
      const std::uint32_t channel = (pixel >> shift) & 255U;
      rgba.push_back(
          static_cast<std::uint8_t>(alpha > 0 ? (255 * channel + alpha / 2) / alpha : 0));
    }
    rgba.push_back(static_cast<std::uint8_t>(alpha));
  }
  return rgba;
}

}  // namespace

Result<std::string> to_png(const Canvas::Image& image) {
  return encode_png(straight_rgba(image.pixels), image.width, image.height, PNG_FORMAT_RGBA);
}

Result<std::string> to_png(const Canvas& canvas) {
  if (auto checked = check_raster_size(canvas); !checked) return checked.error();
  // Row filters and hard compression would triple the time of a chart to save a tenth of its size.
  return encode_png(rasterise(canvas), canvas.width, canvas.height, PNG_FORMAT_RGB,
                    PNG_IMAGE_FLAG_FAST);
}

}  // namespace periapse
