#pragma once

#include <span>
#include <vector>

namespace periapse {

/// The linear programme of a resource network: the levels from 0 to 1 that are worth the most,
/// where no row's sum of coefficient times level is above zero. Levels of zero always satisfy that.
///
/// It is Dantzig's simplex method with upper bounds, and Bland's rule against cycling. A solver
/// from a library would cost more to set up than these few pivots do, and would not keep our bits.
class Simplex {
 public:
  /// Forgets the rows, and keeps their memory. A level that is worth nothing stays at zero.
  void start(std::span<const double> worths);

  /// Its coefficients, which are zero, and are valid until the next row is added.
  std::span<double> add_row();

  void solve(std::span<double> levels);

 private:
  /// A level, or past those, the slack of a row.
  struct Variable {
    std::size_t index = 0;
    bool is_flipped = false;  // it stands for one minus the level
  };

  /// A row reads: its basic variable, plus its coefficients times the others, is its last entry.
  /// Row 0 is the worth.
  [[nodiscard]] std::span<double> row(std::size_t index);
  [[nodiscard]] std::size_t entering_column();
  void enter(std::size_t column);
  void flip_column(std::size_t column);
  void flip_row(std::size_t index);
  void pivot(std::size_t index, std::size_t column);

  std::vector<double> table_;
  std::vector<Variable> columns_;
  std::vector<Variable> basics_;  // by row
};

}  // namespace periapse
