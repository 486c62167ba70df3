// The look of the panels: their colours and measures.
#pragma once

#include <imgui.h>

#include "scene/colours.hpp"
#include "ui/fonts.hpp"

namespace periapse::viewer::ui {

inline constexpr Colour bright{232, 238, 246};
inline constexpr Colour dim{146, 160, 180};
inline constexpr Colour accent{88, 214, 255};
inline constexpr Colour good{126, 222, 132};
inline constexpr Colour caution{255, 184, 76};
inline constexpr Colour danger{255, 112, 100};
inline constexpr Colour backing{12, 17, 27};

inline constexpr float margin = 10;  // px
inline constexpr float bar_height = 28;
inline constexpr float column_width = 250;

void set_up_theme();

ImU32 packed(Colour colour, double opacity = 1);

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float scale) { return {a.x * scale, a.y * scale}; }
inline ImVec2 point(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

/// `angle` runs clockwise from the right, in rad.
inline ImVec2 toward(double angle, double radius) {
  return point(radius * std::cos(angle), radius * std::sin(angle));
}

}  // namespace periapse::viewer::ui
