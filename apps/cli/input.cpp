#include "input.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "periapse/maps.hpp"
#include "periapse/text.hpp"

namespace periapse::cli {
namespace {

/// A docked vessel has no parts and no orbit of its own, so the one that holds it stands for it.
VesselId whole_of(const World& world, VesselId id) {
  if (!world.contains(id) || world.vessel(id).situation != Situation::docked) return id;
  for (std::size_t index = 0; index < world.vessel_count(); ++index) {
    const Craft* craft = world.vessel(VesselId::at(index)).craft;
    if (craft != nullptr && std::ranges::count(craft->docked, id, &DockedVessel::id) > 0)
      return VesselId::at(index);
  }
  return id;
}

}  // namespace

void warn(std::span<const Error> warnings) {
  for (const Error& warning : warnings) fmt::print(stderr, "warning: {}\n", warning.describe());
}

std::shared_ptr<const System> open_system(const CommonOptions& options) {
  return must_load(
      [&](auto* warnings) { return load_system(options.system.value_or("kerbol"), warnings); });
}

std::shared_ptr<const System> with_terrain(std::shared_ptr<const System> system,
                                           const CommonOptions& options, BodyId only) {
  if (!options.terrain) return system;
  const auto executor = make_executor(options.threads);
  return must_load([&](auto* warnings) {
    return load_terrain(*system, *options.terrain, {executor.get(), only}, warnings);
  });
}

std::shared_ptr<const Catalogue> open_catalogue(const CommonOptions& options) {
  return must_load(
      [&](auto* warnings) { return load_catalogue(options.game.value_or(""), warnings); });
}

LoadOptions loading_of(const CommonOptions& options) {
  return {.system = options.system ? open_system(options) : nullptr,
          .executor = make_executor(options.threads),
          .catalogue = open_catalogue(options),
          .life_support = options.life_support,
          .terrain = options.terrain.value_or("")};
}

Scenario open_scenario(const CommonOptions& options, const LoadOptions& loading) {
  Scenario scenario = must(load_scenario(options.input, loading));
  warn(scenario.warnings);
  return scenario;
}

VesselId chosen_vessel(const Scenario& scenario, const std::optional<std::string>& name) {
  return name ? must(scenario.world.find(*name), "--vessel")
              : whole_of(scenario.world, scenario.active);
}

VesselId required_vessel(const Scenario& scenario, const std::optional<std::string>& name) {
  const VesselId vessel = chosen_vessel(scenario, name);
  if (!vessel) throw Refusal({"the input has no vessels"});
  return vessel;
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
  while (true) {
    const std::string_view piece = text.substr(0, text.find(separator));
    const std::optional<double> number = parse_number(piece);
    if (!number || !std::isfinite(*number)) return {};
    numbers.push_back(*number);
    if (piece.size() == text.size()) return numbers;
    text.remove_prefix(piece.size() + 1);
  }
}

double duration_of(const std::optional<std::string>& flag, const Scenario& scenario) {
  if (!flag && !scenario.duration) throw Refusal({"say for how long, as in --for 30d"});
  const double duration =
      flag ? must(parse_duration(*flag, scenario.world.system().calendar()), "--for")
           : scenario.duration.value_or(0);
  if (scenario.world.time() + duration > Time(Time::limit)) {
    throw Refusal({fmt::format("--for: that ends past the limit of {:g} s", Time::limit)});
  }
  return duration;
}

}  // namespace periapse::cli
