#include "script_process.hpp"

#include <fmt/format.h>

#include <fstream>

#include "input.hpp"
#include "krpc/launcher.hpp"

namespace periapse::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* package = "periapse_launcher";
constexpr int launcher_refusal = 2;

void unpack_launcher(const fs::path& folder) {
  fs::create_directory(folder / package);
  for (const auto& [name, text] : krpc::launcher_files()) {
    if (!(std::ofstream(folder / package / name) << text << std::flush))
      throw Refusal({"cannot unpack the launcher: " + std::generic_category().message(errno)});
  }
}

}  // namespace

ScriptProcess::ScriptProcess(const ScriptFlags& flags, const Setting& setting)
    : process_(launch(flags, setting)) {
  platform::close_socket(sockets_.theirs);
}

platform::ChildProcess ScriptProcess::launch(const ScriptFlags& flags,
                                             const Setting& setting) const {
  unpack_launcher(folder_.path());
  // The order of a set of strings would otherwise differ from run to run.
  platform::set_default_variable("PYTHONHASHSEED", "0");
  const std::string python = flags.python.value_or("python3");
  std::vector<std::string> words = {
      python,
      "-c",
      fmt::format("import sys; sys.path[0] = sys.argv.pop(1); from {}.main import main; main()",
                  package),
      folder_.path().string(),
      std::to_string(sockets_.theirs),
      std::to_string(setting.port),
      std::to_string(setting.stream_port),
      fmt::format("{}", setting.tick),
      fmt::format("{}", flags.call_time / 1000),
      fmt::format("{}", flags.patience)};
  words.insert(words.end(), flags.command.begin(), flags.command.end());
  try {
    return {std::move(words), setting.yields_stdout};
  } catch (const std::system_error& error) {
    throw Refusal({fmt::format("cannot start {} (--python names another): {}", python,
                               error.code().message())});
  }
}

Verdict ScriptProcess::verdict() {
  // The launcher leaves its status on one line, and then the reason.
  std::ifstream ending(folder_.path() / package / "ending");
  int status = 0;
  std::string reason;
  if (ending >> status) {
    std::getline(ending >> std::ws, reason);
    if (status == launcher_refusal) throw Refusal({reason});
    return {status == 0, reason};
  }
  const platform::ChildProcess::Exit exit = process_.stop();
  if (exit.signal != 0) return {false, fmt::format("it was ended by signal {}", exit.signal)};
  if (exit.status == 0) return {.success = true};
  return {false, fmt::format("it exited with status {}", exit.status)};
}

}  // namespace periapse::cli
