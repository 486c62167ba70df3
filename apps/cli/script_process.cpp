#include "script_process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>

#include "input.hpp"
#include "krpc/launcher.hpp"
#include "platform/paths.hpp"
#include "platform/signals.hpp"

namespace periapse::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* package = "periapse_launcher";

void unpack_launcher(const fs::path& folder) {
  fs::create_directory(folder / package);
  for (const auto& [name, text] : krpc::launcher_files()) {
    if (!(std::ofstream(folder / package / name, std::ios::binary) << text << std::flush))
      throw Refusal({"cannot unpack the launcher: " + std::generic_category().message(errno)});
  }
}

bool is_last_notice(char letter) {
  const auto notice = static_cast<Notice>(letter);
  return notice == Notice::succeeded || notice == Notice::failed || notice == Notice::refused;
}

}  // namespace

ScriptProcess::ScriptProcess(const ScriptOptions& options,
                             const std::vector<std::string>& command_line)
    : python_(options.script.python.value_or(platform::usual_python())),
      process_(launch(options, command_line)) {}

platform::ChildProcess ScriptProcess::launch(const ScriptOptions& options,
                                             const std::vector<std::string>& command_line) const {
  unpack_launcher(folder_.path());
  // The order of a set of strings would otherwise differ from run to run.
  platform::set_default_variable("PYTHONHASHSEED", "0");
  const ScriptFlags& flags = options.script;
  std::vector<std::string> words = {
      python_,
      "-c",
      fmt::format("import sys; sys.path[0] = sys.argv.pop(1); from {}.main import main; main()",
                  package),
      platform::to_utf8(folder_.path()),
      platform::to_utf8(platform::own_library()),
      std::to_string(orders_.theirs()),
      std::to_string(notices_.theirs()),
      fmt::format("{}", flags.call_time / 1000),
      fmt::format("{}", flags.patience),
      std::to_string(command_line.size())};
  words.insert(words.end(), command_line.begin(), command_line.end());
  words.insert(words.end(), flags.command.begin(), flags.command.end());
  try {
    return {std::move(words), options.common.json};
  } catch (const std::system_error& error) {
    throw Refusal({fmt::format("cannot start {} (--python names another): {}", python_,
                               error.code().message())});
  }
}

bool ScriptProcess::has_said(Notice notice) const {
  const auto end = std::ranges::find_if(heard_, is_last_notice);
  return std::find(heard_.begin(), end, static_cast<char>(notice)) != end;
}

bool ScriptProcess::listen(int milliseconds) {
  const std::string news = platform::read_pipe(notices_.ours(), milliseconds);
  heard_ += news;
  return !news.empty();
}

ScriptProcess::Ending ScriptProcess::wait() {
  using Clock = std::chrono::steady_clock;
  constexpr int glance = 10;  // ms between looks at the process and the signals
  // Ctrl-C reaches the script too, which gets a moment for its own `finally`.
  constexpr std::chrono::seconds grace(1);
  // One that has become another program, or has been suspended, never takes the order.
  constexpr std::chrono::seconds longest_silence(5);
  auto deadline = Clock::time_point::max();
  bool is_ordered = false;
  while (!process_.has_ended()) {
    listen(glance);
    const bool is_interrupted = platform::is_interrupted();
    if (is_interrupted) deadline = std::min(deadline, Clock::now() + grace);
    const auto overtime = Clock::now() - deadline;
    if (!is_ordered && (has_said(Notice::ended) || overtime.count() > 0)) {
      const auto order = static_cast<char>(is_interrupted ? Order::interrupt : Order::finish);
      platform::write_pipe(orders_.ours(), {&order, 1});
      is_ordered = true;
    }
    const bool is_deaf = !has_said(Notice::opened) || overtime > longest_silence;
    if (is_interrupted && is_deaf && !has_said(Notice::writing)) process_.stop();
  }
  while (listen(0)) {
  }
  const auto last = std::ranges::find_if(heard_, is_last_notice);
  if (last == heard_.end()) return {{}, cause_of_death()};
  return {static_cast<Notice>(*last), {last + 1, heard_.end()}};
}

std::string ScriptProcess::cause_of_death() {
  if (platform::is_interrupted()) return "it was interrupted";
  const platform::ChildProcess::Exit exit = process_.stop();
  std::string cause = exit.signal != 0 ? fmt::format("it was ended by signal {}", exit.signal)
                                       : fmt::format("it exited with status {}", exit.status);
  if (has_said(Notice::opened)) return cause;
  throw Refusal(
      {fmt::format("{} did not load the engine (--python names another): {}", python_, cause)});
}

}  // namespace periapse::cli
