// The look that all the charts share.
#pragma once

#include <array>

#include "charts/canvas.hpp"

namespace periapse::theme {

inline constexpr Colour background{10, 14, 26};
inline constexpr Colour panel{18, 24, 41};
inline constexpr Colour bright{236, 240, 248};
inline constexpr Colour muted{150, 161, 184};
inline constexpr Colour warning{255, 107, 97};

/// For things in sequence, such as patches and stages.
inline constexpr std::array<Colour, 7> series = {{{77, 208, 255},
                                                  {255, 179, 71},
                                                  {226, 132, 255},
                                                  {126, 231, 135},
                                                  {255, 128, 160},
                                                  {240, 230, 110},
                                                  {140, 160, 255}}};

constexpr Colour series_colour(std::size_t index) { return series[index % series.size()]; }

/// The largest of 1, 2 or 5 times a power of ten that is at most `limit`.
double round_step(double limit);

/// Cut to fit `width`, with an ellipsis.
std::string fit_text(std::string text, double size, double width);

/// Small muted text, for ticks, keys and the like.
void add_note(Canvas& canvas, Pixel anchor, std::string text,
              Canvas::Align align = Canvas::Align::left, double size = 13);

void add_title(Canvas& canvas, const std::string& title, const std::string& subtitle);

/// At the bottom right, for a picture of this many pixels to the metre.
void add_scale_bar(Canvas& canvas, double pixels_per_metre, double margin = 28,
                   Colour colour = muted);

}  // namespace periapse::theme
