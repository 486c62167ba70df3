#include "script_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "input.hpp"
#include "krpc/launcher.hpp"

namespace periapse::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* package = "periapse_launcher";
constexpr int launcher_refusal = 2;

[[noreturn]] void fail(std::string_view doing, int cause = errno) {
  throw BadInput({fmt::format("cannot {}: {}", doing, std::generic_category().message(cause))});
}

void unpack_launcher(const fs::path& folder) {
  fs::create_directory(folder / package);
  for (const auto& [name, text] : krpc::launcher_files()) {
    if (!(std::ofstream(folder / package / name) << text << std::flush))
      fail("unpack the launcher");
  }
}

/// Returns an errno value or 0.
int spawn(pid_t& process, std::vector<std::string> words, bool yields_stdout) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (yields_stdout) posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  const int error =
      posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

ScriptProcess::Folder::Folder() {
  std::string name = fs::temp_directory_path() / "periapse-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail("make a temporary folder");
  path = name;
}

ScriptProcess::Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

ScriptProcess::ScriptProcess(const ScriptFlags& flags, const Setting& setting) {
  unpack_launcher(folder_.path);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) fail("make a socket");
  socket_ = ends[0];
  fcntl(socket_, F_SETFD, FD_CLOEXEC);
  // The order of a set of strings would otherwise differ from run to run.
  setenv("PYTHONHASHSEED", "0", 0);
  const std::string python = flags.python.value_or("python3");
  std::vector<std::string> words = {
      python,
      "-c",
      fmt::format("import sys; sys.path[0] = sys.argv.pop(1); from {}.main import main; main()",
                  package),
      folder_.path,
      std::to_string(ends[1]),
      std::to_string(setting.port),
      std::to_string(setting.stream_port),
      fmt::format("{}", setting.tick),
      fmt::format("{}", flags.call_time / 1000),
      fmt::format("{}", flags.patience)};
  words.insert(words.end(), flags.command.begin(), flags.command.end());
  const int error = spawn(process_, words, setting.yields_stdout);
  close(ends[1]);
  if (error != 0) fail(fmt::format("start {} (--python names another)", python), error);
}

ScriptProcess::~ScriptProcess() { stop(); }

bool ScriptProcess::has_ended() {
  if (process_ != 0 && waitpid(process_, &status_, WNOHANG) != 0) process_ = 0;
  return process_ == 0;
}

void ScriptProcess::stop() {
  if (has_ended()) return;
  kill(process_, SIGKILL);
  waitpid(std::exchange(process_, 0), &status_, 0);
}

Verdict ScriptProcess::verdict() const {
  // The launcher leaves its status on one line, and then the reason.
  std::ifstream ending(folder_.path / package / "ending");
  int status = 0;
  std::string reason;
  if (ending >> status) {
    std::getline(ending >> std::ws, reason);
    if (status == launcher_refusal) throw BadInput({reason});
    return {status == 0, reason};
  }
  if (WIFSIGNALED(status_))
    return {false, fmt::format("it was ended by signal {}", WTERMSIG(status_))};
  if (WEXITSTATUS(status_) == 0) return {.success = true};
  return {false, fmt::format("it exited with status {}", WEXITSTATUS(status_))};
}

}  // namespace periapse::cli
