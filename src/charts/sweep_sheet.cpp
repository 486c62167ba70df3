// One page about a sweep: a column of plots for each parameter, and a row for each result.
#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "charts/sweep_panels.hpp"
#include "core/text.hpp"
#include "periapse/charts.hpp"

namespace periapse {
namespace {

constexpr int sweep_sheet_width = 1600;
constexpr double sweep_margin = 28;
constexpr double plots_left = 96;
constexpr double histogram_left = 1420;
constexpr double panel_gap = 16;
constexpr double section_heading_height = 40;
constexpr double shares_height = 90;
constexpr double scatter_height = 170;

constexpr std::size_t most_parameters = 6;
constexpr std::size_t most_results = 12;
constexpr std::size_t most_failures = 4;

/// The first three of these that vary are drawn by default.
constexpr auto telling_results =
    std::to_array<std::string_view>({"delta_v_spent", "delta_v_left", "peak_dynamic_pressure",
                                     "apoapsis", "periapsis", "altitude", "time"});

std::vector<ColumnScale> default_results(const SweepTable& table) {
  std::vector<ColumnScale> scales;
  for (const std::string_view name : telling_results) {
    const auto column = table.find(name);
    if (!column || scales.size() == 3) continue;
    if (ColumnScale scale(**column); scale.varies()) scales.push_back(std::move(scale));
  }
  return scales;
}

Result<std::vector<ColumnScale>> named_results(const SweepTable& table,
                                               std::span<const std::string> names) {
  if (names.size() > most_results)
    return Error{fmt::format("a picture has at most {} results", most_results)};
  std::vector<ColumnScale> scales;
  scales.reserve(names.size());
  for (const std::string& name : names) {
    const auto column = table.find(name);
    if (!column) return column.error();
    if (!std::holds_alternative<SweepTable::Numbers>((*column)->cells))
      return Error{quote(name) + " is a column of text, and only numbers can be plotted"};
    scales.emplace_back(**column);
  }
  return scales;
}

/// Those that vary; or if none does, the first.
std::vector<ColumnScale> parameters_of(const SweepTable& table) {
  std::vector<ColumnScale> scales;
  for (const SweepTable::Column& column : table.columns) {
    if (column.role == SweepTable::Role::parameter) scales.emplace_back(column);
  }
  if (std::ranges::any_of(scales, &ColumnScale::varies)) {
    std::erase_if(scales, [](const ColumnScale& scale) { return !scale.varies(); });
  } else if (!scales.empty()) {
    scales.erase(scales.begin() + 1, scales.end());
  }
  return scales;
}

std::string whole(std::size_t count) { return format_whole(static_cast<double>(count)); }

/// Lays the page out from the top down.
class Sheet {
 public:
  explicit Sheet(const SweepTable& table)
      : table_(table), summary_(summarise(table)), parameters_(parameters_of(table)) {}

  Picture draw(std::span<const ColumnScale> results) {
    add_title();
    add_key();
    if (summary_.succeeded < summary_.cases || results.empty()) add_shares(results.empty());
    for (const ColumnScale& result : results) add_result(result, &result == &results.back());
    y_ += 56;
    add_failures();
    canvas_.height = static_cast<int>(y_ + panel_gap);
    return Picture(std::make_shared<const Canvas>(std::move(canvas_)));
  }

 private:
  [[nodiscard]] std::size_t columns() const {
    return std::min(parameters_.size(), most_parameters);
  }

  void add_title() {
    std::string subtitle = whole(summary_.cases) + (summary_.cases == 1 ? " case" : " cases");
    if (table_.seed) {
      subtitle += fmt::format("  ·  seed {}  ·  success rate {:.1f}% to {:.1f}%, at 95% confidence",
                              *table_.seed, 100 * summary_.lowest_success_rate,
                              100 * summary_.highest_success_rate);
    }
    if (columns() < parameters_.size())
      subtitle += fmt::format("  ·  the first {} of {} parameters", columns(), parameters_.size());
    theme::add_title(canvas_,
                     theme::fit_text("Sweep of " + table_.title, 24, sweep_sheet_width / 2.0),
                     subtitle);
  }

  void add_key() {
    double right = sweep_sheet_width - sweep_margin;
    for (const auto& [outcome, count] : {std::pair(CaseOutcome::refused, summary_.refused),
                                         {CaseOutcome::failed, summary_.failed},
                                         {CaseOutcome::succeeded, summary_.succeeded}}) {
      if (count == 0) continue;
      const std::string text = fmt::format("{} {}", whole(count), to_string(outcome));
      canvas_.add(Canvas::Text{.anchor = {right, 44},
                               .text = text,
                               .size = 20,
                               .colour = colour_of(outcome),
                               .align = Canvas::Align::right,
                               .bold = true});
      right -= text_width(text, 20, true) + 32;
    }
  }

  /// Returns the panel of the first parameter, under its heading.
  SweepPanel begin_row(const std::string& heading, double height, bool is_lowest) {
    y_ += section_heading_height;
    canvas_.add(Canvas::Text{
        .anchor = {plots_left, y_ - 10}, .text = heading, .size = 15, .colour = theme::bright});
    const double top = std::exchange(y_, y_ + height);
    return {{{plots_left, top}, {plots_left + pitch() - panel_gap, y_}},
            table_.outcomes,
            true,
            is_lowest};
  }

  [[nodiscard]] double pitch() const {
    return (histogram_left - plots_left) / std::max(1.0, static_cast<double>(columns()));
  }

  void move_right(SweepPanel& panel) const {
    panel.box = {panel.box.low + Pixel{pitch(), 0}, panel.box.high + Pixel{pitch(), 0}};
    panel.is_leftmost = false;
  }

  void add_shares(bool is_lowest) {
    SweepPanel panel = begin_row("succeeded, %", shares_height, is_lowest);
    for (const ColumnScale& parameter : std::span(parameters_).first(columns())) {
      draw_success_shares(canvas_, panel, parameter);
      move_right(panel);
    }
  }

  void add_result(const ColumnScale& result, bool is_lowest) {
    SweepPanel panel = begin_row(result.caption(), scatter_height, is_lowest);
    for (const ColumnScale& parameter : std::span(parameters_).first(columns())) {
      draw_scatter(canvas_, panel, parameter, result);
      move_right(panel);
    }
    panel.box.low.x = histogram_left;
    panel.box.high.x = sweep_sheet_width - sweep_margin;
    draw_histogram(canvas_, panel, result);
  }

  void add_failures() {
    for (const auto& [count, first_case, reason] :
         summary_.failures | std::views::take(most_failures)) {
      y_ += 24;
      canvas_.add(Canvas::Text{.anchor = {plots_left - 8, y_},
                               .text = whole(count),
                               .colour = theme::warning,
                               .align = Canvas::Align::right});
      const std::string text =
          fmt::format("{} case {}: {}", count > 1 ? "like" : "in", first_case, reason);
      canvas_.add(Canvas::Text{
          .anchor = {plots_left, y_},
          .text = theme::fit_text(text, 14, sweep_sheet_width - sweep_margin - plots_left),
          .colour = theme::muted});
    }
  }

  const SweepTable& table_;
  SweepSummary summary_;
  std::vector<ColumnScale> parameters_;
  Canvas canvas_{sweep_sheet_width, 0, theme::background};
  double y_ = 80;  // of the foot of what is drawn so far
};

}  // namespace

Result<Picture> draw_sweep(const SweepTable& table, const std::vector<std::string>& results) {
  const auto scales = results.empty() ? default_results(table) : named_results(table, results);
  if (!scales) return scales.error();
  Picture picture = Sheet(table).draw(*scales);
  picture.inputs = table.inputs;
  return picture;
}

}  // namespace periapse
