#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "periapse/text.hpp"

namespace periapse::cli {

Table::Table(std::vector<std::string> headings) {
  for (std::string& heading : headings) {
    to_the_right_.push_back(heading.starts_with('>'));
    if (to_the_right_.back()) heading.erase(0, 1);
  }
  rows_.push_back(std::move(headings));
}

void Table::add(std::vector<std::string> cells) {
  if (rows_.size() > row_limit) {
    ++dropped_;
    return;
  }
  cells.resize(to_the_right_.size());
  for (std::string& cell : cells) cell = printable(cell);
  rows_.push_back(std::move(cells));
}

void Table::print() const {
  if (rows_.size() == 1) return;
  std::vector<std::size_t> widths(to_the_right_.size());
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], display_width(row[i]));
  }
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      line += "  " + (to_the_right_[i] ? padding + row[i] : row[i] + padding);
    }
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
  if (dropped_ > 0) fmt::print("  ... and {} more, which --json lists\n", dropped_);
}

}  // namespace periapse::cli
