#pragma once

#include <fmt/format.h>

#include <cstdint>

#include "io/config_node.hpp"

namespace periapse::ksp {

/// Bounds the time and the memory of patching. Patches can loop, and copies of copies grow
/// exponentially, so a few lines could otherwise run for ever.
class PatchBudget {
 public:
  static constexpr std::uint64_t step_limit = 10'000'000'000;
  static constexpr std::uint64_t patch_step_limit = 200'000'000;
  static constexpr std::uint64_t entry_limit = 10'000'000;
  static constexpr std::uint64_t text_limit = std::uint64_t{256} << 20U;  // bytes
  static constexpr std::size_t value_limit = std::size_t{1} << 20U;       // bytes

  /// Where a refusal will point: at the line that is being applied.
  void blame(const Origin& origin) { origin_ = origin; }

  void begin_patch(const Origin& origin) {
    blame(origin);
    if (steps_ > step_limit)
      origin.refuse(fmt::format("the patches take more than {} steps", step_limit));
    patch_end_ = steps_ + patch_step_limit;
  }

  /// A step is about one comparison of two names.
  void take_steps(std::uint64_t count) {
    steps_ += count;
    if (steps_ > patch_end_)
      origin_.refuse(fmt::format("this patch takes more than {} steps", patch_step_limit));
  }

  void add_entries(std::uint64_t count) {
    entries_ += count;
    if (entries_ > entry_limit)
      origin_.refuse(fmt::format("the patches make more than {} entries", entry_limit));
  }

  void add_text(std::uint64_t bytes) {
    text_ += bytes;
    if (text_ > text_limit)
      origin_.refuse(fmt::format("the patches make more than {} MiB of text", text_limit >> 20U));
  }

  void check_value(std::string_view text) const {
    if (text.size() > value_limit)
      origin_.refuse(fmt::format("this makes a value of more than {} MiB", value_limit >> 20U));
  }

 private:
  Origin origin_;
  std::uint64_t steps_ = 0;
  std::uint64_t patch_end_ = patch_step_limit;
  std::uint64_t entries_ = 0;
  std::uint64_t text_ = 0;
};

}  // namespace periapse::ksp
