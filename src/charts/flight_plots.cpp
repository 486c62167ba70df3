#include "charts/flight_plots.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "charts/axis.hpp"
#include "charts/labels.hpp"
#include "charts/stock_plots.hpp"
#include "charts/theme.hpp"

namespace periapse {
namespace {

using Sample = Telemetry::Sample;
using Reading = double (*)(const Sample&);
using Align = Canvas::Align;

constexpr double plot_heading_height = 30;  // px, over each plot
constexpr std::size_t most_stock_lines = 5;
constexpr Colour plotted_ground{128, 112, 92};

struct Quantity {
  const char* name;
  const char* unit;
  Colour colour;
  Reading read;
  double share = 1;  // of the height, against the others
  /// If positive, a wide range is drawn evenly up to about this value and by powers of ten above.
  double knee = 0;
  Reading second = nullptr;  // drawn fainter
  Reading ground = nullptr;  // filled in from below
  const char* note = "";
  /// What is marked on it, beside the stagings.
  enum class Marks : std::uint8_t { none, arrivals, peak, peak_and_waits } marks = Marks::none;
};

const std::array<Quantity, 5> quantities = {{
    {.name = "Altitude",
     .unit = "km",
     .colour = theme::series_colour(0),
     .read = [](const Sample& sample) { return sample.surface.altitude / 1e3; },
     .share = 1.5,
     .knee = 10,
     .ground = [](const Sample& sample) { return (sample.surface.altitude - sample.height) / 1e3; },
     .marks = Quantity::Marks::arrivals},
    {.name = "Speed",
     .unit = "m/s",
     .colour = theme::series_colour(3),
     .read = telling_speed,
     .share = 1.2,
     .second = [](const Sample& sample) { return length(sample.state.velocity); },
     .note = " over the ground when near it; orbital speed is dashed"},
    {.name = "Dynamic pressure",
     .unit = "kPa",
     .colour = theme::series_colour(2),
     .read = [](const Sample& sample) { return sample.dynamic_pressure / 1e3; },
     .share = 1.3,
     .marks = Quantity::Marks::peak_and_waits},
    {.name = "Mass",
     .unit = "t",
     .colour = theme::series_colour(1),
     .read = [](const Sample& sample) { return sample.mass / 1e3; },
     .knee = 1},
    {.name = "Heat",
     .unit = "%",
     .colour = theme::series_colour(4),
     .read = [](const Sample& sample) { return 100 * sample.heat; },
     .note = " of its limit, in the part most at risk",
     .marks = Quantity::Marks::peak},
}};

/// The frame of the stocks' lines.
const Quantity full_tanks = {.name = "Stocks",
                             .unit = "%",
                             .colour = theme::bright,
                             .read = [](const Sample& /*sample*/) { return 100.0; },
                             .note = " of the tanks"};

/// An upright axis from zero.
class ValueScale {
 public:
  ValueScale(const Quantity& quantity, Samples samples, const Box& box) {
    double most = 0;
    for (const Sample& sample : samples) {
      const double second = quantity.second != nullptr ? quantity.second(sample) : 0;
      most = std::max({most, quantity.read(sample), second});
    }
    knee_ = most > 30 * quantity.knee ? quantity.knee : 0;
    axis_ = {0, most > 1e-6 ? 1.12 * bend(most) : 1, box.high.y, box.low.y};
  }

  [[nodiscard]] bool is_even() const { return knee_ == 0; }
  [[nodiscard]] double pixel(double value) const { return axis_.pixel(bend(std::max(value, 0.0))); }

  [[nodiscard]] std::vector<double> ticks() const {
    if (is_even()) return axis_.ticks(20);
    std::vector<double> values = {0};
    for (int power = 0; bend(knee_ * std::pow(10, power)) < axis_.most; ++power) {
      const double value = knee_ * std::pow(10, power);
      if (pixel(values.back()) - pixel(value) > 15) values.push_back(value);
    }
    return values;
  }

 private:
  [[nodiscard]] double bend(double value) const {
    return is_even() ? value : std::asinh(2 * value / knee_);
  }

  double knee_ = 0;
  Axis axis_{};
};

std::string tick_text(double value) {
  if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
  return value >= 1000 ? format_whole(value) : fmt::format("{:g}", value);
}

/// Empty for an event that gets no label.
std::string label_of(EventKind kind) {
  switch (kind) {
    case EventKind::landed:
      return "Landed";
    case EventKind::splashed:
      return "Splashed down";
    case EventKind::docked:
      return "Docked";
    case EventKind::impact:
      return "Crashed";
    case EventKind::burned_up:
      return "Burned up";
    default:
      return "";
  }
}

/// In seconds from the phase's start, at a step that is round on a clock.
std::vector<double> time_ticks(const Phase& phase, const Calendar& calendar) {
  constexpr double spacing = 52;  // px
  if (phase.is_idle) return {};
  const double least = spacing * phase.duration() / (phase.right - phase.left);
  const auto steps = std::to_array<double>({1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200});
  const auto fitting = std::ranges::lower_bound(steps, least);
  const double unit = least > calendar.year() / 2 ? calendar.year() : calendar.day;
  const double step = fitting != steps.end()
                          ? *fitting
                          : unit * theme::round_step(std::max(1.0, 2.5 * least / unit));
  std::vector<double> ticks;
  for (int count = 1; count * step < phase.duration() - least / 5; ++count)
    ticks.push_back(count * step);
  return ticks;
}

class PlotPainter {
 public:
  PlotPainter(Canvas& canvas, const Box& area, const System& system, Samples samples,
              std::span<const Event> events)
      : canvas_(canvas),
        system_(system),
        samples_(samples),
        events_(events),
        frame_{area.low + Pixel{52, 42}, area.high + Pixel{0, -42}},
        phases_(lay_out_phases(samples, frame_.low.x, frame_.high.x)),
        stocks_(distinct_stock_shares(samples, most_stock_lines)) {}

  void paint() {
    std::vector<Quantity> plotted(quantities.begin(), quantities.end());
    if (!stocks_.empty()) plotted.push_back(full_tanks);
    double shares = 0;
    for (const Quantity& quantity : plotted) shares += quantity.share;
    const double room =
        frame_.high.y - frame_.low.y - plot_heading_height * static_cast<double>(plotted.size());
    double top = frame_.low.y;
    for (std::size_t i = 0; i < plotted.size(); ++i) {
      top += plot_heading_height;
      const Box box{{frame_.low.x, top}, {frame_.high.x, top + room * plotted[i].share / shares}};
      if (i < quantities.size())
        paint_plot(plotted[i], box);
      else
        paint_stocks(box);
      top = box.high.y;
    }
    for (const Phase& phase : phases_) {
      if (!phase.is_idle) paint_captions(phase);
    }
  }

 private:
  void note(Pixel at, std::string text, Align align = Align::left) {
    theme::add_note(canvas_, at, std::move(text), align, 12);
  }

  ValueScale paint_frame(const Quantity& quantity, const Box& box) {
    const ValueScale scale(quantity, samples_, box);
    paint_heading(quantity, scale, box);
    for (const Phase& phase : phases_) paint_panel(phase, scale, box);
    for (const double value : scale.ticks())
      note({box.low.x - 8, scale.pixel(value) + 4}, tick_text(value), Align::right);
    paint_staging(box, quantity.marks == Quantity::Marks::arrivals);
    return scale;
  }

  void paint_stocks(const Box& box) {
    const ValueScale scale = paint_frame(full_tanks, box);
    Pixel key{box.low.x + 170, box.low.y - 8};
    for (std::size_t i = 0; i < stocks_.size(); ++i) {
      const Colour colour = theme::series_colour(i);
      for (const Phase& phase : phases_) {
        const Style style{{colour, phase.is_idle ? 0.45 : 1}, phase.is_idle ? 1.2 : 2};
        canvas_.add(Canvas::Path{trace(phase, scale, stocks_[i]), style});
      }
      const std::string name = theme::fit_text(stocks_[i].resource, 12, 120);
      canvas_.line(key + Pixel{0, -4}, key + Pixel{16, -4}, {solid(colour), 2});
      note(key + Pixel{22, 0}, name);
      key.x += text_width(name, 12) + 40;
    }
  }

  void paint_plot(const Quantity& quantity, const Box& box) {
    const ValueScale scale = paint_frame(quantity, box);
    LabelLayout labels(canvas_);
    labels.confine(box);
    for (const Phase& phase : phases_) labels.avoid(paint_curves(quantity, phase, scale));
    if (quantity.marks == Quantity::Marks::arrivals) mark_arrivals(labels, quantity, scale);
    if (quantity.marks >= Quantity::Marks::peak) mark_peak(labels, quantity, scale);
    if (quantity.marks == Quantity::Marks::peak_and_waits) name_waits(box);
  }

  void paint_heading(const Quantity& quantity, const ValueScale& scale, const Box& box) {
    const Pixel at = box.low + Pixel{0, -8};
    canvas_.add(
        Canvas::Text{.anchor = at, .text = quantity.name, .colour = quantity.colour, .bold = true});
    note(
        at + Pixel{text_width(quantity.name, 14, true) + 8, 0},
        fmt::format("{}{}", quantity.unit, scale.is_even() ? quantity.note : ", by powers of ten"));
  }

  /// Waits are left dark, so that the stretches of flight stand apart.
  void paint_panel(const Phase& phase, const ValueScale& scale, const Box& box) {
    if (phase.is_idle) return;
    const Style grid{{theme::bright, 0.07}};
    canvas_.box({phase.left, box.low.y}, {phase.right, box.high.y}, {.fill = solid(theme::panel)});
    for (const double value : scale.ticks()) {
      const double y = std::floor(scale.pixel(value)) + 0.5;
      canvas_.line({phase.left, y}, {phase.right, y}, grid);
    }
    for (const double seconds : time_ticks(phase, system_.calendar())) {
      const double x = std::floor(phase.pixel(phase.start() + seconds)) + 0.5;
      canvas_.line({x, box.low.y}, {x, box.high.y}, grid);
    }
  }

  [[nodiscard]] static std::vector<Pixel> trace(const Phase& phase, const ValueScale& scale,
                                                const auto& read) {
    std::vector<Pixel> points;
    for (const Sample& sample : phase.samples) {
      const Pixel point{phase.pixel(sample.time), scale.pixel(read(sample))};
      if (points.empty() || &sample == &phase.samples.back() || distance(points.back(), point) > 1)
        points.push_back(point);
    }
    return points;
  }

  /// Returns the main one.
  std::vector<Pixel> paint_curves(const Quantity& quantity, const Phase& phase,
                                  const ValueScale& scale) {
    std::vector<Pixel> points = trace(phase, scale, quantity.read);
    if (phase.is_idle) {
      const Reading read = quantity.second != nullptr ? quantity.second : quantity.read;
      canvas_.add(Canvas::Path{trace(phase, scale, read), {{quantity.colour, 0.45}, 1.2}});
      return points;
    }
    const auto fill_under = [&](std::vector<Pixel> curve, Paint paint) {
      curve.push_back({curve.back().x, scale.pixel(0)});
      curve.push_back({phase.left, scale.pixel(0)});
      canvas_.add(Canvas::Path{std::move(curve), {.fill = paint}, true});
    };
    fill_under(points, {quantity.colour, 0.14});
    if (quantity.ground != nullptr)
      fill_under(trace(phase, scale, quantity.ground), solid(plotted_ground));
    if (quantity.second != nullptr) {
      canvas_.add(
          Canvas::Path{trace(phase, scale, quantity.second), {{quantity.colour, 0.7}, 1.2, {}, 3}});
    }
    canvas_.add(Canvas::Path{points, {solid(quantity.colour), 2}});
    return points;
  }

  void paint_flag(Pixel tip) {
    canvas_.add(Canvas::Path{
        {tip, tip + Pixel{-4, -7}, tip + Pixel{4, -7}}, {.fill = solid(theme::bright)}, true});
  }

  void paint_staging(const Box& box, bool has_flags) {
    bool has_staged = false;
    for (const Event& event : events_) {
      if (event.kind != EventKind::staged) continue;
      const double x = std::floor(pixel_at(phases_, event.time)) + 0.5;
      canvas_.line({x, box.low.y}, {x, box.high.y}, {{theme::bright, 0.3}, 1, {}, 3});
      if (has_flags) paint_flag({x, box.low.y + 7});
      has_staged = true;
    }
    if (!has_flags || !has_staged) return;
    note({box.high.x, box.low.y - 8}, "staging", Align::right);
    paint_flag({box.high.x - text_width("staging", 12) - 10, box.low.y - 8});
  }

  void mark(LabelLayout& labels, Pixel at, const std::string& text, Colour colour) {
    canvas_.add(Canvas::Circle{at, 4, {solid(theme::background), 1.5, solid(colour)}});
    labels.place({at, 4, text, colour, 13, true});
  }

  void mark_peak(LabelLayout& labels, const Quantity& quantity, const ValueScale& scale) {
    const Sample& peak = *std::ranges::max_element(samples_, {}, quantity.read);
    const double value = quantity.read(peak);
    if (value < 0.05) return;
    mark(labels, {pixel_at(phases_, peak.time), scale.pixel(value)},
         fmt::format("{:.{}f} {}", value, value < 10 ? 1 : 0, quantity.unit), theme::bright);
  }

  void mark_arrivals(LabelLayout& labels, const Quantity& altitude, const ValueScale& scale) {
    for (const Event& event : events_) {
      const std::string text = label_of(event.kind);
      const auto sample = std::ranges::lower_bound(samples_, event.time, {}, &Sample::time);
      if (text.empty() || sample == samples_.end()) continue;
      mark(labels, {pixel_at(phases_, event.time), scale.pixel(altitude.read(*sample))}, text,
           sample->situation == Situation::destroyed ? theme::warning : theme::bright);
    }
  }

  /// In a plot that has nothing to show during them.
  void name_waits(const Box& box) {
    for (const Phase& phase : phases_) {
      if (!phase.is_idle) continue;
      canvas_.add(
          Canvas::Text{.anchor = {(phase.left + phase.right) / 2 + 4, box.high.y - 5},
                       .text = fmt::format("{} {}", phase.name,
                                           format_duration(phase.duration(), system_.calendar())),
                       .size = 12,
                       .colour = theme::muted,
                       .upright = true});
    }
  }

  /// Over the plots, what and where it is; under them, its clock and when it starts.
  void paint_captions(const Phase& phase) {
    const Calendar& calendar = system_.calendar();
    const double middle = (phase.left + phase.right) / 2;
    const double room = phase.right - phase.left + 20;
    const Body& body = system_[phase.samples.front().body];
    canvas_.add(Canvas::Text{.anchor = {middle, frame_.low.y - 26},
                             .text = theme::fit_text(phase.name, 15, room),
                             .size = 15,
                             .colour = theme::bright,
                             .align = Align::centre});
    const double spent = phase.samples.back().delta_v_spent - phase.samples.front().delta_v_spent;
    const std::string cost = fmt::format("Δv {} m/s", format_whole(spent));
    std::string detail = spent < 1 ? body.name : body.name + "  ·  " + cost;
    if (spent >= 1 && text_width(detail, 12) > room) detail = cost;
    note({middle, frame_.low.y - 8}, theme::fit_text(detail, 12, room), Align::centre);
    canvas_.line({phase.left + 1, frame_.low.y + 1}, {phase.right - 1, frame_.low.y + 1},
                 {solid(body.colour), 2.5});

    const std::vector<double> ticks = time_ticks(phase, calendar);
    if (ticks.empty())
      note({phase.right, frame_.high.y + 17}, format_duration(phase.duration(), calendar),
           Align::right);
    for (const double seconds : ticks)
      note({phase.pixel(phase.start() + seconds), frame_.high.y + 17},
           format_duration(seconds, calendar), Align::centre);
    const std::string start = "T+" + format_duration(phase.start() - samples_[0].time, calendar);
    canvas_.line({phase.left, frame_.high.y}, {phase.left, frame_.high.y + 38},
                 {{theme::muted, 0.5}});
    note({phase.left + 5, frame_.high.y + 36}, theme::fit_text(start, 12, room));
  }

  Canvas& canvas_;
  const System& system_;
  Samples samples_;
  std::span<const Event> events_;
  Box frame_;  // round all the plots and their headings
  std::vector<Phase> phases_;
  std::vector<StockShare> stocks_;
};

}  // namespace

void draw_flight_plots(Canvas& canvas, const Box& area, const System& system, Samples samples,
                       std::span<const Event> events) {
  PlotPainter(canvas, area, system, samples, events).paint();
}

}  // namespace periapse
