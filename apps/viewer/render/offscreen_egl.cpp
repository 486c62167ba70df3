#include <epoxy/egl.h>

#include <array>
#include <span>
#include <stdexcept>

#include "render/offscreen.hpp"

namespace periapse::viewer {
namespace {

bool make_context_on(void* display) {
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  constexpr std::array<EGLint, 7> wishes = {EGL_CONTEXT_MAJOR_VERSION,
                                            3,
                                            EGL_CONTEXT_MINOR_VERSION,
                                            3,
                                            EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                            EGL_NONE};
  eglBindAPI(EGL_OPENGL_API);
  void* const context = eglCreateContext(display, nullptr, nullptr, wishes.data());
  if (context != nullptr && eglMakeCurrent(display, nullptr, nullptr, context) == EGL_TRUE)
    return true;
  eglTerminate(display);
  return false;
}

}  // namespace

OffscreenContext::OffscreenContext() {
  const auto has = [](const char* extension) {
    return epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
  };
  // Each graphics card, and last Mesa's software; or with an older Mesa, whatever that chooses.
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (has("EGL_EXT_platform_device")) eglQueryDevicesEXT(devices.size(), devices.data(), &count);
  for (void* const device : std::span(devices).first(static_cast<std::size_t>(count))) {
    if (make_context_on(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) return;
  }
  if (has("EGL_MESA_platform_surfaceless") &&
      make_context_on(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)))
    return;
  throw std::runtime_error(
      "EGL offers no OpenGL 3.3; on Debian, install libegl-mesa0 and libgl1-mesa-dri");
}

OffscreenContext::~OffscreenContext() {
  void* const display = eglGetCurrentDisplay();
  eglMakeCurrent(display, nullptr, nullptr, nullptr);
  eglTerminate(display);  // and with it the context
}

}  // namespace periapse::viewer
