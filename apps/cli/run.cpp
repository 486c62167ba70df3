#include "account.hpp"
#include "periapse/records.hpp"

namespace periapse::cli {

bool run_command(const CommonOptions& common, const VoyageOptions& options,
                 const std::optional<std::string>& duration) {
  Scenario scenario = open_scenario(common);
  check_files(common, options, scenario.inputs);
  const bool is_open_ended = !duration && !scenario.duration && pilot_of(scenario) != nullptr;
  Ending ending =
      is_open_ended ? Ending{.with_mission = true} : Ending{duration_of(duration, scenario)};
  // A duration has too few digits to name the end of a recording.
  const std::optional<Time> end = recording_end(scenario.world);
  if (!duration && end && *end >= scenario.world.time()) ending.latest = *end;
  const Voyage voyage = make_voyage(scenario, common, options, ending);
  return give_account(scenario.world, voyage, common.json);
}

}  // namespace periapse::cli
