#include <gtest/gtest.h>
#include <stb_image.h>
extern "C" {
#include <b64/cdecode.h>
}

#include <memory>

#include "charts/raster.hpp"

namespace periapse {
namespace {

/// Decodes with stb_image, which shares no code with the encoder.
std::vector<std::uint8_t> png_samples(std::string_view png) {
  int width = 0;
  int height = 0;
  int depth = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> samples(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                            static_cast<int>(png.size()), &width, &height, &depth, 0),
      stbi_image_free);
  if (!samples) return {};
  return {samples.get(), samples.get() + std::ptrdiff_t{width} * height * depth};
}

TEST(PictureEncoding, APngHoldsTheRaster) {
  Canvas canvas{31, 17, {10, 20, 30}};
  canvas.add(Canvas::Circle{{12, 9}, 7, {.fill = solid({200, 100, 0})}});
  EXPECT_EQ(png_samples(*to_png(canvas)), rasterise(canvas));
}

TEST(PictureEncoding, RefusesAnImpossibleSize) {
  EXPECT_FALSE(to_png(Canvas{0, 10, {}}));
  EXPECT_FALSE(to_png(Canvas{raster_size_limit + 1, 10, {}}));
  EXPECT_FALSE(to_png(Canvas::Image{}));
}

TEST(PictureEncoding, AnSvgHoldsAnImageAsAPngWithStraightAlpha) {
  Canvas canvas{3, 1, {}};
  canvas.add(Canvas::Image{0, 0, 3, 1, {0xff010203, 0x33330a00, 0}});
  const std::string svg = to_svg(canvas);
  constexpr std::string_view scheme = "data:image/png;base64,";
  const std::size_t start = svg.find(scheme) + scheme.size();
  const std::string digits = svg.substr(start, svg.find('"', start) - start);
  EXPECT_TRUE(digits.starts_with("iVBORw0KGgo"));  // the signature of a PNG
  EXPECT_EQ(digits.size() % 4, 0U);
  EXPECT_EQ(digits.find('\n'), std::string::npos);

  std::string png(digits.size(), '\0');
  base64_decodestate state;
  base64_init_decodestate(&state);
  base64_decode_block(digits.data(), static_cast<int>(digits.size()), png.data(), &state);
  EXPECT_EQ(png_samples(png),
            (std::vector<std::uint8_t>{1, 2, 3, 255, 255, 50, 0, 51, 0, 0, 0, 0}));
}

}  // namespace
}  // namespace periapse
