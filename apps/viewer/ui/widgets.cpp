#include "ui/widgets.hpp"

#include <algorithm>

namespace periapse::viewer::ui {
namespace {

float points_of(Type type) { return font(type)->FontSize * font(type)->Scale; }

const char* end_of(std::string_view words) { return words.data() + words.size(); }

}  // namespace

Panel::Panel(const char* id, ImVec2 corner, float width, ImVec2 shift) {
  const ImVec2 room = ImGui::GetIO().DisplaySize - ImVec2(2 * margin, 2 * margin + bar_height);
  const ImVec2 place = ImVec2(margin + corner.x * room.x, margin + bar_height + corner.y * room.y);
  ImGui::SetNextWindowPos(place + shift, ImGuiCond_Always, corner);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y});
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                   ImGuiWindowFlags_NoFocusOnAppearing);
}

void text(std::string_view words, Colour colour, Type type) {
  ImGui::PushFont(font(type));
  ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : end_of(words));
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void text_right(std::string_view words, Colour colour, Type type) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(0.0F, ImGui::GetContentRegionAvail().x - size_of(words, type).x));
  text(words, colour, type);
}

void text_centred(std::string_view words, Colour colour, Type type) {
  ImGui::SetCursorPosX((ImGui::GetWindowWidth() - size_of(words, type).x) / 2);
  text(words, colour, type);
}

void row(std::string_view label, std::string_view value, Colour colour) {
  text(label, dim);
  text_right(value, colour);
}

void gauge(double share, Colour colour) {
  constexpr float height = 4;
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(start, start + ImVec2(width, height), packed(dim, 0.2), 2);
  if (share > 0)
    list.AddRectFilled(start, start + point(width * std::min(share, 1.0), height), packed(colour),
                       2);
  ImGui::Dummy({width, height});
}

bool toggle(const char* label, bool is_on, ImVec2 size) {
  ImGui::PushStyleColor(ImGuiCol_Button, is_on ? packed(good, 0.3) : packed(dim, 0.16));
  ImGui::PushStyleColor(ImGuiCol_Text, packed(is_on ? good : dim));
  const bool is_pressed = ImGui::Button(label, size);
  ImGui::PopStyleColor(2);
  return is_pressed;
}

ImVec2 size_of(std::string_view words, Type type) {
  if (words.empty()) return {};
  return font(type)->CalcTextSizeA(points_of(type), FLT_MAX, 0, words.data(), end_of(words));
}

void draw_text(ImDrawList& list, ImVec2 place, std::string_view words, ImU32 colour, Type type,
               ImVec2 align) {
  if (words.empty()) return;
  const ImVec2 size = size_of(words, type);
  const ImVec2 corner = place - ImVec2(size.x * align.x, size.y * align.y);
  const ImU32 shadow = IM_COL32(0, 0, 0, (colour >> IM_COL32_A_SHIFT) * 3 / 4);
  list.AddText(font(type), points_of(type), corner + ImVec2(1, 1), shadow, words.data(),
               end_of(words));
  list.AddText(font(type), points_of(type), corner, colour, words.data(), end_of(words));
}

}  // namespace periapse::viewer::ui
