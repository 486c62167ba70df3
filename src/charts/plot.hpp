// A line plot, with its frame, ticks, labels and key.
#pragma once

#include <string>
#include <vector>

#include "charts/canvas.hpp"

namespace periapse {

/// Both axes fit the points, and the upright one includes zero.
struct Plot {
  struct Point {
    double x = 0;
    double y = 0;
  };

  struct Series {
    std::string name;  // for the key; empty to stay out of it
    Colour colour;
    std::vector<Point> points = {};  // one that is not finite breaks the line
  };

  struct Mark {
    Point at;
    Colour colour;
    std::string text = {};  // left out if there is no room
  };

  std::string title;    // what rises, with its unit: "Drag, kN"
  std::string caption;  // what runs across, likewise
  std::vector<Series> series = {};
  std::vector<Mark> marks = {};
};

/// Everything stays within `area`, so plots in touching boxes of one width line up.
void draw_plot(Canvas& canvas, const Box& area, const Plot& plot);

}  // namespace periapse
