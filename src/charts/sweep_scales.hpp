// The columns of a sweep's table, made ready for an axis.
#pragma once

#include "charts/axis.hpp"
#include "periapse/sweep.hpp"

namespace periapse {

/// Numbers in a unit that suits their size, or texts as their places in order of appearance.
class ColumnScale {
 public:
  struct Tick {
    double value = 0;
    std::string text;
  };

  explicit ColumnScale(const SweepTable::Column& column);

  /// With its unit.
  [[nodiscard]] const std::string& caption() const { return caption_; }
  /// By row; NaN where there is none.
  [[nodiscard]] std::span<const double> values() const { return values_; }
  /// Its different values in order, if there are from two to a dozen; and otherwise empty.
  [[nodiscard]] std::span<const double> levels() const { return levels_; }
  /// The least between two levels, or 0.
  [[nodiscard]] double level_gap() const { return level_gap_; }
  [[nodiscard]] bool varies() const { return most_ - least_ > 1e-7 * std::abs(most_); }

  /// With a margin, and so never of zero length.
  [[nodiscard]] Axis axis(double first_pixel, double last_pixel) const;
  /// At least `spacing` pixels apart.
  [[nodiscard]] std::vector<Tick> ticks(const Axis& axis, double spacing) const;

 private:
  void take_numbers(const SweepTable::Numbers& numbers, std::string_view unit);
  void take_texts(const SweepTable::Texts& texts);
  void find_extent();
  [[nodiscard]] std::vector<Tick> name_ticks(const Axis& axis, double spacing) const;

  std::string caption_;
  std::vector<double> values_;
  std::vector<double> levels_;
  std::vector<std::string> names_;  // of the places, for texts
  double least_ = 0;
  double most_ = 0;
  double level_gap_ = 0;
};

}  // namespace periapse
