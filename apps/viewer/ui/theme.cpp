#include "ui/theme.hpp"

#include <algorithm>

namespace periapse::viewer::ui {
namespace {

void set_colours(ImGuiStyle& style) {
  const auto paint = [&](std::initializer_list<ImGuiCol> uses, Colour colour, double opacity) {
    for (const ImGuiCol use : uses)
      style.Colors[use] = ImGui::ColorConvertU32ToFloat4(packed(colour, opacity));
  };
  paint({ImGuiCol_Text}, bright, 1);
  paint({ImGuiCol_TextDisabled}, dim, 0.8);
  paint({ImGuiCol_WindowBg}, backing, 0.8);
  paint({ImGuiCol_MenuBarBg}, backing, 0.5);
  paint({ImGuiCol_PopupBg}, backing, 0.96);
  paint({ImGuiCol_Border, ImGuiCol_Separator}, dim, 0.22);
  paint({ImGuiCol_FrameBg, ImGuiCol_Button}, dim, 0.16);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Header},
        accent, 0.25);
  paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, accent, 0.4);
  paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, accent, 1);
  paint({ImGuiCol_ScrollbarBg}, backing, 0);
}

}  // namespace

void set_up_theme() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = style.PopupRounding = 7;
  style.FrameRounding = style.GrabRounding = 4;
  style.WindowPadding = {12, 9};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {8, 4};
  style.WindowMinSize = {8, 8};
  style.ScrollbarSize = 9;
  style.CircleTessellationMaxError = 0.1F;
  set_colours(style);
}

ImU32 packed(Colour colour, double opacity) {
  return IM_COL32(colour.red, colour.green, colour.blue,
                  static_cast<ImU32>(255 * std::clamp(opacity, 0.0, 1.0)));
}

}  // namespace periapse::viewer::ui
