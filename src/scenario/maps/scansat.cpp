#include "scenario/maps/scansat.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <string_view>
#include <vector>

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "io/csv_reader.hpp"
#include "io/height_image.hpp"

namespace periapse {
namespace {

constexpr std::array<CsvColumn, 5> scan_columns = {
    {{"Row", "1"}, {"Column", "1"}, {"Lat", "deg"}, {"Long", "deg"}, {"Height", "m"}}};

/// Reads "WxH". A side of too many digits becomes one that is merely too large.
bool parse_scan_size(std::string_view text, ScanName& name) {
  const auto side = [](std::string_view digits) -> std::size_t {
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos)
      return 0;
    std::size_t count = std::numeric_limits<std::size_t>::max();
    std::from_chars(digits.data(), digits.data() + digits.size(), count);
    return count;
  };
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos) return false;
  name.columns = side(text.substr(0, cross));
  name.rows = side(text.substr(cross + 1));
  return name.columns > 0 && name.rows > 0;
}

/// Rows go north from 90° S, and columns east from 180° W. The angles only confirm the cell: they
/// differ in another projection, or if the size in the file's name is wrong.
std::size_t scanned_cell(const CsvReader& table, const HeightMap& map, const std::string& path) {
  const double row = table.number(0);
  const double column = table.number(1);
  const auto rows = static_cast<double>(map.rows);
  const auto columns = static_cast<double>(map.columns);
  if (row != std::floor(row) || row < 0 || row >= rows || column != std::floor(column) ||
      column < 0 || column >= columns) {
    refuse(fmt::format("a map of {}x{} has no row {:g}, column {:g}", map.columns, map.rows, row,
                       column),
           path, table.line());
  }
  if (std::abs((table.number(2) + 90) / 180 * rows - row) > 0.5 ||
      std::abs((table.number(3) + 180) / 360 * columns - column) > 0.5) {
    refuse(fmt::format("in a rectangular map of {}x{}, this cell is at {:.3f}, {:.3f}", map.columns,
                       map.rows, 180 * row / rows - 90, 360 * column / columns - 180),
           path, table.line());
  }
  return static_cast<std::size_t>((rows - 1 - row) * columns + column);
}

}  // namespace

std::optional<ScanName> ScanName::parse(const std::string& name) {
  const std::vector<std::string_view> words = split(name, "_");
  if (words.size() < 4 || !equal_ignoring_case(words.back(), "data.csv")) return std::nullopt;
  ScanName scan;
  std::size_t size = words.size() - 2;
  if (!parse_scan_size(words[size], scan)) {
    scan.projection = words[size--];
    if (!parse_scan_size(words[size], scan)) return std::nullopt;
  }
  if (equal_ignoring_case(scan.projection, "rectangular")) scan.projection.clear();
  for (std::size_t word = 1; word < size; ++word) {
    if (!to_lower(words[word]).starts_with("elevation")) continue;
    scan.body = name.substr(0, static_cast<std::size_t>(words[word].data() - name.data()) - 1);
    return scan;
  }
  return std::nullopt;
}

HeightMap read_scan(const std::string& path, const ScanName& name, double radius) {
  if (!name.projection.empty()) {
    refuse(fmt::format("this is in the {} projection; export the map as Rectangular",
                       quote(name.projection)),
           path);
  }
  check_map_size(name.columns, name.rows, path);
  CsvReader table(path, scan_columns);
  if (!table.next_row()) refuse("this table has no heights; nothing was scanned", path);
  HeightMap map{name.columns, name.rows, {}, absolute_path(path), 0, 1};
  map.heights.assign(name.columns * name.rows, std::numeric_limits<float>::quiet_NaN());
  do {
    float& cell = map.heights[scanned_cell(table, map, path)];
    const double height = table.number(4);
    if (std::abs(height) >= radius)
      refuse(fmt::format("a height of {:g} m is over the body's radius", height), path,
             table.line());
    if (!std::isnan(cell) && cell != static_cast<float>(height))
      refuse("this cell has another height in an earlier row", path, table.line());
    cell = static_cast<float>(height);
  } while (table.next_row());
  return map;
}

}  // namespace periapse
