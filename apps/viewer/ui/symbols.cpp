#include "ui/symbols.hpp"

#include "scene/node_editor.hpp"

namespace periapse::viewer::ui {

void draw_symbol(ImDrawList& list, ImVec2 place, Symbol symbol, double sign, double opacity) {
  constexpr std::array colours = {NodeEditor::axes[0].colour, NodeEditor::axes[1].colour,
                                  NodeEditor::axes[2].colour, node_colour, target_colour};
  constexpr float width = 1.7F;
  const ImU32 ink = packed(colours.at(static_cast<std::size_t>(symbol)), opacity);
  const auto spokes = [&](std::initializer_list<double> angles, double from, double to) {
    const ImVec2 middle = place - ImVec2(0.5F, 0.5F);  // AddLine adds half a pixel
    for (const double angle : angles)
      list.AddLine(middle + toward(to_radians(angle), from), middle + toward(to_radians(angle), to),
                   ink, width);
  };
  if (symbol == Symbol::normal) {
    const auto corner = [&](double angle) { return place + toward(to_radians(angle), 8 * sign); };
    list.AddTriangle(corner(-90), corner(30), corner(150), ink, width);
  } else if (symbol != Symbol::node) {
    list.AddCircle(place, 6, ink, 20, width);
  }
  const bool is_crossed = sign < 0 && symbol != Symbol::normal;
  if (is_crossed) spokes({45, 135, 225, 315}, symbol == Symbol::radial ? 2.5 : 0, 6);
  if (!is_crossed) list.AddCircleFilled(place, 1.5F, ink);
  if (symbol == Symbol::prograde)
    spokes({-90, sign > 0 ? 0.0 : 30, sign > 0 ? 180.0 : 150}, 6, 10.5);
  if (symbol == Symbol::radial && sign > 0) spokes({45, 135, 225, 315}, 6, 10);
  if (symbol == Symbol::node) spokes({-90, 30, 150}, 4, 11);
}

}  // namespace periapse::viewer::ui
