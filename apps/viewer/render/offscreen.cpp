#include "render/offscreen.hpp"

#include <epoxy/egl.h>
#include <stb_image_write.h>

#include <algorithm>

#include "periapse/files.hpp"

namespace periapse::viewer {

OffscreenContext::OffscreenContext() {
  const auto has = [](const char* extension) {
    return epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
  };
  // Each graphics card, and last Mesa's software; or with an older Mesa, whatever that chooses.
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (has("EGL_EXT_platform_device")) eglQueryDevicesEXT(devices.size(), devices.data(), &count);
  for (void* const device : std::span(devices).first(static_cast<std::size_t>(count))) {
    if (try_display(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) return;
  }
  if (has("EGL_MESA_platform_surfaceless") &&
      try_display(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)))
    return;
  throw std::runtime_error(
      "EGL offers no OpenGL 3.3; on Debian, install libegl-mesa0 and libgl1-mesa-dri");
}

bool OffscreenContext::try_display(void* display) {
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  constexpr std::array<EGLint, 7> wishes = {EGL_CONTEXT_MAJOR_VERSION,
                                            3,
                                            EGL_CONTEXT_MINOR_VERSION,
                                            3,
                                            EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                            EGL_NONE};
  eglBindAPI(EGL_OPENGL_API);
  context_ = eglCreateContext(display, nullptr, nullptr, wishes.data());
  if (context_ != nullptr && eglMakeCurrent(display, nullptr, nullptr, context_) == EGL_TRUE) {
    display_ = display;
    return true;
  }
  eglTerminate(display);
  return false;
}

OffscreenContext::~OffscreenContext() {
  eglMakeCurrent(display_, nullptr, nullptr, nullptr);
  eglDestroyContext(display_, context_);
  eglTerminate(display_);
}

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
