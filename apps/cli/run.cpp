#include "account.hpp"

namespace periapse::cli {

bool run_command(const CommonOptions& common, const VoyageOptions& options,
                 const std::optional<std::string>& duration) {
  check_files(common, options);
  Scenario scenario = open_scenario(common);
  const bool is_open_ended = !duration && !scenario.duration && pilot_of(scenario) != nullptr;
  const Ending ending =
      is_open_ended ? Ending{.with_mission = true} : Ending{duration_of(duration, scenario)};
  const Voyage voyage = make_voyage(scenario, common, options, ending);
  return give_account(scenario.world, voyage, common.json);
}

}  // namespace periapse::cli
