// A learning task with its names looked up. python/periapse/_task.py says what each member means.
#pragma once

#include <string>
#include <vector>

#include "inputs.hpp"
#include "readings.hpp"

namespace periapse::learning {

inline constexpr float observation_limit = 10;

/// A name, with the numbers that the user gave it: either one of each, or one for each component.
struct Term {
  std::string name;
  std::vector<double> first;        // a scale, a weight or a low end
  std::vector<double> second = {};  // a high end
};

struct TaskTerms {
  std::vector<Term> observations, readings, score, limits, actions, target_actions, starts,
      target_starts;
};

/// Takes numbers from -1 to 1 to the ranges of some inputs, and sets those.
template <class Subject>
class Mapping {
 public:
  Mapping(std::span<const Term> terms, std::span<const Input<Subject>> known, const char* what);

  [[nodiscard]] std::size_t size() const { return size_; }

  void apply(std::span<const double> numbers, Subject& subject) const {
    for (const Item& item : items_) {
      const auto at = [&](std::size_t i) { return i < item.input->width ? numbers[i] : 0; };
      item.input->set(subject, item.middle + Vec3{item.half.x * at(0), item.half.y * at(1),
                                                  item.half.z * at(2)});
      numbers = numbers.subspan(item.input->width);
    }
  }

 private:
  struct Item {
    const Input<Subject>* input;
    Vec3 middle;
    Vec3 half;  // of the range
  };

  std::vector<Item> items_;
  std::size_t size_ = 0;
};

/// Throws a `Refusal` for a name or a number that will not do.
class Task {
 public:
  /// A reading, and the first of its rows among all that are read.
  struct Row {
    const Reading* reading;
    std::size_t first;
  };

  /// One row, with the two numbers of its `Term`.
  struct Use {
    std::size_t row;
    double first;
    double second;
  };

  Task(const Setting& own, const TaskTerms& terms, std::optional<int> last);

  Setting setting;
  std::optional<int> last_stage;
  Mapping<Orders> actions, target_actions;
  Mapping<Dispersion> starts, target_starts;
  std::vector<Row> rows;
  std::size_t row_count = 0;
  std::vector<Use> observations, score, limits;
  bool needs_closest = false;
  bool needs_mass = false;

 private:
  const Row& row_of(std::string_view name);
  std::vector<Use> uses_of(std::span<const Term> terms);
};

}  // namespace periapse::learning
