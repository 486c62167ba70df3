// The few widgets that the panels share. Text is never a format, nor an id.
#pragma once

#include <string_view>

#include "ui/theme.hpp"

namespace periapse::viewer::ui {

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
