#pragma once

#include <string>
#include <vector>

namespace periapse::cli {

/// Aligned columns for a person to read. Cells are made safe for a terminal.
class Table {
 public:
  /// A heading that starts with '>' aligns its column to the right.
  explicit Table(std::vector<std::string> headings);

  /// A table keeps its first rows only, and says how many more there were.
  static constexpr std::size_t row_limit = 5000;

  void add(std::vector<std::string> cells);
  /// Prints nothing if there are no rows.
  void print() const;

 private:
  std::vector<bool> to_the_right_;
  std::vector<std::vector<std::string>> rows_;
  std::size_t dropped_ = 0;
};

}  // namespace periapse::cli
