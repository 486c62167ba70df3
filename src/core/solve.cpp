#include "core/solve.hpp"

#include <algorithm>
#include <utility>

#include "periapse/rotation.hpp"

namespace periapse {
namespace {

using Columns = std::array<Vec3, 3>;

std::optional<Columns> jacobian(const Residual& residual, Vec3 at, Vec3 value, double probe) {
  Columns columns = {{{probe, 0, 0}, {0, probe, 0}, {0, 0, probe}}};
  for (Vec3& column : columns) {
    if (const auto ahead = residual(at + column)) {
      column = (*ahead - value) / probe;
    } else if (const auto behind = residual(at - column)) {
      column = (value - *behind) / probe;
    } else {
      return std::nullopt;
    }
  }
  return columns;
}

/// -J' (J J' + damping)^-1 r: the shortest step that cancels r.
Vec3 damped_step(const Columns& slopes, Vec3 value, double damping) {
  double scale = 0;
  for (const Vec3 slope : slopes) scale += dot(slope, slope);
  const double ridge = damping * scale;
  Mat3 normal = Mat3::diagonal({ridge, ridge, ridge});
  for (const Vec3 slope : slopes) normal = normal + Mat3::outer(slope, slope);
  const Vec3 weights = normal.solve(value);
  return -Vec3{dot(slopes[0], weights), dot(slopes[1], weights), dot(slopes[2], weights)};
}

}  // namespace

double find_root(const std::function<double(double)>& f, double a, double at_a, double b,
                 double at_b, double tolerance) {
  double fraction = 0.5;
  for (int iteration = 0; iteration < 200; ++iteration) {
    const double x = a + fraction * (b - a);
    const double at_x = f(x);
    // a is always the newest point and b the other end of the bracket; c is the one dropped.
    const bool same_side = (at_x < 0) == (at_a < 0);
    const double c = same_side ? a : std::exchange(b, a);
    const double at_c = same_side ? at_a : std::exchange(at_b, at_a);
    a = x;
    at_a = at_x;
    const double least = (tolerance + 4e-16 * std::abs(a)) / std::abs(b - a);
    if (least > 0.5 || at_a == 0) break;
    const double xi = (a - b) / (c - b);
    const double phi = (at_a - at_b) / (at_c - at_b);
    const bool smooth = phi * phi < xi && (1 - phi) * (1 - phi) < 1 - xi;
    fraction = smooth ? at_a / (at_b - at_a) * at_c / (at_b - at_c) +
                            (c - a) / (b - a) * at_a / (at_c - at_a) * at_b / (at_c - at_b)
                      : 0.5;
    fraction = std::clamp(fraction, least, 1 - least);
  }
  return std::abs(at_a) < std::abs(at_b) ? a : b;
}

double find_minimum(const std::function<double(double)>& f, double a, double b, double tolerance) {
  constexpr double golden = std::numbers::phi - 1;
  double left = b - golden * (b - a);
  double right = a + golden * (b - a);
  double at_left = f(left);
  double at_right = f(right);
  for (int iteration = 0; iteration < 100 && b - a > tolerance; ++iteration) {
    if (at_left <= at_right) {
      b = std::exchange(right, left);
      left = b - golden * (b - a);
      at_right = std::exchange(at_left, f(left));
    } else {
      a = std::exchange(left, right);
      right = a + golden * (b - a);
      at_left = std::exchange(at_right, f(right));
    }
  }
  return at_left <= at_right ? left : right;
}

double scan_for_minimum(const std::function<double(double)>& f, double step, int samples,
                        double tolerance) {
  double best = 0;
  double at_best = f(best);
  const auto consider = [&](double x) {
    if (const double at_x = f(x); at_x < at_best) {
      best = x;
      at_best = at_x;
    }
  };
  for (int i = 1; i < samples; ++i) consider(i * step);
  consider(find_minimum(f, std::max(0.0, best - step), best + step, tolerance));
  return best;
}

Point2 find_minimum(const std::function<double(Point2)>& f, Point2 start, Point2 steps) {
  struct Vertex {
    Point2 point;
    double value;
  };
  const auto at = [&](Point2 point) { return Vertex{point, f(point)}; };
  const auto between = [](Point2 a, Point2 b, double t) {
    return Point2{a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])};
  };
  std::array simplex = {at(start), at({start[0] + steps[0], start[1]}),
                        at({start[0], start[1] + steps[1]})};
  auto& [best, middle, worst] = simplex;
  for (int iteration = 0; iteration < 300; ++iteration) {
    std::ranges::stable_sort(simplex, {}, &Vertex::value);
    if (!(worst.value - best.value > 1e-10 * std::abs(best.value))) break;
    const Point2 centre = between(best.point, middle.point, 0.5);
    const Vertex mirrored = at(between(centre, worst.point, -1));
    if (mirrored.value < best.value) {
      worst = std::ranges::min(mirrored, at(between(centre, worst.point, -2)), {}, &Vertex::value);
    } else if (mirrored.value < middle.value) {
      worst = mirrored;
    } else if (const Vertex inner = at(between(centre, worst.point, 0.5));
               inner.value < worst.value) {
      worst = inner;
    } else {
      middle = at(centre);
      worst = at(between(best.point, worst.point, 0.5));
    }
  }
  return std::ranges::min(simplex, {}, &Vertex::value).point;
}

std::optional<Vec3> find_zero(const Residual& residual, Vec3 start, double probe,
                              double tolerance) {
  Vec3 at = start;
  std::optional<Vec3> value = residual(at);
  for (int iteration = 0; value && iteration < 60; ++iteration) {
    if (length(*value) <= tolerance) return at;
    const auto slopes = jacobian(residual, at, *value, probe);
    if (!slopes) break;
    const double error = length(*value);
    Vec3 step = damped_step(*slopes, *value, 1e-12);
    for (int halvings = 0; is_finite(step) && halvings < 30; ++halvings, step = step / 2) {
      value = residual(at + step);
      if (value && length(*value) < error) break;
    }
    if (!value || !(length(*value) < error)) break;
    at += step;
  }
  return std::nullopt;
}

}  // namespace periapse
