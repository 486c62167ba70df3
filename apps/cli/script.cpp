#include <fmt/format.h>

#include <fstream>

#include "account.hpp"
#include "logbook.hpp"
#include "periapse/files.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"
#include "script_process.hpp"

namespace periapse::cli {
namespace {

constexpr double script_glance = 0.005;  // s between looks at the script and the signals

void check_script(const CommonOptions& common, const VoyageOptions& options,
                  const ScriptFlags& flags) {
  if (flags.command.empty())
    throw Refusal({"name a Python script, as in: periapse script --world my.craft launch.py"});
  const std::string& script = flags.command[0];
  if (script.starts_with('-'))
    throw Refusal({"there is no option " + script + "; --help lists them"});
  std::error_code missing;
  if (!std::filesystem::is_regular_file(script, missing) || !std::ifstream(script))
    throw Refusal({"there is no such script, or it cannot be read", script});
  check_files(common, options, {script}, flags.report);
}

/// Ctrl-C reaches the script too, which gets a moment for its own `finally`.
Verdict accompany(krpc::Server& server, ScriptProcess& script) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds grace(1);
  auto deadline = Clock::time_point::max();
  while (Clock::now() < deadline) {
    if (platform::is_interrupted()) deadline = std::min(deadline, Clock::now() + grace);
    // It is looked for only in a lull, since that costs as much as a call.
    if (!server.follow(script_glance) && script.has_ended()) break;
  }
  script.stop();
  // A client's leaving centres its stick. The files must show that in every run.
  while (server.follow(0)) {
  }
  return platform::is_interrupted() ? Verdict{false, "it was interrupted"} : script.verdict();
}

}  // namespace

bool script_command(const CommonOptions& common, const VoyageOptions& options, ServingFlags serving,
                    const ScriptFlags& flags) {
  check_script(common, options, flags);
  serving.port = 0;
  Logbook logbook(common, options, serving);
  krpc::Server& server = logbook.server();
  platform::catch_interrupts();
  ScriptProcess script(flags,
                       {server.port(), server.stream_port(), logbook.world().step(), common.json});
  server.enter_lockstep(script.socket());
  Account voyage = logbook.close(accompany(server, script), flags.allows_wreck);
  if (flags.report) {
    must(save_file(*flags.report, account_as_json(logbook.world(), voyage), OutputKind::report, {},
                   common.force));
    voyage.files.push_back(*flags.report);
  }
  // Standard output is the script's own.
  if (!common.json) {
    platform::send_stdout_to_stderr();
    fmt::print("\n");
  }
  return give_account(logbook.world(), voyage, common.json);
}

}  // namespace periapse::cli
