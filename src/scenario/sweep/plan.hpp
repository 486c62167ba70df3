// A sweep as it is held: checked, and with everything that its cases need.
#pragma once

#include <map>

#include "periapse/sweep.hpp"
#include "scenario/tables/vessel_table.hpp"

namespace periapse {

/// A parameter whose values are of the kind that the scenario reads there, in the file's plain
/// units. A range has become a list.
struct Dimension {
  std::string path;
  SweepParameter::Spread spread{};
  TomlTable::Reading reading{};
  std::vector<double> numbers = {};
  std::vector<std::string> texts = {};  // in their place, for a text or a flag

  [[nodiscard]] bool is_random() const { return spread != SweepParameter::Spread::list; }
  /// Its extent in the grid.
  [[nodiscard]] std::size_t size() const { return is_random() ? 1 : numbers.size() + texts.size(); }
};

struct SweepPlan {
  std::string file;    // of the scenario, for messages
  std::string source;  // its text
  std::map<std::string, std::shared_ptr<const System>> systems = {};  // by `system_key`
  Designs designs = {};
  std::vector<Dimension> dimensions = {};
  std::size_t samples = 1;
  std::uint32_t seed = 0;
};

/// The scenario's `system`, and its `terrain` if it has one.
std::string system_key(const TomlTable& root);

/// The images that its systems were read from.
std::vector<std::string> inputs_of(const SweepPlan& plan);

/// At most one more than `Sweep::case_limit`.
std::size_t case_count(const SweepPlan& plan);

/// A case's value for each dimension. The last one changes fastest, and the whole grid is covered
/// before the next sample, so that more samples only add cases.
std::vector<TomlTable::Edit> case_edits(const SweepPlan& plan, std::size_t index);

// These refuse by throwing.
TomlTable edited_source(const SweepPlan& plan, std::span<const TomlTable::Edit> edits = {});
Scenario read_case(const SweepPlan& plan, const TomlTable& root);

/// FNV-1a.
constexpr std::uint64_t digest_of(std::string_view bytes) {
  std::uint64_t digest = 0xcbf29ce484222325;
  for (const char byte : bytes)
    digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return digest;
}

}  // namespace periapse
