#include "io/csv_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "io/spreadsheet_number.hpp"
#include "platform/paths.hpp"

namespace periapse {
namespace {

constexpr int header_search_lines = 100;
constexpr int quotation_line_limit = 100;
constexpr int decimal_sample_rows = 200;
constexpr std::size_t column_limit = 20'000;

/// "x (m)" and "x [m]" name the column x, and so does "# x".
std::string_view name_in(std::string_view heading) {
  return trim(
      heading.substr(0, heading.find_first_of("([")).substr(heading.starts_with('#') ? 1 : 0));
}

/// Spelt one way: "m^3 / s²" becomes "m3/s2".
std::string plain_unit(std::string_view text) {
  std::string unit;
  while (!text.empty()) {
    const char32_t c = take_code_point(text).value_or(U'?');
    if (std::u32string_view(U"()[]^* ").find(c) != std::u32string_view::npos) continue;
    append_code_point(unit, c == U'²' ? U'2' : (c == U'³' ? U'3' : c));
  }
  return to_lower(unit);
}

std::string unit_in(std::string_view heading) {
  return plain_unit(heading.substr(std::min(heading.find_first_of("(["), heading.size())));
}

/// Counting lines takes a small part of the time that reading that many rows would.
void check_line_count(const std::string& path, std::size_t columns) {
  std::error_code unknown;
  const std::uintmax_t size = std::filesystem::file_size(platform::to_path(path), unknown);
  if (unknown || size < CsvReader::row_limit * columns) return;
  TextFile file(path, CsvReader::size_limit);
  for (std::string block; file.append_lines(block); block.clear()) {
    if (std::cmp_greater(file.lines_read(), CsvReader::row_limit + header_search_lines))
      refuse(fmt::format("a table has at most {} rows", CsvReader::row_limit), path);
  }
}

/// The first heading that looks like a misspelling of a missing column, with that column.
std::string suggest_heading(std::span<const std::string> header,
                            std::span<const std::string_view> wanted,
                            std::span<const std::string_view> missing) {
  for (const std::string& heading : header) {
    const std::string name = to_lower(name_in(heading));
    const std::string hint = std::ranges::count(wanted, name) == 0 ? suggest(name, missing) : "";
    if (!hint.empty()) return ", but has " + quote(heading) + hint;
  }
  return {};
}

/// Appends the text up to the closing quote, which it removes from `row`; false if there is none.
bool take_quoted(std::string_view& row, std::string& text) {
  for (;;) {
    const std::size_t end = row.find('"');
    if (end == std::string_view::npos) return false;
    text += row.substr(0, end);
    row.remove_prefix(end + 1);
    if (!row.starts_with('"')) return true;
    text += '"';
    row.remove_prefix(1);
  }
}

}  // namespace

CsvReader::CsvReader(const std::string& path, std::span<const CsvColumn> columns)
    : file_(path, size_limit), columns_(columns), positions_(columns.size()) {
  find_header();
  check_header();
  check_line_count(path, columns.size());
  find_decimal_mark();
}

void CsvReader::refuse_row(const std::string& cause) const {
  refuse(cause, file_.path(), row_line_);
}

bool CsvReader::next_line(std::string_view& line) {
  if (block_offset_ == block_.size()) {
    block_.clear();
    block_offset_ = 0;
    if (!file_.append_lines(block_)) return false;
  }
  const std::size_t end = block_.find('\n', block_offset_);
  line = std::string_view(block_).substr(block_offset_, end - block_offset_);
  block_offset_ = end + 1;
  ++lines_read_;
  return true;
}

bool CsvReader::split_row(std::string_view row) {
  fields_.clear();
  unquoted_.clear();
  unquoted_.reserve(row.size());  // so that the views stay valid
  for (bool more = true; more;) {
    if (fields_.size() == column_limit)
      refuse(fmt::format("a table has at most {} columns", column_limit), file_.path(),
             lines_read_);
    const std::size_t start = unquoted_.size();
    while (row.starts_with(' ')) row.remove_prefix(1);
    if (row.starts_with('"')) {
      row.remove_prefix(1);
      if (!take_quoted(row, unquoted_)) return false;
    }
    const std::size_t end = row.find(separator_);
    more = end != std::string_view::npos;
    unquoted_ += row.substr(0, end);
    row.remove_prefix(more ? end + 1 : row.size());
    fields_.push_back(trim_pasted(std::string_view(unquoted_).substr(start)));
  }
  return true;
}

std::vector<std::string_view> CsvReader::match_header() {
  std::vector<std::string_view> missing;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    // The exact spelling first: a table may hold both x and X.
    const std::string_view name = columns_[i].name;
    auto found = std::ranges::find(fields_, name, name_in);
    if (found == fields_.end()) {
      found = std::ranges::find_if(fields_, [&](std::string_view field) {
        return equal_ignoring_case(name_in(field), name);
      });
    }
    if (found == fields_.end()) missing.push_back(name);
    positions_[i] = static_cast<std::size_t>(found - fields_.begin());
  }
  return missing;
}

void CsvReader::find_header() {
  std::vector<std::string_view> all;
  for (const CsvColumn& column : columns_) all.push_back(column.name);
  std::vector<std::string_view> fewest_missing = all;
  row_line_ = 1;
  for (std::string_view line; lines_read_ < header_search_lines && next_line(line);) {
    for (const char separator : {',', ';', '\t', '|'}) {
      separator_ = separator;
      if (!split_row(line)) continue;
      const auto missing = match_header();
      if (missing.size() >= fewest_missing.size()) continue;
      fewest_missing = missing;
      row_line_ = lines_read_;
      header_.assign(fields_.begin(), fields_.end());
      if (missing.empty()) return;
    }
  }
  if (2 * fewest_missing.size() > all.size()) {
    refuse_row(fmt::format("found no header with the columns {}", fmt::join(all, ",")));
  }
  refuse_row(fmt::format("the header has no column {}; it needs {}{}",
                         fmt::join(fewest_missing, " or "), fmt::join(all, ","),
                         suggest_heading(header_, all, fewest_missing)));
}

void CsvReader::check_header() const {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const std::string_view heading = header_[positions_[i]];
    if (std::ranges::count(header_, name_in(heading), name_in) > 1) {
      refuse_row("two columns are named " + quote(name_in(heading)));
    }
    const std::string unit = unit_in(heading);
    if (!unit.empty() && !columns_[i].unit.empty() && unit != columns_[i].unit) {
      refuse_row(fmt::format("the column {} must be in {}", quote(heading), columns_[i].unit));
    }
  }
}

void CsvReader::find_decimal_mark() {
  std::string_view sample = std::string_view(block_).substr(block_offset_);
  for (int row = 0; row < decimal_sample_rows && !sample.empty() && !decimal_mark_; ++row) {
    const std::string_view line = sample.substr(0, sample.find('\n'));
    sample.remove_prefix(line.size() + 1);
    if (!split_row(line)) continue;
    for (std::size_t i = 0; i < columns_.size() && !decimal_mark_; ++i) {
      if (!columns_[i].unit.empty()) decimal_mark_ = evident_decimal_mark(text(i));
    }
  }
}

bool CsvReader::holds_units() const {
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const std::string_view unit = columns_[i].unit;
    if (unit.empty()) continue;
    if (text(i).empty() || is_digit(text(i).front()) || plain_unit(text(i)) != unit) return false;
  }
  return true;
}

bool CsvReader::holds_data() const {
  const auto filled = std::ranges::count_if(fields_, [](auto field) { return !field.empty(); });
  const bool comment = fields_[0].starts_with('#') && filled < std::ssize(columns_);
  return filled > 0 && !comment && !std::ranges::equal(fields_, header_) && !holds_units();
}

bool CsvReader::next_row() {
  for (std::string_view line; next_line(line);) {
    row_line_ = lines_read_;
    std::string joined;
    while (!split_row(joined.empty() ? line : joined)) {
      if (joined.empty()) joined = line;
      if (lines_read_ - row_line_ >= quotation_line_limit || !next_line(line)) {
        refuse_row("a quotation mark is never closed");
      }
      (joined += '\n') += line;
    }
    if (!holds_data()) continue;
    const auto extra = std::span(fields_).subspan(std::min(header_.size(), fields_.size()));
    if (std::ranges::any_of(extra, [](auto field) { return !field.empty(); })) {
      refuse_row(fmt::format("the row has {} fields and the header {}; quote a field that holds {}",
                             fields_.size(), header_.size(), quote({&separator_, 1})));
    }
    return true;
  }
  return false;
}

std::string_view CsvReader::text(std::size_t column) const {
  return positions_[column] < fields_.size() ? fields_[positions_[column]] : std::string_view();
}

double CsvReader::number(std::size_t column) const {
  const std::string_view field = text(column);
  const std::string_view name = columns_[column].name;
  if (field.empty()) refuse_row(fmt::format("the row has no value for {}", name));
  auto value = parse_spreadsheet_number(field, decimal_mark_.value_or('.'));
  if (!value) {
    // A number that can be read only one way is read that way, whatever its neighbours do.
    value = parse_spreadsheet_number(field, decimal_mark_ == ',' ? '.' : ',');
  } else if (!decimal_mark_ &&
             field.find_first_of(separator_ == ',' ? "," : ",.") != std::string_view::npos &&
             !evident_decimal_mark(field)) {
    // Commas between fields go with decimal points, and semicolons with decimal commas.
    const bool has_comma = field.find(',') != std::string_view::npos;
    if (has_comma && separator_ == ';')
      return parse_spreadsheet_number(field, ',').value_or(*value);
    refuse_row(
        fmt::format("{} is {}, whose {} could mark decimals or thousands; write it with no "
                    "grouping, and not with three decimals",
                    name, quote(field), has_comma ? "comma" : "point"));
  }
  if (!value || !std::isfinite(*value)) {
    refuse_row(fmt::format("{} is {}, which is not a finite number", name, quote(field)));
  }
  return *value;
}

}  // namespace periapse
