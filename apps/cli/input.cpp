#include "input.hpp"

#include <fmt/core.h>

namespace periapse::cli {

void warn(std::span<const Error> warnings) {
  for (const Error& warning : warnings) fmt::print(stderr, "warning: {}\n", warning.describe());
}

std::shared_ptr<const System> open_system(const CommonOptions& options) {
  std::vector<Error> warnings;
  auto system = load_system(options.system.value_or("kerbol"), &warnings);
  warn(warnings);
  return must(std::move(system));
}

Scenario open_scenario(const CommonOptions& options) {
  Scenario scenario =
      must(load_scenario(options.input, {.system = options.system ? open_system(options) : nullptr,
                                         .executor = make_executor(options.threads)}));
  warn(scenario.warnings);
  return scenario;
}

double duration_of(const std::optional<std::string>& flag, const Scenario& scenario) {
  if (!flag && !scenario.duration) throw BadInput({"say for how long, as in --for 30d"});
  const double duration =
      flag ? must(parse_duration(*flag, scenario.world.system().calendar()), "--for")
           : scenario.duration.value_or(0);
  if (scenario.world.time() + duration > Time(Time::limit)) {
    throw BadInput({fmt::format("--for: that ends past the limit of {:g} s", Time::limit)});
  }
  return duration;
}

}  // namespace periapse::cli
