// OpenGL with no display.
#pragma once

#include <string>
#include <vector>

#include "render/gl.hpp"

namespace periapse::viewer {

/// While it lives, this thread has a context from EGL.
class OffscreenContext {
 public:
  OffscreenContext();
  OffscreenContext(const OffscreenContext&) = delete;
  OffscreenContext& operator=(const OffscreenContext&) = delete;
  ~OffscreenContext();

 private:
  bool try_display(void* display);

  void* display_ = nullptr;
  void* context_ = nullptr;
};

/// Red, green and blue, in rows from the top.
std::vector<std::uint8_t> read_pixels(const gl::Target& target);

/// The file is replaced whole or not at all.
void save_png(const gl::Target& target, const std::string& path, bool force);

}  // namespace periapse::viewer
