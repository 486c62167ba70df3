// The small plots of a sweep's sheet.
#pragma once

#include "charts/sweep_scales.hpp"
#include "charts/theme.hpp"

namespace periapse {

constexpr Colour colour_of(CaseOutcome outcome) {
  return outcome == CaseOutcome::succeeded ? theme::series_colour(0) : theme::warning;
}

/// Panels in a row or a column share an axis, so only the outer ones have its labels.
struct SweepPanel {
  Box box;
  std::span<const CaseOutcome> outcomes;  // by row
  bool is_leftmost = false;
  bool is_lowest = false;
};

/// A dot for each case, or for an even choice of a great many.
void draw_scatter(Canvas& canvas, const SweepPanel& panel, const ColumnScale& across,
                  const ColumnScale& up);
/// The share of the cases that succeed, in bands of a parameter.
void draw_success_shares(Canvas& canvas, const SweepPanel& panel, const ColumnScale& across);
/// On its side, to stand by the scatters of that result.
void draw_histogram(Canvas& canvas, const SweepPanel& panel, const ColumnScale& up);

}  // namespace periapse
