#include "planning/norm_sum.hpp"

#include <algorithm>
#include <utility>

#include "core/solve.hpp"

namespace periapse::routing {
namespace {

using Vector = std::vector<double>;

constexpr double finest_smoothing = 1e-3;  // m/s
constexpr double least_gain = 0.01;        // m/s, that is worth another step
constexpr double bound_price = 1e5;        // m/s for each unit past a variable's range

/// A symmetric positive definite matrix, of which only the lower half is kept.
class Cholesky {
 public:
  explicit Cholesky(std::size_t size) : size_(size), cells_(size * size) {}

  double& at(std::size_t row, std::size_t column) { return cells_[row * size_ + column]; }

  /// No pivot is let fall below `least`, which rounding alone could cause.
  void factor(double least) {
    for (std::size_t row = 0; row < size_; ++row) {
      for (std::size_t column = 0; column <= row; ++column) {
        double rest = at(row, column);
        for (std::size_t k = 0; k < column; ++k) rest -= at(row, k) * at(column, k);
        at(row, column) =
            column < row ? rest / at(column, column) : std::sqrt(std::max(rest, least));
      }
    }
  }

  Vector solve(Vector values) {
    for (std::size_t row = 0; row < size_; ++row) {
      for (std::size_t k = 0; k < row; ++k) values[row] -= at(row, k) * values[k];
      values[row] /= at(row, row);
    }
    for (std::size_t row = size_; row-- > 0;) {
      values[row] /= at(row, row);
      for (std::size_t k = 0; k < row; ++k) values[k] -= at(row, k) * values[row];
    }
    return values;
  }

 private:
  std::size_t size_;
  Vector cells_;
};

/// A term as a linear function of the step.
struct LinearTerm {
  struct Slope {
    std::size_t variable = 0;
    Vec3 rate;
  };

  NormSum::Term start;
  std::vector<Slope> slopes = {};  // those that are not zero, in order

  [[nodiscard]] Vec3 change(const Vector& step) const {
    Vec3 sum;
    for (const Slope& slope : slopes) sum += slope.rate * step[slope.variable];
    return sum;
  }
  [[nodiscard]] Vec3 at(const Vector& step) const { return start.value + change(step); }
};

/// The derivatives of a term's cost, with |v| rounded off to sqrt(v² + smoothing²). A limit's cost
/// is (|x| + x) / 2.
class SmoothNorm {
 public:
  SmoothNorm(Vec3 value, bool is_limit, double smoothing)
      : size_(std::sqrt(dot(value, value) + smoothing * smoothing)),
        unit_(value / size_),
        is_limit_(is_limit) {}

  [[nodiscard]] Vec3 gradient() const { return is_limit_ ? Vec3{(unit_.x + 1) / 2, 0, 0} : unit_; }
  [[nodiscard]] Vec3 hessian_times(Vec3 vector) const {
    return (vector - unit_ * dot(unit_, vector)) / (is_limit_ ? 2 * size_ : size_);
  }

 private:
  double size_;
  Vec3 unit_;
  bool is_limit_;
};

/// The linearised terms plus damping |step|² / 2. It is convex, and is solved by Newton's method
/// while the smoothing shrinks, as along the central path of an interior-point method.
class LinearModel {
 public:
  LinearModel(const std::vector<LinearTerm>& terms, std::size_t size, double damping)
      : terms_(terms), damping_(damping), step_(size), hessian_(size) {}

  Task<Vector> solve(double first_smoothing) {
    constexpr int most_newton_steps = 8;
    const auto size = static_cast<double>(step_.size());
    for (smoothing_ = first_smoothing;; smoothing_ = std::max(smoothing_ / 10, finest_smoothing)) {
      int steps = 1;
      while (take_newton_step() > smoothing_ / 20 && steps < most_newton_steps) ++steps;
      co_await Work(steps * (3 + size * size / 40));
      if (smoothing_ <= finest_smoothing) co_return step_;
    }
  }

  /// At the solution, with no smoothing or damping.
  [[nodiscard]] double cost() const {
    NormSum::Terms terms;
    terms.reserve(terms_.size());
    for (const LinearTerm& term : terms_) terms.push_back({term.at(step_), term.start.is_limit});
    return total_of(terms);
  }

  /// The second-order correction, which brings terms that are `actual` back to what was foreseen.
  Vector correction(const NormSum::Terms& actual) {
    Vector force(step_.size());
    for (std::size_t i = 0; i < actual.size(); ++i) {
      const LinearTerm& term = terms_[i];
      const Vec3 pull = norm_of(term).hessian_times(term.at(step_) - actual[i].value);
      for (const auto& [variable, rate] : term.slopes) force[variable] += dot(rate, pull);
    }
    return hessian_.solve(std::move(force));
  }

 private:
  [[nodiscard]] SmoothNorm norm_of(const LinearTerm& term) const {
    return {term.at(step_), term.start.is_limit, smoothing_};
  }

  /// Returns the Newton decrement, which is twice what the step was expected to gain.
  double take_newton_step() {
    hessian_ = Cholesky(step_.size());
    Vector descent(step_.size());
    for (std::size_t i = 0; i < step_.size(); ++i) {
      hessian_.at(i, i) = damping_;
      descent[i] = -damping_ * step_[i];
    }
    for (const LinearTerm& term : terms_) add(term, descent);
    hessian_.factor(damping_);
    const Vector direction = hessian_.solve(descent);
    const double share = line_search(direction);
    double decrement = 0;
    for (std::size_t i = 0; i < step_.size(); ++i) {
      step_[i] += share * direction[i];
      decrement += direction[i] * descent[i];
    }
    return decrement;
  }

  void add(const LinearTerm& term, Vector& descent) {
    const SmoothNorm norm = norm_of(term);
    for (const auto& [row, rate] : term.slopes) {
      descent[row] -= dot(rate, norm.gradient());
      const Vec3 bend = norm.hessian_times(rate);
      for (const auto& [column, other] : term.slopes) {
        if (column > row) break;
        hessian_.at(row, column) += dot(other, bend);
      }
    }
  }

  /// The share of `direction`, up to all of it, at which the smoothed cost is least.
  [[nodiscard]] double line_search(const Vector& direction) const {
    std::vector<std::pair<Vec3, Vec3>> lines;
    lines.reserve(terms_.size());
    for (const LinearTerm& term : terms_)
      lines.emplace_back(term.at(step_), term.change(direction));
    const auto slope = [&](double share) {
      double sum = 0;
      for (std::size_t i = 0; i < step_.size(); ++i)
        sum += damping_ * (step_[i] + share * direction[i]) * direction[i];
      for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto& [value, change] = lines[i];
        const SmoothNorm norm(value + change * share, terms_[i].start.is_limit, smoothing_);
        sum += dot(norm.gradient(), change);
      }
      return sum;
    };
    const double at_end = slope(1);
    if (at_end <= 0) return 1;
    const double at_start = slope(0);
    return at_start < 0 ? find_root(slope, 0, at_start, 1, at_end, 1e-7) : 0;
  }

  const std::vector<LinearTerm>& terms_;
  double damping_;
  double smoothing_ = 0;
  Vector step_;
  Cholesky hessian_;
};

struct Iterate {
  Vector variables;
  NormSum::Terms terms = {};
  double cost = infinity;
};

Iterate moved(const NormSum& problem, Vector variables, const Vector& step) {
  for (std::size_t i = 0; i < step.size(); ++i) {
    const auto [low, high] = problem.ranges[i];
    variables[i] = std::clamp(variables[i] + step[i], low, high);
  }
  auto terms = problem.terms(variables);
  const double cost = terms ? total_of(*terms) : infinity;
  if (!terms || !(cost < infinity)) return {std::move(variables)};
  return {std::move(variables), std::move(*terms), cost};
}

/// By forward differences. Each finite end of a range becomes one more limit.
Task<std::vector<LinearTerm>> linearise(const NormSum& problem, const Iterate& at) {
  constexpr double probe = 1e-7;
  std::vector<LinearTerm> terms;
  for (const NormSum::Term& term : at.terms) terms.push_back({term});
  const auto add_bound = [&](std::size_t variable, double excess, double rate) {
    if (std::isfinite(excess))
      terms.push_back({{{bound_price * excess, 0, 0}, true}, {{variable, {rate, 0, 0}}}});
  };
  for (std::size_t variable = 0; variable < at.variables.size(); ++variable) {
    Vector probed = at.variables;
    probed[variable] += probe;
    const NormSum::Terms ahead = problem.terms(probed).value_or(at.terms);
    for (std::size_t i = 0; i < ahead.size(); ++i) {
      const Vec3 rate = (ahead[i].value - at.terms[i].value) / probe;
      if (rate != Vec3{}) terms[i].slopes.push_back({variable, rate});
    }
    add_bound(variable, problem.ranges[variable].low - at.variables[variable], -bound_price);
    add_bound(variable, at.variables[variable] - problem.ranges[variable].high, bound_price);
    co_await Work(problem.work);
  }
  co_return terms;
}

/// Corrects `trial` for as long as that helps.
Task<Iterate> corrected(const NormSum& problem, LinearModel& model, Iterate trial) {
  for (int round = 0; round < 4 && trial.cost < infinity; ++round) {
    Iterate next = moved(problem, trial.variables, model.correction(trial.terms));
    co_await Work(problem.work + 2);
    if (!(next.cost < trial.cost)) break;
    trial = std::move(next);
  }
  co_return trial;
}

}  // namespace

double total_of(const NormSum::Terms& terms) {
  double total = 0;
  for (const auto& [value, is_limit] : terms)
    total += is_limit ? std::max(value.x, 0.0) : length(value);
  return total;
}

Task<Vector> minimise(const NormSum& problem, int most_steps) {
  const Vector origin(problem.ranges.size());
  Iterate best = moved(problem, origin, origin);
  double damping = 100 + 3 * best.cost;
  std::vector<LinearTerm> terms;
  for (int steps = 0; steps < most_steps && best.cost < infinity; ++steps) {
    if (terms.empty()) terms = co_await linearise(problem, best);
    LinearModel model(terms, origin.size(), damping);
    const Vector step = co_await model.solve(std::max(best.cost / 100, finest_smoothing));
    const double promise = best.cost - model.cost();
    Iterate trial = moved(problem, best.variables, step);
    trial = co_await corrected(problem, model, trial);
    const double gain = best.cost - trial.cost;
    if (gain > 0) {
      best = std::move(trial);
      terms.clear();
    }
    if (!(promise > least_gain)) break;
    if (gain > 0.6 * promise) damping /= 3;
    if (gain < 0.2 * promise) damping *= 4;
  }
  co_return best.variables;
}

}  // namespace periapse::routing
