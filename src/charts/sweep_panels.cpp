#include "charts/sweep_panels.hpp"

#include <algorithm>
#include <numbers>

namespace periapse {
namespace {

using Ticks = std::vector<ColumnScale::Tick>;

constexpr std::size_t dot_limit = 1500;  // in a panel
constexpr Style grid_style{{theme::bright, 0.1}};

/// From 0 to 1, spread evenly over any run of rows, and in step with no grid.
double scattered(std::size_t row, double irrational) {
  return std::fmod(static_cast<double>(row) * irrational, 1.0);
}

void add_caption(Canvas& canvas, const Box& box, const std::string& caption) {
  canvas.add(Canvas::Text{.anchor = {(box.low.x + box.high.x) / 2, box.high.y + 44},
                          .text = theme::fit_text(caption, 14, box.high.x - box.low.x),
                          .colour = theme::bright,
                          .align = Canvas::Align::centre});
}

void add_frame(Canvas& canvas, const Box& box) {
  canvas.box(box.low, box.high, {{theme::muted, 0.5}, 1, solid(theme::panel)});
}

Axis add_horizontal_axis(Canvas& canvas, const SweepPanel& panel, const ColumnScale& scale) {
  const auto [low, high] = panel.box;
  const Axis axis = scale.axis(low.x, high.x);
  double widest = 0;
  for (const auto& tick : scale.ticks(axis, 36))
    widest = std::max(widest, text_width(tick.text, 13));
  for (const auto& [value, text] : scale.ticks(axis, std::clamp(widest + 10, 36.0, 90.0))) {
    const double x = axis.pixel(value);
    canvas.line({x, low.y}, {x, high.y + 4}, grid_style);
    if (panel.is_lowest) theme::add_note(canvas, {x, high.y + 20}, text, Canvas::Align::centre);
  }
  if (panel.is_lowest) add_caption(canvas, panel.box, scale.caption());
  return axis;
}

void add_upright_axis(Canvas& canvas, const SweepPanel& panel, const Axis& axis,
                      const Ticks& ticks) {
  const auto [low, high] = panel.box;
  for (const auto& [value, text] : ticks) {
    const double y = axis.pixel(value);
    canvas.line({low.x, y}, {high.x, y}, grid_style);
    if (panel.is_leftmost) theme::add_note(canvas, {low.x - 8, y + 5}, text, Canvas::Align::right);
  }
}

Axis add_upright_axis(Canvas& canvas, const SweepPanel& panel, const ColumnScale& scale) {
  const Axis axis = scale.axis(panel.box.high.y, panel.box.low.y);
  add_upright_axis(canvas, panel, axis, scale.ticks(axis, 24));
  return axis;
}

struct Band {
  double least = 0;
  double most = 0;
  double successes = 0;
  double cases = 0;
};

std::vector<Band> even_bands(const ColumnScale& scale, std::size_t count) {
  const Axis axis = scale.axis(0, 1);
  const auto edge = [&](std::size_t index) {
    return std::lerp(axis.least, axis.most,
                     static_cast<double>(index) / static_cast<double>(count));
  };
  std::vector<Band> bands(count);
  for (std::size_t i = 0; i < count; ++i) bands[i] = {edge(i), edge(i + 1)};
  return bands;
}

std::vector<Band> level_bands(const ColumnScale& scale) {
  const std::span<const double> levels = scale.levels();
  const double reach = 0.3 * scale.level_gap();
  std::vector<Band> bands(levels.size());
  std::ranges::transform(levels, bands.begin(),
                         [&](double level) { return Band{level - reach, level + reach}; });
  return bands;
}

std::vector<Band> counted(std::vector<Band> bands, const SweepPanel& panel,
                          const ColumnScale& scale) {
  for (std::size_t row = 0; row < panel.outcomes.size(); ++row) {
    const double value = scale.values()[row];
    const auto band = std::ranges::lower_bound(bands, value, {}, &Band::most);
    if (!std::isfinite(value) || band == bands.end()) continue;
    band->cases += 1;
    band->successes += panel.outcomes[row] == CaseOutcome::succeeded ? 1 : 0;
  }
  return bands;
}

Style bar_style(CaseOutcome outcome) { return {.fill = {colour_of(outcome), 0.75}}; }

}  // namespace

void draw_scatter(Canvas& canvas, const SweepPanel& panel, const ColumnScale& across,
                  const ColumnScale& up) {
  add_frame(canvas, panel.box);
  const Axis x = add_horizontal_axis(canvas, panel, across);
  const Axis y = add_upright_axis(canvas, panel, up);
  const std::size_t rows = panel.outcomes.size();
  const double share = static_cast<double>(dot_limit) / static_cast<double>(rows);
  const double radius = rows > 400 ? 1.8 : (rows > 40 ? 2.6 : 4);
  // The dots of a crowded level are fanned out, so that they do not hide each other.
  const bool is_crowded = rows > 8 * across.levels().size();
  const double fan = is_crowded ? 0.3 * across.level_gap() : 0;
  for (std::size_t row = 0; row < rows; ++row) {
    if (scattered(row, std::numbers::phi) >= share || !std::isfinite(up.values()[row])) continue;
    const double shift = fan * (scattered(row, std::numbers::sqrt2) - 0.5);
    canvas.add(Canvas::Circle{{x.pixel(across.values()[row] + shift), y.pixel(up.values()[row])},
                              radius,
                              bar_style(panel.outcomes[row])});
  }
}

void draw_success_shares(Canvas& canvas, const SweepPanel& panel, const ColumnScale& across) {
  add_frame(canvas, panel.box);
  const Axis x = add_horizontal_axis(canvas, panel, across);
  const Axis y{0, 1, panel.box.high.y, panel.box.low.y};
  add_upright_axis(canvas, panel, y, {{0, "0"}, {0.5, "50"}, {1, "100"}});
  const std::size_t count = std::clamp<std::size_t>(panel.outcomes.size() / 20, 5, 20);
  const std::vector<Band> bands =
      across.levels().empty() ? even_bands(across, count) : level_bands(across);
  for (const Band& band : counted(bands, panel, across)) {
    if (band.cases == 0) continue;
    const double left = x.pixel(band.least) + 1;
    const double right = std::max(x.pixel(band.most) - 1, left + 1);
    const double top = y.pixel(band.successes / band.cases);
    canvas.box({left, top}, {right, y.pixel(0)}, bar_style(CaseOutcome::succeeded));
    canvas.box({left, y.pixel(1)}, {right, top}, {.fill = {theme::warning, 0.3}});
  }
}

void draw_histogram(Canvas& canvas, const SweepPanel& panel, const ColumnScale& up) {
  const auto [low, high] = panel.box;
  add_frame(canvas, panel.box);
  const Axis y = add_upright_axis(canvas, panel, up);
  const std::vector<Band> bands = counted(even_bands(up, 21), panel, up);
  const Band peak = std::ranges::max(bands, {}, &Band::cases);
  const double fullest = std::max(1.0, peak.cases);
  const Axis x{0, fullest, low.x, high.x - 12 - text_width(format_whole(fullest), 13)};
  for (const Band& band : bands) {
    const double top = y.pixel(band.most) + 0.5;
    const double bottom = y.pixel(band.least) - 0.5;
    const double split = x.pixel(band.successes);
    canvas.box({low.x, top}, {split, bottom}, bar_style(CaseOutcome::succeeded));
    canvas.box({split, top}, {x.pixel(band.cases), bottom}, bar_style(CaseOutcome::failed));
  }
  const double peak_y = std::clamp(y.pixel((peak.least + peak.most) / 2), low.y + 9, high.y - 9);
  theme::add_note(canvas, {x.pixel(peak.cases) + 5, peak_y + 5}, format_whole(peak.cases),
                  Canvas::Align::left);
  if (panel.is_lowest) add_caption(canvas, panel.box, "cases");
}

}  // namespace periapse
