#include "sweep_account.hpp"

#include <fmt/format.h>

#include <ranges>

#include "json.hpp"
#include "periapse/text.hpp"
#include "table.hpp"
#include "wording.hpp"

namespace periapse::cli {
namespace {

using Column = SweepTable::Column;
using Statistics = SweepSummary::Statistics;

constexpr std::size_t most_rows_shown = 24;
constexpr std::size_t most_failures_shown = 10;

void write_cell(Json& json, const Column& column, std::size_t row) {
  json.key(column.name);
  if (const auto* numbers = std::get_if<SweepTable::Numbers>(&column.cells)) {
    json.value((*numbers)[row]);
    return;
  }
  const std::string_view text = std::get<SweepTable::Texts>(column.cells)[row];
  text.empty() ? json.value(nullptr) : json.value(text);
}

void write_statistics(Json& json, const Statistics& statistics) {
  json.field("name", statistics.name);
  json.field("unit", statistics.unit);
  json.field("count", statistics.count);
  json.field("mean", statistics.mean);
  json.field("deviation", statistics.deviation);
  json.field("least", statistics.least);
  json.field("percentile_5", statistics.percentile_5);
  json.field("median", statistics.median);
  json.field("percentile_95", statistics.percentile_95);
  json.field("most", statistics.most);
}

std::string format_quantity(double value, std::string_view unit) {
  if (std::isnan(value)) return "";
  if (unit == "m") return format_length(value);
  if (unit == "kg") return format_mass(value);
  if (unit == "Pa") return fmt::format("{:.1f} kPa", value / 1e3);
  if (unit == "deg") return fmt::format("{:.2f}°", value);
  if (unit.empty()) return fmt::format("{:.4g}", value);
  return fmt::format(
      "{} {}", std::abs(value) < 100 ? fmt::format("{:.1f}", value) : format_whole(value), unit);
}

std::string format_cell(const Column& column, std::size_t row) {
  const auto* numbers = std::get_if<SweepTable::Numbers>(&column.cells);
  return numbers != nullptr ? format_quantity((*numbers)[row], column.unit)
                            : std::get<SweepTable::Texts>(column.cells)[row];
}

bool is_shown(const Column& column) {
  const std::string& name = column.name;
  return column.role == SweepTable::Role::parameter || name == "case" || name == "outcome" ||
         name == "delta_v_spent" || name == "periapsis" || name == "apoapsis";
}

void print_rows(const SweepTable& sweep) {
  auto shown = sweep.columns | std::views::filter(is_shown);
  std::vector<std::string> headings;
  for (const Column& column : shown)
    headings.push_back((column.cells.index() == 0 ? ">" : "") + column.name);
  Table table(std::move(headings));
  for (std::size_t row = 0; row < sweep.outcomes.size(); ++row) {
    std::vector<std::string> cells;
    for (const Column& column : shown) cells.push_back(format_cell(column, row));
    table.add(std::move(cells));
  }
  table.print();
  fmt::print("\n");
}

void print_statistics(std::span<const Statistics> results) {
  if (results.empty()) return;
  Table table(
      {"Of the successes", ">Mean", ">Deviation", ">Least", ">5%", ">Median", ">95%", ">Most"});
  for (const Statistics& result : results) {
    std::vector<std::string> cells{result.name};
    for (const double value : {result.mean, result.deviation, result.least, result.percentile_5,
                               result.median, result.percentile_95, result.most})
      cells.push_back(format_quantity(value, result.unit));
    table.add(std::move(cells));
  }
  table.print();
  fmt::print("\n");
}

void print_failures(std::span<const SweepSummary::Failure> failures) {
  if (failures.empty()) return;
  Table table({">Cases", ">First", "Its reason"});
  for (const auto& [count, first_case, reason] : failures | std::views::take(most_failures_shown))
    table.add({std::to_string(count), std::to_string(first_case), reason});
  table.print();
  if (failures.size() > most_failures_shown)
    fmt::print("  and {}\n", count_of(failures.size() - most_failures_shown, "rarer reason"));
  fmt::print("\n");
}

}  // namespace

void write_sweep_json(const SweepTable& table) {
  const SweepSummary summary = summarise(table);
  Json::print([&](Json& json) {
    if (table.seed) json.field("seed", *table.seed);
    json.field("cases", summary.cases);
    json.field("succeeded", summary.succeeded);
    json.field("failed", summary.failed);
    json.field("refused", summary.refused);
    json.key("success_interval");
    json.value({summary.lowest_success_rate, summary.highest_success_rate});
    json.objects("statistics", summary.statistics,
                 [&](const Statistics& statistics) { write_statistics(json, statistics); });
    json.objects("failures", summary.failures, [&](const SweepSummary::Failure& failure) {
      json.field("count", failure.count);
      json.field("first_case", failure.first_case);
      json.field("reason", failure.reason);
    });
    json.objects("rows", std::views::iota(std::size_t{0}, summary.cases), [&](std::size_t row) {
      for (const Column& column : table.columns) write_cell(json, column, row);
    });
  });
}

void print_sweep(const SweepTable& table) {
  const SweepSummary summary = summarise(table);
  fmt::print("{} of {}{}\n\n", count_of(summary.cases, "case"), printable(table.title),
             table.seed ? fmt::format(", with seed {}", *table.seed) : "");
  if (summary.cases <= most_rows_shown) print_rows(table);
  print_statistics(summary.statistics);
  print_failures(summary.failures);
  fmt::print("{} succeeded, {} failed and {} refused.", summary.succeeded, summary.failed,
             summary.refused);
  if (table.seed) {
    fmt::print(" The success rate is {:.1f}% to {:.1f}%, at 95% confidence.",
               100 * summary.lowest_success_rate, 100 * summary.highest_success_rate);
  }
  fmt::print("\n");
}

}  // namespace periapse::cli
