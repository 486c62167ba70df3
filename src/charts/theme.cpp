#include "charts/theme.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace periapse::theme {

double round_step(double limit) {
  const double power = std::pow(10.0, std::floor(std::log10(limit)));
  return power * (limit >= 5 * power ? 5 : (limit >= 2 * power ? 2 : 1));
}

std::string fit_text(std::string text, double size, double width) {
  text = printable(text);
  if (text_width(text, size) <= width) return text;
  while (!text.empty() && text_width(text + "…", size) > width)
    text.resize(truncate(text, text.size() - 1).size());
  return text + "…";
}

void add_note(Canvas& canvas, Pixel anchor, std::string text, Canvas::Align align, double size) {
  canvas.add(Canvas::Text{
      .anchor = anchor, .text = std::move(text), .size = size, .colour = muted, .align = align});
}

void add_title(Canvas& canvas, const std::string& title, const std::string& subtitle) {
  const double room = canvas.width - 56;
  canvas.add(Canvas::Text{.anchor = {28, 44},
                          .text = fit_text(title, 24, room / 1.15),
                          .size = 24,
                          .colour = bright,
                          .bold = true,
                          .haloed = true});
  canvas.add(Canvas::Text{.anchor = {28, 70},
                          .text = fit_text(subtitle, 15, room),
                          .size = 15,
                          .colour = muted,
                          .haloed = true});
}

void add_scale_bar(Canvas& canvas, double pixels_per_metre, double margin, Colour colour) {
  const double metres = round_step(std::min(220.0, canvas.width / 4.0) / pixels_per_metre);
  const double right = canvas.width - margin;
  const double left = right - metres * pixels_per_metre;
  const double y = canvas.height - margin;
  canvas.add(
      Canvas::Path{{{left, y - 6}, {left, y}, {right, y}, {right, y - 6}}, {solid(colour), 1.5}});
  const auto [unit, size] = metres >= 1e9
                                ? std::pair("Gm", 1e9)
                                : (metres >= 1e3 ? std::pair("km", 1e3) : std::pair("m", 1.0));
  canvas.add(Canvas::Text{.anchor = {(left + right) / 2, y - 10},
                          .text = fmt::format("{:g} {}", metres / size, unit),
                          .colour = colour,
                          .align = Canvas::Align::centre,
                          .haloed = true});
}

}  // namespace periapse::theme
