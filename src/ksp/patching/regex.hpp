#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "ksp/patching/budget.hpp"
#include "periapse/result.hpp"

namespace periapse::ksp {

/// A regular expression in .NET's syntax, run by PCRE2.
class Regex {
 public:
  /// For one replacement. A step is an item of the pattern tried, or a byte passed over.
  static constexpr std::uint64_t step_limit = 10'000'000;

  /// Fails on bad syntax, and on what PCRE2 lacks, such as balancing groups.
  static Result<Regex> compile(std::string_view pattern);

  /// `text` with every match replaced. `replacement` may hold $1, $&, $`, $', $+, $_ and
  /// $$. Text that is not UTF-8, or a search past the limit, is refused at `origin`.
  [[nodiscard]] std::string replace(std::string_view text, std::string_view replacement,
                                    const Origin& origin, PatchBudget& budget) const;

 private:
  class Matcher;

  std::shared_ptr<Matcher> matcher_;
};

}  // namespace periapse::ksp
