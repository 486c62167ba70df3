#pragma once

#include "periapse/sweep.hpp"
#include "support/fixtures.hpp"

namespace periapse::testing {

/// It flies in no time.
inline constexpr std::string_view coasting_probe = R"(duration = "10m"
[[vessel]]
name = "Probe"
orbit = { altitude = "100km" }
)";

inline SweepOptions varying(std::initializer_list<std::string_view> parameters,
                            std::optional<std::size_t> samples = {}) {
  SweepOptions options{.samples = samples};
  for (const std::string_view text : parameters)
    options.parameters.push_back(must(SweepParameter::parse(text)));
  return options;
}

inline Result<Sweep> sweep_of(std::string_view scenario, const SweepOptions& options = {}) {
  return Sweep::load(write_file("swept.toml", scenario), options);
}

inline SweepTable flown(const Sweep& sweep) {
  SweepRun run = must(SweepRun::open(sweep));
  must(run.fly(*make_executor(1)));
  return run.table();
}

/// Its parameters alone, with nothing flown.
inline SweepTable unflown(const Sweep& sweep) {
  SweepRun run = must(SweepRun::open(sweep));
  for (const std::size_t index : run.remaining()) must(run.add({index}));
  return run.table();
}

inline SweepTable::Numbers numbers_in(const SweepTable& table, std::string_view name) {
  return std::get<SweepTable::Numbers>(must(table.find(name))->cells);
}

inline SweepTable::Texts texts_in(const SweepTable& table, std::string_view name) {
  return std::get<SweepTable::Texts>(must(table.find(name))->cells);
}

}  // namespace periapse::testing
