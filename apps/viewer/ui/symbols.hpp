#pragma once

#include "ui/theme.hpp"

namespace periapse::viewer::ui {

/// The first three are in the order of `NodeEditor::axes`.
enum class Symbol : std::uint8_t { prograde, normal, radial, node, target };

/// As on the game's navball. A negative sign gives its opposite.
void draw_symbol(ImDrawList& list, ImVec2 place, Symbol symbol, double sign, double opacity = 1);

}  // namespace periapse::viewer::ui
