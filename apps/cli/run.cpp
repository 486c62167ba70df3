#include "account.hpp"

namespace periapse::cli {

bool run_command(const CommonOptions& common, const VoyageOptions& options,
                 const std::optional<std::string>& duration) {
  Session session(open_scenario(common));
  check_files(common, options, session.scenario);
  const VesselId vessel = options.vessel ? subject_of(session, options) : VesselId{};
  std::optional<double> length;
  if (duration || session.scenario.duration || !session.plan_run(vessel, {}))
    length = duration_of(duration, session.scenario);
  const Run plan = must(session.plan_run(vessel, duration ? length : std::nullopt));
  return give_account(session.world(), make_voyage(session, common, options, plan), common.json);
}

}  // namespace periapse::cli
