#include "input.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <filesystem>

#include "periapse/charts.hpp"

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

std::shared_ptr<const Catalogue> open_catalogue(const CommonOptions& options) {
  std::vector<Error> warnings;
  auto catalogue = load_catalogue(options.game.value_or(""), &warnings);
  warn(warnings);
  return must(std::move(catalogue));
}

LoadOptions loading_of(const CommonOptions& options) {
  return {.system = options.system ? open_system(options) : nullptr,
          .executor = make_executor(options.threads),
          .catalogue = open_catalogue(options)};
}

Scenario open_scenario(const CommonOptions& options, const LoadOptions& loading) {
  Scenario scenario = must(load_scenario(options.input, loading));
  warn(scenario.warnings);
  return scenario;
}

void check_not_input(const std::string& output, const std::string& input) {
  std::error_code missing;
  if (std::filesystem::equivalent(output, input, missing))
    throw BadInput({"this is the input, which is never changed", output});
}

void check_writable(const std::string& output, const std::string& input) {
  namespace fs = std::filesystem;
  if (output.empty()) throw BadInput({"an output file needs a name"});
  check_not_input(output, input);
  std::error_code missing;
  if (fs::exists(output, missing) && !fs::is_regular_file(output, missing))
    throw BadInput({"cannot write it: something other than a file has that name", output});
  const fs::path folder = fs::weakly_canonical(output, missing).parent_path() / ".";
  if (access(folder.c_str(), W_OK) != 0)
    throw BadInput({"cannot write it: " + std::generic_category().message(errno), output});
}

void check_output(const CommonOptions& options) {
  if (!options.output) return;
  must(Picture::check_path(*options.output));
  check_writable(*options.output, options.input);
}

Result<std::variant<BodyId, VesselId>> find_target(const World& world, const std::string& name) {
  using Target = std::variant<BodyId, VesselId>;
  const auto body = world.system().find(name);
  if (body) return Target(*body);
  const auto vessel = world.find(name);
  if (vessel) return Target(*vessel);
  // Whichever has something to suggest.
  return body.error().message.ends_with('?') ? body.error() : vessel.error();
}

std::vector<double> parse_numbers(std::string_view text, char separator) {
  std::vector<double> numbers;
  for (const char* at = text.data();; ++at) {
    const auto [next, error] = std::from_chars(at, text.end(), numbers.emplace_back());
    if (error != std::errc() || !std::isfinite(numbers.back())) return {};
    at = next;
    if (at == text.end()) return numbers;
    if (*at != separator) return {};
  }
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
