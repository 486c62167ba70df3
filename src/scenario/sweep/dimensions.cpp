#include "scenario/sweep/dimensions.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace periapse {
namespace {

using Reading = TomlTable::Reading;
using Spread = SweepParameter::Spread;

constexpr double magnitude_limit = 1e30;  // so that no draw and no statistic overflows

/// Its first value, as the kind that it looks like.
TomlTable::Edit first_guess(const DeclaredParameter& parameter) {
  const std::string& value = parameter.values.front();
  if (const auto number = parse_number(value)) return {parameter.path, *number};
  if (value == "true" || value == "false") return {parameter.path, value == "true"};
  return {parameter.path, value};
}

/// One more at a time, so that a path which leads nowhere is known by name.
TomlTable with_first_guesses(const SweepPlan& plan, std::span<const DeclaredParameter> parameters) {
  std::vector<TomlTable::Edit> edits;
  edits.reserve(parameters.size());
  for (const DeclaredParameter& parameter : parameters) {
    edits.push_back(first_guess(parameter));
    if (const auto root = catch_refusal([&] { return edited_source(plan, edits); }); !root)
      parameter.refuse_because(root.error().message);
  }
  return edited_source(plan, edits);
}

std::optional<Error> fault_in(const SweepPlan& plan, const TomlTable& root) {
  const auto scenario = catch_refusal([&] { return read_case(plan, root); });
  return scenario ? std::nullopt : std::optional(scenario.error());
}

Reading reading_alone(const SweepPlan& plan, const DeclaredParameter& parameter) {
  const TomlTable root = with_first_guesses(plan, {&parameter, 1});
  const std::optional<Error> fault = fault_in(plan, root);
  const Reading reading = root.readings().front();
  if (reading == Reading::unread)
    parameter.refuse_because(fault ? fault->message : "the scenario makes no use of it");
  return reading;
}

/// All together first, as some keys need each other; but the reader stops at the first fault.
std::vector<Reading> readings_of(const SweepPlan& plan,
                                 std::span<const DeclaredParameter> parameters) {
  const TomlTable root = with_first_guesses(plan, parameters);
  if (fault_in(plan, root)) {
    if (const auto own_fault = fault_in(plan, edited_source(plan))) throw Refusal(*own_fault);
  }
  std::vector<Reading> readings = root.readings();
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (readings[i] == Reading::unread) readings[i] = reading_alone(plan, parameters[i]);
  }
  return readings;
}

Result<double> parse_quantity(const std::string& value, Reading reading, const Calendar& calendar) {
  if (const auto number = parse_number(value)) return *number;
  if (reading == Reading::length) return parse_length(value);
  if (reading == Reading::duration) return parse_duration(value, calendar);
  return Error{quote(value) + " is not a number"};
}

std::vector<double> numbers_of(const DeclaredParameter& parameter, Reading reading,
                               const Calendar& calendar) {
  std::vector<double> numbers;
  numbers.reserve(parameter.values.size());
  for (const std::string& value : parameter.values) {
    const Result<double> number = parse_quantity(value, reading, calendar);
    if (!number) parameter.refuse_because(number.error().message);
    if (!(std::abs(*number) <= magnitude_limit))
      parameter.refuse_because(fmt::format("{} is not within ±{}", quote(value), magnitude_limit));
    numbers.push_back(*number);
  }
  if (parameter.spread == Spread::uniform && numbers[1] < numbers[0])
    parameter.refuse_because("its low end is above its high end");
  if (parameter.spread == Spread::normal && numbers[1] < 0)
    parameter.refuse_because("a deviation cannot be negative");
  return numbers;
}

/// The inner ones are rounded to 15 figures, so that a step is 0.95 and not 0.9500000000000001.
std::vector<double> even_steps(double first, double last, std::size_t count) {
  std::vector<double> steps(count, first);
  steps.back() = last;
  const auto gaps = static_cast<double>(count - 1);
  for (std::size_t i = 1; i + 1 < count; ++i) {
    const auto taken = static_cast<double>(i);
    const double step = (first * (gaps - taken) + last * taken) / gaps;
    steps[i] = parse_number(fmt::format("{:.15g}", step)).value_or(step);
  }
  return steps;
}

Dimension text_dimension(const DeclaredParameter& parameter, Reading reading) {
  if (parameter.spread != Spread::list)
    parameter.refuse_because("it is no number, so give a list of its values");
  for (const std::string& value : parameter.values) {
    if (reading == Reading::flag && value != "true" && value != "false")
      parameter.refuse_because(quote(value) + " is neither true nor false");
  }
  return {.path = parameter.path, .reading = reading, .texts = parameter.values};
}

Dimension dimension_of(const DeclaredParameter& parameter, Reading reading,
                       const Calendar& calendar) {
  if (reading == Reading::text || reading == Reading::flag)
    return text_dimension(parameter, reading);
  std::vector<double> numbers = numbers_of(parameter, reading, calendar);
  if (parameter.spread != Spread::range)
    return {parameter.path, parameter.spread, reading, std::move(numbers)};
  numbers = even_steps(numbers[0], numbers[1], parameter.count);
  if (reading == Reading::integer) {
    for (double& number : numbers) number = std::round(number);
  }
  return {parameter.path, Spread::list, reading, std::move(numbers)};
}

}  // namespace

std::vector<Dimension> find_dimensions(const SweepPlan& plan,
                                       std::span<const DeclaredParameter> parameters) {
  const Calendar& calendar = plan.systems.at(edited_source(plan).text("system", ""))->calendar();
  const std::vector<Reading> readings = readings_of(plan, parameters);
  std::vector<Dimension> dimensions(parameters.size());
  for (std::size_t i = 0; i < parameters.size(); ++i)
    dimensions[i] = dimension_of(parameters[i], readings[i], calendar);
  return dimensions;
}

}  // namespace periapse
