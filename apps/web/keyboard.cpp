#include "keyboard.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <optional>

namespace periapse::web {
namespace {

struct Key {
  std::string_view code;
  int viewer = 0;
  ImGuiKey editing = ImGuiKey_None;
};

constexpr auto named_keys = std::to_array<Key>({
    {"ArrowDown", GLFW_KEY_DOWN},
    {"ArrowLeft", GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
    {"ArrowRight", GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
    {"ArrowUp", GLFW_KEY_UP},
    {"Backspace", GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
    {"BracketLeft", GLFW_KEY_LEFT_BRACKET},
    {"BracketRight", GLFW_KEY_RIGHT_BRACKET},
    {"Comma", GLFW_KEY_COMMA},
    {"Delete", GLFW_KEY_DELETE, ImGuiKey_Delete},
    {"Enter", GLFW_KEY_ENTER, ImGuiKey_Enter},
    {"Equal", GLFW_KEY_EQUAL},
    {"Escape", GLFW_KEY_ESCAPE, ImGuiKey_Escape},
    {"F1", GLFW_KEY_F1},
    {"F2", GLFW_KEY_F2},
    {"F5", GLFW_KEY_F5},
    {"F9", GLFW_KEY_F9},
    {"Minus", GLFW_KEY_MINUS},
    {"Period", GLFW_KEY_PERIOD},
    {"ShiftLeft", GLFW_KEY_LEFT_SHIFT},
    {"Slash", GLFW_KEY_SLASH},
    {"Space", GLFW_KEY_SPACE},
});

std::optional<Key> key_of(std::string_view code) {
  // GLFW's codes for letters and digits are their ASCII.
  if (code.starts_with("Key") || code.starts_with("Digit")) return Key{code, code.back()};
  const auto key = std::ranges::find(named_keys, code, &Key::code);
  return key != named_keys.end() ? std::optional(*key) : std::nullopt;
}

}  // namespace

bool Keyboard::set(std::string_view code, bool is_down) {
  const std::optional<Key> key = key_of(code);
  if (!key) return false;
  if (key->editing != ImGuiKey_None) ImGui::GetIO().AddKeyEvent(key->editing, is_down);
  if (!is_down) {
    held_.erase(key->viewer);
  } else if (held_.insert(key->viewer).second) {
    presses_.push_back(key->viewer);
  }
  return true;
}

bool Keyboard::is_down(int key) const {
  return held_.contains(key) || std::ranges::count(presses_, key) > 0;
}

}  // namespace periapse::web
