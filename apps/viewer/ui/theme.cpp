#include "ui/theme.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <array>
#include <memory>

namespace periapse::viewer::ui {
namespace {

struct Face {
  std::string file;
  int index = 0;
};

/// The system's best match for a fontconfig pattern.
Face find_face(FcConfig* fonts, const char* description) {
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const Pattern wish(FcNameParse(reinterpret_cast<const FcChar8*>(description)), FcPatternDestroy);
  FcConfigSubstitute(fonts, wish.get(), FcMatchPattern);
  FcDefaultSubstitute(wish.get());
  FcResult result{};
  const Pattern match(FcFontMatch(fonts, wish.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  Face face;
  if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch) return face;
  FcPatternGetInteger(match.get(), FC_INDEX, 0, &face.index);
  const std::string path = reinterpret_cast<const char*>(file);
  if (path.ends_with(".ttf") || path.ends_with(".otf") || path.ends_with(".ttc")) face.file = path;
  return face;
}

void add_face(const Face& face, float size, const ImWchar* ranges, bool is_fallback) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig settings;
  settings.FontNo = face.index & 0xffff;  // the rest names an instance of a variable font
  settings.MergeMode = is_fallback;
  settings.SizePixels = size;
  settings.RasterizerMultiply = 1.15F;
  if (!face.file.empty()) atlas.AddFontFromFileTTF(face.file.c_str(), size, &settings, ranges);
  if (face.file.empty() && !is_fallback) atlas.AddFontDefault(&settings);
}

void load_fonts(const std::string& names, float scale) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  constexpr std::array<ImWchar, 5> alphabets = {0x20, 0x17f, 0x370, 0x45f, 0};
  ImFontGlyphRangesBuilder builder;
  builder.AddRanges(alphabets.data());
  builder.AddText(names.c_str());
  ImVector<ImWchar> ranges;
  builder.BuildRanges(&ranges);
  // In UTF-8, these bytes lead the scripts of East Asia.
  const bool needs_fallback =
      std::ranges::any_of(names, [](unsigned char byte) { return byte >= 0xe3; });

  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> fonts(FcInitLoadConfigAndFonts(),
                                                                    FcConfigDestroy);
  const Face regular = find_face(fonts.get(), "Roboto,sans\\-serif");
  const Face medium = find_face(fonts.get(), "Roboto,sans\\-serif:medium");
  const Face fallback = needs_fallback ? find_face(fonts.get(), ":lang=zh-cn") : Face{};
  // In the order of `Type`.
  for (const auto& [face, size] :
       {std::pair{&regular, 15.0F}, {&regular, 13.5F}, {&medium, 17.0F}, {&medium, 27.0F}}) {
    add_face(*face, size * scale, ranges.Data, false);
    add_face(fallback, size * scale, ranges.Data, true);
  }
  atlas.Build();
  for (ImFont* each : atlas.Fonts) each->Scale = 1 / scale;
}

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

void set_up_theme(const std::string& names, float scale) {
  load_fonts(names, scale);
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

ImFont* font(Type type) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(type)]; }

ImU32 packed(Colour colour, double opacity) {
  return IM_COL32(colour.red, colour.green, colour.blue,
                  static_cast<ImU32>(255 * std::clamp(opacity, 0.0, 1.0)));
}

}  // namespace periapse::viewer::ui
