// Results as columns, and those as CSV.
#include "scenario/sweep/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/overloaded.hpp"
#include "core/text.hpp"
#include "io/raw_file.hpp"
#include "periapse/files.hpp"
#include "scenario/text_cell.hpp"

namespace periapse {
namespace {

using Numbers = SweepTable::Numbers;
using Reading = TomlTable::Reading;
using Role = SweepTable::Role;
using Texts = SweepTable::Texts;

struct Figure {
  const char* name;
  std::string_view unit;
  std::optional<double> CaseResult::* member;

  [[nodiscard]] double of(const CaseResult& result) const {
    const double value = (result.*member).value_or(std::numeric_limits<double>::quiet_NaN());
    return unit == "deg" ? to_degrees(value) : value;
  }
};

constexpr auto figures = std::to_array<Figure>({
    {"time", "s", &CaseResult::time},
    {"delta_v_spent", "m/s", &CaseResult::delta_v_spent},
    {"delta_v_left", "m/s", &CaseResult::delta_v_left},
    {"mass", "kg", &CaseResult::mass},
    {"altitude", "m", &CaseResult::altitude},
    {"latitude", "deg", &CaseResult::latitude},
    {"longitude", "deg", &CaseResult::longitude},
    {"periapsis", "m", &CaseResult::periapsis},
    {"apoapsis", "m", &CaseResult::apoapsis},
    {"inclination", "deg", &CaseResult::inclination},
    {"peak_dynamic_pressure", "Pa", &CaseResult::peak_dynamic_pressure},
    {"peak_heat", "", &CaseResult::peak_heat},
});

const char* unit_of(const Dimension& dimension) {
  if (dimension.reading == Reading::length) return "m";
  if (dimension.reading == Reading::duration) return "s";
  if (dimension.reading == Reading::angle) return "deg";
  return dimension.path.ends_with(".payload") ? "kg" : "";
}

std::vector<SweepTable::Column> empty_columns(const SweepPlan& plan) {
  std::vector<SweepTable::Column> columns{{"case", "", Role::label, Numbers()}};
  for (const Dimension& dimension : plan.dimensions) {
    columns.push_back({dimension.path, unit_of(dimension), Role::parameter, Numbers()});
    if (!dimension.texts.empty()) columns.back().cells = Texts();
  }
  for (const char* name : {"outcome", "reason", "body", "situation"})
    columns.push_back({name, "", Role::label, Texts()});
  for (const Figure& figure : figures)
    columns.push_back({figure.name, std::string(figure.unit), Role::result, Numbers()});
  return columns;
}

void add_row(std::vector<SweepTable::Column>& columns, const SweepPlan& plan,
             const CaseResult& result) {
  auto column = columns.begin();
  const auto add_text = [&](std::string_view text) {
    std::get<Texts>((column++)->cells).emplace_back(text);
  };
  const auto add_number = [&](double number) {
    std::get<Numbers>((column++)->cells).push_back(number + 0.0);  // which turns -0 into 0
  };
  const auto add_flag = [&](bool flag) { add_text(flag ? "true" : "false"); };
  add_number(static_cast<double>(result.index));
  for (const TomlTable::Edit& edit : case_edits(plan, result.index))
    std::visit(Overloaded{add_number, add_flag, add_text}, edit.value);
  add_text(to_string(result.outcome));
  add_text(result.reason);
  add_text(result.body);
  add_text(result.situation ? to_string(*result.situation) : "");
  for (const Figure& figure : figures) add_number(figure.of(result));
}

std::string cell_of(const SweepTable::Column& column, std::size_t row) {
  if (const auto* texts = std::get_if<Texts>(&column.cells))
    return (*texts)[row].empty() ? "" : text_cell((*texts)[row]);
  const double number = std::get<Numbers>(column.cells)[row];
  return std::isnan(number) ? "" : fmt::to_string(number);
}

}  // namespace

SweepTable tabulate(const SweepPlan& plan, const std::map<std::size_t, CaseResult>& results) {
  SweepTable table{stem_of(plan.file), {}, {}, empty_columns(plan), inputs_of(plan)};
  if (std::ranges::any_of(plan.dimensions, &Dimension::is_random)) table.seed = plan.seed;
  table.outcomes.reserve(results.size());
  for (const auto& [index, result] : results) {
    table.outcomes.push_back(result.outcome);
    add_row(table.columns, plan, result);
  }
  return table;
}

Result<const SweepTable::Column*> SweepTable::find(std::string_view name) const {
  std::vector<std::string_view> names;
  names.reserve(columns.size());
  for (const SweepTable::Column& column : columns) {
    if (equal_ignoring_case(column.name, name)) return &column;
    names.emplace_back(column.name);
  }
  const std::string hint = suggest(name, names);
  return Error{"there is no column " + quote(name) +
               (hint.empty() ? fmt::format("; they are {}", fmt::join(names, ", ")) : hint)};
}

std::string SweepTable::csv() const {
  std::string text;
  const auto add_line = [&](const auto& cell_in) {
    for (const SweepTable::Column& column : columns) {
      text += cell_in(column);
      text += &column == &columns.back() ? '\n' : ',';
    }
  };
  add_line([](const SweepTable::Column& column) { return column.name; });
  for (std::size_t row = 0; row < outcomes.size(); ++row)
    add_line([&](const SweepTable::Column& column) { return cell_of(column, row); });
  return text;
}

Result<Done> SweepTable::save(const std::string& path, bool force) const {
  return save_file(path, csv(), OutputKind::sweep_table, inputs, force);
}

}  // namespace periapse
