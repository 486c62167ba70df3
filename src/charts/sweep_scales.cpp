#include "charts/sweep_scales.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace periapse {
namespace {

constexpr std::size_t level_limit = 12;

struct LargerUnit {
  std::string_view base;
  std::string_view name;
  double size;
};

/// The largest first.
constexpr auto larger_units = std::to_array<LargerUnit>({{"m", "Gm", 1e9},
                                                         {"m", "Mm", 1e6},
                                                         {"m", "km", 1e3},
                                                         {"Pa", "kPa", 1e3},
                                                         {"kg", "t", 1e3},
                                                         {"s", "h", 3600}});

}  // namespace

ColumnScale::ColumnScale(const SweepTable::Column& column) : caption_(column.name) {
  if (const auto* numbers = std::get_if<SweepTable::Numbers>(&column.cells)) {
    take_numbers(*numbers, column.unit);
  } else {
    take_texts(std::get<SweepTable::Texts>(column.cells));
  }
  find_extent();
}

void ColumnScale::take_numbers(const SweepTable::Numbers& numbers, std::string_view unit) {
  double largest = 0;
  for (const double number : numbers) largest = std::fmax(largest, std::abs(number));
  const auto larger = std::ranges::find_if(larger_units, [&](const LargerUnit& candidate) {
    return candidate.base == unit && largest >= 10 * candidate.size;
  });
  const LargerUnit chosen = larger != larger_units.end() ? *larger : LargerUnit{unit, unit, 1};
  if (!unit.empty()) caption_ += fmt::format(", {}", chosen.name);
  values_ = numbers;
  for (double& value : values_) value /= chosen.size;
}

void ColumnScale::take_texts(const SweepTable::Texts& texts) {
  std::map<std::string_view, std::size_t> places;
  values_.reserve(texts.size());
  for (const std::string& text : texts) {
    const auto [place, is_new] = places.emplace(text, names_.size());
    if (is_new) names_.push_back(text);
    values_.push_back(static_cast<double>(place->second));
  }
}

void ColumnScale::find_extent() {
  std::ranges::copy_if(values_, std::back_inserter(levels_),
                       [](double value) { return std::isfinite(value); });
  if (levels_.empty()) return;
  std::ranges::sort(levels_);
  least_ = levels_.front();
  most_ = levels_.back();
  levels_.erase(std::unique(levels_.begin(), levels_.end()), levels_.end());
  if (levels_.size() > level_limit || !varies()) levels_ = {};
  if (!levels_.empty()) level_gap_ = most_ - least_;
  for (std::size_t i = 1; i < levels_.size(); ++i)
    level_gap_ = std::min(level_gap_, levels_[i] - levels_[i - 1]);
}

Axis ColumnScale::axis(double first_pixel, double last_pixel) const {
  const double margin = varies() ? std::max(level_gap_ / 2, (most_ - least_) / 20)
                                 : std::max(1.0, std::abs(most_) / 10);
  return {least_ - margin, most_ + margin, first_pixel, last_pixel};
}

std::vector<ColumnScale::Tick> ColumnScale::ticks(const Axis& axis, double spacing) const {
  if (!names_.empty()) return name_ticks(axis, spacing);
  // A grid's own values are the best ticks, where six figures tell them apart and they have room.
  const double room = std::abs(axis.pixel(least_ + level_gap_) - axis.pixel(least_));
  const bool fits_levels = level_gap_ > 1e-4 * std::abs(most_) && room >= spacing;
  std::vector<Tick> result;
  for (const double value : fits_levels ? levels_ : axis.ticks(spacing))
    result.push_back({value, fmt::format("{:.{}g}", value, fits_levels ? 6 : 9)});
  return result;
}

std::vector<ColumnScale::Tick> ColumnScale::name_ticks(const Axis& axis, double spacing) const {
  std::vector<Tick> result;
  const double pitch = std::abs(axis.pixel(1) - axis.pixel(0));
  const double stride = std::ceil(spacing / pitch);
  for (std::size_t place = 0; place < names_.size(); place += static_cast<std::size_t>(stride))
    result.push_back(
        {static_cast<double>(place), theme::fit_text(names_[place], 13, stride * pitch - 8)});
  return result;
}

}  // namespace periapse
