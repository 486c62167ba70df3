#include <fmt/format.h>

#include <fstream>
#include <stdexcept>

#include "account.hpp"
#include "input.hpp"
#include "periapse/files.hpp"
#include "platform/paths.hpp"
#include "platform/signals.hpp"
#include "script_process.hpp"

namespace periapse::cli {
namespace {

void check_script(const CommonOptions& common, const VoyageOptions& options,
                  const ScriptFlags& flags) {
  if (flags.command.empty())
    throw Refusal({"name a Python script, as in: periapse script --world my.craft launch.py"});
  const std::string& script = flags.command[0];
  if (script.starts_with('-'))
    throw Refusal({"there is no option " + script + "; --help lists them"});
  const std::filesystem::path file = platform::to_path(script);
  std::error_code missing;
  if (!std::filesystem::is_regular_file(file, missing) || !std::ifstream(file))
    throw Refusal({"there is no such script, or it cannot be read", script});
  check_files(common, options, {script}, flags.report);
}

/// The world has died with the script. The report must still say so, or an older one would pass for
/// this run's. It shows the world as it began.
void report_lost_flight(const ScriptOptions& options, const std::string& cause) {
  Account voyage{};
  voyage.is_scripted = true;
  voyage.verdict = {false, cause + ", and its flight is lost"};
  print_failure(voyage);
  const CommonOptions& common = options.common;
  if (!options.script.report && !common.json) return;
  const Scenario scenario = must(load_scenario(common.input, loading_of(common)));
  voyage.flown = chosen_vessel(scenario, options.voyage.vessel);
  const std::string json = account_as_json(scenario.world, voyage);
  if (options.script.report)
    must(save_file(*options.script.report, json, OutputKind::report, {}, common.force));
  if (common.json) fmt::print("{}", json);
}

}  // namespace

bool script_command(const ScriptOptions& options, const std::vector<std::string>& command_line) {
  check_script(options.common, options.voyage, options.script);
  platform::catch_interrupts();
  const auto [notice, text] = ScriptProcess(options, command_line).wait();
  if (notice == Notice::refused) throw std::runtime_error(text);
  if (notice) {
    fmt::print("{}", text);
  } else {
    report_lost_flight(options, text);
  }
  return notice == Notice::succeeded;
}

}  // namespace periapse::cli
