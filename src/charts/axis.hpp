#pragma once

#include <vector>

#include "charts/theme.hpp"

namespace periapse {

/// A linear map from values to pixels.
struct Axis {
  double least;
  double most;
  double first_pixel;
  double last_pixel;

  [[nodiscard]] double pixel(double value) const {
    return std::lerp(first_pixel, last_pixel, (value - least) / (most - least));
  }

  /// The multiples of a round step that lie on the axis, at least `spacing` pixels apart.
  [[nodiscard]] std::vector<double> ticks(double spacing) const {
    const double step =
        theme::round_step(2.5 * spacing * (most - least) / std::abs(last_pixel - first_pixel));
    std::vector<double> values;
    for (int i = 0; i < 100; ++i) {
      const double value = (std::ceil(least / step) + i) * step;
      if (value > most) break;
      values.push_back(value + 0.0);  // so that no tick reads "-0"
    }
    return values;
  }
};

}  // namespace periapse
