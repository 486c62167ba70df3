#pragma once

#include <vector>

namespace [[gnu::visibility("default")]] periapse {

/// A function given by keys, as KSP's FloatCurve is: cubic Hermite between them, level beyond.
struct KeyCurve {
  struct Key {
    double x = 0;
    double y = 0;
    double slope_in = 0;
    double slope_out = 0;

    friend bool operator==(const Key&, const Key&) = default;
  };

  std::vector<Key> keys;  // in order of x

  /// From rows of x, y, and optionally both slopes, in any order. A key with no slopes takes the
  /// mean of the chords on either side. Rows with under two numbers are skipped.
  static KeyCurve from_rows(std::vector<std::vector<double>> rows);

  /// 1 everywhere if there are no keys, so that a missing multiplier changes nothing.
  [[nodiscard]] double operator()(double x) const;
};

}  // namespace periapse
