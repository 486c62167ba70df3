#include "task.hpp"

#include <algorithm>

#include "periapse/refusal.hpp"
#include "periapse/text.hpp"

namespace periapse::learning {
namespace {

template <class Item>
const Item& find_named(std::span<const Item> known, std::string_view name, const char* what) {
  const auto found = std::ranges::find(known, name, &Item::name);
  if (found != known.end()) return *found;
  std::string list;
  for (const Item& each : known) list.append(list.empty() ? "" : ", ").append(each.name);
  throw Refusal(
      {"there is no " + std::string(what) + " '" + printable(name) + "'; there are " + list});
}

double component_of(const Term& term, const std::vector<double>& numbers, std::size_t index,
                    std::size_t width) {
  if (numbers.size() <= 1) return numbers.empty() ? 0 : numbers[0];
  if (numbers.size() == width) return numbers[index];
  throw Refusal({"'" + term.name + "' has " + std::to_string(width) +
                 (width == 1 ? " component" : " components") + ", but was given " +
                 std::to_string(numbers.size()) + " numbers"});
}

}  // namespace

template <class Subject>
Mapping<Subject>::Mapping(std::span<const Term> terms, std::span<const Input<Subject>> known,
                          const char* what) {
  for (const Term& term : terms) {
    const Input<Subject>& input = find_named(known, term.name, what);
    const auto vector_of = [&](const std::vector<double>& numbers) {
      const auto at = [&](std::size_t i) {
        return i < input.width ? component_of(term, numbers, i, input.width) : 0;
      };
      return Vec3{at(0), at(1), at(2)};
    };
    const Vec3 low = vector_of(term.first);
    const Vec3 high = vector_of(term.second);
    if (!is_finite(high - low)) throw Refusal({"the range of '" + term.name + "' must be finite"});
    items_.push_back({&input, (low + high) / 2, (high - low) / 2});
    size_ += input.width;
  }
}

Task::Task(const Setting& own, const TaskTerms& terms, std::optional<int> last)
    : setting(own),
      last_stage(last),
      actions(terms.actions, all_actions(), "action"),
      target_actions(terms.target_actions, all_actions(), "action"),
      starts(terms.starts, all_starts(), "start"),
      target_starts(terms.target_starts, all_starts(), "start") {
  if (!setting.target && target_actions.size() + target_starts.size() > 0)
    throw Refusal({"the task has target_actions or target_starts, but no target"});
  row_of("is_destroyed");
  observations = uses_of(terms.observations);
  score = uses_of(terms.score);
  limits = uses_of(terms.limits);
  uses_of(terms.readings);
  if (std::ranges::any_of(limits, [](const Use& use) { return use.first > use.second; }))
    throw Refusal({"a limit's low end is above its high end"});
  if (std::ranges::any_of(observations,
                          [](const Use& use) { return !(std::abs(use.first) > 1e-300); }))
    throw Refusal({"an observation is divided by its scale, so that cannot be 0"});
}

const Task::Row& Task::row_of(std::string_view name) {
  const Reading* reading = &find_named(all_readings(), name, "reading");
  if (const auto row = std::ranges::find(rows, reading, &Row::reading); row != rows.end())
    return *row;
  if ((name.starts_with("target_") || name.starts_with("port_")) && !setting.target)
    throw Refusal({"the task reads " + std::string(name) + ", but has no target"});
  needs_closest = needs_closest || name == "closest_distance";
  needs_mass = needs_mass || name == "mass_spent";
  row_count += reading->width();
  return rows.emplace_back(Row{reading, row_count - reading->width()});
}

/// A vector's name stands for its three components, and "name.z" for one.
std::vector<Task::Use> Task::uses_of(std::span<const Term> terms) {
  std::vector<Use> uses;
  for (const Term& term : terms) {
    const std::string_view name = term.name;
    const std::size_t axis = name.size() > 2 && name[name.size() - 2] == '.'
                                 ? std::string_view("xyz").find(name.back())
                                 : std::string_view::npos;
    const bool is_whole = axis == std::string_view::npos;
    const Row& row = row_of(is_whole ? name : name.substr(0, name.size() - 2));
    if (!is_whole && row.reading->width() == 1)
      throw Refusal(
          {"'" + std::string(row.reading->name) + "' is no vector, so it has no ." + name.back()});
    const std::size_t width = is_whole ? row.reading->width() : 1;
    for (std::size_t i = 0; i < width; ++i) {
      uses.push_back({row.first + (is_whole ? i : axis), component_of(term, term.first, i, width),
                      component_of(term, term.second, i, width)});
    }
  }
  return uses;
}

}  // namespace periapse::learning
