#include "periapse/key_curve.hpp"

#include <algorithm>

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

double KeyCurve::operator()(double x) const {
  if (keys.empty()) return 1;
  const auto right = std::ranges::upper_bound(keys, x, {}, &Key::x);
  if (right == keys.begin()) return right->y;
  const Key& left = *std::prev(right);
  if (right == keys.end()) return left.y;
  const double run = right->x - left.x;
  const double t = (x - left.x) / run;
  const double rise = right->y - left.y;
  const double first = left.slope_out * run;
  const double second = right->slope_in * run;
  return left.y +
         t * (first + t * (3 * rise - 2 * first - second + t * (first + second - 2 * rise)));
}

}  // namespace periapse
