// The look of the panels, and the few widgets that they share. Text is never a format, nor an id.
#pragma once

#include <imgui.h>

#include <string_view>

#include "scene/scene.hpp"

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

enum class Type : std::uint8_t { body, small, heading, figure };

/// `names` holds the text that may need more than the Latin, Greek and Cyrillic letters. The fonts
/// are rasterised for `scale` pixels to a point.
void set_up_theme(const std::string& names, float scale);

ImFont* font(Type type);
ImU32 packed(Colour colour, double opacity = 1);

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float scale) { return {a.x * scale, a.y * scale}; }
inline ImVec2 point(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

/// A fixed window, for as long as it lives. `corner` runs from 0 to 1 across and down, and is both
/// the place on the screen and the point of the panel that is put there, before `shift`.
class Panel {
 public:
  Panel(const char* id, ImVec2 corner, float width, ImVec2 shift = {});
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel() { ImGui::End(); }
};

void text(std::string_view words, Colour colour = bright, Type type = Type::body);
/// At the end of the present line.
void text_right(std::string_view words, Colour colour = bright, Type type = Type::body);
void text_centred(std::string_view words, Colour colour = bright, Type type = Type::body);
void row(std::string_view label, std::string_view value, Colour colour = bright);
/// A thin bar across the panel.
void gauge(double share, Colour colour);
/// A button that is lit while `is_on`.
bool toggle(const char* label, bool is_on, ImVec2 size = {});

ImVec2 size_of(std::string_view words, Type type);
/// With a shadow, so that it reads over anything. `align` runs from 0 to 1 across and down.
void draw_text(ImDrawList& list, ImVec2 place, std::string_view words, ImU32 colour,
               Type type = Type::small, ImVec2 align = {0.5F, 0.5F});

}  // namespace periapse::viewer::ui
