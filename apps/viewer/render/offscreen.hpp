// OpenGL with no display.
#pragma once

#include <string>
#include <vector>

#include "render/gl.hpp"

namespace periapse::viewer {

/// While it lives, this thread has a context: from EGL, or on Windows from a hidden window.
class OffscreenContext {
 public:
  OffscreenContext();
  OffscreenContext(const OffscreenContext&) = delete;
  OffscreenContext& operator=(const OffscreenContext&) = delete;
  ~OffscreenContext();
};

/// Red, green and blue, in rows from the top.
std::vector<std::uint8_t> read_pixels(const gl::Target& target);

/// The file is replaced whole or not at all.
void save_png(const gl::Target& target, const std::string& path, bool force);

}  // namespace periapse::viewer
