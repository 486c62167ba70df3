// Lambert's problem in the variables of Lancaster and Blanchard, as in Izzo, "Revisiting Lambert's
// problem", Celestial Mechanics 121 (2015): x is below 1 on an ellipse and above it on a hyperbola.
#include "periapse/lambert.hpp"

#include <algorithm>
#include <optional>

#include "core/elementary.hpp"
#include "core/solve.hpp"

namespace periapse {
namespace {

// How near x may come to the poles of the flight time at -1 and 1.
constexpr double edge = 1 - 1e-15;

/// The triangle of the two positions and the centre, which is all that the flight time depends on.
struct Triangle {
  double lambda;       // sqrt(1 - chord / semiperimeter); negative the long way round
  double chord_share;  // 1 - lambda^2

  [[nodiscard]] double y(double x) const {
    return std::sqrt(chord_share + lambda * lambda * x * x);
  }

  /// Lagrange's equation, whose two terms stay precise through the parabola.
  [[nodiscard]] double flight_time(double x, int revolutions) const {
    if (x == 1) return 2 * (1 - lambda * lambda * lambda) / 3;
    const double root = std::sqrt(std::abs((1 - x) * (1 + x)));
    const double sweep =
        x < 1 ? elementary::sine_deficit(2 * elementary::atan2(root, x)) -
                    elementary::sine_deficit(2 * elementary::atan2(lambda * root, y(x)))
              : elementary::sinh_excess(2 * elementary::asinh(root)) -
                    elementary::sinh_excess(2 * elementary::asinh(lambda * root));
    return (sweep + 2 * pi * revolutions) / (2 * root * root * root);
  }

  /// Householder's fourth-order iteration, which takes two or three steps from Izzo's guesses.
  /// Nothing if it leaves the interval or nears the parabola, where the derivatives cancel.
  [[nodiscard]] std::optional<double> refine(double x, double time, int revolutions, double low,
                                             double high) const {
    constexpr int most_steps = 8;
    constexpr double converged = 1e-5;  // the step after one so small is below rounding
    for (int i = 0; i < most_steps && x > low && x < high; ++i) {
      const double gap = (1 - x) * (1 + x);
      if (x > 0 && std::abs(gap) < 1e-3) break;
      const double now = flight_time(x, revolutions);
      const double root = y(x);
      const double ratio = lambda / root;
      const double bend = 2 * chord_share * ratio * ratio * ratio;
      const double first = (3 * now * x - 2 + 2 * lambda * lambda * ratio * x) / gap;
      const double second = (3 * now + 5 * x * first + bend) / gap;
      const double third = (7 * x * second + 8 * first - 3 * bend * ratio * ratio * x) / gap;
      const double miss = now - time;
      const double step = miss * (first * first - miss * second / 2) /
                          (first * (first * first - miss * second) + third * miss * miss / 6);
      x -= step;
      if (std::abs(miss * second) < converged * first * first &&
          std::abs(step) < converged * std::min(std::abs(gap), root))
        return x;
    }
    return std::nullopt;
  }

  /// Slow but sure: the x between `low` and `high` that takes `time`, where that is monotonic.
  [[nodiscard]] double bracket(double time, int revolutions, double low, double high) const {
    const auto miss = [&](double x) { return elementary::log(flight_time(x, revolutions) / time); };
    return find_root(miss, low, miss(low), high, miss(high), 1e-16);
  }

  [[nodiscard]] double solve(double guess, double time, int revolutions, double low,
                             double high) const {
    const std::optional<double> x = refine(guess, time, revolutions, low, high);
    return x ? *x : bracket(time, revolutions, low, high);
  }

  /// The flight time at x = 0 with no whole revolution; each of those adds pi.
  [[nodiscard]] double least_energy_time() const {
    const double root = std::sqrt(chord_share);
    return elementary::atan2(root, lambda) + lambda * root;
  }

  [[nodiscard]] double solve_direct(double time, double least_energy) const {
    if (time >= least_energy)
      return solve((least_energy - time) / (time - least_energy + 4), time, 0, -edge, 0);
    const double parabolic = flight_time(1, 0);
    const double fifth = lambda * lambda * lambda * lambda * lambda;
    const double guess =
        time < parabolic ? 1 + 2.5 * parabolic * (parabolic - time) / (time * (1 - fifth))
                         : parabolic * (least_energy - time) / (time * (least_energy - parabolic));
    if (const auto x = refine(guess, time, 0, 0, infinity)) return *x;
    double fast = 1;
    while (flight_time(fast, 0) > time && fast < 1e30) fast *= 4;
    return bracket(time, 0, fast == 1 ? 0 : fast / 4, fast);
  }

  /// Where the flight time with whole revolutions is least: the root of its derivative.
  [[nodiscard]] double quickest(int revolutions) const {
    const auto slope = [&](double x) {
      return 3 * flight_time(x, revolutions) * x - 2 + 2 * lambda * lambda * lambda * x / y(x);
    };
    return find_root(slope, 0, -2, 0.9, slope(0.9), 1e-12);
  }
};

/// Izzo's guess of x with whole revolutions, on the branch that this ratio of times picks.
double guess_from(double ratio) {
  const double power = elementary::exp(elementary::log(ratio) * (2.0 / 3));
  return (power - 1) / (power + 1);
}

/// The unit pole of the transfer's plane, on the side from which its motion is anticlockwise.
Vec3 plane_of(const LambertProblem& problem, Vec3 from, Vec3 to) {
  Vec3 pole = cross(from, to);
  if (length(pole) < 1e-12) pole = problem.pole;
  pole = normalized(cross(from, cross(pole, from)), any_perpendicular(from));
  return (dot(pole, problem.pole) < 0) == problem.retrograde ? pole : -pole;
}

}  // namespace

std::vector<LambertSolution> solve_lambert(const LambertProblem& problem) {
  const double from_radius = length(problem.from);
  const double to_radius = length(problem.to);
  const double chord = length(problem.to - problem.from);
  const double semiperimeter = (from_radius + to_radius + chord) / 2;
  const double time = problem.duration * std::sqrt(2 * problem.mu / semiperimeter) / semiperimeter;
  if (!(std::min({from_radius, to_radius, chord}) > 0 && time > 1e-20 && time < 1e20)) return {};

  const Vec3 from = problem.from / from_radius;
  const Vec3 to = problem.to / to_radius;
  const Vec3 pole = plane_of(problem, from, to);
  // From half-angles, since 1 - chord / semiperimeter cancels near half a turn.
  const double mean_radius = std::sqrt(from_radius * to_radius);
  const double way = dot(cross(from, to), pole) < 0 ? -1 : 1;
  const Triangle triangle{way * mean_radius * length(from + to) / (2 * semiperimeter),
                          chord / semiperimeter};

  std::vector<LambertSolution> solutions;
  const auto add = [&](double x, int revolutions) {
    const double gamma = std::sqrt(problem.mu * semiperimeter / 2);
    const double rho = (from_radius - to_radius) / chord;
    const double y = triangle.y(x);
    const double minus = triangle.lambda * y - x;
    const double plus = triangle.lambda * y + x;
    const double across = mean_radius * length(to - from) / chord * (y + triangle.lambda * x);
    solutions.push_back(
        {(from * (minus - rho * plus) + cross(pole, from) * across) * (gamma / from_radius),
         (to * -(minus + rho * plus) + cross(pole, to) * across) * (gamma / to_radius),
         revolutions});
  };
  const double least_energy = triangle.least_energy_time();
  add(triangle.solve_direct(time, least_energy), 0);
  for (int turns = 1; turns <= problem.most_revolutions && time > turns * pi; ++turns) {
    // Any x that is quick enough lies between the two solutions.
    const bool has_time = time > least_energy + turns * pi;
    const double between = has_time ? 0 : triangle.quickest(turns);
    if (!has_time && triangle.flight_time(between, turns) > time) break;
    add(triangle.solve(guess_from((turns + 1) * pi / (8 * time)), time, turns, -edge, between),
        turns);
    add(triangle.solve(guess_from(8 * time / (turns * pi)), time, turns, between, edge), turns);
  }
  return solutions;
}

}  // namespace periapse
