#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "ksp/patching/budget.hpp"
#include "ksp/patching/regex.hpp"
#include "ksp/patching/root_list.hpp"

namespace periapse::ksp {

/// What all the patches of a game share.
class PatchWorkspace {
 public:
  explicit PatchWorkspace(Warnings& warnings) : warnings_(warnings) {}

  /// The top-level nodes of a type, as patched so far.
  RootList& roots(std::string_view type) { return roots_[type]; }
  PatchBudget& budget() { return budget_; }

  /// The view lasts as long as the workspace.
  std::string_view keep(std::string text) {
    budget_.check_value(text);
    budget_.add_text(sizeof(std::string) + text.size());
    return texts_.emplace_back(std::move(text));
  }

  const Result<Regex>& regex(std::string_view pattern) {
    auto known = regexes_.find(pattern);
    if (known == regexes_.end()) {
      constexpr std::size_t compiled_size = 1024;  // bytes, and 16 more for each of the pattern's
      budget_.add_text(compiled_size + 16 * pattern.size());
      known = regexes_.emplace(pattern, Regex::compile(pattern)).first;
    }
    return known->second;
  }

  /// ModuleManager logs a faulty line and goes on. A line is told of once, however many nodes it
  /// fails on.
  void warn(const Origin& origin, std::string cause) {
    constexpr std::uint64_t cost = 100;  // of wording the cause
    budget_.take_steps(cost);
    if (warned_.emplace(origin.file, origin.line).second)
      warnings_.push_back(origin.error(std::move(cause)));
  }

 private:
  std::map<std::string_view, RootList> roots_;
  PatchBudget budget_;
  std::deque<std::string> texts_;
  std::map<std::string, Result<Regex>, std::less<>> regexes_;
  std::set<std::pair<const std::string*, int>> warned_;
  Warnings& warnings_;
};

}  // namespace periapse::ksp
