#include "render/offscreen.hpp"

#include <stb_image_write.h>

#include <algorithm>

#include "periapse/files.hpp"

namespace periapse::viewer {

std::vector<std::uint8_t> read_pixels(const gl::Target& target) {
  const auto [width, height] = target.size();
  const std::ptrdiff_t row = std::ptrdiff_t{3} * width;
  std::vector<std::uint8_t> pixels(static_cast<std::size_t>(row * height));
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer());
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
  for (int y = 0; y < height / 2; ++y) {
    const auto top = pixels.begin() + row * y;
    std::swap_ranges(top, top + row, pixels.end() - row * (y + 1));
  }
  return pixels;
}

void save_png(const gl::Target& target, const std::string& path, bool force) {
  const auto [width, height] = target.size();
  std::string png;
  const auto append = [](void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes),
                                            static_cast<std::size_t>(count));
  };
  if (stbi_write_png_to_func(append, &png, width, height, 3, read_pixels(target).data(), 0) == 0)
    throw std::bad_alloc();
  if (const auto saved = save_file(path, marked_png(png), OutputKind::picture, {}, force); !saved)
    throw std::runtime_error(saved.error().describe());
}

}  // namespace periapse::viewer
