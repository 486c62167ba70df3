// From the words of the command line to the library's objects.
#pragma once

#include <string_view>

#include "commands.hpp"
#include "periapse/load.hpp"
#include "periapse/refusal.hpp"

namespace periapse::cli {

void warn(std::span<const Error> warnings);

/// As `must`, for the result of `load`, whose warnings are printed even if it fails.
template <class Load>
auto must_load(const Load& load) {
  std::vector<Error> warnings;
  auto result = load(&warnings);
  warn(warnings);
  return must(std::move(result));
}

std::shared_ptr<const System> open_system(const CommonOptions& options);
/// Applies any --terrain: to the body `only`, or by default to all.
std::shared_ptr<const System> with_terrain(std::shared_ptr<const System> system,
                                           const CommonOptions& options, BodyId only = {});
std::shared_ptr<const Catalogue> open_catalogue(const CommonOptions& options);
LoadOptions loading_of(const CommonOptions& options);
Scenario open_scenario(const CommonOptions& options, const LoadOptions& loading);
inline Scenario open_scenario(const CommonOptions& options) {
  return open_scenario(options, loading_of(options));
}

/// The vessel that --vessel names, or else the active one or what that is docked to. It is null in
/// an empty world.
VesselId chosen_vessel(const Scenario& scenario, const std::optional<std::string>& name);
/// The same, for a command that can do nothing without one.
VesselId required_vessel(const Scenario& scenario, const std::optional<std::string>& name);

/// A body's name outranks a vessel's.
Result<std::variant<BodyId, VesselId>> find_target(const World& world, const std::string& name);

/// Empty unless all the pieces are finite numbers.
std::vector<double> parse_numbers(std::string_view text, char separator);

/// The value of --for, or else the scenario's own duration; in seconds.
double duration_of(const std::optional<std::string>& flag, const Scenario& scenario);

}  // namespace periapse::cli
