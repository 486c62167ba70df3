// The panels' lettering: Roboto, which is built in, and the user's own fonts for what it lacks.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <span>
#include <string>

namespace periapse {

/// The TrueType files, which the build embeds.
std::span<const unsigned char> roboto_regular();
std::span<const unsigned char> roboto_medium();

}  // namespace periapse

namespace periapse::viewer::ui {

enum class Type : std::uint8_t { body, small, heading, figure };

/// Replaces ImGui's fonts, between frames. `names` holds the text that may need more than the
/// Latin, Greek and Cyrillic letters. They are rasterised for `scale` pixels to a point.
void load_fonts(const std::string& names, float scale);

ImFont* font(Type type);

}  // namespace periapse::viewer::ui
