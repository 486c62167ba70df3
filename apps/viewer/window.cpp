#include "window.hpp"

#include "live_frame.hpp"
// epoxy must come before GLFW.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <fmt/format.h>

#include <algorithm>

namespace periapse::viewer {
namespace {

constexpr double first_ground_budget = 1;
constexpr int software_width = 800;  // px

class Window {
 public:
  explicit Window(Size size) {
    if (glfwInit() == GLFW_FALSE) {
      throw std::runtime_error(
          "there is no display to open a window on. Set DISPLAY (over ssh, use ssh -X), or draw "
          "a picture with --screenshot FILE.png");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    handle_ = glfwCreateWindow(size.width, size.height, "Periapse", nullptr, nullptr);
    if (handle_ == nullptr) {
      glfwTerminate();
      throw std::runtime_error(
          "the display offers no OpenGL 3.3; --screenshot FILE.png needs none of it");
    }
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    // So that a tap or a click within one slow frame is still seen.
    glfwSetInputMode(handle_, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwSetWindowUserPointer(handle_, &presses_);
    glfwSetKeyCallback(
        handle_, [](GLFWwindow* window, int key, int /*code*/, int action, int /*modifiers*/) {
          if (action == GLFW_PRESS)
            static_cast<std::vector<int>*>(glfwGetWindowUserPointer(window))->push_back(key);
        });
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() { glfwTerminate(); }

  operator GLFWwindow*() const { return handle_; }

  /// In pixels, which may be more than its points.
  [[nodiscard]] Size size() const {
    Size size;
    glfwGetFramebufferSize(handle_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
  }

  std::vector<int> take_presses() { return std::exchange(presses_, {}); }

  void set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
  }

 private:
  GLFWwindow* handle_ = nullptr;
  std::vector<int> presses_;
  std::string title_;
};

/// Feeds a window's input to ImGui, for as long as it lives.
struct Backend {
  explicit Backend(GLFWwindow* window) { ImGui_ImplGlfw_InitForOpenGL(window, true); }
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  ~Backend() { ImGui_ImplGlfw_Shutdown(); }
};

std::string title_of(const Viewer& viewer) {
  const PlaySession& session = viewer.session;
  return fmt::format("{} - {} - {} - Periapse", name_of(session.world(), viewer.focus()),
                     viewer.view() == View::map ? "map" : "flight",
                     session.is_paused ? "paused" : format_whole(session.warp().rate) + "x");
}

/// Without a graphics card, a moving picture gives up some of its quality.
bool is_hurried(const Viewer& viewer) {
  const std::string_view driver = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return driver.starts_with("llvmpipe") && !viewer.session.is_paused;
}

/// In software, the ground and the air cost too much to shade at every pixel.
Size scene_size(const Viewer& viewer, Size whole) {
  if (!is_hurried(viewer) || viewer.view() == View::map || whole.width <= software_width)
    return whole;
  return {software_width, std::max(1, whole.height * software_width / whole.width)};
}

}  // namespace

void run_window(Viewer& viewer, Size size) {
  Window window(size);
  Display display(viewer.session.world(), std::max(1.0F, static_cast<float>(window.size().width) /
                                                             static_cast<float>(size.width)));
  const Backend backend(window);
  Mouse mouse;
  viewer.step(0, scene_size(viewer, window.size()));
  viewer.lay_ground(first_ground_budget);
  for (Stopwatch stopwatch; glfwWindowShouldClose(window) == GLFW_FALSE;) {
    glfwPollEvents();
    ImGui_ImplGlfw_NewFrame();
    // With several samples to a pixel, Mesa shades hidden ground too, and takes 3 to 7 times as
    // long.
    play_frame(viewer, display, mouse,
               {.elapsed = stopwatch.lap(),
                .scene_size = scene_size(viewer, window.size()),
                .samples = is_hurried(viewer) ? 1 : Renderer::full_samples,
                .presses = window.take_presses(),
                .is_down = [&](int key) { return glfwGetKey(window, key) == GLFW_PRESS; }});
    window.set_title(title_of(viewer));
    glfwSwapBuffers(window);
  }
}

}  // namespace periapse::viewer
