// What a sweep varies, as its user wrote it.
#pragma once

#include "core/refusal.hpp"
#include "io/toml_table.hpp"
#include "periapse/sweep.hpp"

namespace periapse {

/// With its path in lower case, and where it was written.
struct DeclaredParameter : SweepParameter {
  std::string file = {};
  int line = 0;

  [[noreturn]] void refuse_because(const std::string& cause) const;
};

struct DeclaredSweep {
  std::vector<DeclaredParameter> parameters;
  std::optional<std::size_t> samples;
  std::uint32_t seed = 0;
};

/// The scenario's [sweep] table, with the options over it.
DeclaredSweep declare_sweep(const TomlTable& root, const SweepOptions& options);

}  // namespace periapse
