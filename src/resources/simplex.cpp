#include "resources/simplex.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "periapse/math.hpp"

namespace periapse {
namespace {

constexpr double least_gain = 1e-7;
constexpr double least_pivot = 1e-11;  // of a row whose greatest coefficient was 1

}  // namespace

void Simplex::start(std::span<const double> worths) {
  table_.clear();
  basics_.clear();
  columns_.resize(worths.size());
  const std::span<double> objective = add_row();
  for (std::size_t i = 0; i < worths.size(); ++i) {
    columns_[i] = {i};
    objective[i] = -worths[i];
  }
}

std::span<double> Simplex::add_row() {
  basics_.push_back({columns_.size() + basics_.size()});
  table_.resize(basics_.size() * (columns_.size() + 1));
  return row(basics_.size() - 1).first(columns_.size());
}

std::span<double> Simplex::row(std::size_t index) {
  return std::span(table_).subspan(index * (columns_.size() + 1), columns_.size() + 1);
}

/// Past the last if none gains.
std::size_t Simplex::entering_column() {
  std::size_t best = columns_.size();
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (table_[i] < -least_gain &&
        (best == columns_.size() || columns_[i].index < columns_[best].index))
      best = i;
  }
  return best;
}

void Simplex::flip_column(std::size_t column) {
  for (std::size_t i = 0; i < basics_.size(); ++i) {
    row(i).back() -= row(i)[column];
    row(i)[column] = -row(i)[column];
  }
  columns_[column].is_flipped = !columns_[column].is_flipped;
}

void Simplex::flip_row(std::size_t index) {
  for (double& entry : row(index)) entry = -entry;
  row(index).back() += 1;
  basics_[index].is_flipped = !basics_[index].is_flipped;
}

void Simplex::pivot(std::size_t index, std::size_t column) {
  const std::span<double> own = row(index);
  const double scale = 1 / std::exchange(own[column], 1);
  for (double& entry : own) entry *= scale;
  for (std::size_t i = 0; i < basics_.size(); ++i) {
    const std::span<double> other = row(i);
    if (i == index || other[column] == 0) continue;
    const double factor = std::exchange(other[column], 0);
    for (std::size_t j = 0; j < own.size(); ++j) other[j] -= factor * own[j];
  }
  std::swap(basics_[index], columns_[column]);
}

/// Raises a variable until it, or one that depends on it, meets a bound.
void Simplex::enter(std::size_t column) {
  double room = columns_[column].index < columns_.size() ? 1 : infinity;
  std::size_t tightest = 0;
  for (std::size_t i = 1; i < basics_.size(); ++i) {
    const double slope = row(i)[column];
    const bool rises_to_one = slope < -least_pivot && basics_[i].index < columns_.size();
    if (slope <= least_pivot && !rises_to_one) continue;
    const double own = std::max(0.0, (row(i).back() - (rises_to_one ? 1 : 0)) / slope);
    if (own < room || (own == room && tightest > 0 && basics_[i].index < basics_[tightest].index)) {
      room = own;
      tightest = i;
    }
  }
  if (room == infinity) {
    table_[column] = 0;  // every level is bounded, so that gain was only rounding
  } else if (tightest == 0) {
    flip_column(column);
  } else {
    if (row(tightest)[column] < 0) flip_row(tightest);
    pivot(tightest, column);
  }
}

void Simplex::solve(std::span<double> levels) {
  for (std::size_t i = 1; i < basics_.size(); ++i) {
    const double greatest =
        std::abs(std::ranges::max(row(i), {}, [](double entry) { return std::abs(entry); }));
    for (double& entry : row(i)) entry = greatest > 0 ? entry / greatest : 0;
  }
  // Each round leaves levels that satisfy the rows, so the limit costs at worst some worth.
  for (std::size_t round = 0; round < 20 * (columns_.size() + basics_.size()); ++round) {
    const std::size_t column = entering_column();
    if (column == columns_.size()) break;
    enter(column);
  }
  const auto give = [&](Variable variable, double value) {
    if (variable.index < levels.size())
      levels[variable.index] = std::clamp(variable.is_flipped ? 1 - value : value, 0.0, 1.0);
  };
  for (const Variable variable : columns_) give(variable, 0);
  for (std::size_t i = 1; i < basics_.size(); ++i) give(basics_[i], row(i).back());
}

}  // namespace periapse
