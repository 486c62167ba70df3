#include "periapse/key_curve.hpp"

#include <algorithm>

#include "core/curve_cursor.hpp"

namespace periapse {

KeyCurve KeyCurve::from_rows(std::vector<std::vector<double>> rows) {
  std::erase_if(rows, [](const auto& row) { return row.size() < 2; });
  std::ranges::stable_sort(rows, {}, [](const auto& row) { return row[0]; });
  const auto chord = [&](std::size_t right) {
    const double run = rows[right][0] - rows[right - 1][0];
    return run > 0 ? (rows[right][1] - rows[right - 1][1]) / run : 0;
  };
  KeyCurve curve;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::vector<double>& row = rows[i];
    const double slope =
        rows.size() == 1
            ? 0
            : (chord(std::max<std::size_t>(i, 1)) + chord(std::min(i + 1, rows.size() - 1))) / 2;
    curve.keys.push_back(row.size() >= 4 ? Key{row[0], row[1], row[2], row[3]}
                                         : Key{row[0], row[1], slope, slope});
  }
  return curve;
}

CurveSegment segment_at(const KeyCurve& curve, double x, double empty) {
  const std::vector<KeyCurve::Key>& keys = curve.keys;
  if (keys.empty()) return {.low = -infinity, .high = infinity, .level = empty};
  const auto right = std::ranges::upper_bound(keys, x, {}, &KeyCurve::Key::x);
  if (right == keys.begin()) return {.low = -infinity, .high = right->x, .level = right->y};
  const KeyCurve::Key& left = *std::prev(right);
  if (right == keys.end()) return {.low = left.x, .high = infinity, .level = left.y};
  const double run = right->x - left.x;
  const double rise = right->y - left.y;
  const double first = left.slope_out * run;
  const double second = right->slope_in * run;
  return {left.x,
          right->x,
          left.y,
          1 / std::max(run, 1e-300),
          first,
          3 * rise - 2 * first - second,
          first + second - 2 * rise};
}

[[gnu::flatten]] double KeyCurve::operator()(double x) const { return segment_at(*this, x, 1)(x); }

}  // namespace periapse
