// From a case's index to its values, and from those to its scenario.
#include "scenario/sweep/plan.hpp"

#include <algorithm>
#include <iterator>

#include "core/elementary.hpp"
#include "scenario/tables/scenario_file.hpp"

namespace periapse {
namespace {

using Reading = TomlTable::Reading;

/// SplitMix64 (Steele, Lea and Flood, 2014). Each parameter of each case has a stream of its own,
/// so adding a parameter leaves the draws of the others as they were.
class Stream {
 public:
  Stream(std::uint32_t seed, std::size_t index, std::string_view path)
      : state_(mix(mix(digest_of(path) + seed) + index)) {}

  /// Above 0, and at most 1.
  double uniform() {
    state_ += 0x9e3779b97f4a7c15;
    return 0x1p-53 * static_cast<double>((mix(state_) >> 11U) + 1);
  }

  /// By Box and Muller's method.
  double normal() {
    const double radius = std::sqrt(-2 * elementary::log(uniform()));
    return radius * elementary::sin_cos(2 * pi * uniform()).cos;
  }

 private:
  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t state_;
};

double draw(const Dimension& dimension, Stream stream) {
  const double first = dimension.numbers[0];
  const double second = dimension.numbers[1];
  const bool is_whole = dimension.reading == Reading::integer;
  if (dimension.spread == SweepParameter::Spread::normal) {
    const double value = first + second * stream.normal();
    return is_whole ? std::round(value) : value;
  }
  // Whole numbers are equally likely, both ends included.
  return is_whole ? std::ceil(std::lerp(first - 1, second, stream.uniform()))
                  : std::lerp(first, second, stream.uniform());
}

TomlTable::Edit listed(const Dimension& dimension, std::size_t place) {
  if (dimension.texts.empty()) return {dimension.path, dimension.numbers[place]};
  if (dimension.reading == Reading::flag) return {dimension.path, dimension.texts[place] == "true"};
  return {dimension.path, dimension.texts[place]};
}

}  // namespace

std::string system_key(const TomlTable& root) {
  const std::string terrain = root.text("terrain", "");
  return root.text("system", "") + (terrain.empty() ? "" : "\n" + terrain);
}

std::vector<std::string> inputs_of(const SweepPlan& plan) {
  std::vector<std::string> files;
  for (const auto& [name, system] : plan.systems)
    std::ranges::copy(system->inputs(), std::back_inserter(files));
  return files;
}

std::size_t case_count(const SweepPlan& plan) {
  constexpr std::size_t too_many = Sweep::case_limit + 1;
  std::size_t count = std::min(plan.samples, too_many);
  for (const Dimension& dimension : plan.dimensions)
    count = std::min(count * dimension.size(), too_many);
  return count;
}

std::vector<TomlTable::Edit> case_edits(const SweepPlan& plan, std::size_t index) {
  std::vector<TomlTable::Edit> result(plan.dimensions.size());
  std::size_t rest = index;
  for (std::size_t i = plan.dimensions.size(); i-- > 0;) {
    const Dimension& dimension = plan.dimensions[i];
    const std::string& path = dimension.path;
    result[i] = dimension.is_random()
                    ? TomlTable::Edit{path, draw(dimension, {plan.seed, index, path})}
                    : listed(dimension, rest % dimension.size());
    rest /= dimension.size();
  }
  return result;
}

TomlTable edited_source(const SweepPlan& plan, std::span<const TomlTable::Edit> edits) {
  return TomlTable::parse(plan.source, plan.file, edits);
}

Scenario read_case(const SweepPlan& plan, const TomlTable& root) {
  const auto system = plan.systems.find(system_key(root));
  if (system == plan.systems.end()) root.refuse_at("system", "the sweep does not hold that system");
  return read_scenario_file(
      root, {.system = system->second, .catalogue = std::make_shared<const Catalogue>()},
      plan.designs);
}

}  // namespace periapse
