// Statistics of a sweep's table.
#include <algorithm>
#include <map>
#include <numeric>

#include "core/text.hpp"
#include "periapse/sweep.hpp"

namespace periapse {
namespace {

double percentile(std::span<const double> sorted, double share) {
  const double rank = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(rank);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   rank - std::floor(rank));
}

std::vector<double> sorted_successes(const SweepTable& table, const SweepTable::Numbers& numbers) {
  std::vector<double> values;
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    if (table.outcomes[row] == CaseOutcome::succeeded && std::isfinite(numbers[row]))
      values.push_back(numbers[row]);
  }
  std::ranges::sort(values);
  return values;
}

SweepSummary::Statistics statistics_of(const SweepTable::Column& column,
                                       std::span<const double> sorted) {
  const auto count = static_cast<double>(sorted.size());
  const double mean = std::accumulate(sorted.begin(), sorted.end(), 0.0) / count;
  double squares = 0;
  for (const double value : sorted) squares += (value - mean) * (value - mean);
  return {.name = column.name,
          .unit = column.unit,
          .count = sorted.size(),
          .mean = mean,
          .deviation = std::sqrt(squares / std::max(count - 1, 1.0)),
          .least = sorted.front(),
          .percentile_5 = percentile(sorted, 0.05),
          .median = percentile(sorted, 0.5),
          .percentile_95 = percentile(sorted, 0.95),
          .most = sorted.back()};
}

/// E. B. Wilson, "Probable inference, the law of succession, and statistical inference" (1927).
void bound_success_rate(SweepSummary& summary) {
  constexpr double z = 1.959963984540054;  // the normal distribution's 97.5th percentile
  const auto trials = static_cast<double>(summary.cases);
  const auto wins = static_cast<double>(summary.succeeded);
  const double centre = (wins + z * z / 2) / (trials + z * z);
  const double reach =
      z * std::sqrt(wins * (trials - wins) / trials + z * z / 4) / (trials + z * z);
  summary.lowest_success_rate = std::max(centre - reach, 0.0);
  summary.highest_success_rate = std::min(centre + reach, 1.0);
}

/// Its words, less the numbers and the units of length that change with their size.
std::string gist_of(std::string_view reason) {
  std::string gist;
  for (const std::string_view word : split(reason, " ,")) {
    const bool is_length = word == "m" || word == "km" || word == "Mm" || word == "Gm";
    if (!is_length && !parse_number(word)) gist.append(word) += ' ';
  }
  return gist;
}

std::vector<SweepSummary::Failure> failures_of(const SweepTable& table) {
  const auto reason_column = table.find("reason");
  const auto case_column = table.find("case");
  if (!reason_column || !case_column) return {};
  const auto& reasons = std::get<SweepTable::Texts>((*reason_column)->cells);
  const auto& cases = std::get<SweepTable::Numbers>((*case_column)->cells);
  std::vector<SweepSummary::Failure> failures;
  std::map<std::string, std::size_t> place_by_gist;
  for (std::size_t row = 0; row < reasons.size(); ++row) {
    if (table.outcomes[row] == CaseOutcome::succeeded) continue;
    const auto [place, is_new] = place_by_gist.emplace(gist_of(reasons[row]), failures.size());
    if (is_new) failures.push_back({0, static_cast<std::size_t>(cases[row]), reasons[row]});
    ++failures[place->second].count;
  }
  std::ranges::stable_sort(failures, std::greater(), &SweepSummary::Failure::count);
  return failures;
}

}  // namespace

SweepSummary summarise(const SweepTable& table) {
  const auto count_of = [&](CaseOutcome outcome) {
    return static_cast<std::size_t>(std::ranges::count(table.outcomes, outcome));
  };
  SweepSummary summary{.cases = table.outcomes.size(),
                       .succeeded = count_of(CaseOutcome::succeeded),
                       .failed = count_of(CaseOutcome::failed),
                       .refused = count_of(CaseOutcome::refused),
                       .failures = failures_of(table)};
  if (summary.cases > 0) bound_success_rate(summary);
  for (const SweepTable::Column& column : table.columns) {
    const auto* numbers = std::get_if<SweepTable::Numbers>(&column.cells);
    if (column.role != SweepTable::Role::result || numbers == nullptr) continue;
    const std::vector<double> sorted = sorted_successes(table, *numbers);
    if (!sorted.empty()) summary.statistics.push_back(statistics_of(column, sorted));
  }
  return summary;
}

}  // namespace periapse
