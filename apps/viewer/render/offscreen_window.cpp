// Where there is no EGL, a context needs a window, though one that is never shown.
#include "render/offscreen.hpp"
// epoxy must come before GLFW.
#include <GLFW/glfw3.h>

#include <stdexcept>

namespace periapse::viewer {

OffscreenContext::OffscreenContext() {
  if (glfwInit() == GLFW_FALSE) throw std::runtime_error("there is no desktop to draw on");
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  GLFWwindow* window = glfwCreateWindow(1, 1, "Periapse", nullptr, nullptr);
  if (window == nullptr) {
    glfwTerminate();
    throw std::runtime_error("there is no OpenGL 3.3; install the graphics card's own driver");
  }
  glfwMakeContextCurrent(window);
}

OffscreenContext::~OffscreenContext() { glfwTerminate(); }

}  // namespace periapse::viewer
