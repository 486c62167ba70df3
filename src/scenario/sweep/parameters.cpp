#include "scenario/sweep/parameters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "core/text.hpp"

namespace periapse {
namespace {

using Spread = SweepParameter::Spread;

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!equal_ignoring_case(text.substr(0, prefix.size()), prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Empty unless the mark is there, with something on both sides.
std::vector<std::string> two_sides(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return {};
  const std::string_view left = trim(text.substr(0, at));
  const std::string_view right = trim(text.substr(at + mark.size()));
  if (left.empty() || right.empty()) return {};
  return {std::string(left), std::string(right)};
}

/// Leaves the values empty if it is malformed.
void parse_range(std::string_view text, SweepParameter& parameter) {
  const std::vector<std::string> sides = two_sides(text, ":");
  if (sides.empty() || !std::ranges::all_of(sides[1], is_digit)) return;
  parameter.count = std::numeric_limits<std::size_t>::max();  // which stands if it overflows
  std::from_chars(sides[1].data(), sides[1].data() + sides[1].size(), parameter.count);
  parameter.spread = Spread::range;
  parameter.values = two_sides(sides[0], "..");
}

/// Likewise. The dots of a file's path, as in ../lander.toml, make no range.
void parse_spread(std::string_view text, SweepParameter& parameter) {
  if (take_prefix(text, "uniform:")) {
    parameter.spread = Spread::uniform;
    parameter.values = two_sides(text, "..");
  } else if (take_prefix(text, "normal:")) {
    parameter.spread = Spread::normal;
    parameter.values = two_sides(text, ",");
  } else if (text.find("..") != text.find("../")) {
    parse_range(text, parameter);
  } else {
    for (const std::string_view value : split(text, ",")) parameter.values.emplace_back(value);
  }
}

DeclaredParameter declared(SweepParameter parameter, std::string file = {}, int line = 0) {
  parameter.path = to_lower(fmt::to_string(fmt::join(split(parameter.path, "."), ".")));
  DeclaredParameter result{std::move(parameter), std::move(file), line};
  if (result.values.empty()) result.refuse_because("it has no values");
  if (result.spread != Spread::list && result.values.size() != 2)
    result.refuse_because("a range or a dispersion takes two values");
  if (result.spread == Spread::range && (result.count < 2 || result.count > Sweep::case_limit))
    result.refuse_because("a range has from 2 to " + format_whole(Sweep::case_limit) + " steps");
  return result;
}

DeclaredParameter read_parameter(const TomlTable& table) {
  table.allow({"path", "values", "between", "count", "uniform", "normal"});
  const auto key = table.one_of({"values", "between", "uniform", "normal"});
  SweepParameter parameter{.path = table.text("path"), .values = table.words(key)};
  if (key == "uniform") parameter.spread = Spread::uniform;
  if (key == "normal") parameter.spread = Spread::normal;
  if (key == "between") {
    parameter.spread = Spread::range;
    parameter.count = static_cast<std::size_t>(std::max(0, table.integer("count")));
  } else if (table.has("count")) {
    table.refuse_at("count", R"(a count goes with "between"; "samples" is the count of draws)");
  }
  return declared(std::move(parameter), table.file(), table.line());
}

DeclaredSweep read_sweep(const TomlTable& table) {
  table.allow({"vary", "samples", "seed"});
  DeclaredSweep sweep;
  std::ranges::transform(table.tables("vary"), std::back_inserter(sweep.parameters),
                         read_parameter);
  if (table.integer("samples", 1) < 1) table.refuse_at("samples", "there is at least 1 sample");
  if (table.has("samples")) sweep.samples = static_cast<std::size_t>(table.integer("samples"));
  if (table.integer("seed", 0) < 0) table.refuse_at("seed", "a seed cannot be negative");
  sweep.seed = static_cast<std::uint32_t>(table.integer("seed", 0));
  return sweep;
}

}  // namespace

Result<SweepParameter> SweepParameter::parse(std::string_view text) {
  SweepParameter parameter;
  if (const std::vector<std::string> sides = two_sides(text, "="); !sides.empty()) {
    parameter.path = sides[0];
    parse_spread(sides[1], parameter);
  }
  if (!parameter.values.empty()) return parameter;
  return Error{quote(text) +
               " is not a parameter; write PATH= and then A,B,C or FROM..TO:COUNT or "
               "uniform:LOW..HIGH or normal:MEAN,DEVIATION"};
}

void DeclaredParameter::refuse_because(const std::string& cause) const {
  refuse(fmt::format("parameter {}: {}", quote(path), cause), file, line);
}

DeclaredSweep declare_sweep(const TomlTable& root, const SweepOptions& options) {
  DeclaredSweep sweep = root.has("sweep") ? read_sweep(root.table("sweep")) : DeclaredSweep{};
  for (const SweepParameter& parameter : options.parameters) {
    DeclaredParameter given = declared(parameter);
    const auto is_replaced = [&](const DeclaredParameter& own) {
      return own.line > 0 && own.path == given.path;
    };
    const auto own = std::ranges::find_if(sweep.parameters, is_replaced);
    (own != sweep.parameters.end() ? *own : sweep.parameters.emplace_back()) = std::move(given);
  }
  if (sweep.parameters.empty())
    refuse("there is nothing to vary: give a parameter, or a [sweep] table", root.file());
  if (sweep.parameters.size() > Sweep::parameter_limit)
    refuse(fmt::format("a sweep has at most {} parameters", Sweep::parameter_limit), root.file());
  if (options.samples == 0U) refuse("there is at least 1 sample", {});
  if (options.samples) sweep.samples = options.samples;
  sweep.seed = options.seed.value_or(sweep.seed);
  return sweep;
}

}  // namespace periapse
