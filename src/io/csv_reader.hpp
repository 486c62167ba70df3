#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/text_file.hpp"

namespace periapse {

struct CsvColumn {
  std::string_view name;
  std::string_view unit = {};  // empty for a column of text
};

/// Streams the wanted columns of a table as people save it: any of comma, semicolon, tab or bar
/// between fields, quotes, decimal commas, a title above the header, a row of units below
/// it, and empty rows.
class CsvReader {
 public:
  static constexpr std::size_t size_limit = 4000 * mebibyte;
  static constexpr std::size_t row_limit = 16'000'000;

  /// Finds the header. `columns` must outlive the reader; the accessors take indices into it.
  CsvReader(const std::string& path, std::span<const CsvColumn> columns);

  /// Moves to the next row that holds data. Returns false at the end.
  bool next_row();

  [[nodiscard]] std::string_view text(std::size_t column) const;
  /// Always finite.
  [[nodiscard]] double number(std::size_t column) const;
  [[nodiscard]] int line() const { return row_line_; }

 private:
  bool next_line(std::string_view& line);
  /// Fills `fields_`. Returns false if a quotation is still open at the end.
  bool split_row(std::string_view row);
  /// Maps the wanted columns onto `fields_`, and returns the names of those that are not there.
  std::vector<std::string_view> match_header();
  void find_header();
  void check_header() const;
  void find_decimal_mark();
  [[nodiscard]] bool holds_units() const;
  [[nodiscard]] bool holds_data() const;
  [[noreturn]] void refuse_row(const std::string& cause) const;

  TextFile file_;
  std::span<const CsvColumn> columns_;
  std::string block_;
  std::size_t block_offset_ = 0;
  int lines_read_ = 0;
  int row_line_ = 0;

  char separator_ = ',';
  std::optional<char> decimal_mark_;
  std::vector<std::string> header_;
  std::vector<std::size_t> positions_;  // of the wanted columns

  std::string unquoted_;
  std::vector<std::string_view> fields_;  // into `unquoted_`
};

}  // namespace periapse
